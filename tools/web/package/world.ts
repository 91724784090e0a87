import * as api from "../generated/api.js";
import { WorldCommands } from "../generated/commands.js";
import type { Shake } from "../generated/shake.js";
import { Camera } from "./camera.js";
import { Crowd } from "./crowd.js";
import { ShudderError, unsigned } from "./heap.js";
import { withShakes, type ShakeSource, shakeText } from "./json.js";
import type { Link } from "./link.js";
import { Recorder } from "./recorder.js";
import { blank, pack, packEach, unpack } from "./structs.js";
import { Volume } from "./volume.js";

/** What an engine's adapter does around each step. */
export interface StepListener {
  beforeStep(): void;
  afterStep(): void;
}

/** Cameras and their shakes. Times are in seconds. */
export class World extends WorldCommands {
  /** Hears what is merely odd, such as a shake that names a group that the mixer lacks. */
  onWarning: (text: string) => void = (text) => console.warn(`shudder: ${text}`);

  private listeners: StepListener[] = [];
  private recorder?: Recorder;

  /** @internal */
  constructor(
    protected readonly link: Link,
    private readonly release: () => void,
  ) {
    super();
  }

  /** Advances the world, and works out every pose. */
  step(seconds: number): void {
    const { link, listeners } = this;
    for (let i = 0; i < listeners.length; i++) listeners[i].beforeStep();
    link.check(link.heap.c.shd_step(link.begin(), seconds));
    for (let i = 0; i < listeners.length; i++) listeners[i].afterStep();
  }

  /** Calls the listener around each step, until the function that this returns is called. */
  listen(listener: StepListener): () => void {
    this.listeners = [...this.listeners, listener];
    return () => {
      this.listeners = this.listeners.filter((other) => other !== listener);
    };
  }

  /** Frees the world's memory now, rather than when it is collected, and drops any recording. */
  dispose(): void {
    this.recorder?.dispose();
    this.release();
  }

  addCamera(options?: api.CameraDef): Camera {
    return this.addCameras(1, options).at(0);
  }

  /** `options` is one for all, or a list with one for each. */
  addCameras(count: number, options?: api.CameraDef | readonly api.CameraDef[]): Crowd {
    const { link } = this;
    const { heap } = link;
    if (unsigned(count, "count") > api.MAX_CAMERAS)
      throw new ShudderError(`count: passes the limit of ${api.MAX_CAMERAS} cameras`, "limit");
    const world = link.begin();
    const out = heap.take(8 * count);
    const defs = packEach(heap, "shd_camera_def", options, count);
    link.check(heap.c.shd_camera_add_many(world, out, count, defs, heap.stride));
    return this.crowdAt(out, count);
  }

  /** All the world's cameras in order of slot, or these, as one crowd. */
  cameras(members?: Iterable<Camera>): Crowd {
    if (members)
      return new Crowd(this.link, Uint32Array.from([...members].flatMap((c) => [...c.handles])));
    const { heap } = this.link;
    const count = this.info().cameraCount;
    const world = this.link.begin();
    const out = heap.take(8 * count);
    this.link.check(heap.c.shd_camera_list(world, out, count, heap.take(4)));
    return this.crowdAt(out, count);
  }

  /**
   * Adds the shakes of a file's text or bytes, or of objects with the same keys, and gives their
   * names. It adds all or none, and a shake replaces the one of its name.
   * `file` names the source in messages.
   */
  addShakes(source: ShakeSource, file = "shake"): string[] {
    const { link } = this;
    const { heap } = link;
    const world = link.begin();
    const names = withShakes(heap, source, file, (definitions) => {
      const [first] = definitions;
      if (first === undefined) return [];
      link.check(heap.c.shd_shake_add_many(world, first, definitions.length, heap.word(first)));
      return definitions.map((at) => heap.readText(heap.word(at + api.SHAKE_DEF_NAME_AT)));
    });
    const warnings = names.length ? heap.readText(heap.c.shd_world_warning(world)) : "";
    for (const warning of warnings.split("\n")) if (warning) this.onWarning(warning);
    return names;
  }

  /** Adds built-in shakes ahead of their first play, as a rig, a volume or a restore may need. */
  addLibraryShakes(...names: string[]): void {
    this.link.begin();
    for (const name of names) this.link.shakeId(name);
  }

  /** Plays on every camera in reach of a place, and gives how many that was. */
  playAt(shake: string, place: api.PlaceDef, options?: api.PlayDef): number {
    const { link } = this;
    const { heap } = link;
    const world = link.begin();
    const reached = heap.take(4);
    const where = pack(heap, "shd_place_def", place);
    const how = pack(heap, "shd_play_def", options);
    link.check(heap.c.shd_play_at(world, link.shakeId(shake), where, how, reached));
    return heap.word(reached);
  }

