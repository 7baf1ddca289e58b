/** Copies of the rules' state by tick. One is made every tick, so their buffers are used again. */

const SPARE_BUFFERS = 128;

export class Copies {
  private readonly byTick = new Map<number, Uint8Array<ArrayBuffer>>();
  private readonly spare: ArrayBuffer[] = [];

  keep(tick: number, state: Uint8Array): void {
    let buffer = this.byTick.get(tick)?.buffer ?? this.spare.pop();
    if (!buffer || buffer.byteLength < state.length) {
      buffer = new ArrayBuffer(Math.ceil(state.length * 1.25));
    }
    const copy = new Uint8Array(buffer, 0, state.length);
    copy.set(state);
    this.byTick.set(tick, copy);
  }

  get(tick: number): Uint8Array {
    const copy = this.byTick.get(tick);
    if (!copy) throw new Error(`No copy of tick ${tick} was kept`);
    return copy;
  }

  forgetBefore(oldest: number): void {
    for (const [tick, copy] of this.byTick) {
      if (tick >= oldest) continue;
      this.byTick.delete(tick);
      if (this.spare.length < SPARE_BUFFERS) this.spare.push(copy.buffer);
    }
  }
}
