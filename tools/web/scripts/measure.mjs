// usage: measure.mjs CAMERAS...
// Prints a table of the arena's nanoseconds for a camera and step. The two builds take turns, so
// that a change in the machine's load falls on both, and each figure is the median of the rounds.
import { execFileSync } from "node:child_process";
import { cpus } from "node:os";
import { built, root } from "./embed.mjs";

const ROUNDS = 7;
/** Enough that a small world spends most of its run in code that V8 has optimised. */
const CAMERA_STEPS = 500_000;
const FEWEST_STEPS = 120;

const backend = process.arch === "arm64" ? "neon" : "sse4";
const run = (program, ...words) => JSON.parse(execFileSync(program, words, { encoding: "utf8" }));
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

function round(cameras) {
  const steps = Math.max(FEWEST_STEPS, Math.round(CAMERA_STEPS / cameras));
  const words = ["arena", cameras, String(steps)];
  const native = run(`${built}native/bench/shudder-steps`, ...words, backend);
  const wasm = run(
    `${root}tools/cross/run-wasi.cjs`,
    `${built}wasm/bench/shudder-steps.opt`,
    ...words,
  );
  if (wasm.hash !== native.hash)
    throw new Error(`the views differ at ${cameras} cameras: ${wasm.hash} and ${native.hash}`);
  return { native: native.median_ns, wasm: wasm.median_ns };
}

const counts = process.argv.slice(2);
const bad = counts.find((word) => !/^[1-9]\d*$/.test(word));
if (bad !== undefined) {
  console.error(`tools/web/measure: "${bad}" is not a number of cameras`);
  process.exit(2);
}

console.log(`${cpus()[0].model}, Node ${process.version}\n`);
console.log(`| cameras | ${backend}, ns | WebAssembly, ns | ratio | its range |`);
console.log("| --- | --- | --- | --- | --- |");
for (const cameras of counts) {
  const rounds = Array.from({ length: ROUNDS }, () => round(cameras));
  const times = ["native", "wasm"].map((side) => median(rounds.map((each) => each[side])));
  const ratios = rounds.map(({ native, wasm }) => wasm / native);
  const cells = [
    cameras,
    ...times.map((time) => time.toFixed(0)),
    median(ratios).toFixed(2),
    `${Math.min(...ratios).toFixed(2)} to ${Math.max(...ratios).toFixed(2)}`,
  ];
  console.log(`| ${cells.join(" | ")} |`);
}
