/** The instance that runs a match. `truetick/engine/boundary.py` is the other side. */

import type { Instance } from "./instance.ts";
import type { Effect } from "./types.ts";

export interface Status {
  tick: number;
  finished: boolean;
  scores: number[];
  seats: number[];
  commands: number[];
}

/** The rules did not accept a match's options or players. */
export class StartRefused extends Error {}

export class Rules {
  private printed = "";
  private furthest = 0;

  constructor(readonly instance: Instance) {
    instance.onPrint = (text) => {
      this.printed += text;
    };
  }

  /** Begins the match from a ticket's JSON, or any `{options, players}`. */
  start(setup: string): void {
    const refusal = this.instance.text("start_match", setup);
    this.showPrinted(true);
    if (refusal) throw new StartRefused(refusal);
  }

  /** Runs a log, of one frame or many, and gives the tick that it reached. */
  advance(log: Uint8Array): number {
    let tick = Infinity;
    try {
      tick = this.instance.call("advance", log);
      return tick;
    } finally {
      // A tick that a rollback runs again has had its say.
      this.showPrinted(tick > this.furthest);
      if (tick < Infinity) this.furthest = Math.max(this.furthest, tick);
    }
  }

  get tick(): number {
    return this.instance.call("current_tick");
  }

  get finished(): boolean {
    return this.instance.call("is_finished") !== 0;
  }

  status(): Status {
    return JSON.parse(this.instance.text("status"));
  }

  takeEffects(): Effect[] {
    return JSON.parse(this.instance.text("take_outputs")).effects;
  }

  hash(): string {
    return this.instance.text("state_hash");
  }

  /** The canonical snapshot, borrowed until the next call. */
  image(): Uint8Array {
    return this.instance.bytes("state_image");
  }

  load(image: Uint8Array): void {
    this.instance.call("load_image", image);
  }

  /** The quick copy for rollback, borrowed until the next call. */
  rawCopy(): Uint8Array {
    return this.instance.bytes("copy_state");
  }

  rawRestore(copy: Uint8Array): void {
    this.instance.call("restore_state", copy);
  }

  private showPrinted(isNew: boolean): void {
    if (this.printed && isNew) console.log(this.printed.trimEnd());
    this.printed = "";
  }
}
