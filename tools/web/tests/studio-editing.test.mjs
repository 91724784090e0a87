import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { buildStudio } from "../scripts/studio.mjs";
import { eventually, server, studioTest } from "./studio.mjs";
import { installed, root, scratch, scratchFile, shudder } from "./support.mjs";

const schemaText = readFileSync(`${root}docs/shudder.schema.json`, "utf8");
const library = await (await installed("shudder")).load();

studioTest(
  "the library lists every shake with its note, and each shows as it opens",
  async (studio, page) => {
    await studio.press("Library");
    const cards = await page.locator(".card").allTextContents();
    for (const name of library.shakes)
      assert.ok(
        cards.some((text) => text.startsWith(name + library.shake(name).about)),
        name,
      );
    await studio.press("Close");

    await studio.open({ "all.json": library.shakes.map((name) => library.shake(name)) });
    for (const [index, name] of library.shakes.entries()) {
      await studio.choose("Shake in the file", index);
      await page.evaluate(
        () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))),
      );
      assert.equal(
        await page
          .locator(".silence, .problem")
          .allTextContents()
          .then((texts) => texts.join("")),
        "",
        name,
      );
    }
  },
);

studioTest(
  "layers are added, copied, reordered, muted, soloed and removed, with undo and redo",
  async (studio) => {
    await studio.press("New");
    await studio.sees("It has no layers yet");
    await studio.addLayer("kick");
    await studio.set("name", "push");
    await studio.set("tilt pitch", 2);
    await studio.press("Copy layer");
    await studio.set("tilt pitch", 1);
    await studio.graph(/^Sum: pitch 3°/);
    await studio.graph(/^Layer 2: .*pitch 1°/);

    await studio.press("Mute push");
    await studio.graph(/^Sum: pitch 1°/);
    await studio.press("Move layer up");
    assert.deepEqual(await studio.layerNames(), ["push copy", "push"]);
    await studio.graph(/^Layer 2: still/);
    await studio.press("Solo push");
    await studio.graph(/^Sum: pitch 2°/);
    const saved = JSON.parse(await studio.save());
    assert.deepEqual(
      saved.layers.map((layer) => layer.tilt),
      [{ amount: [1, 0, 0] }, { amount: [2, 0, 0] }],
    );

    await studio.press("Remove layer");
    assert.deepEqual(await studio.layerNames(), ["push"]);
    await studio.press("Undo");
    await studio.press("Undo");
    assert.deepEqual(await studio.layerNames(), ["push", "push copy"]);
    await studio.press("Redo");
    assert.deepEqual(await studio.layerNames(), ["push copy", "push"]);
  },
);

studioTest(
  "a layer of any kind is valid, and has a control for each of its keys",
  async (studio, page) => {
    const { layer } = JSON.parse(schemaText).definitions;
    const labels = new Set();
    const gather = async () => {
      for (const label of await page
        .locator(".inspector :is(.label, .mantine-Accordion-label)")
        .allTextContents())
        labels.add(label);
    };
    await studio.press("New");
    await studio.addLayer("noise");
    for (const [index, kind] of layer.properties.kind.anyOf[0].enum.entries()) {
      await studio.choose("kind", kind);
      if (!(await studio.box("when").count())) await studio.press("timing and group");
      await studio.choose("when", index % 2 ? "event" : "repeat");
      await studio.sees(`${kind} · ${index % 2 ? "on hit" : "repeat"}`);
      await gather();
      assert.match(shudder("check", scratchFile("kind.json", await studio.save())), /ok/);
    }
    assert.deepEqual(
      Object.keys(layer.properties).filter((key) => !labels.has(key.replaceAll("_", " "))),
      [],
    );
  },
);

const grown = JSON.parse(schemaText);
grown.definitions.layer.properties.wobble = {
  type: "number",
  minimum: 0,
  maximum: 9,
  default: 3,
  description: "Wobbles it. (parsecs)",
};
const otherSchema = (build) =>
  build.onLoad({ filter: /shudder\.schema\.json$/ }, () => ({
    contents: JSON.stringify(grown),
    loader: "json",
  }));
