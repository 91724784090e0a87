import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { root } from "./support.mjs";

// The young heap is too large to fill, and optimising does not wait on another thread.
const flags = [
  "--expose-gc",
  "--min-semi-space-size=64",
  "--max-semi-space-size=64",
  "--no-concurrent-recompilation",
];
const bytesAFrame = (...words) =>
  Number(
    execFileSync(process.execPath, [...flags, `${root}tools/web/tests/garbage.mjs`, ...words]),
  );

test("a frame makes no garbage, by a measure that sees one object", () => {
  const bytes = bytesAFrame();
  assert.ok(bytes >= 0 && bytes < 2, `${bytes} bytes a frame`);
  assert.ok(bytesAFrame("litter") > 30);
});
