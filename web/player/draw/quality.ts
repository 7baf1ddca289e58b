/** Lowers the render scale on a device that cannot keep up, and only if that helps. */

const WINDOW_MS = 1000;
const SLOW_FRAME_MS = 22;
const STEP = 0.75;
const LOWEST = 0.4;
/** A longer gap is a stall or a hidden tab, which says nothing about drawing. */
const STALL_MS = 250;

export class RenderScale {
  value = 1;
  private total = 0;
  private frames = 0;
  /** The frame time before the latest drop, while that drop is on trial. */
  private before = 0;
  private restingWindows = 1;
  private nextRest = 8;

  /** Counts a frame that took `ms`, and says whether `value` changed. */
  count(ms: number): boolean {
    if (ms > STALL_MS) return false;
    this.total += ms;
    this.frames++;
    if (this.total < WINDOW_MS) return false;
    const mean = this.total / this.frames;
    const { before } = this;
    this.total = this.frames = this.before = 0;
    if (before && mean > before * 0.9) {
      // No faster: a 30 Hz display, or a cost that is not in the pixels.
      this.value /= STEP;
      this.restingWindows = this.nextRest *= 2;
      return true;
    }
    if (this.restingWindows-- > 0 || mean < SLOW_FRAME_MS || this.value * STEP < LOWEST)
      return false;
    this.before = mean;
    this.value *= STEP;
    return true;
  }
}
