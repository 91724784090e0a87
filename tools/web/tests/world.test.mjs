import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import {
  assertClose,
  held,
  installed,
  refused,
  root,
  run,
  scratchFile,
  shudder,
} from "./support.mjs";

const { createWorld, load, POSE_AXES } = await installed("shudder");
const library = await load();

function oneCamera(options = { space: "gltf" }) {
  const world = library.createWorld(options);
  return { world, camera: world.addCamera() };
}

test("a built-in shake plays by name, and ends at exact rest", async () => {
  const world = await createWorld({ space: "gltf" });
  const camera = world.addCamera();
  const play = camera.play("weapon_rifle");
  world.step(1 / 60);
  assert.ok(camera.pose.pitch > 0.1 && camera.pose.forward < -1);
  assert.ok(play.playing && camera.shaking);
  run(world, 60);
  assert.deepEqual(Object.values(camera.pose), [0, 0, 0, 0, 0, 0, 0]);
  assert.ok(!play.playing && !camera.shaking);
});

test("the library's lists and text are the command's", () => {
  const names = (...flags) =>
    shudder("list", ...flags)
      .trim()
      .split("\n")
      .map((line) => line.split(" ")[0]);
  assert.deepEqual(library.shakes, names());
  assert.deepEqual(library.rigs, names("--rigs"));
  assert.deepEqual(library.signals, names("--signals"));
  assert.equal(
    library.formatShakes(library.shake("world_train"))[0],
    shudder("show", "world_train"),
  );
});

test("a shake is the same as an object, as text with comments, and as bytes", () => {
  const shake = { name: "nöd", layers: [{ kind: "kick", tilt: { amount: [-2, 0, 0] } }] };
  const text = `\ufeff// A nod.\r\n${JSON.stringify(shake).replace("]}}", "],}}")}`;
  const pitches = [shake, [shake], text, Buffer.from(text)].map((source) => {
    const { world, camera } = oneCamera();
    assert.deepEqual(world.addShakes(source), ["nöd"]);
    assert.deepEqual(world.shakeInfo("nöd").definition, shake);
    camera.play("nöd");
    run(world, 3);
    return camera.pose.pitch;
  });
  assert.ok(pitches[0] < -1);
  assert.equal(new Set(pitches).size, 1);
});

test("refusals are exceptions with the library's messages, and change nothing", () => {
  const { world, camera } = oneCamera();
  world.addLibraryShakes("weapon_rifle");
  const before = world.stateHash();
  const bad = { name: "bad", layers: [{ kind: "kick", overshoot: 2 }] };
  assert.throws(
    () => world.addShakes(bad, "mine.json"),
    refused("invalid", /^mine\.json: layers\[0\]\.overshoot/),
  );
  assert.throws(() => camera.play("weapon_riffle"), refused("not_found", /weapon_riffle/));
  assert.throws(
    () => camera.play("weapon_rifle", { strength: NaN }),
    refused("invalid", /strength/),
  );
  assert.throws(() => world.step(), refused("invalid", /./));
  assert.throws(
    () => camera.play("weapon_rifle", { strenght: 2 }),
    /strenght: is not one of strength/,
  );
  assert.throws(() => camera.play("weapon_rifle", { seed: -1 }), /seed: must be a whole number/);
  assert.throws(
    () => camera.play("weapon_rifle", { direction: [1, 0] }),
    /direction: expected a list of 3/,
  );
  assert.throws(() => camera.setShot({ position: [1, 2] }), /position: expected 3 numbers/);
  assert.throws(() => camera.setShot({ quaternion: [0, 0, 0, 1] }), /quaternion: is not one of/);
  assert.throws(() => camera.setTags(1.5), RangeError);
  assert.throws(() => library.createWorld({ space: "godot" }), /"godot" is not one of unreal/);
  assert.equal(world.stateHash(), before);
  camera.remove();
  assert.throws(() => camera.pose, refused("stale", /./));
  world.dispose();
  world.dispose();
  assert.throws(() => world.step(0), refused("stale", /gone/));
});

test("an unknown group is a warning", () => {
  const { world } = oneCamera();
  const warnings = [];
  world.onWarning = (text) => warnings.push(text);
  world.addShakes({ ...held("lost", { lens: 1 }), group: "nowhere" });
  assert.match(warnings.join(), /nowhere/);
});

test("a play's options and its handle reach the library", () => {
  const { world, camera } = oneCamera();
  world.addShakes(held("lean", { tilt: [0, 0, 4] }));
  const play = camera.play("lean", { strength: 0.5, delay: 0.5 });
  run(world, 10);
  assert.equal(camera.explain("lean").reason, "not_yet");
  run(world, 50);
  assertClose([camera.pose.roll], [2]);
  const [reading] = camera.plays();
  assert.equal(reading.shake, "lean");
  assertClose(
    reading.layers.map((layer) => layer.roll),
    [2],
  );
  assertClose(camera.groups().find((group) => group.name === "impacts").meter, [0, 2, 0]);
  reading.playback.setStrength(1);
  run(world, 60);
  assertClose([camera.pose.roll], [4]);
  play.stop(0.1);
  run(world, 10);
  assert.equal(camera.pose.roll, 0);
});

