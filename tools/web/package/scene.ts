// Scenes, recordings and staged shakes, sampled at any time or frame: "shudder/scene".
import {
  ConsoleStdout,
  Directory,
  File,
  type Inode,
  OpenFile,
  PreopenDirectory,
  WASI,
} from "@bjorn3/browser_wasi_shim";
import sceneModule from "scene.wasm";
import {
  LAYOUTS,
  type FramesDef,
  type RecorderDef,
  type SceneDef,
  type SceneInfo,
} from "../generated/api.js";
import { Camera } from "./camera.js";
import { type Heap, instantiate, type ModuleExports, ShudderError, unsigned } from "./heap.js";
import { toBytes, withMessage } from "./json.js";
import { Link } from "./link.js";
import { type Output, Outputs, type Sampled } from "./outputs.js";
import { Owner } from "./owner.js";
import { Recorder } from "./recorder.js";
import { blank, choice, counts, pack, unpack } from "./structs.js";
import { World } from "./world.js";

export interface SceneOptions extends SceneDef {
  /** The input, and what it includes, by path. Each is text, bytes, or an object to stand for JSON. */
  files?: Record<string, string | Uint8Array | object>;
}

/** A scene's world and cameras are there to be read, and not changed. */
export type WorldReading = Pick<
  World,
  | "info"
  | "mixer"
  | "group"
  | "thresholds"
  | "rig"
  | "shakes"
  | "shakeInfo"
  | "snapshot"
  | "stateHash"
  | "nameId"
>;
export type CameraReading = Pick<
  Camera,
  | "pose"
  | "view"
  | "aimAngles"
  | "rumble"
  | "shaking"
  | "comfort"
  | "scale"
  | "signal"
  | "readout"
  | "groups"
  | "plays"
  | "explain"
  | "events"
>;

/** The module with all that reads files, and the folder and standard error that it sees. */
interface Host {
  heap: Heap;
  folder: Directory;
  errorLines: string[];
}

async function startHost(): Promise<Host> {
  const errorLines: string[] = [];
  const root = new PreopenDirectory(".", new Map());
  const unused = new OpenFile(new File([]));
  const errors = ConsoleStdout.lineBuffered((line) => errorLines.push(line));
  const wasi = new WASI([], [], [unused, unused, errors, root], { debug: false });
  const heap = await instantiate(sceneModule, wasi.wasiImport, (instance) =>
    wasi.initialize(instance),
  );
  return { heap, folder: root.dir, errorLines };
}

function addFile(root: Directory, path: string, bytes: Uint8Array): void {
  const names = path.split("/").filter((name) => name && name !== ".");
  let folder = root;
  for (const name of names.slice(0, -1)) {
    let next = folder.contents.get(name);
    if (!(next instanceof Directory)) next = new Directory(new Map<string, Inode>());
    folder.contents.set(name, next);
    folder = next as Directory;
  }
  folder.contents.set(names.at(-1) ?? "", new File(bytes, { readonly: true }));
}

export class Scene {
  /** The cameras that it shows, in the order of every array that it gives. */
  readonly cameraNames: readonly string[];

  /** The files that were read, the input first. */
  readonly files: readonly string[];
  /** Seconds. */
  readonly duration: number;
  /** The world, wherever the scene stands. */
  readonly world: WorldReading;

  private readonly heap: Heap;
  private readonly link: Link;
  private readonly outputs: Outputs;

  /** @internal */
  constructor(
    private readonly host: Host,
    private readonly owner: Owner,
    private readonly input: string,
  ) {
    const heap = (this.heap = host.heap);
    const { c } = heap;
    this.cameraNames = heap.names((index) => c.shd_scene_camera_name(owner.pointer, index));

    this.files = heap.names((index) => c.shd_scene_file(owner.pointer, index));
    this.duration = this.info().duration;
    this.link = new Link(heap, () => owner.pointer && c.shd_scene_world(owner.pointer));
    this.world = new World(this.link, () => owner.release());
    this.outputs = new Outputs(this.cameraNames.length);
  }

