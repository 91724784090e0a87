// What one camera and a crowd have in common.
import { LAYOUTS, type PlayDef } from "../generated/api.js";
import { CameraCommands } from "../generated/commands.js";
import {
  type CharacterInput,
  type GroundInput,
  type MoveLimitInput,
  packCharacters,
  packGrounds,
  packMoveLimits,
  packShots,
  type ShotInput,
} from "./inputs.js";
import type { Link } from "./link.js";
import { type Output, Outputs, type Sampled } from "./outputs.js";
import { blank, counts, pack, unpack } from "./structs.js";

/** An event that fired in the last step. */
export interface Fired {
  /** `world.nameId` of its name. */
  name: bigint;
  /** Seconds on the camera's clock. */
  time: number;
  /** The slot of the camera. */
  slot: number;
  strength: number;
}

const NO_CHARACTER: CharacterInput = { absent: true, grounded: false };
const STILL_GROUND: GroundInput = {};

/** Every command goes to all of these cameras at once, or to none. */
export abstract class Cameras extends CameraCommands {
  readonly length: number;
  protected readonly outputs: Outputs;

  /** @internal */
  constructor(
    protected readonly link: Link,
    /** A slot and a generation for each camera. */
    readonly handles: Uint32Array,
  ) {
    super();
    this.length = handles.length / 2;
    this.outputs = new Outputs(this.length);
  }

  /** Says where the game has put the cameras, as of the end of the next step. */
  setShot(shot: ShotInput): void {
    const { link, length } = this;
    const { heap } = link;
    const world = link.begin();
    const shots = packShots(heap, shot, length);
    const size = LAYOUTS.shd_shot.size;
    link.check(heap.c.shd_set_shots(world, heap.words(this.handles), length, shots, size));
  }

  /** Says who carries the cameras; null is nobody. */
  setCharacter(character: CharacterInput | null): void {
    const { link, length } = this;
    const { heap } = link;
    const world = link.begin();
    const records = packCharacters(heap, character ?? NO_CHARACTER, length);
    const size = LAYOUTS.shd_character.size;
    link.check(heap.c.shd_set_characters(world, heap.words(this.handles), length, records, size));
  }

  /** Says what the characters stand on, until it is said again; null is the world's own ground. */
  setGround(ground: GroundInput | null): void {
    const { link, length } = this;
    const { heap } = link;
    const world = link.begin();
    const records = packGrounds(heap, ground ?? STILL_GROUND, length);
    const size = LAYOUTS.shd_ground.size;
    link.check(heap.c.shd_set_grounds(world, heap.words(this.handles), length, records, size));
  }

  /**
   * Fires an event after `delay` seconds. `direction` is a world vector of any length, which
   * directional layers follow and event shakes are played in.
   */
  sendEvent(event: string, strength = 1, delay = 0, direction?: ArrayLike<number> | null): void {
    const { link, length } = this;
    const { heap } = link;
    const world = link.begin();
    const cameras = heap.words(this.handles);
    const name = heap.text(event);
    const way = direction ? heap.floats(direction, 3, 1, "direction") : 0;
    link.check(heap.c.shd_send_directed_event(world, cameras, length, name, strength, delay, way));
  }

  /**
   * Keeps the shake from pushing the cameras through a wall or out of a level; null lifts the
   * limits. Movement up to half of a limit is unchanged. A tighter one holds at once, and a wider
   * one eases.
   */
  setMoveLimit(limit: MoveLimitInput | null): void {
    const { link, length } = this;
    const { heap } = link;
    const world = link.begin();
    const records = limit ? packMoveLimits(heap, limit, length) : 0;
    const size = LAYOUTS.shd_move_limit_def.size;
    link.check(heap.c.shd_set_move_limits(world, heap.words(this.handles), length, records, size));
  }

  /** The shakes that always run for the character. */
  setBody(shakes: readonly string[]): void {
    if (!Array.isArray(shakes)) throw new TypeError("expected a list of shakes");
    const { link, length } = this;
    const { heap } = link;
    const world = link.begin();
    const ids = link.shakeIds(shakes, shakes.length);
    link.check(heap.c.shd_set_body(world, heap.words(this.handles), length, ids, shakes.length));
  }