  addVolume(def: api.VolumeDef): Volume {
    return new Volume(this.link, def);
  }

  /** All that changes in the world, for rollback. It is the same on every machine. */
  snapshot(): Uint8Array<ArrayBuffer> {
    const { link } = this;
    const { heap } = link;
    const world = link.begin();
    const size = heap.take(4);
    link.check(heap.c.shd_snapshot_save(world, 0, 0, size));
    const buffer = heap.take(heap.word(size));
    link.check(heap.c.shd_snapshot_save(world, buffer, heap.word(size), size));
    return heap.u8.slice(buffer, buffer + heap.word(size));
  }

  /**
   * The world needs the shakes that it had then. Cameras keep their comfort unless `comfort` asks
   * for the snapshot's, and `keepViewer` leaves watching alone too. `ease` does that for a
   * rollback, and fades what was mispredicted away once the steps have caught up.
   */
  restore(snapshot: Uint8Array, { keepViewer = false, comfort = false, ease = false } = {}): void {
    const { link } = this;
    const world = link.begin();
    const flags =
      (keepViewer ? api.RESTORE_KEEP_VIEWER : 0) |
      (comfort ? api.RESTORE_COMFORT : 0) |
      (ease ? api.RESTORE_EASE : 0);
    const bytes = link.heap.bytes(snapshot);
    link.check(link.heap.c.shd_snapshot_restore(world, bytes, snapshot.length, flags));
  }

  /** Equal in worlds that were given the same commands and steps. */
  stateHash(): bigint {
    const { heap } = this.link;
    const world = this.link.begin();
    const out = heap.take(8);
    this.link.check(heap.c.shd_state_hash(world, out));
    return BigInt.asUintN(64, heap.i64[out >> 3]);
  }

  /** Records the world from now on. */
  record(options?: api.RecorderDef): Recorder {
    const { link } = this;
    const world = link.begin();
    const def = pack(link.heap, "shd_recorder_def", options);
    this.recorder = new Recorder(link.heap, options, (write, user, out) =>
      link.check(link.heap.c.shd_recorder_create(world, def, write, user, out)),
    );
    return this.recorder;
  }

  info(): api.WorldInfo {
    return this.link.get("shd_world_info", this.link.heap.c.shd_world_get_info);
  }

  mixer(): api.MixerDef {
    const { heap } = this.link;
    return unpack(heap, "shd_mixer_def", heap.c.shd_get_mixer(this.link.begin()));
  }

  /** One of the mixer's groups, to start a profile's from. */
  group(name: string): api.GroupDef {
    const { heap } = this.link;
    return this.link.get("shd_group_def", (world, out) =>
      heap.c.shd_get_group(world, heap.text(name), out),
    );
  }

  thresholds(): api.ThresholdsDef {
    return this.link.get("shd_thresholds_def", this.link.heap.c.shd_get_thresholds);
  }

  rig(name: string): api.RigDef {
    const { heap } = this.link;
    const world = this.link.begin();
    const out = heap.take(4);
    this.link.check(heap.c.shd_rig_find(world, heap.text(name), out));
    return unpack(heap, "shd_rig_def", heap.word(out));
  }

  /** The names of the shakes that the world has. */
  shakes(): string[] {
    const { link } = this;
    return Array.from({ length: this.info().shakeCount }, (_, index) => {
      const { id } = link.get("shd_shake", (world, out) =>
        link.heap.c.shd_shake_at(world, index, out),
      );
      return link.shakeName(BigInt(id));
    });
  }

  /** One of the world's shakes, with what its definition leaves to be worked out. */
  shakeInfo(name: string): api.ShakeInfo & { definition: Shake; layers: api.LayerInfo[] } {
    const { link } = this;
    const { heap } = link;
    const world = link.begin();
    const id = link.foundShake(name);
    const definition = JSON.parse(shakeText(heap, link.definition(id))) as Shake;
    const layers = (definition.layers ?? []).map((_, layer) => {
      const out = blank(heap, "shd_layer_info");
      link.check(heap.c.shd_shake_get_layer_info(world, id, layer, out));
      return unpack(heap, "shd_layer_info", out);
    });
    const info = link.get("shd_shake_info", (_, out) => heap.c.shd_shake_get_info(world, id, out));
    return { ...info, definition, layers };
  }

  /** The hash by which the world knows a name, as in a fired event. */
  nameId(name: string): bigint {
    const { heap } = this.link;
    this.link.begin();
    return BigInt.asUintN(64, heap.c.shd_name_id(heap.text(name)));
  }

  private crowdAt(address: number, count: number): Crowd {
    return new Crowd(this.link, this.link.heap.u32.slice(address >> 2, (address >> 2) + 2 * count));
  }
}
