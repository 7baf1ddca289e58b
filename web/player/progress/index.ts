/** What a player has outside a match: on the server if there is one, or else on the device. */

import type { GameFiles } from "../files.ts";
import { load, save } from "../storage.ts";
import type { Choices, Effect, Profile, Server, Ticket } from "../types.ts";
import { DeviceProgress, practiceTicket } from "./device.ts";
import { ask, post, Refusal } from "./http.ts";

/** Longer than this, and a player would rather practise than wait. */
const TICKET_MS = 5000;

export class Progress {
  private readonly device: DeviceProgress;
  private readonly path: string;
  private readonly lastSeenKey: string;

  constructor(
    private readonly files: GameFiles,
    private readonly server: Server | undefined,
    private readonly onProfile: (profile: Partial<Profile>) => void,
  ) {
    this.device = new DeviceProgress(files.manifest);
    this.path = `games/${encodeURIComponent(files.manifest.name)}`;
    this.lastSeenKey = `seen.${server?.url}#${files.manifest.name}`;
    onProfile(this.profile);
  }

  get profile(): Partial<Profile> {
    return this.server ? load(this.lastSeenKey, {}) : this.device.profile;
  }

  /** Out of reach of the server, the profile stays as it was last seen. */
  async refresh(): Promise<void> {
    if (this.server) await this.fetchProfile("profile", {}).catch(() => {});
    else this.onProfile(this.profile);
  }

  /** A ranked ticket, or one for practice if none can be had. Throws the server's Refusal. */
  async ticket(choices: Choices, takeOver: boolean): Promise<Ticket> {
    const { manifest, build } = this.files;
    if (!this.server) {
      this.device.pay(Object.fromEntries(choices.boosters.map((id) => [id, 1])));
      return practiceTicket(manifest, build, choices, this.profile);
    }
    if (!manifest.unpredictable) {
      const request = post({ ...choices, build, take_over: takeOver });
      const get = () => ask<Ticket>(this.server!, `${this.path}/tickets`, request, TICKET_MS);
      try {
        // The boosters may have been charged although no answer came. Asking again costs nothing.
        const ticket = await (choices.boosters.length ? get().catch(get) : get());
        this.see(ticket.players[0]);
        return ticket;
      } catch (error) {
        if (error instanceof Refusal && error.status < 500 && error.status !== 429) throw error;
      }
    }
    return practiceTicket(manifest, build, { ...choices, boosters: [] }, this.profile);
  }

  async buy(item: string, takeOver: boolean): Promise<void> {
    if (this.server) return this.fetchProfile("purchases", post({ item, take_over: takeOver }));
    this.device.buy(item);
    this.onProfile(this.profile);
  }

  /** Only where there is no server: with one, practice earns nothing. */
  applyPractice(effects: Effect[]): void {
    if (this.server) return;
    this.device.apply(effects.filter(({ seat }) => seat === 0));
    this.onProfile(this.profile);
  }

  private async fetchProfile(path: string, init: RequestInit): Promise<void> {
    const answer = await ask<{ for_rules: Profile }>(this.server!, `${this.path}/${path}`, init);
    this.see(answer.for_rules);
  }

  private see(profile: Partial<Profile>): void {
    save(this.lastSeenKey, { ...profile, boosters: undefined });
    this.onProfile(this.profile);
  }
}
