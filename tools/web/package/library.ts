import {
  type ComposeDef,
  LAYOUTS,
  type Pose,
  type Space,
  type WorldDef,
} from "../generated/api.js";
import type { Shake } from "../generated/shake.js";
import type { Heap } from "./heap.js";
import { packShots, type ShotInput } from "./inputs.js";
import { withShakes, type ShakeSource, shakeText } from "./json.js";
import { Link } from "./link.js";
import { Outputs, type View } from "./outputs.js";
import { Owner } from "./owner.js";
import { choice, pack } from "./structs.js";
import { World } from "./world.js";

/** The loaded module, whose calls need no `await`. */
export class Library {
  readonly version: string;
  /** Releases with one motion version give the same bits for the same commands. */
  readonly motionVersion: number;
  /** The names of the built-in shakes. */
  readonly shakes: readonly string[];
  readonly rigs: readonly string[];
  /** What a driver can listen to, besides "value.NAME". */
  readonly signals: readonly string[];

  private readonly composed = new Outputs(1);

  /** @internal */
  constructor(protected readonly heap: Heap) {
    const { c } = heap;
    this.version = heap.readText(c.shd_version());
    this.motionVersion = c.shd_motion_version();
    this.shakes = heap.names(c.shd_library_shake_name);
    this.rigs = heap.names(c.shd_library_rig_name);
    this.signals = heap.names(c.shd_signal_name);
  }

  createWorld(options?: WorldDef): World {
    const { heap } = this;
    heap.reset();
    const out = heap.take(4);
    const status = heap.c.shd_world_create(pack(heap, "shd_world_def", options), out);
    if (status) throw heap.refusal(status, 0);
    const owner = new Owner(heap.word(out), heap.c.shd_world_destroy);
    return new World(new Link(heap, () => owner.pointer), () => owner.release());
  }

  /** A built-in shake, to read or to change. */
  shake(name: string): Shake {
    const world = this.createWorld();
    try {
      world.addLibraryShakes(name);
      return world.shakeInfo(name).definition;
    } finally {
      world.dispose();
    }
  }

  /** The text of each shake in the source, as `shudder show` writes it. */
  formatShakes(source: ShakeSource, file = "shake"): string[] {
    this.heap.reset();
    return withShakes(this.heap, source, file, (definitions) =>
      definitions.map((definition) => shakeText(this.heap, definition)),
    );
  }

  /** The shakes of a file, checked, as plain objects. */
  readShakes(source: ShakeSource, file = "shake"): Shake[] {
    return this.formatShakes(source, file).map((text) => JSON.parse(text) as Shake);
  }

  /**
   * Any shot with any pose applied, for what belongs to one screen, such as a field-of-view slider
   * or a look read after the step. Each call fills the same object again.
   */
  compose(space: Space, shot: ShotInput, pose: Pose, options?: ComposeDef): Readonly<View> {
    const { heap } = this;
    heap.reset();
    const axes = choice("shd_space", space, "space");
    const shotAt = packShots(heap, shot, 1);
    const poseAt = heap.take(LAYOUTS.shd_pose.size);
    const { f32 } = heap;
    const at = poseAt >> 2;
    f32[at] = pose.forward;
    f32[at + 1] = pose.right;
    f32[at + 2] = pose.up;
    f32[at + 3] = pose.pitch;
    f32[at + 4] = pose.yaw;
    f32[at + 5] = pose.roll;
    f32[at + 6] = pose.lens;
    const def = pack(heap, "shd_compose_def", options);
    const out = this.composed.take(heap, "view");
    const status = heap.c.shd_compose(axes, shotAt, poseAt, def, out);
    if (status) throw heap.refusal(status, 0);
    return this.composed.single(this.composed.read(heap, "view", out));
  }

  /** The quaternion of a camera turned by these degrees, with the same bits on every machine. */
  rotationFromAngles(space: Space, pitch: number, yaw: number, roll: number): Float32Array {
    const { heap } = this;
    heap.reset();
    const out = heap.take(16);
    const axes = choice("shd_space", space, "space");
    const status = heap.c.shd_rotation_from_angles(axes, pitch, yaw, roll, out);
    if (status) throw heap.refusal(status, 0);
    return heap.f32.slice(out >> 2, (out >> 2) + 4);
  }
}
