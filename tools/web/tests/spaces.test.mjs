import assert from "node:assert/strict";
import { test } from "node:test";
import { build } from "esbuild";
import { Euler, Object3D, Quaternion } from "three";
import { assertClose, installed, root, scratch } from "./support.mjs";

const outfile = `${scratch}/spaces.mjs`;
await build({
  entryPoints: [`${root}tools/web/studio/view/spaces.ts`],
  bundle: true,
  format: "esm",
  outfile,
});
const { placeCamera } = await import(outfile);
const library = await (await installed("shudder")).load();

test("the studio draws one shot alike in every space", () => {
  // Each is 1 m forward, 2 m to the right and 3 m up.
  const positions = {
    unreal: [100, 200, 300],
    unity: [2, 3, 1],
    gltf: [2, 3, -1],
    blender: [2, 1, 3],
    "2d": [200, -300, 100],
  };
  const [pitch, yaw, roll] = [10, 30, 5].map((degrees) => (degrees * Math.PI) / 180);
  const turn = new Quaternion().setFromEuler(new Euler(pitch, -yaw, -roll, "YXZ"));
  for (const [space, position] of Object.entries(positions)) {
    const camera = new Object3D();
    placeCamera(camera, space, position, library.rotationFromAngles(space, 10, 30, 5));
    assertClose([...camera.position], [2, 3, -1]);
    assert.ok(camera.quaternion.angleTo(turn) < 0.001, space);
  }
});
