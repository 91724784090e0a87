import assert from "node:assert/strict";
import { test } from "node:test";
import { ArcRotateCamera } from "@babylonjs/core/Cameras/arcRotateCamera.js";
import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { Scene } from "@babylonjs/core/scene.js";
import { assertClose, held, installed } from "./support.mjs";

const { createWorld } = await installed("shudder");
const { shakeCamera } = await installed("shudder/babylon");
const DEGREE = Math.PI / 180;

/** `frame` renders, and gives the matrices that the scene drew with. */
async function stage(rightHanded, makeCamera) {
  const scene = new Scene(new NullEngine());
  scene.useRightHandedSystem = rightHanded;
  const camera = makeCamera(scene);
  const world = await createWorld({ space: rightHanded ? "gltf" : "unity" });
  world.addShakes(held("lean", { move: [10, 20, 5], tilt: [3, 4, 5], lens: 6 }));
  const shake = shakeCamera(world, camera);
  shake.play("lean");
  let drawn;
  scene.onBeforeDrawPhaseObservable.add(() => {
    drawn = {
      world: scene.getViewMatrix().clone().invert(),
      projection: scene.getProjectionMatrix().clone(),
    };
  });
  const frame = () => {
    world.step(1 / 60);
    scene.render();
    return drawn;
  };
  return { camera, shake, frame };
}

/** Where a child of the camera would be, placed by the table in docs/engines.md. */
function expected(camera, rightHanded) {
  const sign = rightHanded ? -1 : 1;
  const local = Matrix.RotationYawPitchRoll(sign * 4 * DEGREE, -sign * 3 * DEGREE, -5 * DEGREE);
  local.setTranslationFromFloats(0.2, 0.05, sign * 0.1);
  return local.multiply(camera.getWorldMatrix()).m;
}

for (const rightHanded of [false, true]) {
  const hand = rightHanded ? "right-handed" : "left-handed";

  test(`a parented camera is shaken only while it draws, ${hand}`, async () => {
    const { camera, shake, frame } = await stage(rightHanded, (scene) => {
      const made = new FreeCamera("eye", new Vector3(0, 1.7, -3), scene);
      made.parent = new TransformNode("rig", scene);
      return made;
    });
    const rig = camera.parent;
    camera.rotation.x = 0.3;
    for (let i = 0; i < 300; i++) {
      rig.position.x += 0.05;
      rig.rotation.y += 0.01;
      const drawn = frame();
      assertClose(drawn.world.m, expected(camera, rightHanded), 1e-3);
      assertClose([drawn.projection.m[5]], [1 / Math.tan(0.4 + 3 * DEGREE)]);
    }
    assert.equal(camera.parent, rig);
    assert.deepEqual(
      [...camera.position.asArray(), camera.rotation.x, camera.fov],
      [0, 1.7, -3, 0.3, 0.8],
    );
    shake.dispose();
    assertClose(frame().world.m, camera.getWorldMatrix().m);
  });

  test(`an orbiting camera takes the same path as without a shake, ${hand}`, async () => {
    const orbit = (scene) => new ArcRotateCamera("orbit", 1, 1, 8, new Vector3(1, 2, 3), scene);
    const { camera, frame } = await stage(rightHanded, orbit);
    const plain = orbit(camera.getScene());
    for (let i = 0; i < 300; i++) {
      camera.alpha += 0.01;
      plain.alpha += 0.01;
      assertClose(frame().world.m, expected(camera, rightHanded), 1e-3);
    }
    assert.equal(camera.parent, null);
    assert.deepEqual([...camera.getViewMatrix().m], [...plain.getViewMatrix().m]);
  });
}

test("an orthographic camera zooms out as the lens widens", async () => {
  const bounds = {
    mode: FreeCamera.ORTHOGRAPHIC_CAMERA,
    orthoLeft: -4,
    orthoRight: 4,
    orthoBottom: -3,
    orthoTop: 3,
  };
  const { camera, frame } = await stage(false, (scene) =>
    Object.assign(new FreeCamera("flat", Vector3.Zero(), scene), bounds),
  );
  const scale = Math.tan(30 * DEGREE) / Math.tan(33 * DEGREE);
  for (let i = 0; i < 10; i++) assertClose([frame().projection.m[0]], [scale / 4]);
  assert.deepEqual([camera.orthoLeft, camera.orthoTop], [-4, 3]);
});
