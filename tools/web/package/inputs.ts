// What a game gives in each frame, from a list for each field to the records that C takes.
import * as api from "../generated/api.js";
import type { Heap } from "./heap.js";

/** Numbers for one camera, which stand for all, or those of every camera one after another. */
export type Column = ArrayLike<number>;

/** One answer for all cameras, or a 0 or a 1 for each. */
export type Flags = boolean | Column;

/** Where the game put the camera, in the world's space. What is left out has its default. */
export interface ShotInput {
  /** x, y and z: the origin. */
  position?: Column;
  /** A quaternion x, y, z, w: no turn. */
  rotation?: Column;
  /** Degrees: 60. */
  fov?: number | Column;
  /** The position of what to keep framed: nothing. */
  subject?: Column | null;
  /** The camera jumped here, which is not speed. */
  cut?: Flags;
}

/** Whoever carries the camera. It stands on the ground unless this says otherwise. */
export interface CharacterInput {
  velocity?: Column;
  /** Without one, distances are measured to the camera. */
  position?: Column | null;
  /** Degrees to the right of the world's forward. Without one, it faces where the camera does. */
  heading?: number | Column;
  grounded?: Flags;
  crouching?: Flags;
  sprinting?: Flags;
  aiming?: Flags;
  swimming?: Flags;
  /** A vehicle or a mount carries it, so it takes no steps. */
  riding?: Flags;
  /** The game sends "footstep" events itself. */
  sendsFootsteps?: Flags;
  /** The camera has no character. */
  absent?: Flags;
}

/** What a character stands on. What is left out is as on the world's own still ground. */
export interface GroundInput {
  /** The way that the character stands, of any length. */
  up?: Column;
  /** That of the train, lift or deck. The character's own is still given in the world. */
  velocity?: Column;
}

/**
 * How far a shake may move a camera, along its own axes and in the world's units: `radius` in any
 * direction, and the others each in one. What is left out has no limit.
 */
export type MoveLimitInput = { [Way in keyof api.MoveLimitDef]?: number | Column };

const SHOT = api.LAYOUTS.shd_shot;
const CHARACTER = api.LAYOUTS.shd_character;
const GROUND = api.LAYOUTS.shd_ground;
const LIMIT = api.LAYOUTS.shd_move_limit_def;
const NO_TURN = new Float64Array([0, 0, 0, 1]);
const SHOT_KEYS = new Set(["position", "rotation", "fov", "subject", "cut"]);
const GROUND_KEYS = new Set(Object.keys(GROUND.fields));
const LIMIT_KEYS = new Set(Object.keys(LIMIT.fields));
const CHARACTER_KEYS = new Set(
  "velocity position heading grounded crouching sprinting aiming swimming riding sendsFootsteps absent".split(
    " ",
  ),
);

function refuseUnknown(given: object, keys: Set<string>): void {
  for (const key in given)
    if (!keys.has(key)) throw new TypeError(`${key}: is not one of ${[...keys].join(", ")}`);
}

/** Fills the records of one batch, a field at a time. One object serves every call. */
class Records {
  private address = 0;
  private size = 0;
  private count = 0;

  start(heap: Heap, size: number, count: number): number {
    this.address = heap.take(size * count);
    this.size = size;
    this.count = count;
    return this.address;
  }

  numbers(
    heap: Heap,
    field: { at: number; type: string; length?: number },
    column: Column,
    name: string,
  ): void {
    const width = field.length ?? 1;
    const staged = heap.stage(column, width, this.count, name);
    const step = column.length > width ? width : 0;
    const wide = field.type === "f64";
    const { f32, f64 } = heap;
    for (let i = 0, at = this.address + field.at; i < this.count; i++, at += this.size)
      for (let axis = 0; axis < width; axis++)
        if (wide) f64[(at >> 3) + axis] = staged[i * step + axis];
        else f32[(at >> 2) + axis] = staged[i * step + axis];
  }

  flag(heap: Heap, at: number, bit: number, flags: Flags | undefined, name: string): void {
    if (!flags) return;
    const staged = flags === true ? null : heap.stage(flags, 1, this.count, name);
    const step = flags !== true && flags.length > 1 ? 1 : 0;
    for (let i = 0; i < this.count; i++)
      if (!staged || staged[i * step]) heap.u32[(this.address + i * this.size + at) >> 2] |= bit;
  }
}

