// Carries objects to C structs and back, by the layouts that were generated from the headers.
import { CHOICES, LAYOUTS, SECOND, type Structs } from "../generated/api.js";
import { type Heap, unsigned } from "./heap.js";

interface Field {
  at: number;
  /** A kind of number, "text", or the C name of a choice or a struct. */
  type: string;
  /** Of an array that lies in place. */
  length?: number;
  /** For a pointer to a list: where its count lies. */
  countAt?: number;
  /** Where to set a flag that says that the field was given. */
  hasAt?: number;
  /** Whether it points at one struct. */
  pointer?: boolean;
}

interface Layout {
  size: number;
  fields: Record<string, Field | undefined>;
}

type Fields = Record<string, unknown>;

const layouts: Record<string, Layout | undefined> = LAYOUTS;
const choices: Record<string, Record<string, number> | undefined> = CHOICES;
const initNames = new Map(Object.keys(LAYOUTS).map((type) => [type, `${type}_init`]));

export function choice(type: string, value: unknown, name: string): number {
  const members = choices[type] ?? {};
  if (Object.hasOwn(members, value as string)) return members[value as string];
  throw new RangeError(`${name}: "${value}" is not one of ${Object.keys(members).join(", ")}`);
}

function sizeOf(type: string): number {
  return layouts[type]?.size ?? (type === "f64" || type === "u64" || type === "time" ? 8 : 4);
}

function initialize(heap: Heap, type: string, address: number): void {
  const calls = heap.c as unknown as Record<
    string,
    ((at: number, size: number) => void) | undefined
  >;
  calls[initNames.get(type) ?? ""]?.(address, sizeOf(type));
}

/** A struct with its defaults. */
export function blank(heap: Heap, type: keyof Structs): number {
  const address = heap.take(LAYOUTS[type].size);
  initialize(heap, type, address);
  return address;
}

/** Seconds as a count on the library's clock. C would take a NaN for 0. */
export function counts(heap: Heap, seconds: number): bigint {
  if (!Number.isFinite(seconds)) throw new RangeError(`a time must be finite, not ${seconds}`);
  return heap.c.shd_time_from_seconds(seconds);
}

function writeValue(heap: Heap, type: string, address: number, value: unknown, name: string): void {
  if (layouts[type]) return writeFields(heap, type, address, value, name);
  if (type === "text") {
    const text = heap.text(value as string | null);
    heap.u32[address >> 2] = text;
  } else if (choices[type]) {
    heap.u32[address >> 2] = choice(type, value, name);
  } else if (type === "bool") {
    heap.u32[address >> 2] = value ? 1 : 0;
  } else if (type === "u64") {
    const wide = BigInt(value as number);
    if (BigInt.asUintN(64, wide) !== wide) throw new RangeError(`${name}: must fit in 64 bits`);
    heap.i64[address >> 3] = wide;
  } else if (typeof value !== "number") {
    throw new TypeError(`${name}: expected a number, not ${JSON.stringify(value)}`);
  } else if (type === "f32") {
    heap.f32[address >> 2] = value;
  } else if (type === "f64") {
    heap.f64[address >> 3] = value;
  } else if (type === "time") {
    heap.i64[address >> 3] = counts(heap, value);
  } else {
    heap.u32[address >> 2] =
      type === "i32" && (value | 0) === value ? value : unsigned(value, name);
  }
}

function writeList(heap: Heap, type: string, items: readonly unknown[], name: string): number {
  if (!Array.isArray(items)) throw new TypeError(`${name}: expected a list`);
  const size = sizeOf(type);
  const address = heap.take(size * items.length);
  for (let i = 0; i < items.length; i++) {
    initialize(heap, type, address + i * size);
    writeValue(heap, type, address + i * size, items[i], name);
  }
  return address;
}

