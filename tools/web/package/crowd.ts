import type { PlayDef } from "../generated/api.js";
import { Camera } from "./camera.js";
import { Cameras } from "./cameras.js";
import type { Views } from "./outputs.js";

/** Many cameras, with typed arrays in and out. Each read fills the same arrays again. */
export class Crowd extends Cameras {
  /** The numbers of POSE_AXES for each camera, from the last step. */
  get poses(): Float32Array {
    return this.read("pose");
  }

  /** Each camera's shot with its aim and pose applied. */
  get views(): Views {
    return this.read("view");
  }

  /** Pitch and yaw for each camera. */
  get aims(): Float32Array {
    return this.read("aim");
  }

  /** Each camera's low and high motor levels, once `setRumbleStrength` has turned them on. */
  get rumbles(): Float32Array {
    return this.readRumble();
  }

  /** Plays a shake on every camera. `stopShake` and `setShakeStrength` change it after. */
  play(shake: string, options?: PlayDef): void {
    this.start(shake, options, false);
  }

  /** One of the cameras. Keep it, rather than asking in every frame. */
  at(index: number): Camera {
    if (index >>> 0 !== index || index >= this.length)
      throw new RangeError(`there is no camera ${index} in a crowd of ${this.length}`);
    return new Camera(this.link, this.handles.slice(2 * index, 2 * index + 2));
  }

  /** Some of the cameras, as a crowd of their own. */
  pick(indices: Iterable<number>): Crowd {
    const handles = [...indices].flatMap((index) => [...this.at(index).handles]);
    return new Crowd(this.link, Uint32Array.from(handles));
  }

  *[Symbol.iterator](): Iterator<Camera> {
    for (let i = 0; i < this.length; i++) yield this.at(i);
  }
}
