// Four players on one canvas. Keys 1 to 4 fire, G throws a grenade, and the first gamepad rumbles.
import { createWorld, GamepadRumble } from "shudder";
import { shakeCamera } from "shudder/three";
import * as THREE from "three";

const scene = new THREE.Scene();
scene.background = new THREE.Color("#1b2230");
scene.add(new THREE.GridHelper(40, 40));
scene.add(new THREE.Mesh(new THREE.BoxGeometry(2, 4, 2), new THREE.MeshNormalMaterial()));

const renderer = new THREE.WebGLRenderer();
renderer.setSize(innerWidth, innerHeight);
renderer.setScissorTest(true);
document.body.append(renderer.domElement);

const world = await createWorld({ space: "gltf" });
const weapons = ["weapon_pistol", "weapon_rifle", "weapon_shotgun", "weapon_sniper"];
const players = weapons.map((_, i) => {
  const camera = new THREE.PerspectiveCamera(60, innerWidth / innerHeight);
  camera.position.setFromCylindricalCoords(6 + 2 * i, 0.5 + 1.5 * i, 1.7);
  camera.lookAt(0, 1, 0);
  return shakeCamera(world, camera);
});
const rumble = new GamepadRumble(players[0].camera);

addEventListener("keydown", ({ key }) => {
  players[key - 1]?.play(weapons[key - 1]);
  if (key === "g") world.playAt("world_explosion", { inner: 5, outer: 30, directional: true });
});

let last;
renderer.setAnimationLoop((now) => {
  const seconds = (now - (last ?? now)) / 1000;
  last = now;
  world.step(seconds);
  rumble.update(navigator.getGamepads()[0]);

  const width = innerWidth / 2;
  const height = innerHeight / 2;
  for (let i = 0; i < players.length; i++) {
    const x = (i % 2) * width;
    const y = i < 2 ? height : 0;
    renderer.setViewport(x, y, width, height);
    renderer.setScissor(x, y, width, height);
    renderer.render(scene, players[i].shaken);
  }
});
