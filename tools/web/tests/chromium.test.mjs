import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import * as vite from "vite";
import { serve } from "../scripts/studio.mjs";
import { launch, openPage } from "./browser.mjs";
import { built, installed, nativeBake, project, root } from "./support.mjs";

const browser = await launch();
const server = await serve(project);
after(() => Promise.all([browser.close(), server.close()]));

const FIRST_SHAKE = `createWorld({ space: "gltf" }).then((world) => {
  const camera = world.addCamera();
  camera.play("weapon_rifle");
  world.step(1 / 60);
  return camera.pose.pitch;
})`;
const pitchInNode = await new Function("createWorld", `return ${FIRST_SHAKE}`)(
  (await installed("shudder")).createWorld,
);

function writePage(name, body) {
  mkdirSync(`${project}${name}`, { recursive: true });
  writeFileSync(
    `${project}${name}/index.html`,
    `<!doctype html><body style="margin: 0; overflow: hidden">${body}`,
  );
  return `${project}${name}/`;
}

async function bundledPage(name, source) {
  const folder = writePage(name, '<script type="module" src="main.js"></script>');
  await build({
    entryPoints: [`${root}tools/web/${source}`],
    outfile: `${folder}main.js`,
    bundle: true,
    format: "esm",
    nodePaths: [`${project}node_modules`],
  });
  return folder;
}

async function expectFirstShake(url) {
  const page = await openPage(browser, url);
  await page.waitForFunction(() => window.pitch);
  assert.equal(await page.evaluate(() => window.pitch), pitchInNode);
  assert.deepEqual(page.faults, []);
  await page.close();
}

test("a plain script tag is enough, with no server too", async () => {
  const script = '<script src="../node_modules/shudder/dist/shudder.global.js"></script>';
  const folder = writePage(
    "tag",
    `${script}<script>window.pitch = Shudder.${FIRST_SHAKE}</script>`,
  );
  await expectFirstShake(`${server.url}tag/`);
  await expectFirstShake(`file://${folder}index.html`);
});

test("Vite serves and builds a game with no configuration, whose module is at most 200 KB", async (t) => {
  const folder = writePage("vite", '<script type="module" src="main.js"></script>');
  writeFileSync(
    `${folder}main.js`,
    `import { createWorld } from "shudder"; window.pitch = ${FIRST_SHAKE};`,
  );
  const config = { root: folder, configFile: false, logLevel: "error" };
  const development = await vite.createServer({
    ...config,
    server: { host: "127.0.0.1", port: 0 },
  });
  try {
    await development.listen();
    await expectFirstShake(development.resolvedUrls.local[0]);
  } finally {
    await development.close();
  }
  const { output } = await vite.build({ ...config, base: "./" });
  await expectFirstShake(`${server.url}vite/dist/`);

  const bundled = output.map((file) => file.code ?? file.source).join("");
  const global = readFileSync(`${project}node_modules/shudder/dist/shudder.global.js`);
  for (const size of [bundled, global].map((code) => gzipSync(code).length)) {
    t.diagnostic(`${size} bytes gzipped`);
    assert.ok(size > 50_000 && size <= 200_000, `${size} bytes`);
  }
});

test("the golden hashes hold, and the package bakes the native bits", async () => {
  const folder = await bundledPage("bits", "tests/pages/bits.js");
  copyFileSync(`${built}wasm/tests/platforms/shudder-goldens.opt`, `${folder}goldens.wasm`);
  const page = await openPage(browser, `${server.url}bits/`);
  const { status, lines } = await page.evaluate(() => window.runGoldens());
  assert.match(lines[0], /^wasm.*same bits$/);
  assert.equal(status, 0, lines.join("\n"));

  const demo = `${root}docs/examples/demo.json`;
  const digest = await page.evaluate(
    (text) => window.bakeDigest(text, 60),
    readFileSync(demo, "utf8"),
  );
  assert.deepEqual(digest, [...createHash("sha256").update(nativeBake(demo)).digest()]);
  await page.close();
});

test("three.js shakes each of four viewports alone, and the gamepad rumbles with the first", async () => {
  await bundledPage("split", "examples/split-screen.js");
  const page = await openPage(browser, `${server.url}split/`);
  // The test draws each frame itself, and stands in for the gamepad that the machine lacks.
  await page.addInitScript(() => {
    let now = 0;
    const effects = [];
    const playEffect = async (type, effect) => effects.push({ type, ...effect });
    navigator.getGamepads = () => [{ vibrationActuator: { playEffect } }];
    window.requestAnimationFrame = (callback) => (window.nextFrame = callback);
    window.advance = (milliseconds) => {
      window.nextFrame((now += milliseconds));
      const source = document.querySelector("canvas");
      const copy = new OffscreenCanvas(source.width, source.height).getContext("2d");
      copy.drawImage(source, 0, 0);
      const viewports = [0, 1, 2, 3].map((i) =>
        copy
          .getImageData((i % 2) * 160, (i >> 1) * 120, 160, 120)
          .data.reduce((hash, byte) => (hash * 31 + byte) | 0),
      );
      return { viewports, effects: effects.splice(0) };
    };
  });
  await page.reload();
  await page.waitForFunction(() => window.nextFrame, null, { polling: 100 });
  const advance = (milliseconds) => page.evaluate((step) => window.advance(step), milliseconds);
  const rest = (await advance(0)).viewports;
  assert.equal(new Set(rest).size, 4);

  // What the library gives the first player in Node, 30 ms after a shot.
  const world = await (await installed("shudder")).createWorld({ space: "gltf" });
  const first = world.addCamera();
  first.setRumbleStrength(1);
  world.step(0);
  first.play("weapon_pistol");
  world.step(0.03);

  for (const key of ["1", "2", "3", "4", "g"]) {
    await page.keyboard.press(key);
    const { viewports, effects } = await advance(30);
    assert.deepEqual(
      viewports.map((hash, i) => hash !== rest[i]),
      [1, 2, 3, 4].map((player) => key === "g" || key === `${player}`),
    );
    const felt = effects.some(
      (each) => each.type === "dual-rumble" && each.strongMagnitude > 0 && each.weakMagnitude > 0,
    );
    assert.equal(felt, key === "1" || key === "g");
    if (key === "1")
      assert.deepEqual(
        effects.map((each) => [each.strongMagnitude, each.weakMagnitude]),
        [[first.rumble.low, first.rumble.high]],
      );
    // A long step holds the peaks that fell inside it, and the next ones show rest.
    await advance(20_000);
    await advance(30);
    const settled = await advance(30);
    assert.deepEqual(settled.viewports, rest);
    assert.ok(settled.effects.every((each) => each.strongMagnitude + each.weakMagnitude === 0));
  }
  assert.deepEqual(page.faults, []);
  await page.close();
});
