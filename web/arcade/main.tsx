// The arcade's entry. The server says which page this is, in JSON inside the page itself.

import { render } from "preact";
import type { Listing } from "../player/files.ts";
import { uploadKeptRuns } from "../player/progress/runs.ts";
import { connection } from "./api/client.ts";
import type { Config, GameSummary, ReplayInfo } from "./api/types.ts";
import { startArcade } from "./frame.tsx";
import { Home, NotFound } from "./home.tsx";
import { number } from "./shared/format.ts";
import { toast } from "./shared/overlays.tsx";
import { playUrl, site } from "./shared/site.ts";

type Page = { config: Config; games: GameSummary[] } & (
  | { page: "home" }
  | { page: "missing"; message: string }
  | { page: "game"; base: string; listing: Listing }
  | { page: "replay"; replay: ReplayInfo; listing: Listing }
);

async function show(root: HTMLElement, data: Page) {
  if (data.page === "game") {
    const scope = playUrl(data.listing.manifest.name);
    const { showGame } = await import("./game/page.tsx");
    await showGame(root, data.base, data.listing, { url: `${scope}/sw.js`, scope });
  } else if (data.page === "replay") {
    const { showReplay } = await import("./replay.tsx");
    await showReplay(root, data.replay, data.listing);
  } else {
    render(data.page === "home" ? <Home /> : <NotFound message={data.message} />, root);
    uploadKeptRuns(connection(), ({ score }) => toast(`Your run of ${number(score)} is verified.`));
  }
}

const root = document.getElementById("arcade")!;
const data: Page = JSON.parse(document.getElementById("page")!.textContent!);
site.config = data.config;
site.games = data.games;
startArcade(root, "");
show(root, data);
