// Poses, views, shots and aims, from C's records to typed arrays.
import { LAYOUTS } from "../generated/api.js";
import type { Heap } from "./heap.js";

/** The order of the seven numbers that a camera has in an array of poses. */
export const POSE_AXES = ["forward", "right", "up", "pitch", "yaw", "roll", "lens"] as const;

/** A shot with its aim and pose applied, in the world's space. */
export interface View {
  position: Float64Array;
  /** A quaternion x, y, z, w. */
  rotation: Float32Array;
  fov: number;
  /** For a 2D world; else 1. */
  zoom: number;
}

// A class has a shape of its own, in which an engine leaves the numbers unboxed.
class KeptView implements View {
  fov = 0;
  zoom = 0;

  constructor(
    readonly position: Float64Array,
    readonly rotation: Float32Array,
  ) {}
}

/** Three numbers a camera in `position`, four in `rotation`, and one in the others. */
export interface Views {
  position: Float64Array;
  rotation: Float32Array;
  fov: Float32Array;
  zoom: Float32Array;
}

export interface Shots extends Omit<Views, "zoom"> {
  subject: Float64Array;
}

export interface Sampled {
  /** The numbers of POSE_AXES for each camera. */
  pose: Float32Array;
  view: Views;
  shot: Shots;
  /** Pitch and yaw for each camera. */
  aim: Float32Array;
}

export type Output = keyof Sampled;

const SAMPLE = LAYOUTS.shd_sample_def.fields;
export const OUTPUTS = {
  pose: { ...LAYOUTS.shd_pose, sampleAt: SAMPLE.poses.at },
  view: { ...LAYOUTS.shd_view, sampleAt: SAMPLE.views.at },
  shot: { ...LAYOUTS.shd_shot, sampleAt: SAMPLE.shots.at },
  aim: { ...LAYOUTS.shd_angles, sampleAt: SAMPLE.aims.at },
};

function gatherFloats(
  heap: Heap,
  at: number,
  size: number,
  out: Float32Array,
  width: number,
): void {
  for (let i = 0; i < out.length; at += size)
    for (let axis = 0; axis < width; axis++) out[i++] = heap.f32[(at >> 2) + axis];
}

function gatherPositions(heap: Heap, at: number, size: number, out: Float64Array): void {
  for (let i = 0; i < out.length; at += size)
    for (let axis = 0; axis < 3; axis++) out[i++] = heap.f64[(at >> 3) + axis];
}

/** The arrays of some cameras. Each is made when it is first asked for, and filled again after. */
export class Outputs {
  private poses?: Float32Array;
  private aims?: Float32Array;
  private levels?: Float32Array;
  private views?: Views;
  private shots?: Shots;
  private view?: View;

  constructor(private readonly count: number) {}

  /** Memory for C to fill. */
  take(heap: Heap, what: Output): number {
    if (!Object.hasOwn(OUTPUTS, what))
      throw new RangeError(`"${what}" is not one of ${Object.keys(OUTPUTS).join(", ")}`);
    return heap.take(OUTPUTS[what].size * this.count);
  }

  /** The same, with a shd_sample_def pointed at it. */
  aim(heap: Heap, what: Output, sample: number): number {
    const address = this.take(heap, what);
    heap.u32[(sample + OUTPUTS[what].sampleAt) >> 2] = address;
    return address;
  }

  read<T extends Output>(heap: Heap, what: T, address: number): Sampled[T];
  read(heap: Heap, what: Output, address: number): Sampled[Output] {
    heap.refresh();
    if (what === "view") return this.readViews(heap, address);
    if (what === "shot") return this.readShots(heap, address);
    const out =
      what === "pose"
        ? (this.poses ??= new Float32Array(7 * this.count))
        : (this.aims ??= new Float32Array(2 * this.count));
    gatherFloats(heap, address, 0, out, out.length);
    return out;
  }

  readRumble(heap: Heap, address: number): Float32Array {
    const out = (this.levels ??= new Float32Array(2 * this.count));
    gatherFloats(heap, address, 0, out, out.length);
    return out;
  }

  /** The views of a lone camera, with numbers in place of the arrays that hold only one. */
  single({ position, rotation, fov, zoom }: Views): View {
    const view = (this.view ??= new KeptView(position, rotation));
    view.fov = fov[0];
    view.zoom = zoom[0];
    return view;
  }

  private transforms(): Omit<Views, "zoom"> {
    return {
      position: new Float64Array(3 * this.count),
      rotation: new Float32Array(4 * this.count),
      fov: new Float32Array(this.count),
    };
  }

  private readViews(heap: Heap, address: number): Views {
    const out = (this.views ??= { ...this.transforms(), zoom: new Float32Array(this.count) });
    const { size, fields } = LAYOUTS.shd_view;
    gatherPositions(heap, address + fields.position.at, size, out.position);
    gatherFloats(heap, address + fields.rotation.at, size, out.rotation, 4);
    gatherFloats(heap, address + fields.fov.at, size, out.fov, 1);
    gatherFloats(heap, address + fields.zoom.at, size, out.zoom, 1);
    return out;
  }

  private readShots(heap: Heap, address: number): Shots {
    const out = (this.shots ??= {
      ...this.transforms(),
      subject: new Float64Array(3 * this.count),
    });
    const { size, fields } = LAYOUTS.shd_shot;
    gatherPositions(heap, address + fields.position.at, size, out.position);
    gatherPositions(heap, address + fields.subject.at, size, out.subject);
    gatherFloats(heap, address + fields.rotation.at, size, out.rotation, 4);
    gatherFloats(heap, address + fields.fov.at, size, out.fov, 1);
    return out;
  }
}
