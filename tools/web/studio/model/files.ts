// Opening, saving and linking. The library reads and writes every shake, as it does for the command.
import { parse, visit } from "jsonc-parser";
import { compressToEncodedURIComponent, decompressFromEncodedURIComponent } from "lz-string";
import { openScene } from "../../package/scene.js";
import { engine, messageOf } from "./engine.js";
import {
  adjust,
  newWork,
  notify,
  shakeOf,
  showScene,
  startWork,
  useStudio,
  type Work,
} from "./store.js";

const LINK = "#shake=";
const MOST_BYTES = 2 ** 30;
const SNAPSHOT_BYTES = 64 * 2 ** 20;

type Contents = Record<string, Uint8Array>;

function workFrom(fileName: string, bytes: Uint8Array): Work {
  const shakes = engine.readShakes(bytes, fileName);
  if (!shakes.length) throw new Error(`${fileName}: is an empty list, with no shake in it`);
  const text = new TextDecoder().decode(bytes);
  const json = parse(text) as { $schema?: string };
  let hasComments = false;
  visit(text, { onComment: () => void (hasComments = true) });
  return newWork(shakes, {
    fileName,
    hasComments,
    isList: Array.isArray(json),
    schemaPath: json.$schema,
  });
}

/** A browser gives files without their folders, so each stands wherever a scene names it. */
function placed(input: string, contents: Contents): Contents {
  const files = { ...contents };
  if (Object.keys(contents).length === 1) return files;
  visit(new TextDecoder().decode(contents[input]), {
    onLiteralValue(path: unknown) {
      const name = String(path).split("/").at(-1) ?? "";
      if (Object.hasOwn(contents, name)) files[String(path)] = contents[name];
    },
  });
  return files;
}

/** Opens the scene or recording among the files, or else the first shake file. */
async function open(contents: Contents): Promise<void> {
  const works: Work[] = [];
  const errors: unknown[] = [];
  for (const [name, bytes] of Object.entries(contents)) {
    try {
      works.push(workFrom(name, bytes));
      continue;
    } catch {
      // It may be a scene; if it is nothing, opening it as one gives the message that the command would.
    }
    try {
      const files = placed(name, contents);
      return showScene({
        name,
        scene: await openScene(name, { files, snapshotBytes: SNAPSHOT_BYTES }),
      });
    } catch (error) {
      errors.push(error);
    }
  }
  if (errors.length) throw errors[0];
  startWork(works[0]);
}

export async function openFiles(files: File[]): Promise<void> {
  if (!files.length) return;
  try {
    const large = files.find((file) => file.size > MOST_BYTES);
    if (large) throw new Error(`${large.name}: is larger than the studio's limit of 1 GiB`);
    const read = async (file: File): Promise<[string, Uint8Array]> => [
      file.name,
      new Uint8Array(await file.arrayBuffer()),
    ];
    await open(Object.fromEntries(await Promise.all(files.map(read))));
  } catch (error) {
    notify(messageOf(error), true);
  }
}

export function fileNameOf(work: Work): string {
  return work.fileName ?? `${shakeOf(work).name}.json`;
}

function textOf(work: Work): string {
  const texts = engine.formatShakes(work.isList ? work.shakes : shakeOf(work), fileNameOf(work));
  if (work.isList) return `[${texts.map((text) => text.trimEnd()).join(",\n")}]\n`;
  if (work.schemaPath === undefined) return texts[0];
  return `{\n  "$schema": ${JSON.stringify(work.schemaPath)},${texts[0].slice(1)}`;
}

export function save(): void {
  const { work } = useStudio.getState();
  try {
    const href = URL.createObjectURL(new Blob([textOf(work)], { type: "application/json" }));
    Object.assign(document.createElement("a"), { href, download: fileNameOf(work) }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch (error) {
    return notify(`Nothing was saved. ${messageOf(error)}`, true);
  }
  adjust({ saved: work.shakes, hasComments: false });
  notify(`Saved ${fileNameOf(work)} to your downloads.`);
}

/** A link to this page that carries the shake being edited. The part after "#" goes to no server. */
export function linkTo(work: Work): string {
  return (
    location.href.split("#")[0] +
    LINK +
    compressToEncodedURIComponent(JSON.stringify(shakeOf(work)))
  );
}

function openLink(): void {
  if (!location.hash.startsWith(LINK)) return;
  const packed = location.hash.slice(LINK.length);
  // Or a reload would bring the link's shake back over what has been made of it.
  history.replaceState(null, "", location.href.split("#")[0]);
  try {
    const text = decompressFromEncodedURIComponent(packed);
    if (!text) throw new Error("the link: is cut short or damaged");
    const [shake] = engine.readShakes(text, "the link");
    if (!shake) throw new Error("the link: holds no shake");
    startWork(newWork([shake]));
  } catch (error) {
    notify(messageOf(error), true);
  }
}

export function followLinks(): void {
  openLink();
  addEventListener("hashchange", openLink);
}
