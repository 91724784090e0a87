import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { project, root } from "./support.mjs";

const blocks = [...readFileSync(`${root}docs/web.md`, "utf8").matchAll(/```js\n(.*?)```/gs)].map(
  (block) => block[1],
);
const [engines, plain] = [true, false].map((wanted) =>
  blocks.filter((code) => /shakeCamera|Rumble/.test(code) === wanted),
);

test("the guide's examples run, and pass a strict type check that catches a mistake", () => {
  assert.ok(plain.length >= 4 && engines.length >= 2);
  writeFileSync(`${project}guide.mjs`, plain.join("\n"));
  const ran = spawnSync(process.execPath, [`${project}guide.mjs`], { encoding: "utf8" });
  assert.equal(ran.status, 0, ran.stderr);

  const mistakes = [
    'camera.play("weapon_rifle", { strenght: 1 });',
    'world.addShakes({ name: "a", layers: [{ kind: "kik" }] });',
  ];
  const expectations = mistakes.map((line) => `// @ts-expect-error\n${line}\n`);
  writeFileSync(`${project}guide.ts`, [...plain, ...expectations].join("\n"));
  const flags = [
    "--strict",
    "--noEmit",
    "--target",
    "es2022",
    "--module",
    "nodenext",
    "--types",
    "three",
    "--skipLibCheck",
  ];
  const checked = spawnSync(`${root}tools/web/node_modules/.bin/tsc`, [...flags, "guide.ts"], {
    cwd: project,
    encoding: "utf8",
  });
  assert.equal(checked.status, 0, checked.stdout);
});
