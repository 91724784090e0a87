// usage: node read_gltf.mjs FILE...
// Prints, as JSON, what Khronos's validator says of each file and where three.js puts each camera
// at each key; or with TIMES in the environment, a JSON list, at those.
import { readFileSync } from 'node:fs';
import validator from 'gltf-validator';
import { AnimationMixer, LoopOnce } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

globalThis.ProgressEvent ??= class {}; // three.js reports progress on a data URI as a browser would

// three.js skips KHR_animation_pointer, so follow it here.
async function zoomOf({ parser }, camera) {
  const { channels, samplers } = parser.json.animations[0];
  const channel = channels.find(({ target }) =>
    target.extensions?.KHR_animation_pointer.pointer === `/cameras/${camera}/perspective/yfov`);
  return channel && (await parser.getDependency('accessor', samplers[channel.sampler].output)).array;
}

async function read(path) {
  const bytes = new Uint8Array(readFileSync(path));
  const { issues } = await validator.validateBytes(bytes);
  const gltf = await new GLTFLoader().parseAsync(bytes.buffer, '');
  const mixer = new AnimationMixer(gltf.scene);
  const action = mixer.clipAction(gltf.animations[0]).setLoop(LoopOnce).play();
  action.clampWhenFinished = true;
  const times = JSON.parse(process.env.TIMES ?? 'null') ?? [...gltf.animations[0].tracks[0].times];
  const zooms = await Promise.all(gltf.cameras.map((_, index) => zoomOf(gltf, index)));
  const cameras = gltf.cameras.map(({ userData }) => ({ name: userData.name, matrices: [], fovs: [] }));
  times.forEach((time, key) => {
    mixer.setTime(time);
    gltf.scene.updateMatrixWorld();
    gltf.cameras.forEach(({ matrixWorld, fov }, index) => {
      cameras[index].matrices.push(matrixWorld.toArray());
      cameras[index].fovs.push(zooms[index] ? zooms[index][key] * 180 / Math.PI : fov);
    });
  });
  return { issues: issues.messages.filter(({ severity }) => severity < 2), times, cameras };
}

console.log(JSON.stringify(await Promise.all(process.argv.slice(2).map(read))));
