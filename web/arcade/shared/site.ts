// What the server wrote into the page, and the addresses of the arcade's pages.

import { serverUrl } from "../api/http.ts";
import type { Config, GameSummary } from "../api/types.ts";

export const site: { config: Config; games: GameSummary[] } = {
  config: { oidc: null, ads: null },
  games: [],
};

export const findGame = (name: string | null) => site.games.find((game) => game.name === name);
export const titleOf = (name: string) => findGame(name)?.title ?? name;

export const gameApi = ({ name }: { name: string }) => `/api/games/${encodeURIComponent(name)}`;

export function playUrl(game: string, room?: string | null): string {
  return serverUrl(`/play/${encodeURIComponent(game)}${room ? `?room=${room}` : ""}`);
}
