import assert from "node:assert/strict";
import { test } from "node:test";
import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { assertClose, held, installed } from "./support.mjs";

const { createWorld } = await installed("shudder");
const { shakeCamera } = await installed("shudder/three");
const DEGREE = Math.PI / 180;

async function shaken(camera, options) {
  const world = await createWorld({ space: "gltf" });
  world.addShakes(held("lean", { move: [10, 20, 5], tilt: [3, 4, 5], lens: 6 }));
  const shake = shakeCamera(world, camera, options);
  shake.play("lean");
  return { world, shake };
}

/** Where a child of the camera would be, placed by the table in docs/engines.md. */
function expected(camera, unitsPerMetre = 1) {
  const turn = new THREE.Euler(3 * DEGREE, -4 * DEGREE, -5 * DEGREE, "YXZ");
  const move = new THREE.Vector3(0.2, 0.05, -0.1).multiplyScalar(unitsPerMetre);
  const local = new THREE.Matrix4().makeRotationFromEuler(turn).setPosition(move);
  camera.updateWorldMatrix(true, false);
  return camera.matrixWorld.clone().multiply(local).elements;
}

test("a parented camera is shaken in its own frame, and never written", async () => {
  const camera = new THREE.PerspectiveCamera(50, 2);
  const rig = new THREE.Group().add(camera);
  camera.position.set(0, 170, 300);
  camera.rotation.x = -0.3;
  const { world, shake } = await shaken(camera, { unitsPerMetre: 100 });
  for (let frame = 0; frame < 300; frame++) {
    rig.position.x += 5;
    world.step(1 / 60);
    rig.rotation.y += 0.01;
    assertClose(shake.shaken.matrixWorld.elements, expected(camera, 100), 1e-3);
  }
  assert.deepEqual([...camera.position, camera.rotation.x, camera.fov], [0, 170, 300, -0.3, 50]);
  assertClose(
    shake.shaken.projectionMatrix.elements,
    new THREE.PerspectiveCamera(56, 2).projectionMatrix.elements,
  );
  Object.assign(camera, { aspect: 1, near: 5 }).updateProjectionMatrix();
  assertClose(
    shake.shaken.projectionMatrix.elements,
    new THREE.PerspectiveCamera(56, 1, 5).projectionMatrix.elements,
  );
  assert.ok(shake.camera.signal("camera.speed") > 50);

  rig.position.x += 1e5;
  shake.cut();
  world.step(1 / 60);
  assert.ok(shake.camera.signal("camera.speed") < 1000);
  shake.dispose();
  world.step(1 / 60);
  assert.equal(world.info().cameraCount, 0);
});

test("an orthographic camera zooms out as the lens widens", async () => {
  const camera = new THREE.OrthographicCamera(-4, 4, 3, -3);
  camera.zoom = 2;
  camera.updateProjectionMatrix();
  const { world, shake } = await shaken(camera);
  world.step(1 / 60);
  assertClose(shake.shaken.matrixWorld.elements, expected(camera));
  const scale = Math.tan(30 * DEGREE) / Math.tan(33 * DEGREE);
  assertClose([shake.shaken.projectionMatrix.elements[0], camera.zoom], [scale / 2, 2]);
});

test("orbit controls take the same path as without a shake", async () => {
  const [camera, plain] = [0, 1].map(() =>
    new THREE.PerspectiveCamera().translateZ(5).translateY(2),
  );
  const controls = [camera, plain].map((each) =>
    Object.assign(new OrbitControls(each), { autoRotate: true }),
  );
  const { world, shake } = await shaken(camera);
  for (let frame = 0; frame < 600; frame++) {
    for (const each of controls) each.update(1 / 60);
    world.step(1 / 60);
    assertClose(shake.shaken.matrixWorld.elements, expected(camera));
  }
  assert.ok(Math.abs(camera.position.x) > 1);
  assert.deepEqual(
    [...camera.position, ...camera.quaternion],
    [...plain.position, ...plain.quaternion],
  );
});

test("a subject reaches the world, and a world in another space is refused", async () => {
  const { world, shake } = await shaken(new THREE.PerspectiveCamera());
  shake.subject = new THREE.Object3D().translateZ(-3);
  world.step(1 / 60);
  assertClose([shake.camera.signal("camera.subject_distance")], [300]);
  const unreal = await createWorld();
  assert.throws(() => shakeCamera(unreal, new THREE.PerspectiveCamera()), /space: "gltf"/);
});
