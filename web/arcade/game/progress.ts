// The player's progress in a game, as the panels around it show it.

import { account, request } from "../api/client.ts";
import type { Amounts, Game, Profile } from "../api/types.ts";
import { Cell } from "../shared/cell.ts";
import { number } from "../shared/format.ts";
import { useCell, useLoad } from "../shared/hooks.ts";
import { gameApi } from "../shared/site.ts";

const changes = new Cell(0);

/** Call after a verified run or a purchase: boards and panels then load again. */
export const progressChanged = () => changes.set(changes.value + 1);

/** Where the player's latest run was ranked, so that the scores can turn to that board. */
export const latestRun = new Cell<{ board?: string | null; players: number } | null>(null);

/** A value that differs whenever the player, or their progress, does. */
export function useProgressVersion(): string {
  return `${useCell(account)?.id} ${useCell(changes)}`;
}

let latest: { key: string; profile: Promise<Profile> } | undefined;

/** The profile, fetched once for all panels. A visitor with no account has none. */
export function useProfile(game: Game) {
  const key = `${game.name} ${useProgressVersion()}`;
  return useLoad(() => {
    if (!account.value) return;
    if (latest?.key !== key) latest = { key, profile: request("GET", `${gameApi(game)}/profile`) };
    return latest.profile;
  }, [key]).data;
}

export function describeAmounts(game: Game, amounts: Amounts): string {
  const goods = [...game.currencies, ...game.items];
  return Object.entries(amounts)
    .map(([id, count]) => `${number(count)} ${goods.find((good) => good.id === id)?.name ?? id}`)
    .join(" + ");
}
