import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

export const web = fileURLToPath(new URL("..", import.meta.url));
export const root = fileURLToPath(new URL("../../..", import.meta.url));
export const built = `${root}build-web/`;

/** An esbuild plugin that turns `import bytes from "NAME.wasm"` into that module, gzipped. */
export const embedWasm = {
  name: "embed-wasm",
  setup(build) {
    build.onResolve({ filter: /^\w+\.wasm$/ }, ({ path }) => ({ path, namespace: "wasm" }));
    build.onLoad({ filter: /./, namespace: "wasm" }, ({ path }) => ({
      contents: readFileSync(`${built}wasm/tools/web/wasm/${path}.opt.gz`),
      loader: "binary",
    }));
  },
};
