// What the adapters share: telling the world where an engine's camera is, and keeping what it answers.
import type { Space } from "../generated/api.js";
import type { Camera } from "./camera.js";
import type { StepListener, World } from "./world.js";

export interface FollowOptions {
  /** How many of the scene's units make a metre: 1. */
  unitsPerMetre?: number;
  /** The camera to drive. Without one, a new camera is added to the world. */
  camera?: Camera;
}

/** The field of view that stands for an orthographic camera's, so that `lens` can zoom it. */
export const ORTHOGRAPHIC_FOV = 60;
export const DEGREE = Math.PI / 180;

export abstract class Follower implements StepListener {
  /** The camera in the world, on which to play shakes. */
  readonly camera: Camera;

  /** The unshaken camera at the last step, in metres. `readShot` fills it. */
  protected readonly shot = {
    position: new Float64Array(3),
    rotation: new Float64Array(4),
    fov: new Float64Array(1),
    subject: null as Float64Array | null,
    cut: false,
  };
  protected readonly subjectPosition = new Float64Array(3);
  protected readonly unitsPerMetre: number;
  /** The degrees that the last step added to the field of view. */
  protected lens = 0;

  private readonly stopListening: () => void;
  private readonly ownsCamera: boolean;

  constructor(world: World, space: Space, { unitsPerMetre = 1, camera }: FollowOptions) {
    const given = world.info().space;
    if (given !== space)
      throw new RangeError(`this scene needs a world with { space: "${space}" }, not "${given}"`);
    if (!(unitsPerMetre > 0)) throw new RangeError("unitsPerMetre: must be above 0");
    this.unitsPerMetre = unitsPerMetre;
    this.ownsCamera = !camera;
    this.camera = camera ?? world.addCamera();
    this.stopListening = world.listen(this);
  }

  /** Plays a shake on the camera. */
  play(...how: Parameters<Camera["play"]>): ReturnType<Camera["play"]> {
    return this.camera.play(...how);
  }

  /** Says that the camera has jumped, so that the next step does not take that for speed. */
  cut(): void {
    this.shot.cut = true;
  }

  /** Stops following, and removes the world's camera if this added it. */
  dispose(): void {
    this.stopListening();
    if (this.ownsCamera) this.camera.remove();
  }

  beforeStep(): void {
    this.readShot();
    this.camera.setShot(this.shot);
    this.shot.cut = false;
  }

  abstract afterStep(): void;

  protected abstract readShot(): void;

  protected inMetres(point: { x: number; y: number; z: number }, out: Float64Array): void {
    out[0] = point.x / this.unitsPerMetre;
    out[1] = point.y / this.unitsPerMetre;
    out[2] = point.z / this.unitsPerMetre;
  }
}
