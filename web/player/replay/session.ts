/** Plays a recorded log at any speed, and seeks in it. */

import type { Rules } from "../rules.ts";
import { RecentHashes, type Session, type SessionHost, TickClock } from "../session.ts";

/** Seeking back starts from the nearest of about this many kept states. */
const KEYFRAMES = 100;
const LEAST_KEYFRAME_GAP = 300;
const STRETCH_BYTES = 512;

interface Keyframe {
  tick: number;
  offset: number;
  state: Uint8Array;
}

export class ReplaySession implements Session {
  readonly ready = true;
  readonly seat = 0;
  readonly desyncs = 0;
  readonly clock: TickClock;
  tick = 0;
  private readonly rules: Rules;
  private readonly keyframes: Keyframe[] = [];
  private readonly gap: number;
  private readonly hashes = new RecentHashes();
  private offset = 0;

  constructor(
    private readonly host: SessionHost,
    setup: string,
    readonly ticks: number,
    private readonly log: Uint8Array,
    private readonly onMove: (session: ReplaySession) => void,
    readonly close: () => void,
  ) {
    this.clock = new TickClock(host.files.manifest.tick_rate);
    this.gap = Math.max(LEAST_KEYFRAME_GAP, Math.ceil(ticks / KEYFRAMES));
    this.rules = host.begin(JSON.parse(setup).seed);
    this.rules.start(setup);
    this.keep();
  }

  get confirmedTick(): number {
    return this.tick;
  }

  get alpha(): number {
    return this.tick < this.ticks ? this.clock.fraction : 1;
  }

  update(now: number): void {
    const goal = Math.min(this.tick + this.clock.due(now), this.ticks);
    if (goal === this.tick) return;
    for (let tick = this.tick + 1; tick <= goal; tick++) {
      this.runTo(tick);
      this.hashes.note(this.tick, this.rules);
    }
    this.onMove(this);
  }

  seek(goal: number): void {
    const { instance } = this.rules;
    const from = this.keyframes.findLast(({ tick }) => tick <= goal)!;
    if (goal < this.tick || from.tick > this.tick) {
      this.rules.rawRestore(from.state);
      this.tick = from.tick;
      this.offset = from.offset;
    }
    while (this.tick < goal && this.runTo(Math.min(goal, this.nextKeyframe))) {
      instance.call("forget_events", this.tick);
    }
    instance.call("forget_events", this.tick);
    this.host.jumped();
    this.onMove(this);
  }

  setHidden(): void {
    this.clock.rest();
  }

  hashAt(tick: number): string | undefined {
    return this.hashes.at(tick);
  }

  private get nextKeyframe(): number {
    return this.tick - (this.tick % this.gap) + this.gap;
  }

  /** Says whether it got there: a match may finish, or a log end, before its stated length. */
  private runTo(goal: number): boolean {
    const { rules, log } = this;
    for (let length = STRETCH_BYTES; this.tick < goal && !rules.finished; length *= 2) {
      const isLast = this.offset + length >= log.length;
      const stretch = log.subarray(this.offset, this.offset + length);
      this.offset += rules.instance.call("play", stretch, goal, false);
      this.tick = rules.tick;
      if (isLast) break;
    }
    if (this.tick >= this.keyframes.length * this.gap) this.keep();
    return this.tick === goal;
  }

  private keep(): void {
    const { tick, offset } = this;
    this.keyframes.push({ tick, offset, state: this.rules.rawCopy().slice() });
  }
}
