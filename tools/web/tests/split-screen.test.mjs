// What lets the players of one world differ.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertClose, held, installed, refused, run } from "./support.mjs";

const { load } = await installed("shudder");
const library = await load();

function twoPlayers() {
  const world = library.createWorld({ space: "gltf" });
  const both = world.addCameras(2, { seed: 1 });
  return { world, both, first: both.at(0), second: both.at(1) };
}

test("a clock slows or pauses one camera alone", () => {
  const { world, both, first, second } = twoPlayers();
  world.addClock({ name: "slow", timeScale: 0.25 });
  second.setClock("slow");
  both.play("weapon_shotgun");
  run(world, 6);
  const early = Object.values(first.pose);
  run(world, 18);
  assertClose(Object.values(second.pose), early, 1e-3);
  const { clock, time, timeScale } = second.readout();
  assert.deepEqual([clock, timeScale, first.readout().clock], ["slow", 0.25, undefined]);
  assertClose([time], [0.1]);

  world.setClockScale("slow", 0);
  run(world, 120);
  assert.deepEqual([first.shaking, second.shaking], [false, true]);
  second.setClock(null);
  run(world, 120);
  assert.ok(!second.shaking);
  assert.throws(() => second.setClock("slwo"), refused("not_found", /slwo/));
});

test("a profile gives one camera other numbers", () => {
  const { world, both, first, second } = twoPlayers();
  world.addShakes(held("lean", { tilt: [0, 0, 4] }));
  world.addProfile({
    name: "driver",
    groups: [{ ...world.group("impacts"), volume: 0.5 }],
    thresholds: world.thresholds(),
  });
  second.setProfile("driver", 0.25);
  both.play("lean");
  run(world, 60);
  assertClose([first.pose.roll, second.pose.roll], [4, 2]);
  assert.equal(second.readout().profile, "driver");
  second.setProfile(null);
  run(world, 60);
  assertClose([second.pose.roll], [4]);
  assert.throws(() => world.group("impact"), refused("not_found", /impact/));
});

test("a passenger and a rider take no steps, and one who walks on a train does", () => {
  const world = library.createWorld({ space: "gltf" });
  const crowd = world.addCameras(3);
  crowd.setGround({ velocity: [20, 0, 0, 0, 0, 0, 20, 0, 0] });
  crowd.setCharacter({ velocity: [20, 0, 0, 20, 0, 0, 21.5, 0, 0], riding: [0, 1, 0] });
  const steps = [0, 0, 0];
  for (let frame = 0; frame < 300; frame++) {
    world.step(1 / 60);
    for (const { name, slot } of crowd.events()) steps[slot] += name === world.nameId("footstep");
  }
  assert.deepEqual([steps[0], steps[1], steps[2] > 5], [0, 0, true]);
  const locomotions = () => [...crowd].map((camera) => camera.readout().locomotion);
  assert.deepEqual(locomotions().slice(1), ["riding", "walking"]);

  crowd.setGround({ up: [0, 0, 1] });
  crowd.setCharacter({ velocity: [0, 1.5, 0] });
  run(world, 60);
  assertClose([crowd.at(0).signal("character.ground_speed")], [150], 1);
  crowd.setGround(null);
  run(world, 60);
  assertClose([crowd.at(0).signal("character.ground_speed")], [0], 1);
  assert.throws(() => crowd.setGround({ normal: [0, 1, 0] }), /normal: is not one of up/);
});

test("an aim finds a head, and the origin shifts under both", () => {
  const { world, first, second } = twoPlayers();
  first.setShot({ position: [1e6, 0, 0] });
  second.setCharacter({ position: [1e6, 0, -4] });
  second.setHeadHeight(2);
  first.aim({ at: "camera", camera: second });
  run(world, 180);
  const pitch = (Math.atan(2 / 4) * 180) / Math.PI;
  assertClose([first.aimAngles.pitch], [pitch], 0.01);
  world.shiftOrigin([1e6 + 0.125, 0, 0]);
  run(world, 1);
  assertClose([...first.view.position, first.aimAngles.pitch], [-0.125, 0, 0, pitch], 0.01);
  assert.throws(() => world.shiftOrigin([1, 2]), /origin: expected 3 numbers/);
});

test("a directional layer follows its event", () => {
  const { world, both, first, second } = twoPlayers();
  const layer = { kind: "kick", event: "bump", directional: true, move: { amount: [4, 0, 0] } };
  world.addShakes({ name: "bump", layers: [layer] });
  both.play("bump");
  first.sendEvent("bump");
  second.sendEvent("bump", 1, 0, [3, 0, 0]);
  run(world, 4);
  assert.ok(first.pose.forward > 1);
  assertClose([second.pose.forward, second.pose.right], [0, first.pose.forward]);
  assert.throws(() => first.sendEvent("bump", 1, 0, [1, 0]), /direction: expected 3 numbers/);
});

