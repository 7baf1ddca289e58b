/** A match on this device alone, at a fixed tick whatever the display's rate. */

import type { Rules } from "./rules.ts";
import { RecentHashes, type Session, type SessionHost, TickClock } from "./session.ts";
import type { Effect, Ticket } from "./types.ts";

export class SoloSession implements Session {
  readonly ready = true;
  readonly seat = 0;
  readonly desyncs = 0;
  tick = 0;
  finished = false;
  readonly rules: Rules;
  private readonly clock: TickClock;
  private readonly hashes = new RecentHashes();

  /** `onEffects` is for practice, where no server will work them out. */
  constructor(
    protected readonly host: SessionHost,
    readonly ticket: Ticket,
    private readonly onEffects?: (effects: Effect[]) => void,
  ) {
    this.clock = new TickClock(host.files.manifest.tick_rate);
    this.rules = host.begin(ticket.seed);
    this.rules.start(JSON.stringify(ticket));
    this.hashes.note(0, this.rules);
  }

  get confirmedTick(): number {
    return this.tick;
  }

  get alpha(): number {
    return this.finished ? 1 : this.clock.fraction;
  }

  update(now: number): void {
    let due = this.clock.due(now);
    if (!due || this.finished) return;
    for (; due && !this.finished; due--) this.step();
    if (this.onEffects) {
      const effects = this.rules.takeEffects();
      if (effects.length) this.onEffects(effects);
    }
  }

  setHidden(): void {
    this.clock.rest();
  }

  hashAt(tick: number): string | undefined {
    return this.hashes.at(tick);
  }

  /** The replay so far, before gzip. */
  replay(): Uint8Array {
    return this.host.input.bytes("replay_body", JSON.stringify(this.ticket)).slice();
  }

  close(): void {}

  protected step(): void {
    this.run(this.nextFrame());
  }

  protected nextFrame(): Uint8Array {
    return this.host.input.bytes("solo_frame", Math.floor(Math.random() * 2 ** 52));
  }

  protected run(frame: Uint8Array): void {
    this.tick = this.rules.advance(frame);
    this.finished = this.rules.finished;
    this.hashes.note(this.tick, this.rules);
  }
}
