/** A solo match that keeps its frames, so that it can be rewound, or played again on new code. */

import { SoloSession } from "../player/solo.ts";

const KEYFRAME_GAP = 300;

export class DevSession extends SoloSession {
  /** The input of each tick. Those after `tick` are dropped when play goes on. */
  frames: Uint8Array[] = [];
  private readonly keyframes = [this.rules.rawCopy().slice()];

  /** Shows the state after `goal` ticks, or as near as the match now lasts. */
  seek(goal: number): void {
    const { rules, frames, keyframes } = this;
    const index = Math.min(Math.floor(goal / KEYFRAME_GAP), keyframes.length - 1);
    rules.rawRestore(keyframes[index]);
    this.tick = index * KEYFRAME_GAP;
    this.finished = rules.finished;
    try {
      while (this.tick < Math.min(goal, frames.length) && !this.finished) {
        this.run(frames[this.tick]);
        rules.instance.call("forget_events", this.tick);
      }
    } catch (error) {
      this.host.fail(error);
    }
    rules.instance.call("forget_events", this.tick);
    this.host.input.call("input_resend");
    this.host.jumped();
  }

  override step(): void {
    this.frames.length = this.tick;
    this.keyframes.length = Math.floor(this.tick / KEYFRAME_GAP) + 1;
    const frame = this.nextFrame().slice();
    this.frames.push(frame);
    this.run(frame);
  }

  protected override run(frame: Uint8Array): void {
    super.run(frame);
    if (this.tick === this.keyframes.length * KEYFRAME_GAP) {
      this.keyframes.push(this.rules.rawCopy().slice());
    }
  }
}