test("a crowd's typed arrays give each camera what it would have alone", () => {
  const count = 3000;
  const world = library.createWorld({ space: "gltf", seed: 2n ** 63n });
  const crowd = world.addCameras(
    count,
    Array.from({ length: count }, (_, i) => ({ seed: 7 * i })),
  );
  const position = Float32Array.from({ length: 3 * count }, (_, i) => i % 50);
  const speeds = Float64Array.from({ length: 3 * count }, (_, i) => (i % 3 ? 0 : 1 + (i % 5)));
  const sprinting = Uint8Array.from({ length: count }, (_, i) => i % 2);
  const tension = Float32Array.from({ length: count }, (_, i) => i / count);
  const direct = (cameras, shot, character, value) => {
    cameras.setBody(["body_walk", "body_sprint", "handheld_action"]);
    cameras.setShot(shot);
    cameras.setCharacter(character);
    cameras.setValue("tension", value);
    cameras.play("weapon_rifle");
  };
  direct(crowd, { position, fov: 75 }, { velocity: speeds, sprinting }, tension);
  run(world, 40);
  assert.equal(world.info().seed, 2n ** 63n);
  assert.equal(world.cameras().length, count);
  assert.equal(crowd.poses, crowd.poses);

  for (const i of [0, 1, count - 1]) {
    const alone = library.createWorld({ space: "gltf", seed: 2n ** 63n });
    const camera = alone.addCamera({ seed: 7 * i });
    const part = (array, width) => [...array.subarray(width * i, width * (i + 1))];
    const character = { velocity: part(speeds, 3), sprinting: !!sprinting[i] };
    direct(camera, { position: part(position, 3), fov: 75 }, character, tension[i]);
    run(alone, 40);
    assert.equal(camera.readout().locomotion, i % 2 ? "sprinting" : "walking");
    assert.deepEqual(
      part(crowd.poses, 7),
      POSE_AXES.map((axis) => camera.pose[axis]),
    );
    assert.deepEqual(part(crowd.views.position, 3), [...camera.view.position]);
    assert.deepEqual(part(crowd.views.rotation, 4), [...camera.view.rotation]);
    assert.deepEqual(crowd.pick([i]).at(0).pose, camera.pose);
    assert.equal(crowd.views.fov[i], camera.view.fov);
  }
  assert.throws(() => crowd.setValue("tension", [1, 2]), /3000 to give each camera its own, not 2/);
});

test("playEach gives each camera its own shake and options, or changes nothing", () => {
  const world = library.createWorld({ space: "gltf" });
  const crowd = world.addCameras(3);
  world.addShakes([held("lean", { tilt: [0, 0, 4] }), held("nod", { tilt: [2, 0, 0] })]);
  const tilts = () => [...crowd].flatMap(({ pose }) => [pose.pitch, pose.roll]);
  crowd.playEach(["lean", "nod", "lean"], [{ strength: 0.5 }, {}, { strength: 0.25 }]);
  run(world, 2);
  assertClose(tilts(), [0, 2, 2, 0, 0, 1]);
  crowd.stopShake();
  crowd.playEach(["nod", "lean", "nod"], { strength: 0.5 });
  run(world, 2);
  assertClose(tilts(), [1, 0, 0, 2, 1, 0]);

  const before = world.stateHash();
  const leans = ["lean", "lean", "lean"];
  assert.throws(() => crowd.playEach(["lean"]), /a shake for each of 3 cameras, not 1/);
  assert.throws(() => crowd.playEach(leans, [{}]), /one for each of 3 cameras, not 1/);
  assert.throws(() => crowd.playEach(["lean", "nod", "nood"]), refused("not_found", /nood/));
  assert.throws(
    () => crowd.playEach(leans, [{}, {}, { strength: NaN }]),
    refused("invalid", /strength/),
  );
  assert.equal(world.stateHash(), before);

  const weapons = ["weapon_pistol", "weapon_rifle", "weapon_sniper"];
  crowd.playEach(weapons);
  run(world, 1);
  weapons.forEach((name, i) => assert.equal(crowd.at(i).explain(name).reason, "showing"));
});

