import { useRef, useState } from "preact/hooks";
import { request } from "../api/client.ts";
import { ApiError } from "../api/http.ts";
import type { Game, Item, Profile } from "../api/types.ts";
import { dateAndTime, number } from "../shared/format.ts";
import { useLoad, useTask } from "../shared/hooks.ts";
import { askIfRefused, toast } from "../shared/overlays.tsx";
import { Pending, Problem } from "../shared/parts.tsx";
import { gameApi } from "../shared/site.ts";
import { Emblem } from "./emblem.tsx";
import { describeAmounts, progressChanged, useProfile, useProgressVersion } from "./progress.ts";

interface LedgerEntry {
  id: string;
  asset: string;
  change: number;
  reason: string;
  at: number;
}

const KINDS = { booster: "Booster", consumable: "Consumable", unlock: "Permanent" };
const TAKE_OVER = {
  title: "A match is under way",
  text:
    "You have a match open, here or on another device. If you buy now, that match keeps its " +
    "score, but can no longer spend or save.",
  yes: "Buy anyway",
};

export const itemsForSale = (game: Game) =>
  game.items.filter((item) => Object.keys(item.price).length);

export function Store({ game, onBought }: { game: Game; onBought(): void }) {
  const profile = useProfile(game);
  const [showsHistory, setShowsHistory] = useState(false);
  const balance = (id: string) =>
    profile
      ? (profile.balances[id] ?? profile.items[id] ?? 0)
      : (game.currencies.find((currency) => currency.id === id)?.start ?? 0);
  return (
    <div class="stack">
      <ul class="wallet" aria-label="Your wallet">
        {game.currencies.map(({ id, name, icon }) => (
          <li key={id}>
            <Emblem icon={icon} otherwise="gem" /> <strong>{number(balance(id))}</strong> {name}
          </li>
        ))}
      </ul>
      <ul class="tiles">
        {itemsForSale(game).map((item) => (
          <Offer key={item.id} {...{ game, item, profile, balance, onBought }} />
        ))}
      </ul>
      <p class="muted">Everything here is earned by playing. Nothing costs real money.</p>
      {profile && (
        <details onToggle={(event) => setShowsHistory(event.currentTarget.open)}>
          <summary>Recent history</summary>
          {showsHistory && <History game={game} />}
        </details>
      )}
    </div>
  );
}

interface OfferProps {
  game: Game;
  item: Item;
  profile?: Profile;
  balance(id: string): number;
  onBought(): void;
}

function Offer({ game, item, profile, balance, onBought }: OfferProps) {
  const task = useTask();
  // Kept until the server answers, so that trying again after a lost reply buys only once.
  const key = useRef("");
  const owned = profile?.items[item.id] ?? 0;
  const isAffordable = Object.entries(item.price).every(([id, cost]) => balance(id) >= cost);

  async function purchase(take_over: boolean) {
    key.current ||= crypto.getRandomValues(new Uint32Array(4)).join("-");
    const headers = { "Idempotency-Key": key.current };
    const body = { item: item.id, take_over };
    try {
      await request("POST", `${gameApi(game)}/purchases`, { body, headers });
    } catch (error) {
      if (error instanceof ApiError && error.status && error.status < 500) key.current = "";
      throw error;
    }
    key.current = "";
    toast(`You bought ${item.name}.`);
    progressChanged();
    onBought();
  }

  const isComplete = item.kind === "unlock" && owned > 0;
  const price = describeAmounts(game, item.price);
  return (
    <li class={isComplete ? "won" : ""}>
      <span class="emblem">
        <Emblem icon={item.icon} otherwise={item.kind === "booster" ? "bolt" : "gem"} />
      </span>
      <div class="grow">
        <strong>{item.name}</strong>
        <p class="muted">{item.description}</p>
        <div class="spread">
          <small>
            {KINDS[item.kind]}
            {owned > 0 && (isComplete ? " · Owned" : ` · You have ${number(owned)}`)}
          </small>
          {!isComplete && (
            <button
              type="button"
              class="primary"
              disabled={!isAffordable}
              aria-busy={task.busy}
              aria-label={`Buy ${item.name} for ${price}`}
              onClick={() => task.run(() => askIfRefused("lease_held", TAKE_OVER, purchase))}
            >
              {price}
            </button>
          )}
        </div>
        <Problem>{task.error}</Problem>
      </div>
    </li>
  );
}

function History({ game }: { game: Game }) {
  const ledger = useLoad(
    () => request<{ entries: LedgerEntry[] }>("GET", `${gameApi(game)}/ledger`),
    [useProgressVersion()],
  );
  return (
    <>
      <Pending of={ledger} />
      {ledger.data?.entries.length === 0 && <p class="empty">Nothing earned or spent yet.</p>}
      <ul class="rows">
        {ledger.data?.entries.map(({ id, asset, change, reason, at }) => (
          <li key={id}>
            <span class="grow">
              {change > 0 && "+"}
              {describeAmounts(game, { [asset]: change })}
              <small>
                {reason} · {dateAndTime(at)}
              </small>
            </span>
          </li>
        ))}
      </ul>
    </>
  );
}
