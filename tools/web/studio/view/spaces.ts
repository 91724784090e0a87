// From the axes and units of each of the library's spaces to those of three.js.
import { Matrix3, Matrix4, type Object3D, Quaternion, type Vector3 } from "three";
import type { Space } from "../../package/index.js";

const axes = (...rows: number[]): Matrix4 =>
  new Matrix4().setFromMatrix3(new Matrix3().fromArray(rows).transpose());

const SPACES: Record<Space, { axes: Matrix4; metres: number }> = {
  unreal: { axes: axes(0, 1, 0, 0, 0, 1, -1, 0, 0), metres: 0.01 },
  unity: { axes: axes(1, 0, 0, 0, 1, 0, 0, 0, -1), metres: 1 },
  gltf: { axes: new Matrix4(), metres: 1 },
  blender: { axes: axes(1, 0, 0, 0, 0, 1, 0, -1, 0), metres: 1 },
  "2d": { axes: axes(1, 0, 0, 0, -1, 0, 0, 0, -1), metres: 0.01 },
};

export function toPosition(space: Space, position: ArrayLike<number>, out: Vector3): Vector3 {
  return out
    .fromArray(position)
    .applyMatrix4(SPACES[space].axes)
    .multiplyScalar(SPACES[space].metres);
}

export function placeCamera(
  camera: Object3D,
  space: Space,
  position: ArrayLike<number>,
  rotation: ArrayLike<number>,
): void {
  const { axes } = SPACES[space];
  const turn = new Matrix4()
    .makeRotationFromQuaternion(new Quaternion().fromArray(Array.from(rotation)))
    .premultiply(axes);
  // Blender's cameras already look down their own -Z; the others look along their world's forward.
  if (space !== "blender") turn.multiply(axes.clone().transpose());
  camera.quaternion.setFromRotationMatrix(turn);
  toPosition(space, position, camera.position);
}
