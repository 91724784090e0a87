// Gives the tests, in a browser, the golden program and the package's scenes.
import { ConsoleStdout, File, OpenFile, WASI } from "@bjorn3/browser_wasi_shim";
import { openScene } from "shudder/scene";

window.runGoldens = async () => {
  const lines = [];
  const output = ConsoleStdout.lineBuffered((line) => lines.push(line));
  const wasi = new WASI(
    ["goldens", "check", "wasm"],
    [],
    [new OpenFile(new File([])), output, output],
    { debug: false },
  );
  const program = await (await fetch("goldens.wasm")).arrayBuffer();
  const { instance } = await WebAssembly.instantiate(program, {
    wasi_snapshot_preview1: wasi.wasiImport,
  });
  return { status: wasi.start(instance), lines };
};

window.bakeDigest = async (text, fps) => {
  const scene = await openScene("scene.json", { files: { "scene.json": text } });
  return [...new Uint8Array(await crypto.subtle.digest("SHA-256", scene.bake({ fps })))];
};
