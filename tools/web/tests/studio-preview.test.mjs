import assert from "node:assert/strict";
import { eventually, studioTest } from "./studio.mjs";
import { held } from "./support.mjs";

const shakeOf = (layer, rest = {}) => ({ "test.json": { name: "test", ...rest, layers: [layer] } });
const KICK = { kind: "kick", settles_in: 1, tilt: { amount: [2, 0, 0] } };

studioTest(
  "each change shows in the view and the graphs, with the saved version as a ghost",
  async (studio, page) => {
    await studio.open(
      shakeOf({ kind: "wave", tilt: { amount: [2, 0, 0], speed: 5 } }, { plays: "until_stopped" }),
    );
    assert.equal(await studio.graph(/^Sum: pitch 2°/), "Sum: pitch 2°");
    await studio.graph(/^Spectrum: strongest at 5 Hz/);
    await studio.scrub(0.408);
    await studio.expectNewPicture(() => studio.set("tilt pitch", 4));
    await studio.graph(/^Sum: pitch 4°; saved pitch 2°$/);
    await studio.graph(/^Layer 1: pitch 4°/);
    await studio.sees("The pink frame");
    await studio.set("tilt speed", 3);
    await studio.graph(/^Spectrum: strongest at 3 Hz/);
    await studio.save();
    await studio.graph(/^Sum: pitch 4°$/);

    await studio.press("variation");
    await studio.expectNewPicture(
      () => studio.set("variation strength", 0.5),
      page.locator(".sum .chart"),
    );
    await studio.graph(/varies up to 5\.\d°/);
  },
);

studioTest(
  "the viewpoint, field of view and distance change the view, and a subject is kept framed",
  async (studio) => {
    await studio.open({ "test.json": { ...held("test", { move: [0, 5, 0] }), group: "handheld" } });
    await studio.graph(/^Sum: right 5 cm/);
    await studio.expectNewPicture(() => studio.set("field of view", 30));
    await studio.expectNewPicture(() => studio.set("distance", 2));
    await studio.expectNewPicture(() => studio.pick("Viewpoint", "Third person"));
    await studio.graph(/^Sum: yaw/);
    await studio.expectNewPicture(() => studio.pick("Viewpoint", "2D"));
    await studio.graph(/^Sum: right 5 cm/);
  },
);

studioTest(
  "signals have sliders, events have buttons, and silence has a reason",
  async (studio, page) => {
    const layer = { ...KICK, event: "slam", drivers: [{ signal: "effort" }] };
    await studio.open(shakeOf(layer));
    await studio.pick("effort mode", "hold");
    await studio.set("effort", 0.5);
    await studio.graph(/^Sum: pitch 1°/);
    await studio.press("Remove slam at 1 s");
    await eventually(async () =>
      assert.match(await page.locator(".silence").textContent(), /Nothing shows.*slam/),
    );
    await studio.scrub(0.5);
    await studio.set("event strength", 3);
    await studio.press("Send slam");
    await studio.graph(/^Sum: pitch 3°/);

    await studio.open(
      shakeOf({ kind: "wave", tilt: { amount: [2, 0, 0] }, drivers: [{ signal: "value.wind" }] }),
    );
    await studio.set("value.wind", 0);
    await eventually(async () =>
      assert.match(await page.locator(".silence").textContent(), /Nothing shows.*value\.wind/),
    );
  },
);

studioTest("the character walks, sprints and jumps", async (studio) => {
  const layers = [
    { kind: "stride", tilt: { amount: [0, 0, 1] } },
    { kind: "wave", tilt: { amount: [0, 1, 0] }, drivers: [{ signal: "character.sprinting" }] },
    { ...KICK, event: "land" },
  ];
  await studio.open({ "test.json": { name: "test", layers } });
  await studio.press("Remove jump at 1 s");
  await studio.pick("Character", "stand");
  await studio.graph(/^Sum: still/);
  await studio.pick("Character", "walk");
  await studio.graph(/^Sum: roll 1°$/);
  await studio.pick("Character", "sprint");
  await studio.graph(/^Sum: yaw 1°, roll 1°$/);
  await studio.scrub(0.3);
  await studio.press("Jump");
  await studio.graph(/^Sum: pitch/);
});