  /** What was odd about the input, such as a recording that was cut short. Playing can add to these. */
  get warnings(): string[] {
    const scene = this.begin();
    return this.heap.names((index) => this.heap.c.shd_scene_warning(scene, index));
  }

  /** What a game stored in its recording. */
  notes(): Map<string, Uint8Array> {
    const { heap } = this;
    const scene = this.begin();
    const [key, bytes, size] = [heap.take(4), heap.take(4), heap.take(4)];
    const notes = new Map<string, Uint8Array>();
    for (let index = 0; !heap.c.shd_scene_note(scene, index, key, bytes, size); index++) {
      const start = heap.word(bytes);
      notes.set(heap.readText(heap.word(key)), heap.u8.slice(start, start + heap.word(size)));
    }
    return notes;
  }

  info(): SceneInfo {
    const scene = this.begin();
    const out = blank(this.heap, "shd_scene_info");
    this.checkStatus(this.heap.c.shd_scene_get_info(scene, out));
    return unpack(this.heap, "shd_scene_info", out);
  }

  /** A camera as it is now, or null if it is not in the world at this time. */
  camera(name: string): CameraReading | null {
    const index = this.cameraNames.indexOf(name);
    if (index < 0) throw new ShudderError(`there is no camera "${name}"`, "not_found");
    this.link.begin();
    const at = (this.heap.c.shd_scene_cameras(this.owner.pointer) >> 2) + 2 * index;
    this.heap.refresh();
    const handle = this.heap.u32.slice(at, at + 2);
    return handle.some(Boolean) ? new Camera(this.link, handle) : null;
  }

  /** Brings the world to the step that holds this time, forward or backward. */
  seek(seconds: number, { fast = false } = {}): void {
    const { heap } = this;
    this.checkStatus(heap.c.shd_scene_seek(this.begin(), counts(heap, seconds), seekMode(fast), 0));
  }

  /** What every camera shows at this time. Each call fills the same arrays again. */
  sample<T extends Output>(
    what: T,
    seconds: number,
    { window = 0, fast = false } = {},
  ): Sampled[T] {
    this.begin();
    return this.take(what, pack(this.heap, "shd_sample_def", { time: seconds, window }), fast);
  }

  /** Each camera's low and high motor levels at this time, if it was opened with `rumble`. */
  rumble(seconds: number): Float32Array {
    const { heap } = this;
    this.seek(seconds);
    const out = heap.take(this.cameraNames.length * LAYOUTS.shd_rumble.size);
    this.checkStatus(heap.c.shd_scene_get_rumble(this.owner.pointer, out, 0));
    return this.outputs.readRumble(heap, out);
  }

  countFrames(frames?: FramesDef): number {
    const { heap } = this;
    const scene = this.begin();
    const out = heap.take(8);
    this.checkStatus(
      heap.c.shd_scene_count_frames(scene, pack(heap, "shd_frames_def", frames), out),
    );
    return Number(heap.i64[out >> 3]);
  }

  /** The frames from `start` to `end` seconds into the scene, both included, at any speed. */
  findFrames(start: number, end: number, frames?: FramesDef): { first: number; count: number } {
    const { heap } = this;
    const scene = this.begin();
    const out = heap.take(16);
    const rate = pack(heap, "shd_frames_def", frames);
    const [from, to] = [counts(heap, start), counts(heap, end)];
    this.checkStatus(heap.c.shd_scene_find_frames(scene, rate, from, to, out, out + 8));
    return { first: Number(heap.i64[out >> 3]), count: Number(heap.i64[(out >> 3) + 1]) };
  }

  /** One sample of one frame, with the bits that `shudder bake` gives it. */
  frame<T extends Output>(what: T, frame: number, frames?: FramesDef, sample = 0): Sampled[T] {
    const { heap } = this;
    const scene = this.begin();
    const rate = pack(heap, "shd_frames_def", frames);
    const def = blank(heap, "shd_sample_def");
    const number = BigInt(unsigned(frame, "frame"));
    this.checkStatus(
      heap.c.shd_scene_time_frame(scene, rate, number, unsigned(sample, "sample"), def),
    );
    return this.take(what, def, false);
  }