function writeField(heap: Heap, field: Field, base: number, value: unknown, name: string): void {
  const address = base + field.at;
  const items = value as readonly unknown[];
  if (field.countAt !== undefined || field.pointer) {
    const list = writeList(heap, field.type, field.pointer ? [value] : items, name);
    heap.u32[address >> 2] = list;
    if (field.countAt !== undefined) heap.u32[(base + field.countAt) >> 2] = items.length;
  } else if (field.length) {
    if (items.length !== field.length)
      throw new RangeError(`${name}: expected a list of ${field.length} numbers`);
    for (let i = 0; i < field.length; i++)
      writeValue(heap, field.type, address + i * sizeOf(field.type), items[i], name);
  } else {
    writeValue(heap, field.type, address, value, name);
  }
  if (field.hasAt !== undefined) heap.u32[(base + field.hasAt) >> 2] = 1;
}

function writeFields(heap: Heap, type: string, base: number, value: unknown, name: string): void {
  if (typeof value !== "object" || !value) throw new TypeError(`${name}: expected an object`);
  const given = value as Fields;
  const fields = layouts[type]?.fields ?? {};
  // A camera is an object with more in it than its handle.
  for (const key in type === "shd_camera" ? fields : given) {
    const field = fields[key];
    if (!field) throw new TypeError(`${key}: is not one of ${Object.keys(fields).join(", ")}`);
    if (given[key] !== undefined && given[key] !== null)
      writeField(heap, field, base, given[key], key);
  }
}

/** The address of a struct with these fields and defaults for the rest; 0 for none. */
export function pack<T extends keyof Structs>(
  heap: Heap,
  type: T,
  value: Structs[T] | null | undefined,
): number {
  if (value === null || value === undefined) return 0;
  const address = blank(heap, type);
  writeFields(heap, type, address, value, "options");
  return address;
}

/** The same for a handle, which C takes by value: none is the null handle. */
export function packHandle<T extends keyof Structs>(
  heap: Heap,
  type: T,
  value: Structs[T] | null,
): number {
  return pack(heap, type, value) || blank(heap, type);
}

/** One struct for all cameras, or a list with one for each. Sets the heap's `stride`. */
export function packEach<T extends keyof Structs>(
  heap: Heap,
  type: T,
  value: Structs[T] | readonly Structs[T][] | null | undefined,
  count: number,
): number {
  heap.stride = Array.isArray(value) ? LAYOUTS[type].size : 0;
  if (!Array.isArray(value)) return pack(heap, type, value as Structs[T] | null);
  if (value.length !== count)
    throw new RangeError(`expected one for each of ${count} cameras, not ${value.length}`);
  return writeList(heap, type, value, "options");
}

function readValue(heap: Heap, type: string, address: number, name: string): unknown {
  const word = heap.u32[address >> 2];
  if (layouts[type]) return unpack(heap, type as keyof Structs, address);
  if (choices[type]) return Object.entries(choices[type]).find((pair) => pair[1] === word)?.[0];
  switch (type) {
    case "text":
      return word ? heap.readText(word) : undefined;
    case "bool":
      return word !== 0;
    case "f32":
      return heap.f32[address >> 2];
    case "f64":
      return heap.f64[address >> 3];
    case "time":
      return Number(heap.i64[address >> 3]) / SECOND;
    case "u64": {
      // Seeds and hashes use all their bits; counts fit a number.
      const wide = BigInt.asUintN(64, heap.i64[address >> 3]);
      return name === "seed" || name === "id" || name === "name" ? wide : Number(wide);
    }
    default:
      return type === "i32" ? word | 0 : word;
  }
}

function readField(heap: Heap, field: Field, base: number, name: string, longest: number): unknown {
  const address = base + field.at;
  if (field.countAt === undefined && !field.length)
    return readValue(heap, field.type, address, name);
  const length = field.length ?? heap.u32[(base + (field.countAt ?? 0)) >> 2];
  const first = field.length ? address : heap.u32[address >> 2];
  return Array.from({ length: Math.min(length, longest) }, (_, i) =>
    readValue(heap, field.type, first + i * sizeOf(field.type), name),
  );
}

/** A copy of the struct at this address, with its lists cut to `longest`. */
export function unpack<T extends keyof Structs>(
  heap: Heap,
  type: T,
  address: number,
  longest = Infinity,
): Structs[T] {
  heap.refresh();
  const result: Fields = {};
  const fields: Record<string, Field> = LAYOUTS[type].fields;
  for (const name in fields) result[name] = readField(heap, fields[name], address, name, longest);
  return result as unknown as Structs[T];
}
