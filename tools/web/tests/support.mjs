// What the tests share: the package as tools/web/test installed it, and the native command.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { built, root } from "../scripts/embed.mjs";

export { built, root };
export const project = `${built}project/`;
export const command = `${root}build/tools/shudder/shudder`;

/** Imports a module as the empty project sees it. */
export const installed = (name) => import(createRequire(project).resolve(name));
const { ShudderError } = await installed("shudder");

export const scratch = mkdtempSync(join(tmpdir(), "shudder-web-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export function scratchFile(name, contents) {
  writeFileSync(join(scratch, name), contents);
  return join(scratch, name);
}

export const shudder = (...words) =>
  execFileSync(command, words, { encoding: "utf8", cwd: scratch });

/** The bytes of the floats that the native command bakes. */
export function nativeBake(input, ...flags) {
  shudder("bake", input, "-o", "baked.npy", ...flags);
  const file = readFileSync(join(scratch, "baked.npy"));
  return file.subarray(10 + file.readUInt16LE(8));
}

export const bytesOf = (array) => Buffer.from(array.buffer, array.byteOffset, array.byteLength);

export function assertClose(actual, expected, tolerance = 1e-4) {
  assert.equal(actual.length, expected.length);
  const near = [...expected].every((value, i) => Math.abs(actual[i] - value) <= tolerance);
  assert.ok(near, `${[...actual]} is not within ${tolerance} of ${[...expected]}`);
}

/** A shake that holds one pose from its first step on. */
export const held = (name, { move = [0, 0, 0], tilt = [0, 0, 0], lens = 0 }) => {
  const level = [[0, 1]];
  const channels = {
    move: { amount: move, keys: [level, level, level] },
    tilt: { amount: tilt, keys: [level, level, level] },
    lens: { amount: lens, keys: level },
  };
  const layer = { kind: "curve", when: "continuous", ...channels };
  return { name, plays: "until_stopped", fade_in: 0, fade_out: 0, layers: [layer] };
};

export function run(world, steps) {
  for (let i = 0; i < steps; i++) world.step(1 / 60);
}

/** For assert.throws: the library refused a call, with this status and message. */
export const refused = (status, message) => (error) => {
  assert.ok(error instanceof ShudderError);
  assert.equal(error.status, status);
  assert.match(error.message, message);
  return true;
};