studioTest(
  "a burst piles up, a direction turns it, and slow motion and frame rates change what frames catch",
  async (studio) => {
    await studio.open(shakeOf(KICK));
    await studio.graph(/^Sum: pitch 2°/);
    await studio.set("burst", 3);
    await studio.set("burst rate", 60);
    await studio.graph(/^Sum: pitch (5\.\d|6)°/);
    await studio.choose("play direction", "right");
    await studio.graph(/^Sum: .*roll [56]/);

    // At 24 fps, every frame falls where this wave crosses 0.
    await studio.open(
      shakeOf({ kind: "wave", tilt: { amount: [2, 0, 0], speed: 12 } }, { plays: "until_stopped" }),
    );
    await studio.graph(/^Sum: pitch 1\.9°/);
    await studio.sees("No warnings at 60 fps");
    await studio.choose("Frame rate", 24);
    await studio.graph(/^Sum: (still|pitch 0)/);
    await studio.sees(/aliases: it swings at 12 Hz, and 24 fps/);
    await studio.choose("Slow motion", 0.25);
    await studio.graph(/^Sum: pitch 2°/);
    await studio.choose("Frame rate", 240);
    await studio.set("length", 60);
    await studio.sees("/ 15 s");
  },
);

studioTest(
  "the mixer shows its meters and ducks, and comfort turns the shake down",
  async (studio, page) => {
    await studio.open({ "test.json": held("test", { tilt: [4, 0, 2] }) });
    await studio.role("tab", "Mixer").click();
    await studio.scrub(0.5);
    await eventually(async () => {
      assert.equal(await studio.role("meter", "impacts tilt").getAttribute("aria-valuenow"), "4");
      assert.equal(await page.getByLabel("handheld duck").textContent(), "−60%");
    });
    await studio.set("shake", 0.5);
    await studio.box("level horizon").press("Space");
    await studio.graph(/^Sum: pitch 2°$/);
    await studio.set("tilt", 0.5);
    await studio.graph(/^Sum: pitch 1°$/);
    await studio.set("shake", 0);
    await eventually(async () =>
      assert.match(await page.locator(".silence").textContent(), /comfort/),
    );
  },
);

studioTest("a fast shake runs the high motor", async (studio) => {
  await studio.open(
    shakeOf({ kind: "wave", tilt: { amount: [1, 0, 0], speed: 28 } }, { plays: "until_stopped" }),
  );
  await studio.role("tab", "Mixer").click();
  await studio.scrub(0.5);
  const level = (motor) => studio.role("meter", `${motor} motor`).getAttribute("aria-valuenow");
  await eventually(async () => assert.ok(Number(await level("high")) > Number(await level("low"))));
});

studioTest("an event layer can be made to follow the stage's direction", async (studio) => {
  const layer = { kind: "kick", event: "bump", settles_in: 1, move: { amount: [4, 0, 0] } };
  await studio.open(shakeOf(layer));
  await studio.choose("event direction", "right");
  await studio.graph(/^Sum: forward 4 cm$/);
  await studio.box("directional").press("Space");
  await studio.graph(/^Sum: right 4 cm; saved forward 4 cm$/);
});

studioTest(
  "it starts still for those who prefer reduced motion, and fits a small laptop",
  async (studio, page) => {
    await studio.sees("No warnings");
    assert.match(await page.getByRole("timer").textContent(), /^0\.00 /);
    assert.equal(await studio.role("button", "Run").count(), 1);
    const overflow = () =>
      ["Width", "Height"].map(
        (side) => document.documentElement[`scroll${side}`] - window[`inner${side}`],
      );
    assert.deepEqual(await page.evaluate(overflow), [0, 0]);
    for (const name of ["Save", "Add layer", "Jump"]) {
      const { x, y, width, height } = await studio.role("button", name).boundingBox();
      assert.ok(x + width <= 1024 && y + height <= 640, name);
    }
  },
);

studioTest(
  "for others it starts running",
  async (studio, page) => {
    await page
      .getByRole("timer")
      .filter({ hasNotText: /^0\.00 / })
      .waitFor();
  },
  { reducedMotion: "no-preference" },
);
