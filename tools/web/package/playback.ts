import { AUTO, LAYOUTS } from "../generated/api.js";
import type { Link } from "./link.js";

/** One play of a shake on one camera. It goes stale when the play ends. */
export class Playback {
  private readonly handle: Uint32Array;

  /** @internal */
  constructor(
    private readonly link: Link,
    address: number,
  ) {
    this.handle = link.heap.u32.slice(address >> 2, (address + LAYOUTS.shd_playback.size) >> 2);
  }

  get playing(): boolean {
    const { heap } = this.link;
    return !!heap.c.shd_is_playing(this.link.begin(), heap.words(this.handle));
  }

  /** Eases to the new strength. */
  setStrength(strength: number): void {
    const { heap } = this.link;
    this.link.check(heap.c.shd_set_strength(this.link.begin(), heap.words(this.handle), strength));
  }

  /** Fades out over `fade` seconds; by default, over the shake's `fade_out`. */
  stop(fade = AUTO): void {
    const { heap } = this.link;
    this.link.check(heap.c.shd_stop(this.link.begin(), heap.words(this.handle), fade));
  }
}
