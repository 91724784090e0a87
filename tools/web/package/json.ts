// Shakes to and from JSON, by the library's own reader and writer.
import { LAYOUTS } from "../generated/api.js";
import type { Shake } from "../generated/shake.js";
import type { Heap } from "./heap.js";

/** The text or bytes of a shake file, or what it would hold. */
export type ShakeSource = string | Uint8Array | Shake | readonly Shake[];

/** JSON has no NaN, and the null that would stand for one would get a misleading message. */
function refuseNonFinite(key: string, value: unknown): unknown {
  if (typeof value === "number" && !Number.isFinite(value))
    throw new RangeError(`${key}: must be finite, not ${value}`);
  return value;
}

export function toBytes(source: string | Uint8Array | object): Uint8Array {
  if (source instanceof Uint8Array) return source;
  const text = typeof source === "string" ? source : JSON.stringify(source, refuseNonFinite);
  return new TextEncoder().encode(text);
}

/** Makes a call whose last parameter is a shd_message, and throws that if it fails. */
export function withMessage(heap: Heap, call: (message: number) => number): void {
  const message = heap.take(LAYOUTS.shd_message.size);
  const status = call(message);
  if (status) throw heap.refusal(status, message);
}

/** Checks a whole file, and then hands `use` the addresses of its shakes, which lie in one array. */
export function withShakes<T>(
  heap: Heap,
  source: ShakeSource,
  name: string,
  use: (definitions: number[]) => T,
): T {
  const { c } = heap;
  const bytes = toBytes(source);
  const out = heap.take(4);
  withMessage(heap, (message) =>
    c.shd_shake_file_parse(heap.bytes(bytes), bytes.length, heap.text(name), out, message),
  );
  const file = heap.word(out);
  const definitions: number[] = [];
  try {
    for (let shake; (shake = c.shd_shake_file_shake(file, definitions.length));)
      definitions.push(shake);
    return use(definitions);
  } finally {
    c.shd_shake_file_destroy(file);
  }
}

export function shakeText(heap: Heap, definition: number): string {
  const size = heap.take(4);
  const write = (buffer: number): void =>
    withMessage(heap, (message) =>
      heap.c.shd_shake_to_json(definition, buffer, heap.word(size), size, message),
    );
  write(0);
  const buffer = heap.take(heap.word(size));
  write(buffer);
  return heap.readText(buffer);
}