const records = new Records();

/** A lone number as a column, since passing it on as an argument would box it. */
const lone = new Float64Array(1);

function asColumn(value: number | Column): Column {
  if (typeof value !== "number") return value;
  lone[0] = value;
  return lone;
}

export function packShots(heap: Heap, shot: ShotInput, count: number): number {
  refuseUnknown(shot, SHOT_KEYS);
  const fields = SHOT.fields;
  const address = records.start(heap, SHOT.size, count);
  const fov = shot.fov;
  lone[0] = typeof fov === "number" ? fov : 60;
  records.numbers(heap, fields.fov, typeof fov === "object" ? fov : lone, "fov");
  records.numbers(heap, fields.rotation, shot.rotation ?? NO_TURN, "rotation");
  if (shot.position) records.numbers(heap, fields.position, shot.position, "position");
  if (shot.subject) records.numbers(heap, fields.subject, shot.subject, "subject");
  records.flag(heap, fields.flags.at, api.SHOT_HAS_SUBJECT, !!shot.subject, "subject");
  records.flag(heap, fields.flags.at, api.SHOT_CUT, shot.cut, "cut");
  return address;
}

export function packCharacters(heap: Heap, given: CharacterInput, count: number): number {
  refuseUnknown(given, CHARACTER_KEYS);
  const fields = CHARACTER.fields;
  const flags = fields.flags.at;
  const address = records.start(heap, CHARACTER.size, count);
  const heading = given.heading;
  lone[0] = typeof heading === "number" ? heading : 0;
  records.numbers(heap, fields.heading, typeof heading === "object" ? heading : lone, "heading");
  if (given.velocity) records.numbers(heap, fields.velocity, given.velocity, "velocity");
  if (given.position) records.numbers(heap, fields.position, given.position, "position");
  records.flag(heap, flags, api.CHARACTER_HAS_POSITION, !!given.position, "position");
  records.flag(heap, flags, api.CHARACTER_HAS_HEADING, heading !== undefined, "heading");
  records.flag(heap, flags, api.CHARACTER_GROUNDED, given.grounded ?? true, "grounded");
  records.flag(heap, flags, api.CHARACTER_CROUCHING, given.crouching, "crouching");
  records.flag(heap, flags, api.CHARACTER_SPRINTING, given.sprinting, "sprinting");
  records.flag(heap, flags, api.CHARACTER_AIMING, given.aiming, "aiming");
  records.flag(heap, flags, api.CHARACTER_SWIMMING, given.swimming, "swimming");
  records.flag(heap, flags, api.CHARACTER_RIDING, given.riding, "riding");
  records.flag(heap, flags, api.CHARACTER_SENDS_FOOTSTEPS, given.sendsFootsteps, "sendsFootsteps");
  records.flag(heap, flags, api.CHARACTER_ABSENT, given.absent, "absent");
  return address;
}

export function packGrounds(heap: Heap, given: GroundInput, count: number): number {
  refuseUnknown(given, GROUND_KEYS);
  const address = records.start(heap, GROUND.size, count);
  if (given.up) records.numbers(heap, GROUND.fields.up, given.up, "up");
  if (given.velocity) records.numbers(heap, GROUND.fields.velocity, given.velocity, "velocity");
  return address;
}

export function packMoveLimits(heap: Heap, given: MoveLimitInput, count: number): number {
  refuseUnknown(given, LIMIT_KEYS);
  const { size, fields } = LIMIT;
  const address = records.start(heap, size, count);
  for (let i = 0; i < count; i++) heap.c.shd_move_limit_def_init(address + i * size, size);
  // Each is read by its name, since reading by a key that varies would box the number.
  const { radius, forward, back, right, left, up, down } = given;
  if (radius !== undefined) records.numbers(heap, fields.radius, asColumn(radius), "radius");
  if (forward !== undefined) records.numbers(heap, fields.forward, asColumn(forward), "forward");
  if (back !== undefined) records.numbers(heap, fields.back, asColumn(back), "back");
  if (right !== undefined) records.numbers(heap, fields.right, asColumn(right), "right");
  if (left !== undefined) records.numbers(heap, fields.left, asColumn(left), "left");
  if (up !== undefined) records.numbers(heap, fields.up, asColumn(up), "up");
  if (down !== undefined) records.numbers(heap, fields.down, asColumn(down), "down");
  return address;
}
