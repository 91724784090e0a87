// "shudder/babylon": shakes a Babylon.js camera.
import { Camera as BabylonCamera } from "@babylonjs/core/Cameras/camera.js";
import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Observer } from "@babylonjs/core/Misc/observable.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { DEGREE, Follower, type FollowOptions, ORTHOGRAPHIC_FOV } from "./follower.js";
import type { World } from "./world.js";

const position = new Vector3();
const rotation = new Quaternion();
const spare = new Vector3();
const turn = new Quaternion();
const frame = new Matrix();
const inverse = new Matrix();

/**
 * Babylon's inputs and post-processes belong to the active camera, so this shakes that very camera.
 * While the scene draws, the camera hangs from a node that carries the shake; its own position and
 * rotation are never written, and at all other times it is as the game left it.
 */
export class CameraShake extends Follower {
  /** What to keep framed, for the mixer's groups that do. */
  subject: TransformNode | null = null;

  /** The last step's shake, in the frame of the unshaken camera. */
  private readonly offset = Matrix.Identity();
  private readonly mount: TransformNode;
  private readonly mountMatrix = Matrix.Identity();
  private readonly observers: Observer<Scene>[];

  private mounted = false;
  private parent: Node | null = null;
  private fov = 0;
  private bounds: (number | null)[] = [null, null, null, null];

  constructor(
    world: World,
    private readonly source: BabylonCamera,
    options: FollowOptions = {},
  ) {
    const scene = source.getScene();
    super(world, scene.useRightHandedSystem ? "gltf" : "unity", options);
    this.mount = new TransformNode(`${source.name} shake`, scene);
    this.mount.doNotSerialize = true;
    this.observers = [
      scene.onBeforeRenderTargetsRenderObservable.add(() => this.shake()),
      scene.onAfterRenderObservable.add(() => this.restore(), undefined, true),
    ];
  }

  override dispose(): void {
    this.restore();
    for (const observer of this.observers) observer.remove();
    this.mount.dispose();
    super.dispose();
  }

  afterStep(): void {
    const { view } = this.camera;
    const { shot } = this;
    rotation
      .set(shot.rotation[0], shot.rotation[1], shot.rotation[2], shot.rotation[3])
      .conjugateInPlace();
    Vector3.FromArrayToRef(view.position, 0, position);
    position.subtractInPlace(Vector3.FromArrayToRef(shot.position, 0, spare));
    position.scaleInPlace(this.unitsPerMetre).applyRotationQuaternionInPlace(rotation);
    turn.set(view.rotation[0], view.rotation[1], view.rotation[2], view.rotation[3]);
    rotation.multiplyInPlace(turn).normalize();
    Matrix.ComposeToRef(Vector3.OneReadOnly as Vector3, rotation, position, this.offset);
    this.lens = view.fov - Math.fround(shot.fov[0]);
  }

  protected readShot(): void {
    const { shot, source, subject } = this;
    this.locate();
    this.inMetres(position, shot.position);
    shot.rotation[0] = rotation.x;
    shot.rotation[1] = rotation.y;
    shot.rotation[2] = rotation.z;
    shot.rotation[3] = rotation.w;
    shot.fov[0] = this.isOrthographic() ? ORTHOGRAPHIC_FOV : source.fov / DEGREE;
    shot.subject = subject && this.subjectPosition;
    if (subject)
      this.inMetres(
        subject.computeWorldMatrix(true).getTranslationToRef(spare),
        this.subjectPosition,
      );
  }

  private isOrthographic(): boolean {
    return this.source.mode === BabylonCamera.ORTHOGRAPHIC_CAMERA;
  }

  private locate(): void {
    this.source.parent?.computeWorldMatrix(true);
    this.source.getViewMatrix(true);
    this.source.getWorldMatrix().decompose(spare, rotation, position);
    rotation.normalize();
  }

  private shake(): void {
    const { source, mountMatrix } = this;
    if (this.mounted) return;
    this.mounted = true;

    // The mount is the old parent, moved by the shake about the camera.
    this.locate();
    Matrix.ComposeToRef(Vector3.OneReadOnly as Vector3, rotation, position, frame);
    frame.invertToRef(inverse);
    this.parent = source.parent;
    mountMatrix.copyFrom(source.parent?.getWorldMatrix() ?? Matrix.IdentityReadOnly);
    mountMatrix.multiplyToRef(inverse, mountMatrix);
    mountMatrix.multiplyToRef(this.offset, mountMatrix);
    mountMatrix.multiplyToRef(frame, mountMatrix);
    this.mount.freezeWorldMatrix(mountMatrix);
    source.parent = this.mount;

    this.fov = source.fov;
    if (this.isOrthographic()) this.zoom();
    else source.fov = Math.min(Math.max(source.fov + this.lens * DEGREE, 0.0002), 179 * DEGREE);
    source.getViewMatrix(true);
  }

  /** Scales an orthographic camera's bounds about their middle. Unset ones are the canvas's. */
  private zoom(): void {
    const { source, bounds } = this;
    const engine = source.getEngine();
    const half = (ORTHOGRAPHIC_FOV / 2) * DEGREE;
    const growth = Math.tan(half + (this.lens / 2) * DEGREE) / Math.tan(half) - 1;
    bounds[0] = source.orthoLeft;
    bounds[1] = source.orthoRight;
    bounds[2] = source.orthoBottom;
    bounds[3] = source.orthoTop;
    const left = source.orthoLeft ?? -engine.getRenderWidth() / 2;
    const right = source.orthoRight ?? engine.getRenderWidth() / 2;
    const bottom = source.orthoBottom ?? -engine.getRenderHeight() / 2;
    const top = source.orthoTop ?? engine.getRenderHeight() / 2;
    source.orthoLeft = left - (growth * (right - left)) / 2;
    source.orthoRight = right + (growth * (right - left)) / 2;
    source.orthoBottom = bottom - (growth * (top - bottom)) / 2;
    source.orthoTop = top + (growth * (top - bottom)) / 2;
  }

  private restore(): void {
    const { source, bounds } = this;
    if (!this.mounted) return;
    this.mounted = false;
    source.parent = this.parent;
    source.fov = this.fov;
    if (this.isOrthographic()) {
      source.orthoLeft = bounds[0];
      source.orthoRight = bounds[1];
      source.orthoBottom = bounds[2];
      source.orthoTop = bounds[3];
    }
    source.getViewMatrix(true);
  }
}

/** Follows `camera` at each of the world's steps, and shakes it whenever its scene renders. */
export function shakeCamera(
  world: World,
  camera: BabylonCamera,
  options?: FollowOptions,
): CameraShake {
  return new CameraShake(world, camera, options);
}
