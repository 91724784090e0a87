// Lays the npm package out in build-web/package.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { built, embedWasm, root, web } from "./embed.mjs";

const folder = `${built}package/`;
const entries = { ".": "index", "./scene": "scene", "./three": "three", "./babylon": "babylon" };
const common = { bundle: true, target: "es2022", plugins: [embedWasm], logLevel: "warning" };

rmSync(folder, { recursive: true, force: true });
mkdirSync(folder, { recursive: true });

// The entries share their classes, so that one ShudderError covers them all.
await build({
  ...common,
  entryPoints: Object.values(entries).map((name) => `${web}package/${name}.ts`),
  outdir: `${folder}dist`,
  format: "esm",
  splitting: true,
  external: ["three", "@babylonjs/core"],
});
await build({
  ...common,
  entryPoints: [`${web}package/index.ts`],
  outfile: `${folder}dist/shudder.global.js`,
  format: "iife",
  globalName: "Shudder",
  minify: true,
});
execFileSync(`${web}node_modules/.bin/tsc`, ["-p", `${web}package`, "--outDir", `${folder}types`], {
  // tsc writes its errors to standard output, where tools/web/pack gives the archive's path.
  stdio: ["ignore", process.stderr, process.stderr],
});

const manifest = {
  name: "shudder",
  version: readFileSync(`${root}meson.build`, "utf8").match(/\bversion: '(.*?)'/)[1],
  description:
    "Camera shake for three.js, Babylon.js and any other engine, with the same bits on every machine",
  license: "MIT",
  type: "module",
  sideEffects: false,
  engines: { node: ">=18" },
  types: "./types/package/index.d.ts",
  exports: {
    ...Object.fromEntries(
      Object.entries(entries).map(([path, name]) => [
        path,
        { types: `./types/package/${name}.d.ts`, default: `./dist/${name}.js` },
      ]),
    ),
    "./shudder.global.js": "./dist/shudder.global.js",
    "./package.json": "./package.json",
  },
  peerDependencies: { three: "*", "@babylonjs/core": "*" },
  peerDependenciesMeta: { three: { optional: true }, "@babylonjs/core": { optional: true } },
};
writeFileSync(`${folder}package.json`, `${JSON.stringify(manifest, null, 2)}\n`);
copyFileSync(`${root}docs/web.md`, `${folder}README.md`);
copyFileSync(`${root}LICENSE`, `${folder}LICENSE`);

const notices = {
  "Jansson, inside the WebAssembly modules": `${built}jansson/LICENSE`,
  "libcsv, inside dist/scene.js alone; its source is Debian 12's": `${built}libcsv/COPYING.LESSER`,
  "SIMDe, inside the WebAssembly modules": "/usr/share/doc/libsimde-dev/copyright",
  "wasi-libc, inside the WebAssembly modules": "/usr/share/doc/wasi-libc/copyright",
  "browser_wasi_shim, inside dist/scene.js": `${web}node_modules/@bjorn3/browser_wasi_shim/LICENSE-MIT`,
};
writeFileSync(
  `${folder}NOTICES`,
  Object.entries(notices)
    .map(([what, path]) => `==== ${what}\n\n${readFileSync(path, "utf8")}`)
    .join("\n"),
);
