// Prints the bytes that a frame leaves on the heap, once the engine has optimised it.
import { getHeapSpaceStatistics } from "node:v8";
import { PerspectiveCamera } from "three";
import { installed } from "./support.mjs";

const { load, GamepadRumble } = await installed("shudder");
const { shakeCamera } = await installed("shudder/three");
const library = await load();
const world = library.createWorld({ space: "gltf" });
const camera = world.addCamera();
const crowd = world.addCameras(8);
const shot = { position: [0.5, 1.5, 2.5], rotation: [0, 0.6, 0, 0.8], fov: 70.5 };
const character = { velocity: [1.5, 0, 0], sprinting: true };
const shots = { position: new Float32Array(24), fov: new Float32Array(8).fill(80) };
const ground = { up: [0.1, 1, 0], velocity: [0.5, 0, 0] };
const limit = { radius: 0.35, left: 0.05 };
const tension = new Float32Array(8);
const total = new Float64Array(1);
const kept = [];
const shake = shakeCamera(world, new PerspectiveCamera());
const rumble = new GamepadRumble(camera);
world.cameras().setBody(["body_walk", "handheld_action"]);

function frame(index) {
  shot.position[0] += 0.01;
  camera.setShot(shot);
  camera.setCharacter(character);
  camera.setGround(ground);
  camera.setMoveLimit(limit);
  crowd.setShot(shots);
  crowd.setValue("tension", tension);
  crowd.sendEvent("bang", 1, 0, ground.up);
  if (index % 4 === 0) crowd.play("weapon_rifle");
  world.step(1 / 60);
  total[0] += camera.pose.pitch + camera.view.fov + crowd.poses[3] + crowd.views.position[0];
  total[0] += shake.shaken.fov + library.compose("gltf", shot, camera.pose).fov;
  total[0] += crowd.rumbles[1];
  rumble.update(null);
  if (process.argv[2] === "litter") kept[0] = { ...camera.pose };
}

const FRAMES = 5000;
const used = () =>
  getHeapSpaceStatistics().find((space) => space.space_name === "new_space").space_used_size;
function bytesAFrame() {
  globalThis.gc({ type: "minor" });
  const before = used();
  for (let i = 0; i < FRAMES; i++) frame(i);
  return (used() - before) / FRAMES;
}

console.log(Array.from({ length: 8 }, bytesAFrame).at(-1));
