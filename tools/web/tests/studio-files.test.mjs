import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { openPage } from "./browser.mjs";
import { browser, eventually, studioTest } from "./studio.mjs";
import { built, command, held, root, scratch, scratchFile, shudder } from "./support.mjs";

const NOD = {
  name: "nod",
  layers: [{ kind: "KICK", settles_in: 0.1 + 0.2, tilt: { amount: [1 / 3, 1e-7, 0] } }],
};

studioTest(
  "it saves the command's JSON, with the bits of the file that it opened",
  async (studio) => {
    await studio.fromLibrary("state_heartbeat");
    assert.equal(await studio.save(), shudder("show", "state_heartbeat"));

    for (const contents of [NOD, [NOD, held("lean", { lens: 0.1 })]]) {
      const original = scratchFile("nod.json", JSON.stringify(contents));
      await studio.open({ "nod.json": contents });
      await (
        Array.isArray(contents) ? studio.box("Shake in the file") : studio.role("heading", "nod")
      ).waitFor();
      const text = await studio.save();
      assert.equal(text, shudder("show", original));
      assert.equal(shudder("hash", scratchFile("saved.json", text)), shudder("hash", original));
    }
  },
);

studioTest("it says so before a save drops comments, and keeps $schema", async (studio, page) => {
  const text = JSON.stringify({
    $schema: "my.schema.json",
    about: "See http://example.invalid /* not one */",
    ...NOD,
  });
  await studio.open({ "plain.json": text });
  await studio.role("heading", "nod").waitFor();
  assert.equal(JSON.parse(await studio.save()).$schema, "my.schema.json");

  let downloads = 0;
  page.on("download", () => downloads++);
  await studio.open({ "noted.json": `\ufeff// Mine.\r\n${text.replace('"nod"', '"noted"')}` });
  await studio.role("heading", "noted").waitFor();
  await studio.press("Save");
  await studio.sees("noted.json has comments");
  await studio.press("Cancel");
  await studio.press("Save");
  assert.equal(
    JSON.parse(await studio.save(() => studio.press("Save without comments"))).$schema,
    "my.schema.json",
  );
  assert.equal(downloads, 1);
});

studioTest("a bad file gets the command's message, and loses nothing", async (studio, page) => {
  await studio.set("tilt yaw", 7);
  const bad = {
    "range.json": '{ "name": "a", "layers": [{ "kind": "kick", "overshoot": 2 }] }',
    "syntax.json": '{ "name": "a",\n "layers": [ }',
    "scene.json": '{ "duration": 1, "cameras": [{ "nmae": "a" }] }',
    "wide.json": Buffer.from(JSON.stringify(NOD), "utf16le"),
    "empty.json": "",
  };
  for (const [name, contents] of Object.entries(bad)) {
    scratchFile(name, contents);
    const { stderr } = spawnSync(command, ["check", name], { cwd: scratch, encoding: "utf8" });
    await studio.open({ [name]: contents });
    await eventually(async () =>
      assert.equal(`shudder: ${await page.getByRole("alert").textContent()}\n`, stderr),
    );
  }
  await studio.holds("tilt yaw", "7");
});

studioTest(
  "work survives a reload and other work, and a link carries a shake",
  async (studio, page) => {
    await studio.set("tilt yaw", 7);
    await page.reload();
    await studio.holds("tilt yaw", "7");
    await studio.graph(/saved/);
    await studio.press("Link");
    const link = await studio.box("This link carries the whole shake").inputValue();

    await page.keyboard.press("Escape");
    await studio.fromLibrary("weapon_rifle");
    await page.reload();
    await studio.press("Library");
    await page.locator(".draft .card").click();
    await studio.holds("tilt yaw", "7");

    await page.goto(link.slice(0, -40));
    await studio.sees(/^the link: /);
    await studio.holds("tilt yaw", "7");

    const other = await openPage(browser, link, { reducedMotion: "reduce" });
    const yaw = other.getByLabel("tilt yaw", { exact: true });
    assert.equal(await yaw.inputValue(), "7");
    await yaw.fill("8");
    await other.reload();
    assert.equal(await yaw.inputValue(), "8");
    await other.context().close();
  },
);

studioTest("names and notes stay text", async (studio, page) => {
  const text = (word) => `<i id="x">${word}</i> & "é"`;
  const layer = {
    kind: "kick",
    name: text("layer"),
    event: text("event"),
    group: text("group"),
    lens: { amount: 1 },
  };
  const shake = { name: text("name"), about: text("note"), layers: [layer] };
  await studio.open({ "text.json": shake });
  for (const word of ["name", "note", "layer", "event", "group"]) await studio.sees(text(word));
  assert.equal(await page.locator("#x").count(), 0);
  assert.equal(JSON.parse(await studio.save()).about, shake.about);

  await studio.open({ "scene.json": { duration: 1, cameras: [{ name: text("camera") }] } });
  await studio.sees(text("camera"));
  assert.equal(await page.locator("#x").count(), 0);
});

studioTest(
  "a scene with an include, and its recording, scrub in a wall of viewports",
  async (studio, page) => {
    const lean = held("lean", { tilt: [0, 0, 9] });
    const scene = {
      duration: 4,
      include: ["lean.json"],
      cameras: [{ name: "calm" }, { name: "shaken" }, { name: "crowd", count: 12 }],
      cues: [{ at: 2, do: "play", camera: "shaken", shake: "lean" }],
    };
    scratchFile("lean.json", JSON.stringify(lean));
    shudder("record", scratchFile("wall.json", JSON.stringify(scene)), "-o", "wall.shudder");
    const recording = readFileSync(`${scratch}/wall.shudder`);
    const cells = studio.role("list", "Cameras").getByRole("listitem");
    await studio.set("tilt yaw", 7);

    const inputs = [
      { "wall.json": { ...scene, include: ["shakes/lean.json"] }, "lean.json": lean },
      { "wall.shudder": recording },
    ];
    for (const files of inputs) {
      await studio.open(files);
      await studio.role("heading", Object.keys(files)[0]).waitFor();
      assert.equal(await cells.count(), 12);
      const [calm, shaken] = [
        await studio.picture(cells.nth(0)),
        await studio.picture(cells.nth(1)),
      ];
      await studio.expectNewPicture(() => studio.scrub(0.75), cells.nth(1));
      assert.equal(await cells.nth(1).textContent(), "shakenlean");
      assert.ok((await studio.picture(cells.nth(0))) === calm);
      await studio.scrub(0.25);
      await eventually(async () => assert.ok((await studio.picture(cells.nth(1))) === shaken));
    }
    await studio.press("2");
    await page.getByText("crowd.11").waitFor();
    await studio.press("Back to the shake");
    await studio.holds("tilt yaw", "7");
  },
);

test("tools/studio serves on 127.0.0.1 a page that also works as plain files", async () => {
  const server = spawn(`${root}tools/studio`, ["--port", "0"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  try {
    const [line] = await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
    const [url] = /http:\/\/127\.0\.0\.1:\d+\//.exec(line);
    for (const address of [url, `file://${built}studio/index.html`]) {
      const page = await openPage(browser, address, { reducedMotion: "reduce" });
      await page.getByText("No warnings").waitFor();
      assert.deepEqual(page.faults, []);
      await page.context().close();
    }
  } finally {
    server.kill();
  }
});
