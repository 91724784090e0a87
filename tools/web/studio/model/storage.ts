// Keeps work in the browser: this tab's through a reload, and every unsaved draft until it is saved.
import { engine } from "./engine.js";
import { newStage, type Stage } from "./stage.js";
import { isUnsaved, newWork, notify, useStudio, type Work } from "./store.js";

const CURRENT = "shudder-studio/current";
const DRAFT = "shudder-studio/draft/";
const FIRST_SHAKE = "world_explosion";

function read<T>(storage: () => Storage, key: string): T | null {
  try {
    return JSON.parse(storage().getItem(key) ?? "null") as T | null;
  } catch {
    return null;
  }
}

/** Unsaved work that has been left for other work, in this tab or another. */
export function drafts(): Work[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(DRAFT));
    return keys.flatMap((key) => read<Work>(() => localStorage, key) ?? []);
  } catch {
    return [];
  }
}

export function dropDraft(id: string): void {
  localStorage.removeItem(DRAFT + id);
}

function write(work: Work, stage: Stage): void {
  try {
    const text = JSON.stringify({ work, stage });
    sessionStorage.setItem(CURRENT, text);
    localStorage.setItem(CURRENT, text);
    if (isUnsaved(work)) localStorage.setItem(DRAFT + work.id, JSON.stringify(work));
    else dropDraft(work.id);
  } catch {
    notify("The browser will not store this work, so save it before you reload or leave.", true);
  }
}

export function keepWork(): void {
  type Kept = { work: Work; stage: Stage };
  const own = read<Kept>(() => sessionStorage, CURRENT);
  const kept = own ?? read<Kept>(() => localStorage, CURRENT);
  useStudio.setState({
    work: kept?.work ?? newWork([engine.shake(FIRST_SHAKE)]),
    stage: { ...newStage(), ...kept?.stage },
  });
  useStudio.subscribe(({ work, stage }, before) => {
    if (work !== before.work || stage !== before.stage) write(work, stage);
  });
}
