/** Progress that stays on this device, for a game that is published without a server. */

import { load, save } from "../storage.ts";
import type { Choices, Effect, Manifest, Profile, Ticket } from "../types.ts";
import { Refusal } from "./http.ts";

export class DeviceProgress {
  private readonly key: string;

  constructor(private readonly manifest: Manifest) {
    this.key = `profile.${manifest.name}`;
  }

  get profile(): Profile {
    const fresh: Profile = { wallet: {}, achievements: [], counters: {}, save: null };
    const profile = load(this.key, fresh);
    for (const { id, start } of this.manifest.currencies) profile.wallet[id] ??= start;
    return profile;
  }

  apply(effects: Pick<Effect, "kind" | "name" | "amount" | "data">[]): void {
    const { profile } = this;
    const { wallet, counters, achievements } = profile;
    for (const { kind, name, amount, data } of effects) {
      if (kind === "earn") add(wallet, name, amount);
      else if (kind === "spend") add(wallet, name, -amount);
      else if (kind === "count") add(counters, name, amount);
      else if (kind === "save") profile.save = data;
      else if (kind === "unlock" && !achievements.includes(name)) {
        achievements.push(name);
        const { reward = {} } = this.manifest.achievements.find(({ id }) => id === name) ?? {};
        for (const [asset, count] of Object.entries(reward)) add(wallet, asset, count);
      }
    }
    save(this.key, profile);
  }

  buy(id: string): void {
    const item = this.manifest.items.find((known) => known.id === id);
    if (!item || !Object.keys(item.price).length) throw refusal("That is not for sale.");
    if (item.kind === "unlock" && this.profile.wallet[id]) throw refusal("You have that already.");
    this.pay(item.price);
    this.apply([{ kind: "earn", name: id, amount: 1 }]);
  }

  pay(price: Record<string, number>): void {
    const costs = Object.entries(price);
    const { wallet } = this.profile;
    if (costs.some(([name, amount]) => (wallet[name] ?? 0) < amount)) {
      throw refusal("You cannot afford that.");
    }
    this.apply(costs.map(([name, amount]) => ({ kind: "spend", name, amount })));
  }
}

/** A ticket that no server knows. Bots, if the game has any, take the seats that must be filled. */
export function practiceTicket(
  manifest: Manifest,
  build: string,
  { options, boosters }: Choices,
  profile: Partial<Profile>,
): Ticket {
  const other = manifest.bots.length ? { name: "Bot", bot: true } : { name: "Guest" };
  const players = [
    { name: "You", ...profile, boosters },
    ...Array(manifest.seats[0] - 1).fill(other),
  ];
  const seed = crypto.getRandomValues(new Uint32Array(1))[0];
  return { id: "", game: manifest.name, build, seed, options, players };
}

function add(totals: Record<string, number>, name: string, amount: number): void {
  totals[name] = (totals[name] ?? 0) + amount;
}

const refusal = (message: string) => new Refusal(409, "refused", message);
