/** Things built from a recipe on first use, and freed once they have gone unused for a while. */
export class Cache<T> {
  private entries = new Map<string, { value: T; used: number }>();
  private frame = 0;

  constructor(
    private build: (recipe: string) => T,
    private free: (value: T) => void,
    private keepFrames: number,
  ) {}

  get size(): number {
    return this.entries.size;
  }

  get(recipe: string): T {
    let entry = this.entries.get(recipe);
    if (!entry) {
      entry = { value: this.build(recipe), used: 0 };
      this.entries.set(recipe, entry);
    }
    entry.used = this.frame;
    return entry.value;
  }

  endFrame(): void {
    this.frame++;
    if (this.frame % 16 === 0) this.freeOlderThan(this.frame - this.keepFrames);
  }

  dispose(): void {
    this.freeOlderThan(Infinity);
  }

  private freeOlderThan(frame: number): void {
    for (const [recipe, entry] of this.entries) {
      if (entry.used >= frame) continue;
      this.entries.delete(recipe);
      this.free(entry.value);
    }
  }
}