  /** Cross-fades to a rig, built in or added, over `blend` seconds; null is none. */
  setRig(rig: string | null, blend = 0): void {
    const { link, length } = this;
    const { heap } = link;
    const world = link.begin();
    const name = heap.text(rig);
    if (name) link.check(heap.c.shd_rig_from_library(world, name));
    link.check(heap.c.shd_set_rig(world, heap.words(this.handles), length, name, blend));
  }

  /** Takes the cameras out of the world. */
  remove(): void {
    const { heap } = this.link;
    const world = this.link.begin();
    this.link.check(heap.c.shd_camera_remove_many(world, heap.words(this.handles), this.length));
  }

  /** What showed `beforeEnd` seconds before the last step's end, with peaks held over `window`. */
  sample<T extends Output>(what: T, beforeEnd: number, window = 0): Sampled[T] {
    const { link } = this;
    const { heap } = link;
    const world = link.begin();
    const info = blank(heap, "shd_world_info");
    link.check(heap.c.shd_world_get_info(world, info));
    const sample = blank(heap, "shd_sample_def");
    const fields = LAYOUTS.shd_sample_def.fields;
    const end = heap.i64[(info + LAYOUTS.shd_world_info.fields.time.at) >> 3];
    heap.i64[(sample + fields.time.at) >> 3] = end - counts(heap, beforeEnd);
    heap.i64[(sample + fields.window.at) >> 3] = counts(heap, window);
    const out = this.outputs.aim(heap, what, sample);
    link.check(heap.c.shd_sample(world, heap.words(this.handles), this.length, sample));
    return this.outputs.read(heap, what, out);
  }

  /** The events that fired in the last step. */
  events(): Fired[] {
    const { link, length } = this;
    const { heap } = link;
    const world = link.begin();
    const cameras = heap.words(this.handles);
    const fired = heap.take(4);
    link.check(heap.c.shd_get_events(world, cameras, length, 0, 0, fired));
    const count = heap.word(fired);
    const size = LAYOUTS.shd_fired_event.size;
    const events = heap.take(count * size);
    link.check(heap.c.shd_get_events(world, cameras, length, events, count, fired));
    return Array.from({ length: count }, (_, i) => {
      const { name, time, camera, strength } = unpack(heap, "shd_fired_event", events + i * size);
      return { name: BigInt(name), time, slot: camera.slot, strength };
    });
  }

  /** Plays on every camera, and gives the address of the handles if they are `wanted`. */
  protected start(shake: string, options: PlayDef | undefined, wanted: boolean): number {
    const { link, length } = this;
    const { heap } = link;
    const world = link.begin();
    const id = link.shakeId(shake);
    const def = pack(heap, "shd_play_def", options);
    const out = wanted ? heap.take(length * LAYOUTS.shd_playback.size) : 0;
    link.check(heap.c.shd_play_many(world, heap.words(this.handles), length, id, def, out));
    return out;
  }

  /** The low and the high motor's level for each camera. */
  protected readRumble(): Float32Array {
    const { link, length } = this;
    const { heap } = link;
    const world = link.begin();
    const out = heap.take(length * LAYOUTS.shd_rumble.size);
    link.check(heap.c.shd_get_rumble(world, heap.words(this.handles), length, out, 0));
    return this.outputs.readRumble(heap, out);
  }

  protected read<T extends Exclude<Output, "shot">>(what: T): Sampled[T] {
    const { link, length } = this;
    const { heap } = link;
    const world = link.begin();
    const cameras = heap.words(this.handles);
    const out = this.outputs.take(heap, what);
    if (what === "pose") link.check(heap.c.shd_camera_pose_many(world, cameras, length, out, 0));
    else if (what === "view") link.check(heap.c.shd_apply(world, cameras, length, out, 0));
    else link.check(heap.c.shd_get_aims(world, cameras, length, out, 0));
    return this.outputs.read(heap, what, out);
  }
}