  /** What `shudder bake` gives: for each sample of each frame, the numbers of POSE_AXES for each camera. */
  bake(frames?: FramesDef): Float32Array {
    const samples = frames?.samples ?? 1;
    const { start } = this.info();
    const { first, count } = start
      ? this.findFrames(start, this.duration, frames)
      : { first: 0, count: this.countFrames(frames) };
    const rows = count * samples;
    const width = (this.cameraNames.length * LAYOUTS.shd_pose.size) / 4;
    const poses = new Float32Array(rows * width);
    for (let row = 0; row < rows; row++)
      poses.set(
        this.frame("pose", first + Math.floor(row / samples), frames, row % samples),
        row * width,
      );
    return poses;
  }

  /**
   * What `shudder check` does: throws what only playing finds, such as damage in a recording, and
   * gives the warnings about shakes that will disappoint at this frame rate.
   */
  check(fps = 60): string[] {
    const { heap, errorLines } = this.host;
    if (!(fps > 0)) throw new RangeError(`fps: must be above 0, not ${fps}`);
    this.checkStatus(heap.c.shd_scene_verify(this.begin()));
    (heap.c as SceneExports).advise(this.owner.pointer, heap.text(this.input), fps);
    const advice = errorLines.splice(0).map((line) => line.replace(/^shudder: (warning: )?/, ""));
    return [...this.warnings, ...advice];
  }

  /** Plays the whole scene into a recording, and gives its bytes. */
  record(options?: RecorderDef): Uint8Array<ArrayBuffer> {
    const { heap } = this;
    const scene = this.begin();
    const def = pack(heap, "shd_recorder_def", options);
    const recorder = new Recorder(heap, options, (write, user, out) =>
      this.checkStatus(heap.c.shd_scene_record(scene, def, write, user, out)),
    );
    try {
      this.seek(this.duration);
      return recorder.finish();
    } finally {
      recorder.dispose();
    }
  }

  /** Frees the scene's memory now, rather than when it is collected. */
  dispose(): void {
    this.owner.release();
  }

  private begin(): number {
    if (!this.owner.pointer) throw new ShudderError("the scene is gone", "stale");
    this.heap.reset();
    return this.owner.pointer;
  }

  private checkStatus(status: number): void {
    this.heap.refresh();
    if (status) throw this.heap.refusal(status, this.heap.c.shd_scene_error(this.owner.pointer));
  }

  private take<T extends Output>(what: T, def: number, fast: boolean): Sampled[T] {
    const out = this.outputs.aim(this.heap, what, def);
    this.checkStatus(this.heap.c.shd_scene_sample(this.owner.pointer, seekMode(fast), def));
    return this.outputs.read(this.heap, what, out);
  }
}

interface SceneExports extends ModuleExports {
  advise(scene: number, name: number, fps: number): void;
}

function seekMode(fast: boolean): number {
  return choice("shd_seek", fast ? "fast" : "accurate", "seek");
}

let starting: Promise<Host> | undefined;

/**
 * Opens what `shudder bake` does. `input` is the path in `files` of a scene, a shake file or a
 * recording, or else the name of a built-in shake or rig.
 */
export async function openScene(
  input: string,
  { files = {}, ...def }: SceneOptions = {},
): Promise<Scene> {
  const host = await (starting ??= startHost());
  const { heap, folder } = host;
  heap.reset();
  const out = heap.take(4);
  try {
    for (const [path, contents] of Object.entries(files)) addFile(folder, path, toBytes(contents));
    withMessage(heap, (message) =>
      heap.c.shd_scene_open(heap.text(input), pack(heap, "shd_scene_def", def), out, message),
    );
  } finally {
    // A recording stays open, and so outlives its name.
    folder.contents.clear();
  }
  return new Scene(host, new Owner(heap.word(out), heap.c.shd_scene_destroy), input);
}
