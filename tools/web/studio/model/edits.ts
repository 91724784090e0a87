// Changes to a shake's JSON. None touches what it is given.
import type { Layer } from "../../package/index.js";
import { type Key, LAYER_KEYS } from "./schema.js";

export type Path = readonly (string | number)[];
export type Fields = Record<string, unknown>;

/** With `value` at `path`. Undefined takes the key or the item out, and an object that this empties. */
export function withValue<T>(root: T, path: Path, value: unknown): T {
  const [step, ...rest] = path;
  const child = rest.length ? withValue((root as Fields | undefined)?.[step], rest, value) : value;
  if (typeof step === "number") {
    const items = (root ?? []) as unknown[];
    return (child === undefined ? items.toSpliced(step, 1) : items.toSpliced(step, 1, child)) as T;
  }
  const isEmptied = rest.length > 0 && Object.keys(child as object).length === 0;
  const entries = Object.entries({ ...root, [step]: isEmptied ? undefined : child });
  return Object.fromEntries(entries.filter((entry) => entry[1] !== undefined)) as T;
}

function keepKnown(value: Fields, keys: Key[]): Fields {
  const kept = keys.filter(({ name }) => value[name] !== undefined);
  return Object.fromEntries(
    kept.map(({ name, shape }) => [
      name,
      shape.control === "object" ? keepKnown(value[name] as Fields, shape.keys) : value[name],
    ]),
  );
}

export const CHANNELS = ["move", "tilt", "lens"] as const;
export type ChannelName = (typeof CHANNELS)[number];

/** A push and a return, for a curve to start from. */
export const FIRST_CURVE = [
  [0, 0],
  [0.1, 1],
  [0.35, -0.25],
  [0.6, 0],
];

/** What a new layer has beyond a little tilt, so that it shows at once. */
const STARTERS: Record<string, Fields | undefined> = {
  noise: { tilt: { amount: [0.6, 0.6, 0.3], speed: 4 } },
  kick: { move: { amount: [-3, 0, 0] }, tilt: { amount: [1.5, 0, 0] } },
  stride: { move: { amount: [0, 1, 1.5] }, tilt: { amount: [0.2, 0, 0.3] } },
  jitter: { move: { amount: [0, 2, 2] }, tilt: undefined, decay: 8 },
};

/** Drops the keys that the layer's kind and `when` do not use, and adds those that they need. */
export function fitted(layer: Layer): Layer {
  let result = keepKnown({ ...layer }, LAYER_KEYS.get(layer.kind) ?? []);
  const set = (path: Path, value: unknown): void => {
    result = withValue(result, path, value);
  };
  set(["event"], layer.when === "event" ? layer.event || "hit" : undefined);
  if (layer.when !== "repeat") for (const key of ["every", "every_cm"]) set([key], undefined);
  else if (!layer.every && !layer.every_cm) set(["every"], 0.5);
  if (layer.kind === "response") set(["follows"], layer.follows || "value.input");
  if (layer.kind === "curve" && !CHANNELS.some((channel) => layer[channel]?.keys))
    set(["tilt"], { ...(result.tilt as Fields), amount: [1, 1, 1], keys: [FIRST_CURVE, [], []] });
  return result as unknown as Layer;
}

export function newLayer(kind: string): Layer {
  return fitted({ kind, tilt: { amount: [0.6, 0.4, 0.3] }, ...STARTERS[kind] } as Layer);
}

export function layerLabel(layer: Layer, index: number): string {
  return layer.name || `${layer.kind} ${index + 1}`;
}
