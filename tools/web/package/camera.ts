import * as api from "../generated/api.js";
import { Cameras } from "./cameras.js";
import type { View } from "./outputs.js";
import { Playback } from "./playback.js";
import { blank, unpack } from "./structs.js";

export interface GroupReading extends api.GroupReadout {
  name: string;
}

export interface PlayReading extends Omit<api.PlayReadout, "shake" | "playback"> {
  shake: string;
  playback: Playback;
}

// These are classes because object literals with the same keys share a shape, and an engine boxes
// the numbers of a shape that has held anything else.
class KeptPose implements api.Pose {
  forward = 0;
  right = 0;
  up = 0;
  pitch = 0;
  yaw = 0;
  roll = 0;
  lens = 0;
}

class KeptAngles implements api.Angles {
  pitch = 0;
  yaw = 0;
}

class KeptRumble implements api.Rumble {
  low = 0;
  high = 0;
}

/**
 * One camera. `pose`, `view`, `aimAngles` and `rumble` fill the same objects on each read: copy one
 * to keep it.
 */
export class Camera extends Cameras {
  private readonly lastPose = new KeptPose();
  private readonly lastAim = new KeptAngles();
  private readonly lastRumble = new KeptRumble();

  /** The lowest that was free when the camera was added, so a game may index by it. */
  get slot(): number {
    return this.handles[0];
  }

  get generation(): number {
    return this.handles[1];
  }

  /** The shake after the last step: offsets in the camera's own frame, in cm and degrees. */
  get pose(): Readonly<api.Pose> {
    const axes = this.read("pose");
    const pose = this.lastPose;
    pose.forward = axes[0];
    pose.right = axes[1];
    pose.up = axes[2];
    pose.pitch = axes[3];
    pose.yaw = axes[4];
    pose.roll = axes[5];
    pose.lens = axes[6];
    return pose;
  }

  /** The latest shot with the last step's aim and pose applied. */
  get view(): Readonly<View> {
    return this.outputs.single(this.read("view"));
  }

  /** How far its aim has turned it after the last step, in degrees. */
  get aimAngles(): Readonly<api.Angles> {
    const angles = this.read("aim");
    this.lastAim.pitch = angles[0];
    this.lastAim.yaw = angles[1];
    return this.lastAim;
  }

  /** A gamepad's motors after the last step, from 0 to 1. `setRumbleStrength` turns them on. */
  get rumble(): Readonly<api.Rumble> {
    const levels = this.readRumble();
    this.lastRumble.low = levels[0];
    this.lastRumble.high = levels[1];
    return this.lastRumble;
  }

  /** Whether any play has yet to end. */
  get shaking(): boolean {
    const { heap } = this.link;
    return !!heap.c.shd_is_shaking(this.link.begin(), heap.words(this.handles));
  }

  /** Plays a shake that the world has, or a built-in one. */
  play(shake: string, options?: api.PlayDef): Playback {
    return new Playback(this.link, this.start(shake, options, true));
  }

  /** The settings last given to `setComfort`. */
  comfort(): api.ComfortDef {
    const { heap } = this.link;
    return this.link.get("shd_comfort_def", (world, out) =>
      heap.c.shd_get_comfort(world, heap.words(this.handles), out),
    );
  }

  /** What `source` pushed on the group; with none, the product of all its scales. */
  scale(group: string, source: string | null = null): number {
    const { heap } = this.link;
    return this.float((world, camera, out) =>
      heap.c.shd_get_scale(world, camera, heap.text(group), heap.text(source), out),
    );
  }

  /** The value of a signal, such as "character.speed". */
  signal(name: string): number {
    const { heap } = this.link;
    return this.float((world, camera, out) =>
      heap.c.shd_read_signal(world, camera, heap.text(name), out),
    );
  }

  /** Its locomotion, stride and effort, and whom it watches. */
  readout(): api.CameraReadout {
    const { heap } = this.link;
    return this.link.get("shd_camera_readout", (world, out) =>
      heap.c.shd_read_camera(world, heap.words(this.handles), out),
    );
  }

  /** The meters, scale, comfort and duck of each of the mixer's groups. */
  groups(): GroupReading[] {
    const { link } = this;
    const { heap } = link;
    const mixer = unpack(heap, "shd_mixer_def", heap.c.shd_get_mixer(link.begin()));
    return (mixer.groups ?? []).map(({ name = "" }, index) => ({
      name,
      ...link.get("shd_group_readout", (world, out) =>
        heap.c.shd_read_group(world, heap.words(this.handles), index, out),
      ),
    }));
  }

  /** What is playing, with the level and the pose of each layer. */
  plays(): PlayReading[] {
    const { link } = this;
    const { heap } = link;
    return Array.from({ length: this.readout().playCount }, (_, index) => {
      const world = link.begin();
      const out = blank(heap, "shd_play_readout");
      link.check(heap.c.shd_read_play(world, heap.words(this.handles), index, out));
      const { fields } = api.LAYOUTS.shd_play_readout;
      const play = unpack(heap, "shd_play_readout", out, heap.word(out + fields.layerCount.at));
      return {
        ...play,
        playback: new Playback(link, out + fields.playback.at),
        shake: link.shakeName(BigInt(play.shake.id)),
      };
    });
  }

  /** Why a shake shows nothing on this camera. */
  explain(shake: string): { reason: api.Reason; text: string } {
    const { link } = this;
    const { heap } = link;
    const world = link.begin();
    const out = heap.take(8);
    const id = link.foundShake(shake);
    link.check(heap.c.shd_explain(world, heap.words(this.handles), id, out, out + 4));
    const reason = Object.keys(api.CHOICES.shd_reason)[heap.word(out)] as api.Reason;
    return { reason, text: heap.readText(heap.word(out + 4)) };
  }

  private float(call: (world: number, camera: number, out: number) => number): number {
    const { heap } = this.link;
    const world = this.link.begin();
    const out = heap.take(4);
    this.link.check(call(world, heap.words(this.handles), out));
    return heap.f32[out >> 2];
  }
}
