/** One room's match: it carries out the client's requests on the rules' instance. */

import { ProgramError } from "../instance.ts";
import type { Rules } from "../rules.ts";
import type { SessionHost } from "../session.ts";
import { Ask, Client, type Request } from "./client.ts";
import { Copies } from "./copies.ts";

export interface Wire {
  send(data: Uint8Array<ArrayBuffer>): void;
  reconnect(): void;
}

export class Match {
  progress: ReturnType<Client["progress"]>;
  /** The game's latest exception. It may come of a wrong guess, so the room has the last word. */
  error: ProgramError | undefined;
  private readonly client: Client;
  private readonly copies = new Copies();
  private readonly rules: Rules;

  constructor(
    readonly id: string,
    seed: number,
    module: WebAssembly.Module,
    private readonly host: SessionHost,
    private readonly wire: Wire,
  ) {
    this.client = new Client(module);
    this.rules = host.begin(seed);
    this.progress = this.client.progress();
  }

  /** Calls one of the client's exports, and does what that leads it to ask for. */
  tell(name: string, ...values: (number | boolean | Uint8Array)[]): void {
    this.client.call(name, ...values);
    for (let asked = this.client.takeRequests(); asked.length; asked = this.client.takeRequests()) {
      for (const request of asked) this.carryOut(request);
    }
    this.progress = this.client.progress();
  }

  update(now: number): void {
    if (this.client.call("advance", now)) {
      const { input } = this.host;
      const held = input.bytes("input_take");
      if (held.length) this.client.call("submit", false, held);
      for (;;) {
        const command = input.bytes("command_take", this.progress.confirmedTick);
        if (!command.length) break;
        this.client.call("submit", true, command);
      }
    }
    this.tell("run");
  }

  hashAt(tick: number): string | undefined {
    return (Number.isInteger(tick) && this.client.text("hash_at", tick)) || undefined;
  }

  private carryOut({ kind, tick, data }: Request): void {
    const { client, copies, host, rules } = this;
    switch (kind) {
      case Ask.send:
        this.wire.send(data);
        break;
      case Ask.step:
        this.step(tick, data);
        break;
      case Ask.save: {
        const state = rules.rawCopy();
        copies.keep(tick, state);
        client.call("saved", state.length);
        break;
      }
      case Ask.restore:
        rules.rawRestore(copies.get(tick));
        host.corrected();
        break;
      case Ask.forget:
        copies.forgetBefore(tick);
        break;
      case Ask.load:
        copies.forgetBefore(Infinity);
        rules.load(data);
        host.input.call("input_resend");
        host.jumped();
        break;
      case Ask.hash:
        client.call("hashed", tick, rules.hash());
        break;
      case Ask.image:
        client.call("imaged", rules.image());
        break;
      case Ask.reconnect:
        this.wire.reconnect();
        break;
    }
  }

  private step(tick: number, log: Uint8Array): void {
    try {
      this.rules.advance(log);
    } catch (error) {
      if (!(error instanceof ProgramError)) throw error;
      this.error = error;
      this.rules.rawRestore(this.copies.get(tick));
    }
  }
}
