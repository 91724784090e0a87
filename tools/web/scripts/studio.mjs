// usage: studio.mjs [PORT]
// Writes the studio's page into build-web/studio, and with a port, serves it until interrupted.
import { copyFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { build, context } from "esbuild";
import { built, embedWasm, web } from "./embed.mjs";

/** `plugins` lets a test build the page from other inputs. */
export async function buildStudio(folder, plugins = []) {
  await build({
    entryPoints: [`${web}studio/main.tsx`],
    outdir: folder,
    bundle: true,
    minify: true,
    target: "es2022",
    define: { "process.env.NODE_ENV": '"production"' },
    plugins: [embedWasm, ...plugins],
    logLevel: "error",
  });
  copyFileSync(`${web}studio/index.html`, `${folder}/index.html`);
}

/** Serves a folder's files to this machine alone. Port 0 is any that is free. */
export async function serve(folder, port = 0) {
  const server = await context({});
  const address = await server.serve({ host: "127.0.0.1", port, servedir: folder });
  return { url: `http://127.0.0.1:${address.port}/`, close: () => server.dispose() };
}

if (import.meta.url === pathToFileURL(process.argv[1]).href) {
  const [port] = process.argv.slice(2);
  const folder = `${built}studio`;
  await buildStudio(folder);
  try {
    console.log(port ? `The studio is at ${(await serve(folder, Number(port))).url}` : folder);
  } catch (error) {
    console.error(
      `tools/studio: cannot serve on port ${port}; choose another with --port. ${error.message}`,
    );
    process.exit(1);
  }
}
