// What each key of a shake takes, read from the JSON Schema, so that a new key gets a control by itself.
import schema from "../../../../docs/shudder.schema.json";

interface Node {
  $ref?: string;
  allOf?: Node[];
  anyOf?: Node[];
  if?: Node;
  then?: Node;
  type?: string | string[];
  enum?: unknown[];
  pattern?: string;
  properties?: Record<string, Node | false>;
  required?: string[];
  items?: Node | Node[];
  minItems?: number;
  maxItems?: number;
  minimum?: number;
  maximum?: number;
  maxLength?: number;
  description?: string;
  default?: unknown;
}

export interface NumberShape {
  control: "number";
  min: number;
  max: number;
  whole: boolean;
}

export type Shape =
  | NumberShape
  | { control: "switch" | "signal" | "json" }
  | { control: "text"; longest: number }
  | { control: "choice"; choices: string[] }
  | { control: "axes"; count: number; each: NumberShape }
  | { control: "curves"; count: number }
  | { control: "object"; keys: Key[] }
  | { control: "list"; keys: Key[]; most: number };

export interface Key {
  name: string;
  help: string;
  unit: string;
  /** Its default, unless that is worked out. */
  fallback: unknown;
  required: boolean;
  shape: Shape;
}

const definitions = schema.definitions as unknown as Record<string, Node>;
const refers = (node: Node | Node[] | undefined, name: string): boolean =>
  (node as Node | undefined)?.$ref === `#/definitions/${name}`;

/** `unused` marks, with false, the keys that do not apply. */
function shapeOf(node: Node, unused?: Node): Shape {
  if (refers(node, "signal")) return { control: "signal" };
  if (node.$ref) return shapeOf(definitions[node.$ref.replace("#/definitions/", "")], unused);
  if (node.properties) return { control: "object", keys: keysOf(node, unused) };
  // Where there are several spellings, the first is the one that the library writes.
  const first = (node.anyOf ?? node.allOf)?.[0];
  if (first) return shapeOf(first, unused);
  if (node.enum) return { control: "choice", choices: node.enum.map(String) };

  const type = [node.type].flat()[0];
  if (type === "boolean") return { control: "switch" };
  if (type === "string") return { control: "text", longest: node.maxLength ?? Infinity };
  if (type === "number" || type === "integer") {
    const { minimum: min = -Infinity, maximum: max = Infinity } = node;
    return { control: "number", min, max, whole: type === "integer" };
  }
  if (!node.items || Array.isArray(node.items)) return { control: "json" };

  const count = node.maxItems ?? Infinity;
  if (refers(node.items, "key")) return { control: "curves", count: 1 };
  const each = shapeOf(node.items);
  if (each.control === "curves") return { control: "curves", count };
  if (each.control === "number" && node.minItems === count) return { control: "axes", count, each };
  return each.control === "object"
    ? { control: "list", keys: each.keys, most: count }
    : { control: "json" };
}

function keyOf(name: string, node: Node, required: boolean, unused?: Node): Key {
  const [, help = "", unit = ""] = /^(.*?)(?: \(([^()]*)\))?$/s.exec(node.description ?? "") ?? [];
  return { name, help, unit, fallback: node.default, required, shape: shapeOf(node, unused) };
}

function keysOf(node: Node, unused?: Node): Key[] {
  return Object.entries(node.properties ?? {}).flatMap(([name, child]) => {
    const rule = unused?.properties?.[name];
    if (!child || rule === false) return [];
    return [keyOf(name, child, node.required?.includes(name) ?? false, rule)];
  });
}

function keysForKind(kind: string): Key[] {
  const { layer } = definitions;
  const rule = layer.allOf?.find((each) =>
    new RegExp((each.if?.properties?.kind as Node).pattern ?? "").test(kind),
  );
  return keysOf(layer, rule?.then);
}

const kindShape = keysOf(definitions.layer).find((key) => key.name === "kind")?.shape;

export const KINDS = kindShape?.control === "choice" ? kindShape.choices : [];
export const LAYER_KEYS = new Map(KINDS.map((kind) => [kind, keysForKind(kind)]));
export const SHAKE_KEYS = keysOf(definitions.shake).filter((key) => key.name !== "layers");
export const MOST_LAYERS = schema.definitions.shake.properties.layers.maxItems;

/** The time, value and blend of a point on a curve. */
export const POINT_KEYS = ["time", "value", "blend"].map((name, index) =>
  keyOf(name, (definitions.key.items as Node[])[index], index < 2),
);

/** Whether every kind of layer has this key. */
export function isCommon(name: string): boolean {
  return [...LAYER_KEYS.values()].every((keys) => keys.some((key) => key.name === name));
}