test("places, volumes, timelines, rigs, watching and events", () => {
  const world = library.createWorld({ space: "gltf" });
  const [near, far, watcher] = world.addCameras(3);
  world.cameras([far, watcher]).setShot({ position: [500, 0, 0] });
  world.addShakes(held("lean", { tilt: [0, 0, 4] }));
  const volume = world.addVolume({ shape: "sphere", radius: 5, shake: "lean" });
  watcher.watch(near);
  run(world, 60);
  assertClose(
    [near, far, watcher].map((camera) => camera.pose.roll),
    [4, 0, 4],
  );
  volume.set({ shape: "sphere", radius: 5, shake: "lean", position: [500, 0, 0] });
  run(world, 60);
  assertClose([near.pose.roll, far.pose.roll], [0, 4]);
  volume.remove();
  assert.equal(world.playAt("world_explosion", { position: [1, 0, 0], outer: 50 }), 1);

  world.addTimeline({
    name: "cut",
    clips: [{ shake: "lean", start: 0, end: 9, keys: [{ time: 0, value: 0.25 }] }],
  });
  far.setTimeline("cut", 3);
  near.setRig("documentary");
  run(world, 60);
  assertClose([far.pose.roll], [1]);
  assert.ok(near.plays().some((play) => play.shake === world.rig("documentary").handheld));

  far.sendEvent("bang", 0.5);
  run(world, 1);
  assert.deepEqual(
    far.events().map(({ name, slot, strength }) => [name, slot, strength]),
    [[world.nameId("bang"), far.slot, 0.5]],
  );
});

test("the mixer, comfort, aim and sampling", () => {
  const { world, camera } = oneCamera();
  const mixer = world.mixer();
  mixer.groups.find((group) => group.name === "impacts").volume = 0.5;
  world.setMixer(mixer);
  assert.deepEqual(world.mixer(), mixer);
  world.addShakes(held("lean", { tilt: [0, 0, 8] }));
  camera.play("lean");
  camera.pushScale("impacts", "menu", 0.5);
  camera.setComfort({ groups: [{ group: "impacts", scale: 0.5 }] });
  camera.aim({ at: "point", point: [10, 0, -10] });
  run(world, 180);
  assertClose(
    [camera.pose.roll, camera.scale("impacts", "menu"), camera.aimAngles.yaw],
    [1, 0.5, 45],
    0.01,
  );
  assert.deepEqual(camera.comfort().groups, [{ group: "impacts", scale: 0.5 }]);

  camera.setShot({});
  world.step(1);
  camera.setShot({ position: [4, 0, 0] });
  world.step(1);
  assertClose(camera.sample("shot", 0.25).position, [3, 0, 0]);
  assertClose([camera.signal("camera.speed"), world.info().time], [400, 5], 0.01);
});

test("a snapshot rolls a world back to the same bits", () => {
  const { world, camera } = oneCamera();
  camera.play("world_earthquake");
  run(world, 30);
  const snapshot = world.snapshot();
  run(world, 30);
  const later = [{ ...camera.pose }, world.stateHash()];
  world.restore(snapshot);
  assert.notEqual(world.stateHash(), later[1]);
  run(world, 30);
  assert.deepEqual([{ ...camera.pose }, world.stateHash()], later);
  assert.throws(() => world.restore(snapshot.subarray(0, 40)), refused("damaged", /./));
});

test("the native command plays a recording to the same bits", () => {
  const { world, camera } = oneCamera();
  const recorder = world.record();

  recorder.nameCamera(camera, "pilot");
  camera.play("world_earthquake");
  run(world, 30);
  const start = recorder.flush();
  run(world, 30);
  assert.equal(recorder.info().stepCount, 60);
  const file = scratchFile("game.shudder", Buffer.concat([start, recorder.finish()]));
  assert.match(shudder("check", file), /ok/);
  const lastRow = shudder("bake", file, "--fps", "60").trim().split("\n").at(-1).split(",");
  assert.ok(lastRow.includes("pilot"));
  assert.deepEqual(
    lastRow.slice(-7).map((text) => Math.fround(Number(text))),
    Object.values(camera.pose),
  );
  assert.throws(() => recorder.finish(), refused("stale", /ended/));
});

test("a recorder gives its last seconds, and goes on", () => {
  const { world } = oneCamera();
  const recorder = world.record({ keepLast: 1 });
  run(world, 600);
  const clip = scratchFile("clip.shudder", recorder.saveLast());
  assert.equal(shudder("bake", clip, "--fps", "10").trim().split("\n").length, 1 + 11);
  run(world, 1);
  assert.equal(recorder.info().stepCount, 601);
  assert.equal(recorder.flush().length, 0, "nothing older piles up");
  assert.match(shudder("check", scratchFile("last.shudder", recorder.finish())), /ok/);
});

test("every C call on a world, a scene or a recorder has its place in the package", () => {
  const read = (folder, skipped) =>
    readdirSync(`${root}${folder}`)
      .filter((name) => name !== skipped)
      .map((name) => readFileSync(`${root}${folder}/${name}`, "utf8"))
      .join();
  const source = read("tools/web/package") + read("tools/web/generated", "api.ts");
  const calls = [
    ...read("include/shudder").matchAll(/(shd_\w+)\((?:const )?shd_(?:world|scene|recorder) \*/g),
  ];
  const coveredByOthers =
    /^shd_(play|send_event|shake_add|camera_(add|remove|pose)|step_time|recorder_of|shakes_from_file|scene_(tick|staged_shake))$/;
  const missing = calls
    .map((call) => call[1])
    .filter((name) => !new RegExp(`c\\.${name}\\b`).test(source) && !coveredByOthers.test(name));
  assert.ok(calls.length > 80);
  assert.deepEqual(missing, []);
});
