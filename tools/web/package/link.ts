// The tie between JavaScript's objects and one world in C.
import { SHAKE_DEF_NAME_AT, SHAKE_INFO_DEF_AT, type Structs } from "../generated/api.js";
import { type Heap, ShudderError } from "./heap.js";
import { blank, unpack } from "./structs.js";

export class Link {
  private readonly shakes = new Map<string, bigint>();
  private pointer = 0;

  /** `locate` gives the world's address now, or 0 if there is no world any more. */
  constructor(
    readonly heap: Heap,
    private readonly locate: () => number,
  ) {}

  /** Starts a call, and gives the world's address. */
  begin(): number {
    this.pointer = this.locate();
    if (!this.pointer) throw new ShudderError("the world is gone", "stale");
    this.heap.reset();
    return this.pointer;
  }

  check(status: number): void {
    this.heap.refresh();
    if (status) throw this.heap.refusal(status, this.heap.c.shd_world_error(this.pointer));
  }

  /** Makes a call whose last parameter is a struct for it to fill. */
  get<T extends keyof Structs>(type: T, call: (world: number, out: number) => number): Structs[T] {
    const world = this.begin();
    const out = blank(this.heap, type);
    this.check(call(world, out));
    return unpack(this.heap, type, out);
  }

  /** The handle of a shake to play. Naming a built-in shake adds it to the world. */
  shakeId(name: string | null): bigint {
    if (name === null) return 0n;
    let id = this.shakes.get(name);
    if (id === undefined) {
      const text = this.heap.text(name);
      this.check(this.heap.c.shd_shake_from_library(this.pointer, text, 0));
      id = this.heap.c.shd_name_id(text);
      this.shakes.set(name, id);
    }
    return id;
  }

  /** The address of the handles of one shake, or of a list of `count`. */
  shakeIds(names: string | readonly string[], count: number): number {
    const one = typeof names === "string";
    if (!one && names.length !== count)
      throw new RangeError(`expected a shake for each of ${count} cameras, not ${names.length}`);
    const address = this.heap.take(one ? 8 : 8 * count);
    for (let i = 0; i < (one ? 1 : count); i++) {
      const id = this.shakeId(one ? names : names[i]);
      this.heap.i64[(address >> 3) + i] = id;
    }
    return address;
  }

  /** The handle of a shake to ask about, which the world must have already. */
  foundShake(name: string): bigint {
    const out = this.heap.take(8);
    this.check(this.heap.c.shd_shake_find(this.pointer, this.heap.text(name), out));
    return this.heap.i64[out >> 3];
  }

  /** The address of the world's own copy of a shake. */
  definition(id: bigint): number {
    const info = blank(this.heap, "shd_shake_info");
    this.check(this.heap.c.shd_shake_get_info(this.pointer, id, info));
    return this.heap.word(info + SHAKE_INFO_DEF_AT);
  }

  shakeName(id: bigint): string {
    return this.heap.readText(this.heap.word(this.definition(id) + SHAKE_DEF_NAME_AT));
  }
}