test("compose gives the world's own view, or one for this screen alone", () => {
  const { world, first } = twoPlayers();
  const shot = { position: [1, 2, 3], rotation: [0, 0.6, 0, 0.8], fov: 70 };
  world.addShakes(held("lean", { move: [1, 2, 3], tilt: [4, 5, 6], lens: 7 }));
  first.setShot(shot);
  first.play("lean");
  run(world, 2);
  assert.deepEqual(library.compose("gltf", shot, first.pose), first.view);
  assertClose([library.compose("gltf", { ...shot, fov: 100 }, first.pose).fov], [107]);
  const rest = { forward: 0, right: 0, up: 0, pitch: 0, yaw: 0, roll: 0, lens: 0 };
  assertClose(
    library.compose("gltf", {}, rest, { aim: { pitch: 0, yaw: 30 } }).rotation,
    library.rotationFromAngles("gltf", 0, 30, 0),
  );
  assert.throws(() => library.compose("gltf", shot, { roll: 1 }), refused("invalid", /./));
});

test("comfort goes by channel, and a limit holds each camera's movement", () => {
  const { world, both, first, second } = twoPlayers();
  world.addShakes(held("lean", { move: [0, 8, 0], tilt: [0, 0, 4], lens: 2 }));
  second.setComfort({ move: 0.5, tilt: 0.25, lens: 0, atOnce: true });
  both.play("lean");
  run(world, 2);
  assertClose([second.pose.right, second.pose.roll, second.pose.lens], [4, 1, 0]);

  both.setMoveLimit({ right: [0.02, 1], left: 0 });
  assert.ok(first.pose.right > 1 && first.pose.right <= 2);
  assertClose([second.pose.right], [4]);
  second.setMoveLimit({ radius: 0.01 });
  assert.ok(second.pose.right > 0.5 && second.pose.right <= 1);
  both.setMoveLimit(null);
  run(world, 240);
  assertClose([first.pose.right, second.pose.right], [8, 4]);
  assert.throws(() => first.setMoveLimit({ radius: -1 }), refused("invalid", /radius/));
  assert.throws(() => first.setMoveLimit({ backward: 1 }), /backward: is not one of/);
});

test("a group's zoom compensation shrinks its tilt in a scope", () => {
  const { world, both, first, second } = twoPlayers();
  world.addShakes(held("nod", { tilt: [1, 0, 0] }));
  world.setGroup({ ...world.group("impacts"), zoomCompensation: 1 });
  both.setShot({ fov: [60, 10] });
  both.play("nod");
  run(world, 120);
  const half = (degrees) => Math.tan((degrees * Math.PI) / 360);
  assertClose([first.pose.pitch, second.pose.pitch], [1, half(10) / half(60)], 0.01);
});

test("slow shakes run the low motor and fast ones the high, on cameras that ask", () => {
  const world = library.createWorld({ space: "gltf" });
  const crowd = world.addCameras(3);
  const wave = (name, speed) => ({
    name,
    plays: "until_stopped",
    layers: [{ kind: "wave", tilt: { amount: [1, 0, 0], speed } }],
  });
  world.addShakes([wave("slow", 3), wave("fast", 30)]);
  crowd.pick([0, 1]).setRumbleStrength(1);
  crowd.playEach(["slow", "fast", "fast"]);
  run(world, 60);
  const [slow, fast, off] = [...crowd].map((camera) => camera.rumble);
  assert.ok(slow.low > slow.high && fast.high > fast.low, JSON.stringify([slow, fast]));
  assert.deepEqual([...crowd.rumbles], [slow.low, slow.high, fast.low, fast.high, 0, 0]);
  assert.deepEqual({ ...off }, { low: 0, high: 0 });
});

test("an eased restore fades a mispredicted shake away, with the hash of a plain one", () => {
  const [eased, plain] = [true, false].map((ease) => {
    const { world, first } = twoPlayers();
    world.addShakes(held("lean", { tilt: [0, 0, 4] }));
    const saved = world.snapshot();
    first.play("lean");
    run(world, 6);
    world.restore(saved, { ease });
    run(world, 7);
    const soon = { roll: first.pose.roll, hash: world.stateHash() };
    run(world, 30);
    assert.equal(first.pose.roll, 0);
    return soon;
  });
  assert.ok(eased.roll > 3 && plain.roll === 0, `${eased.roll} and ${plain.roll}`);
  assert.equal(eased.hash, plain.hash);
});
