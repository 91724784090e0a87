// usage: node write_gltf.mjs FILE.glb FILE.gltf
// Has three.js export a camera on a turning, scaled crane, once as each kind of file.
import { writeFileSync } from 'node:fs';
import * as three from 'three';
import { GLTFExporter } from 'three/addons/exporters/GLTFExporter.js';

// The exporter reads its own blobs as a browser would.
globalThis.FileReader ??= class {
  async readAsArrayBuffer(blob) {
    this.result = await blob.arrayBuffer();
    this.onloadend();
  }

  async readAsDataURL(blob) {
    const bytes = Buffer.from(await blob.arrayBuffer());
    this.result = `data:application/octet-stream;base64,${bytes.toString('base64')}`;
    this.onloadend();
  }
};

const turns = (...angles) =>
  angles.flatMap((each) => new three.Quaternion().setFromEuler(new three.Euler(...each)).toArray());

const base = new three.Object3D();
base.position.set(3, 0, -2);
base.rotation.set(2.8, 0.4, 0);
base.scale.setScalar(2);
const crane = Object.assign(new three.Object3D(), { name: 'crane' });
const camera = Object.assign(new three.PerspectiveCamera(40), { name: 'eye' });
const scene = new three.Scene().add(base.add(crane.add(camera)));
const clip = new three.AnimationClip('shot', 2, [
  new three.QuaternionKeyframeTrack('crane.quaternion', [0, 1, 2], turns([0, 0, 0], [0, 2.5, 0], [0.3, 4.5, 0])),
  new three.VectorKeyframeTrack('eye.position', [0, 0.5, 2], [0, 1, 2, 1, 1, 2, 0, 2, 3]),
  new three.QuaternionKeyframeTrack('eye.quaternion', [0, 1.25], turns([0, 0, 0], [0.5, 0, 1]),
    three.InterpolateDiscrete),
]);

for (const path of process.argv.slice(2)) {
  const binary = path.endsWith('.glb');
  const file = await new GLTFExporter().parseAsync(scene, { animations: [clip], binary });
  writeFileSync(path, binary ? Buffer.from(file) : JSON.stringify(file));
}
