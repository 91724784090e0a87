import type { CameraHandle, RecorderDef, RecorderInfo } from "../generated/api.js";
import { type Heap, ShudderError } from "./heap.js";
import { toBytes } from "./json.js";
import { blank, packHandle, unpack } from "./structs.js";

let tapeCount = 0;

/** Writes all that a world is told, to be played on any machine to the same bits. */
export class Recorder {
  private readonly tape = ++tapeCount;
  private readonly chunks: Uint8Array[] = [];
  private readonly keepsOnlyLast: boolean;
  private pointer: number;

  /**
   * `create` makes the recorder in C, from a writer, its argument and a place for the result.
   * @internal
   */
  constructor(
    private readonly heap: Heap,
    options: RecorderDef | undefined,
    create: (write: number, user: number, out: number) => void,
  ) {
    this.keepsOnlyLast = !!options?.keepLast;
    const out = heap.take(4);
    heap.tapes.set(this.tape, this.chunks);
    try {
      create(this.keepsOnlyLast ? 0 : heap.c.shdw_writer(), this.tape, out);
    } catch (error) {
      heap.tapes.delete(this.tape);
      throw error;
    }
    this.pointer = heap.word(out);
  }

  /** Stores the game's own data under a key. */
  addNote(key: string, note: string | Uint8Array): void {
    const { heap } = this;
    const bytes = toBytes(note);
    const recorder = this.begin();
    this.check(
      heap.c.shd_recorder_add_note(recorder, heap.text(key), heap.bytes(bytes), bytes.length),
    );
  }

  /** Says what scenes and the shudder command are to call a camera. */
  nameCamera(camera: CameraHandle, name: string): void {
    const { heap } = this;
    const recorder = this.begin();
    const handle = packHandle(heap, "shd_camera", camera);
    this.check(heap.c.shd_recorder_name_camera(recorder, handle, heap.text(name)));
  }

  info(): RecorderInfo {
    const recorder = this.begin();
    const out = blank(this.heap, "shd_recorder_info");
    this.heap.c.shd_recorder_get_info(recorder, out);
    return unpack(this.heap, "shd_recorder_info", out);
  }

  /** The bytes written since the last flush, for a game that streams its recording away. */
  flush(): Uint8Array<ArrayBuffer> {
    this.check(this.heap.c.shd_recorder_flush(this.begin()));
    return this.drain();
  }

  /** What `keepLast` has kept, as a recording of its own. The recorder goes on. */
  saveLast(): Uint8Array<ArrayBuffer> {
    const { heap } = this;
    const recorder = this.begin();
    const tape = ++tapeCount;
    const chunks: Uint8Array[] = [];
    heap.tapes.set(tape, chunks);
    try {
      this.check(heap.c.shd_recorder_save_last(recorder, heap.c.shdw_writer(), tape));
    } finally {
      heap.tapes.delete(tape);
    }
    return this.drain(chunks);
  }

  /** Ends the recording, and gives what `flush` has not; with `keepLast`, what that has kept. */
  finish(): Uint8Array<ArrayBuffer> {
    this.check(this.heap.c.shd_recorder_finish(this.begin()));
    const bytes = this.keepsOnlyLast ? this.saveLast() : this.drain();
    this.dispose();
    return bytes;
  }

  /** Ends the recording without its bytes. */
  dispose(): void {
    this.heap.c.shd_recorder_destroy(this.pointer);
    this.heap.tapes.delete(this.tape);
    this.pointer = 0;
  }

  private begin(): number {
    if (!this.pointer) throw new ShudderError("the recording has ended", "stale");
    this.heap.reset();
    return this.pointer;
  }

  private check(status: number): void {
    if (status) throw this.heap.refusal(status, this.heap.c.shd_recorder_error(this.pointer));
  }

  private drain(chunks = this.chunks): Uint8Array<ArrayBuffer> {
    const bytes = new Uint8Array(chunks.reduce((size, chunk) => size + chunk.length, 0));
    let at = 0;
    for (const chunk of chunks.splice(0)) {
      bytes.set(chunk, at);
      at += chunk.length;
    }
    return bytes;
  }
}
