// A game's page on another origin than its server's: a static site, or an app.

import type { Listing } from "../player/files.ts";
import type { PlayerOptions } from "../player/types.ts";
import { send } from "./api/http.ts";
import type { Config } from "./api/types.ts";
import { startArcade } from "./frame.tsx";
import { showGame } from "./game/page.tsx";
import { site } from "./shared/site.ts";

const CONFIG_WAIT_MS = 1_500;

interface Remote {
  server: string;
  base: string;
  listing: Listing;
  worker?: PlayerOptions["worker"];
}

export async function mountRemote(parent: HTMLElement, { server, base, listing, worker }: Remote) {
  startArcade(parent, server);
  site.games = [{ ...listing.manifest, cover: null, ranked: true }];
  // The game must start, as practice, even if its server never answers.
  const configured = send<Config>("GET", "/api/config").then((config) => {
    site.config = config;
  });
  const patience = new Promise((resolve) => setTimeout(resolve, CONFIG_WAIT_MS));
  await Promise.race([configured.catch(() => {}), patience]);
  await showGame(parent, base, listing, worker);
}