await buildStudio(`${scratch}/grown`, [{ name: "other-schema", setup: otherSchema }]);

studioTest(
  "a new key in the schema gets a control with its unit, default, range and help",
  async (studio, page) => {
    await studio.press("timing and group");
    await studio.box("wobble").focus();
    assert.equal(await studio.box("wobble").getAttribute("placeholder"), "3");
    assert.match(await page.locator(".help").textContent(), /Wobbles it/);
    await studio.sees("parsecs");
    await studio.set("wobble", 50);
    await studio.box("wobble").blur();
    await studio.holds("wobble", "9");
  },
  { url: `${server.url}grown/` },
);

studioTest(
  "a curve's keys are dragged, added, nudged and removed, and a drag is one step to undo",
  async (studio, page) => {
    const keys = async () => JSON.parse(await studio.save()).layers[0].tilt.keys[0];
    await studio.press("New");
    await studio.addLayer("curve");
    const first = await keys();
    await studio.role("button", "pitch key 2").hover();
    const { x, y } = await studio.role("button", "pitch key 2").boundingBox();
    await page.mouse.down();
    await page.mouse.move(x + 200, y + 35, { steps: 4 });
    await page.mouse.up();
    const [time, value] = (await keys())[1];
    assert.ok(time > 0.34 && time < first[2][0] && value > 0.1 && value < 0.7, `${time}, ${value}`);
    await studio.press("Undo");
    assert.deepEqual(await keys(), first);

    await studio.role("button", "pitch key 2").press("Shift+ArrowUp");
    await studio.graph(/^Sum: pitch 1\.5°/);
    await studio.role("group", "pitch curve").dblclick({ position: { x: 200, y: 30 } });
    assert.equal((await keys()).length, 5);
    await studio.role("button", "pitch key 4").press("Delete");
    assert.deepEqual(await keys(), [first[0], [0.1, 1.5], ...first.slice(2)]);
  },
);

studioTest(
  "an edit that is not valid gets the library's message, and is not saved",
  async (studio, page) => {
    await studio.fromLibrary("weapon_rifle");
    await studio.set("rises in", 2);
    await studio.sees(/layers\[0\]\.rises_in: must be less than settles_in/);
    await studio.graph(/^Sum: pitch/);
    await studio.press("Save");
    await studio.sees(/Nothing was saved/);
    await studio.press("Link");
    await studio.sees(/The link would not open/);
    await studio.press("Undo");
    await page.locator(".problem").waitFor({ state: "detached" });
  },
);

studioTest("a shake is made and saved by keyboard alone", async (studio, page) => {
  const tabTo = async (target) => {
    await target.waitFor();
    const element = await target.elementHandle();
    for (
      let presses = 0;
      !(await element.evaluate((each) => each === document.activeElement));
      presses++
    ) {
      assert.ok(presses < 150, "Tab never reaches it");
      await page.keyboard.press("Tab");
    }
  };
  await tabTo(studio.role("button", "New"));
  await page.keyboard.press("Enter");
  await tabTo(studio.role("button", "Add layer"));
  await page.keyboard.press("Enter");
  await page.getByRole("menu").waitFor();
  await eventually(async () => {
    await page.keyboard.press("ArrowDown");
    assert.match(await page.evaluate(() => document.activeElement.textContent), /^settle/);
  });
  await page.keyboard.press("Enter");
  await page.getByRole("menu").waitFor({ state: "detached" });
  await tabTo(studio.role("slider", "tilt pitch slider"));
  await page.keyboard.press("End");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Control+A");
  await page.keyboard.type("-0.25");
  await page.keyboard.press("Control+Z");
  await studio.holds("tilt pitch", "10");
  await page.keyboard.press("Control+Shift+Z");
  const saved = JSON.parse(await studio.save(() => page.keyboard.press("Control+S")));
  assert.deepEqual([saved.layers[0].kind, saved.layers[0].tilt.amount[0]], ["settle", -0.25]);
  await page.keyboard.press("Space");
  await studio.role("button", "Pause").waitFor();
});
