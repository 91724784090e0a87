import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  bytesOf,
  command,
  held,
  installed,
  nativeBake,
  root,
  scratch,
  scratchFile,
} from "./support.mjs";

const { openScene } = await installed("shudder/scene");
const { createWorld, ShudderError } = await installed("shudder");
const demo = `${root}docs/examples/demo.json`;
const files = { "demo.json": readFileSync(demo) };

test("a scene and a staged shake bake to the command's bits", async () => {
  const scene = await openScene("demo.json", { files });
  assert.ok(
    bytesOf(scene.bake({ fps: 24, samples: 2 })).equals(
      nativeBake(demo, "--fps", "24", "--samples", "2"),
    ),
  );
  const staged = await openScene("world_engine");
  assert.ok(bytesOf(staged.bake()).equals(nativeBake("world_engine")));
});

test("a scene's recording opens, seeks both ways, and shows the same", async () => {
  const scene = await openScene("demo.json", { files });
  const recording = scene.record();
  const replay = await openScene("demo.shudder", {
    files: { "demo.shudder": recording },
    cameras: ["sniper"],
  });
  assert.deepEqual([replay.cameraNames, replay.info().origin], [["sniper"], "recording"]);
  const at = 7 * scene.cameraNames.indexOf("sniper");
  for (const time of [9.6, 2, 9.55])
    assert.deepEqual(replay.sample("pose", time), scene.sample("pose", time).subarray(at, at + 7));
  assert.equal(replay.camera("sniper").explain("weapon_sniper").reason, "showing");
  assert.ok(replay.world.shakes().includes("weapon_sniper"));

  const cut = await openScene("cut", {
    files: { cut: recording.subarray(0, recording.length - 99) },
  });
  assert.match(cut.warnings.join(), /cut short/);
});

test("a game's recording gives its notes, and its frames by seconds", async () => {
  const world = await (await installed("shudder")).createWorld();
  const recorder = world.record();
  recorder.addNote("map", "dunes");
  world.step(2);
  const replay = await openScene("match", { files: { match: recorder.finish() } });
  assert.deepEqual([...replay.notes()], [["map", new TextEncoder().encode("dunes")]]);
  assert.deepEqual(replay.findFrames(1, 1.5, { fps: 24, speed: 0.5 }), { first: 48, count: 25 });
});

test("includes come from the files that were given", async () => {
  const scene = {
    duration: 1,
    include: ["../shakes/lean.json"],
    cameras: [{ name: "main" }],
    cues: [{ at: 0, do: "play", shake: "lean" }],
  };
  const given = { "scenes/one.json": scene, "shakes/lean.json": held("lean", { lens: 3 }) };
  assert.equal((await openScene("scenes/one.json", { files: given })).sample("pose", 0.5)[6], 3);
  await assert.rejects(
    openScene("scenes/one.json", { files: { "scenes/one.json": scene } }),
    (error) => error instanceof ShudderError && /lean\.json/.test(error.message),
  );
});

test("a track in a table, a recording's notes, and a range of frames", async () => {
  const track = "1 0 0 2 90 0 0\n25 3 0 2 90 0 20\n";
  const staged = await openScene("handheld_shoulder", {
    files: { "dolly.chan": track },
    track: { file: "dolly.chan", fps: 24 },
  });
  const path = scratchFile("dolly.chan", track);
  assert.ok(
    bytesOf(staged.bake({ fps: 24 })).equals(
      nativeBake("handheld_shoulder", "--track", path, "--fps", "24"),
    ),
  );
  assert.deepEqual(staged.findFrames(0.25, 0.5, { fps: 24 }), { first: 6, count: 7 });

  const world = await createWorld();
  const recorder = world.record();
  recorder.addNote("map", "harbour");
  recorder.nameCamera(world.addCamera(), "pilot");
  world.step(1);
  const replay = await openScene("game", { files: { game: recorder.finish() } });
  assert.deepEqual(
    [replay.cameraNames, Buffer.from(replay.notes().get("map")).toString()],
    [["pilot"], "harbour"],
  );
});

test("check gives the command's warnings", async () => {
  const text = JSON.stringify({
    name: "buzz",
    layers: [{ kind: "wave", tilt: { amount: [90, 0, 0], speed: 20 } }],
  });
  scratchFile("buzz.json", text);
  const native = spawnSync(command, ["check", "buzz.json", "--fps", "30"], {
    cwd: scratch,
    encoding: "utf8",
  });
  const warnings = (await openScene("buzz.json", { files: { "buzz.json": text } })).check(30);
  assert.match(warnings.join(), /aliases.*limiter/);
  assert.equal(warnings.map((line) => `shudder: warning: ${line}\n`).join(""), native.stderr);
});

test("a scene that is opened with rumble gives the motors' levels, and any other is still", async () => {
  const [felt, still] = await Promise.all(
    [true, false].map((rumble) => openScene("weapon_shotgun", { rumble })),
  );
  const [low, high] = felt.rumble(0.1);
  assert.ok(low > 0.2 && high > 0.1, `${low} and ${high}`);
  assert.deepEqual([...still.rumble(0.1)], [0, 0]);
});
