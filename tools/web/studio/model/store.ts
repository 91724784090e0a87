// The work in hand, and every way of changing it.
import { create } from "zustand";
import type { Layer, Shake } from "../../package/index.js";
import type { Scene } from "../../package/scene.js";
import { CHANNELS, fitted, type Path, withValue } from "./edits.js";
import { newStage, type Stage } from "./stage.js";

/** Muting and soloing are ways of looking at a shake, and are not saved in its file. */
export interface Mark {
  muted?: boolean;
  solo?: boolean;
}

export interface Work {
  /** Tells this work from others in the browser's storage. */
  id: string;
  /** The file that it came from, if any. */
  fileName?: string;
  shakes: Shake[];
  /** The shakes as they were opened or last saved. */
  saved: Shake[];
  /** What the file has that the shakes do not. */
  isList?: boolean;
  schemaPath?: string;
  hasComments?: boolean;
  /** The shake being edited, a mark for each of its layers, and the layer being edited. */
  index: number;
  marks: Mark[];
  layer: number;
}

interface State {
  work: Work;
  past: Work[];
  future: Work[];
  stage: Stage;
  /** A scene or a recording, shown in place of the work. */
  scene: { name: string; scene: Scene } | null;
  notice: { text: string; isError: boolean } | null;
}

const MOST_UNDOS = 500;

export function newWork(shakes: Shake[], rest: Partial<Work> = {}): Work {
  const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  return { id, shakes, saved: shakes, index: 0, marks: [], layer: 0, ...rest };
}

export const useStudio = create<State>(() => ({
  work: newWork([{ name: "untitled" }]),
  past: [],
  future: [],
  stage: newStage(),
  scene: null,
  notice: null,
}));

const { getState, setState } = useStudio;

export const shakeOf = (work: Work): Shake => work.shakes[work.index];
export const layersOf = (work: Work): Layer[] => shakeOf(work).layers ?? [];
export const isUnsaved = (work: Work): boolean =>
  work.shakes !== work.saved && JSON.stringify(work.shakes) !== JSON.stringify(work.saved);

export function isHeard(work: Work, layer: number): boolean {
  const mark = work.marks[layer];
  return work.marks.some((each) => each?.solo) ? !!mark?.solo : !mark?.muted;
}

/** Turning channels off, unlike removing layers, leaves the other layers their random numbers. */
export function heardShake(work: Work): Shake {
  const silenced = (layer: Layer): Layer =>
    CHANNELS.reduce((result, name) => withValue(result, [name, "on"], false), layer);
  return {
    ...shakeOf(work),
    layers: layersOf(work).map((layer, i) => (isHeard(work, i) ? layer : silenced(layer))),
  };
}

let gesture: string | undefined;

/** Until this is called, changes to one key are one step to undo: a whole drag, or a typed number. */
export function endGesture(): void {
  gesture = undefined;
}

function change(work: Work, subject?: string): void {
  const { past, work: before } = getState();
  const continues = subject !== undefined && subject === gesture;
  gesture = subject;
  setState({ work, future: [], past: continues ? past : [...past.slice(-MOST_UNDOS), before] });
}

function travel(from: "past" | "future", to: "past" | "future"): void {
  const state = getState();
  const next = state[from].at(-1);
  if (!next) return;
  endGesture();
  // Undoing an edit does not undo a save.
  const { id, saved, hasComments } = state.work;
  const work = next.id === id ? { ...next, saved, hasComments } : next;
  setState({ work, [from]: state[from].slice(0, -1), [to]: [...state[to], state.work] });
}

export const undo = (): void => travel("past", "future");
export const redo = (): void => travel("future", "past");

export function notify(text: string, isError = false): void {
  setState({ notice: { text, isError } });
}

export function showScene(scene: State["scene"]): void {
  const before = getState().scene;
  setState({ scene, notice: null });
  before?.scene.dispose();
}

export function startWork(work: Work): void {
  showScene(null);
  change(work);
  setState({ stage: newStage(shakeOf(work), getState().stage) });
}

export function setStage(settings: Partial<Stage>): void {
  setState({ stage: { ...getState().stage, ...settings } });
}

/** Changes what is looked at, which is no step to undo. */
export function adjust(settings: Partial<Work>): void {
  setState({ work: { ...getState().work, ...settings } });
}

/** Sets a key of the shake being edited. */
export function setKey(path: Path, value: unknown): void {
  const { work } = getState();
  let shake = withValue(shakeOf(work), path, value);
  if (path.length === 3 && (path[2] === "kind" || path[2] === "when"))
    shake = withValue(shake, path.slice(0, 2), fitted((shake.layers ?? [])[path[1] as number]));
  change({ ...work, shakes: work.shakes.with(work.index, shake) }, path.join());
}

type Row = { layer: Layer; mark: Mark };

function changeRows(rearrange: (rows: Row[]) => Row[], selected: number): void {
  const { work } = getState();
  const rows = rearrange(layersOf(work).map((layer, i) => ({ layer, mark: work.marks[i] ?? {} })));
  const shake = { ...shakeOf(work), layers: rows.map((row) => row.layer) };
  const layer = Math.max(0, Math.min(selected, rows.length - 1));
  change({
    ...work,
    shakes: work.shakes.with(work.index, shake),
    marks: rows.map((row) => row.mark),
    layer,
  });
}

export function insertLayer(at: number, layer: Layer): void {
  changeRows((rows) => rows.toSpliced(at, 0, { layer, mark: {} }), at);
}

export function removeLayer(at: number): void {
  changeRows((rows) => rows.toSpliced(at, 1), at);
}

export function moveLayer(from: number, to: number): void {
  changeRows((rows) => rows.toSpliced(from, 1).toSpliced(to, 0, rows[from]), to);
}

export function toggleMark(at: number, key: keyof Mark): void {
  const { work } = getState();
  const marks = layersOf(work).map((_, i) => work.marks[i] ?? {});
  adjust({ marks: marks.with(at, { ...marks[at], [key]: !marks[at][key] }) });
}
