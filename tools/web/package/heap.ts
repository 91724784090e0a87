// A WebAssembly instance, and the scratch memory through which arguments and results pass.
import { CHOICES, type Exports, type Status } from "../generated/api.js";

/** A call that the library refused. It has changed nothing. */
export class ShudderError extends Error {
  override name = "ShudderError";

  constructor(
    message: string,
    readonly status: Status,
  ) {
    super(message);
  }
}

export interface ModuleExports extends Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  malloc(size: number): number;
  free(address: number): void;
  shdw_writer(): number;
}

/** WebAssembly would wrap a number that does not fit, and say nothing. */
export function unsigned(value: number, name: string): number {
  if (value >>> 0 === value) return value;
  throw new RangeError(`${name}: must be a whole number from 0 to 4294967295, not ${value}`);
}

const MOST_KEPT_TEXTS = 4096;
const LONGEST_KEPT_TEXT = 256;
const encoder = new TextEncoder();
const decoder = new TextDecoder();

export class Heap {
  // Growing the memory detaches these views, so call refresh() after a call into C.
  u8 = new Uint8Array();
  u32 = new Uint32Array();
  f32 = new Float32Array();
  f64 = new Float64Array();
  i64 = new BigInt64Array();

  /** The stride, in bytes, of the batch data that was written last. */
  stride = 0;

  /** Where each recorder's bytes go, by the number that C hands back. */
  readonly tapes = new Map<number, Uint8Array[]>();

  private block = 0;
  private capacity = 0;
  private used = 0;
  private readonly outgrown: number[] = [];
  private readonly encoded = new Map<string, Uint8Array>();
  private numbers = new Float64Array(16);

  constructor(readonly c: ModuleExports) {}

  refresh(): void {
    if (this.u8.length) return;
    const buffer = this.c.memory.buffer;
    this.u8 = new Uint8Array(buffer);
    this.u32 = new Uint32Array(buffer);
    this.f32 = new Float32Array(buffer);
    this.f64 = new Float64Array(buffer);
    this.i64 = new BigInt64Array(buffer);
  }

  /** Starts a call: all that was taken before is given up. */
  reset(): void {
    this.used = 0;
    while (this.outgrown.length) this.c.free(this.outgrown.pop() ?? 0);
    this.refresh();
  }

  /** Zeroed memory, valid until the next reset. The module's memory is under 2 GiB. */
  take(size: number): number {
    const rounded = Math.ceil(size / 8) * 8;
    if (!this.block || this.used + rounded > this.capacity) this.grow(rounded);
    const address = this.block + this.used;
    this.used += rounded;
    this.refresh();
    this.u8.fill(0, address, address + rounded);
    return address;
  }

  private grow(size: number): void {
    const capacity = Math.max(65536, this.capacity + size);
    const block = capacity < 2 ** 31 ? this.c.malloc(capacity) : 0;
    if (!block) throw new ShudderError("out of memory", "out_of_memory");
    this.outgrown.push(this.block);
    this.block = block;
    this.capacity = capacity;
    this.used = 0;
  }

  /** The 32-bit word that a call into C left at this address. */
  word(address: number): number {
    this.refresh();
    return this.u32[address >> 2];
  }

  bytes(bytes: Uint8Array): number {
    const address = this.take(bytes.length + 1);
    this.u8.set(bytes, address);
    return address;
  }

  words(words: Uint32Array): number {
    const address = this.take(words.byteLength);
    this.u32.set(words, address >> 2);
    return address;
  }

  /** A C string. Names come again and again, so their UTF-8 is kept. */
  text(text: string | null): number {
    if (text === null) return 0;
    let bytes = this.encoded.get(text);
    if (!bytes) {
      if (typeof text !== "string") throw new TypeError(`expected text, not ${String(text)}`);
      if (text.includes("\0")) throw new RangeError("text cannot hold the character 0");
      bytes = encoder.encode(text);
      if (this.encoded.size >= MOST_KEPT_TEXTS) this.encoded.clear();
      if (text.length <= LONGEST_KEPT_TEXT) this.encoded.set(text, bytes);
    }
    return this.bytes(bytes);
  }

  readText(address: number): string {
    this.refresh();
    return address ? decoder.decode(this.u8.subarray(address, this.u8.indexOf(0, address))) : "";
  }

  /** All the names that a C function gives for 0, 1, 2 and so on, until it gives none. */
  names(nameAt: (index: number) => number): string[] {
    const names: string[] = [];
    for (let address; (address = nameAt(names.length));) names.push(this.readText(address));
    return names;
  }

  /**
   * Converts `width` numbers for all cameras, or as many for each, to doubles. Loops then see only
   * one type of array, which is what lets a JavaScript engine run them without boxing numbers.
   */
  stage(values: ArrayLike<number>, width: number, count: number, name: string): Float64Array {
    if (values.length !== width && values.length !== width * count) {
      const each = count === 1 ? "" : `, or ${width * count} to give each camera its own`;
      throw new RangeError(`${name}: expected ${width} numbers${each}, not ${values.length}`);
    }
    if (this.numbers.length < values.length) this.numbers = new Float64Array(values.length);
    this.numbers.set(values);
    return this.numbers;
  }

  doubles(values: ArrayLike<number>, length: number, name: string): number {
    const address = this.take(8 * length);
    const staged = this.stage(values, length, 1, name);
    for (let i = 0; i < length; i++) this.f64[(address >> 3) + i] = staged[i];
    return address;
  }

  /** Batch data of `width` floats a camera. Sets `stride`. */
  floats(values: number | ArrayLike<number>, width: number, count: number, name: string): number {
    const address = this.take(4 * width * Math.max(count, 1));
    this.stride = 0;
    if (typeof values === "number" && width === 1) {
      this.f32[address >> 2] = values;
      return address;
    }
    const list = values as ArrayLike<number>;
    const staged = this.stage(list, width, count, name);
    for (let i = 0; i < list.length; i++) this.f32[(address >> 2) + i] = staged[i];
    if (list.length > width) this.stride = 4 * width;
    return address;
  }

  /** The exception for a status, with the library's message at that address if it has one. */
  refusal(status: number, message: number): ShudderError {
    const text = this.readText(message) || this.readText(this.c.shd_status_text(status));
    return new ShudderError(text, Object.keys(CHOICES.shd_status)[status] as Status);
  }
}

/** Unpacks and starts a module. `system` answers the calls that C's library makes. */
export async function instantiate(
  gzipped: Uint8Array<ArrayBuffer>,
  system: WebAssembly.ModuleImports,
  attach?: (instance: { exports: ModuleExports }) => void,
): Promise<Heap> {
  const stream = new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip"));
  const write = (address: number, size: number, tape: number): number => {
    heap.refresh();
    heap.tapes.get(tape)?.push(heap.u8.slice(address, address + size));
    return 1;
  };
  const { instance } = await WebAssembly.instantiate(await new Response(stream).arrayBuffer(), {
    wasi_snapshot_preview1: system,
    host: { write },
  });
  const exports = instance.exports as unknown as ModuleExports;
  const heap = new Heap(exports);
  if (attach) attach({ exports });
  else exports._initialize();
  return heap;
}
