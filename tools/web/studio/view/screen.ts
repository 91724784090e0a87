// A canvas that draws views of the sets, one or many at a time.
import * as THREE from "three";
import type { Space } from "../../package/index.js";
import { type FilmSet, sideScroller, town } from "./sets.js";
import { placeCamera } from "./spaces.js";

export interface Look {
  space: Space;
  position: ArrayLike<number>;
  rotation: ArrayLike<number>;
  fov: number;
  zoom: number;
}

export interface Extras {
  /** Where the figure stands, in metres; it is hidden without. */
  figure?: THREE.Vector3;
  /** Another view, whose frame is drawn in this one. */
  ghost?: Look;
  floor?: number;
}

/** A 2D view is this many units tall, which makes 360 of its pixels. */
const FLAT_HEIGHT = 3.6;
/** The ghost's frame is drawn at this share of its view, so that it stays on screen. */
const GHOST_SHARE = 0.6;

function ghostFrame(): THREE.LineSegments {
  const corners = [-1, 1].flatMap((x) =>
    [-1, 1].flatMap((y) => [x, y, 0, 0.8 * x, y, 0, x, y, 0, x, 0.7 * y, 0]),
  );
  const cross = [-0.04, 0, 0, 0.04, 0, 0, 0, -0.08, 0, 0, 0.08, 0];
  const geometry = new THREE.BufferGeometry().setAttribute(
    "position",
    new THREE.Float32BufferAttribute([...corners, ...cross], 3),
  );
  const frame = new THREE.LineSegments(
    geometry,
    new THREE.LineBasicMaterial({ color: "#ff4fd8", depthTest: false, fog: false }),
  );
  frame.renderOrder = 1;
  return frame;
}

export class Screen {
  private readonly renderer: THREE.WebGLRenderer;
  private readonly perspective = new THREE.PerspectiveCamera(60, 1, 0.05, 200);
  private readonly flat = new THREE.OrthographicCamera(
    -1,
    1,
    FLAT_HEIGHT / 2,
    -FLAT_HEIGHT / 2,
    -10,
    10,
  );
  private readonly frame = ghostFrame();
  private readonly ghost = new THREE.Group().add(this.frame);
  private town?: FilmSet;
  private sideScroller?: FilmSet;

  /** Throws if the browser has no WebGL. */
  constructor(private readonly canvas: HTMLCanvasElement) {
    this.renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
    this.renderer.setScissorTest(true);
  }

  /** Starts a picture, at the canvas's size on the page. */
  clear(): void {
    const { canvas, renderer } = this;
    const size = renderer.getSize(new THREE.Vector2());
    const ratio = Math.min(devicePixelRatio, 2);
    if (
      size.x !== canvas.clientWidth ||
      size.y !== canvas.clientHeight ||
      renderer.getPixelRatio() !== ratio
    )
      renderer.setDrawingBufferSize(canvas.clientWidth, canvas.clientHeight, ratio);
    renderer.setScissor(0, 0, canvas.clientWidth, canvas.clientHeight);
    renderer.setClearColor("#0d0f14");
    renderer.clear();
  }

  /** Draws a view into the part of the canvas that `area` covers. */
  draw(area: Element, look: Look, { figure, ghost, floor = 0 }: Extras = {}): void {
    const whole = this.canvas.getBoundingClientRect();
    const { left, bottom, width, height } = area.getBoundingClientRect();
    if (!width || !height) return;
    const isFlat = look.space === "2d";
    const set = isFlat ? (this.sideScroller ??= sideScroller()) : (this.town ??= town(!figure));
    const camera = this.aim(look, width / height);
    set.surround(camera.position, floor);
    set.figure.visible = !!figure;
    if (figure) set.figure.position.copy(figure);
    set.scene.add(this.ghost);
    this.ghost.visible = !!ghost;
    if (ghost)
      this.placeGhost(
        ghost,
        width / height,
        isFlat ? 1 : (figure?.distanceTo(camera.position) ?? 1),
      );
    this.renderer.setViewport(left - whole.left, whole.bottom - bottom, width, height);
    this.renderer.setScissor(left - whole.left, whole.bottom - bottom, width, height);
    this.renderer.render(set.scene, camera);
  }

  dispose(): void {
    this.renderer.dispose();
    this.renderer.forceContextLoss();
  }

  private aim(look: Look, aspect: number): THREE.Camera {
    const camera = look.space === "2d" ? this.flat : this.perspective;
    this.perspective.fov = THREE.MathUtils.clamp(look.fov, 0.1, 179);
    this.perspective.aspect = aspect;
    this.flat.right = (FLAT_HEIGHT / 2) * aspect;
    this.flat.left = -this.flat.right;
    camera.zoom = look.zoom;
    camera.updateProjectionMatrix();
    placeCamera(camera, look.space, look.position, look.rotation);
    return camera;
  }

  private placeGhost(look: Look, aspect: number, depth: number): void {
    const half =
      look.space === "2d"
        ? FLAT_HEIGHT / 2 / look.zoom
        : depth * Math.tan(THREE.MathUtils.degToRad(look.fov / 2));
    placeCamera(this.ghost, look.space, look.position, look.rotation);
    this.frame.position.z = -depth;
    this.frame.scale.set(GHOST_SHARE * half * aspect, GHOST_SHARE * half, 1);
  }
}
