// "shudder/three": shakes a three.js camera.
import {
  Matrix4,
  type Object3D,
  OrthographicCamera,
  PerspectiveCamera,
  Quaternion,
  Vector3,
} from "three";
import { DEGREE, Follower, type FollowOptions, ORTHOGRAPHIC_FOV } from "./follower.js";
import type { World } from "./world.js";

type ThreeCamera = PerspectiveCamera | OrthographicCamera;

/** The elements of a projection that scale and shift x and y. */
const SCALED_BY_ZOOM = [0, 5, 12, 13];

const position = new Vector3();
const rotation = new Quaternion();
const scale = new Vector3();
const spare = new Vector3();

function isPerspective(camera: ThreeCamera): camera is PerspectiveCamera {
  return "isPerspectiveCamera" in camera;
}

/** The game's camera is only ever read, so nothing can build up in it, and controls never see the shake. */
export class CameraShake<T extends ThreeCamera> extends Follower {
  /** What to keep framed, for the mixer's groups that do. */
  subject: Object3D | null = null;

  private readonly twin: T;
  // The last step's shake, in the frame of the unshaken camera.
  private readonly offset = new Vector3();
  private readonly turn = new Quaternion();
  private readonly lastProjection = new Matrix4();

  constructor(
    world: World,
    private readonly source: T,
    options: FollowOptions = {},
  ) {
    super(world, "gltf", options);
    this.twin = (isPerspective(source) ? new PerspectiveCamera() : new OrthographicCamera()) as T;
  }

  /** The camera to render with: the game's as it is now, with the last step's shake. */
  get shaken(): T {
    const { source, twin } = this;
    this.locate();
    twin.position.copy(this.offset).applyQuaternion(rotation).add(position);
    twin.quaternion.multiplyQuaternions(rotation, this.turn);
    twin.scale.copy(scale);
    twin.layers.mask = source.layers.mask;
    twin.near = source.near;
    twin.far = source.far;
    twin.view = source.view;
    twin.zoom = source.zoom;
    if (isPerspective(source)) this.copyPerspective(source, twin as PerspectiveCamera);
    else this.copyOrthographic(source, twin as OrthographicCamera);
    this.project();
    twin.updateMatrixWorld();
    return twin;
  }

  afterStep(): void {
    const { view } = this.camera;
    const { shot } = this;
    rotation.set(shot.rotation[0], shot.rotation[1], shot.rotation[2], shot.rotation[3]).invert();
    this.offset.fromArray(view.position).sub(spare.fromArray(shot.position));
    this.offset.multiplyScalar(this.unitsPerMetre).applyQuaternion(rotation);
    this.turn.set(view.rotation[0], view.rotation[1], view.rotation[2], view.rotation[3]);
    this.turn.premultiply(rotation).normalize();
    this.lens = view.fov - Math.fround(shot.fov[0]);
  }

  protected readShot(): void {
    const { shot, source, subject } = this;
    this.locate();
    this.inMetres(position, shot.position);
    rotation.toArray(shot.rotation);
    shot.fov[0] = isPerspective(source) ? source.fov : ORTHOGRAPHIC_FOV;
    shot.subject = subject && this.subjectPosition;
    if (subject) this.inMetres(subject.getWorldPosition(spare), this.subjectPosition);
  }

  /** three.js makes garbage as it builds a projection, so a change of lens alone scales the last one. */
  private project(): void {
    const { source, twin } = this;
    if (!this.lastProjection.equals(source.projectionMatrix)) twin.updateProjectionMatrix();
    this.lastProjection.copy(source.projectionMatrix);
    const zoom = isPerspective(source)
      ? Math.tan((source.fov / 2) * DEGREE) /
        Math.tan(((twin as PerspectiveCamera).fov / 2) * DEGREE)
      : twin.zoom / source.zoom;
    const from = source.projectionMatrix.elements;
    const to = twin.projectionMatrix.elements;
    for (let i = 0; i < SCALED_BY_ZOOM.length; i++)
      to[SCALED_BY_ZOOM[i]] = from[SCALED_BY_ZOOM[i]] * zoom;
    twin.projectionMatrixInverse.copy(twin.projectionMatrix).invert();
  }

  private locate(): void {
    this.source.updateWorldMatrix(true, false);
    this.source.matrixWorld.decompose(position, rotation, scale);
    rotation.normalize();
  }

  private copyPerspective(source: PerspectiveCamera, twin: PerspectiveCamera): void {
    twin.fov = Math.min(Math.max(source.fov + this.lens, 0.01), 179);
    twin.aspect = source.aspect;
    twin.focus = source.focus;
    twin.filmGauge = source.filmGauge;
    twin.filmOffset = source.filmOffset;
  }

  private copyOrthographic(source: OrthographicCamera, twin: OrthographicCamera): void {
    const half = (ORTHOGRAPHIC_FOV / 2) * DEGREE;
    twin.zoom *= Math.tan(half) / Math.tan(half + (this.lens / 2) * DEGREE);
    twin.left = source.left;
    twin.right = source.right;
    twin.top = source.top;
    twin.bottom = source.bottom;
  }
}

/** Follows `camera` at each of the world's steps. Render with the result's `shaken`. */
export function shakeCamera<T extends ThreeCamera>(
  world: World,
  camera: T,
  options?: FollowOptions,
): CameraShake<T> {
  return new CameraShake(world, camera, options);
}
