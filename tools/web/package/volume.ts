import type { Volume as Handle, VolumeDef } from "../generated/api.js";
import type { Link } from "./link.js";
import { pack } from "./structs.js";

/** A region that shakes the cameras in it. */
export class Volume {
  private readonly handle: Handle;

  /** @internal */
  constructor(
    private readonly link: Link,
    def: VolumeDef,
  ) {
    this.handle = link.get("shd_volume", (world, out) =>
      link.heap.c.shd_volume_add(world, this.pack(def), out),
    );
  }

  /** Moves or changes it. What `def` leaves out goes back to its default. */
  set(def: VolumeDef): void {
    const { link } = this;
    const world = link.begin();
    const handle = pack(link.heap, "shd_volume", this.handle);
    link.check(link.heap.c.shd_volume_set(world, handle, this.pack(def)));
  }

  remove(): void {
    const { link } = this;
    const world = link.begin();
    link.check(link.heap.c.shd_volume_remove(world, pack(link.heap, "shd_volume", this.handle)));
  }

  private pack(def: VolumeDef): number {
    return pack(this.link.heap, "shd_volume_def", def);
  }
}
