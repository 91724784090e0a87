#!/usr/bin/env -S node --no-warnings --experimental-wasi-unstable-preview1
// usage: run-wasi.cjs PROGRAM [ARGUMENT]...
// Runs a WASI program, which can reach the files under the current directory.
const { readFileSync } = require("node:fs");
const { WASI } = require("node:wasi");

const args = process.argv.slice(2);
const wasi = new WASI({ version: "preview1", args, preopens: { ".": "." }, returnOnExit: true });
const program = new WebAssembly.Module(readFileSync(args[0]));
const imports = { wasi_snapshot_preview1: wasi.wasiImport };
process.exitCode = wasi.start(new WebAssembly.Instance(program, imports));
