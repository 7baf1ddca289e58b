/** What decides which ticks run: solo play, a replay, or a room. The player shows any of them. */

import type { GameFiles } from "./files.ts";
import type { Instance } from "./instance.ts";
import type { Rules } from "./rules.ts";

export interface Session {
  /** False until there is a state to show. Until then only `update` and `close` are called. */
  readonly ready: boolean;
  /** This device's seat, or -1 for a spectator. */
  readonly seat: number;
  readonly tick: number;
  readonly confirmedTick: number;
  /** How far the clock is into the next tick, from 0 to 1. */
  readonly alpha: number;
  readonly desyncs: number;
  /** How many ticks the latest rollback ran again. */
  readonly rollback?: number;
  /** Called once a display frame, to run any number of ticks. `now` is `performance.now()`. */
  update(now: number): void;
  /** The tab was hidden or shown, or a solo match paused. No `update` comes meanwhile. */
  setHidden(hidden: boolean): void;
  /** The hash of a recent confirmed tick whose number is a multiple of 60. */
  hashAt(tick: number): string | undefined;
  close(): void;
}

/** What the player gives a session. */
export interface SessionHost {
  readonly files: GameFiles;
  /**
   * Makes the rules' instance and a new view for a match's seed; call again for another match.
   * After each `update` that changed the tick, the host copies the state and events to the view.
   */
  begin(seed: number): Rules;
  /** The view's instance, after `begin`. It has the `input_*`, `command_*` and `frame_*` exports. */
  readonly input: Instance;
  /** Ticks were run again with other inputs: refresh the view, and ease what moved. */
  corrected(): void;
  /** Another state was loaded: refresh the view, snap what moved, and skip past events. */
  jumped(): void;
  /** Shows an error over the game, such as a ProgramError thrown outside `update`. */
  fail(error: unknown): void;
}

/** A longer gap between frames is a stall, and the game does not race to make it up. */
const LONGEST_FRAME_MS = 250;

/** Turns the times of display frames into whole ticks. */
export class TickClock {
  /** How far it is into the next tick. */
  fraction = 0;
  speed = 1;
  private last: number | undefined;

  constructor(private readonly rate: number) {}

  /** How many ticks have come due since the last call. */
  due(now: number): number {
    const passed = Math.min(now - (this.last ?? now), LONGEST_FRAME_MS);
    this.last = now;
    this.fraction += (Math.max(0, passed) * this.rate * this.speed) / 1000;
    const ticks = Math.floor(this.fraction);
    this.fraction -= ticks;
    return ticks;
  }

  /** The time until the next call of `due` does not count. */
  rest(): void {
    this.last = undefined;
  }
}

const HASH_EVERY = 60;
const HASHES_KEPT = 120;

export class RecentHashes {
  private readonly hashes = new Map<number, string>();

  note(tick: number, rules: Rules): void {
    if (tick % HASH_EVERY) return;
    this.hashes.set(tick, rules.hash());
    this.hashes.delete(tick - HASH_EVERY * HASHES_KEPT);
  }

  at(tick: number): string | undefined {
    return this.hashes.get(tick);
  }
}
