/** Frees what C made for objects that the game has let go of without disposing of them. */
const abandoned = new FinalizationRegistry<() => void>((destroy) => destroy());

/** Holds an address in C until `release` is called or nothing refers to the owner any more. */
export class Owner {
  private readonly destroy: () => void;

  constructor(
    public pointer: number,
    destroy: (pointer: number) => void,
  ) {
    this.destroy = destroy.bind(null, pointer);
    abandoned.register(this, this.destroy, this);
  }

  release(): void {
    if (abandoned.unregister(this)) this.destroy();
    this.pointer = 0;
  }
}
