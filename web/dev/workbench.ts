/** The players on the dev page: one solo, or several in a room. It swaps them for each new build. */

import type { Listing } from "../player/files.ts";
import type { Lag } from "../player/net/types.ts";
import { createPlayer, type Player } from "../player/player.ts";
import type { Server } from "../player/types.ts";
import { DevSession } from "./session.ts";

export interface Build {
  base: string;
  listing: Listing;
}

export class Workbench {
  players: Player[] = [];
  /** The one that gets the keyboard, and that the tools look at. */
  active: Player | undefined;
  readonly lag: Lag = { delay: 0, jitter: 0 };
  count = 1;
  private build: Build | undefined;
  /** A match that the latest build could not start, kept for the next. */
  private unstarted: DevSession | undefined;
  private work = Promise.resolve();

  constructor(private readonly parent: HTMLElement) {}

  get session(): DevSession | undefined {
    const session = this.active?.stage.session;
    return session instanceof DevSession ? session : undefined;
  }

  /** Shows another build, or the same one with another number of players. */
  load(build = this.build, count = this.count): void {
    this.build = build;
    this.count = Math.min(count, build?.listing.manifest.seats[1] ?? 1);
    // A player that cannot load says why on its own card.
    if (build) this.work = this.work.then(() => this.replace(build)).catch(console.error);
  }

  private async replace(build: Build): Promise<void> {
    const { active } = this;
    const session = this.session ?? this.unstarted;
    this.unstarted = undefined;
    const wasInMenu = active?.shell.mode === "menu";
    const wasStopped = !!active?.stage.frozen && active.shell.card !== "error";
    for (const player of this.players) player.dispose();
    this.players = [];
    this.active = undefined;
    this.parent.replaceChildren();
    if (this.count > 1) return this.openRoom(build);

    const player = await this.add(build);
    player.Solo = DevSession;
    if (wasInMenu) player.openMenu();
    if (!session) return;
    try {
      player.startSolo({ ...session.ticket, build: build.listing.build });
    } catch (error) {
      this.unstarted = session;
      return player.fail(error);
    }
    const resumed = this.session!;
    resumed.frames = session.frames;
    // After an error, the tick that raised it runs again, to show whether it is mended.
    resumed.seek(wasStopped ? session.tick : session.frames.length);
    if (wasStopped) player.stage.freeze(true);
  }

  private async openRoom(build: Build): Promise<void> {
    const code = `DEV${Date.now() % 1e8}`;
    for (let seat = 0; seat < this.count; seat++) {
      const player = await this.add(build, await guest());
      await player.join({ mode: "code", code });
      if (player.room) player.room.lag = this.lag;
    }
  }

  private async add(build: Build, server?: Server): Promise<Player> {
    const pane = this.parent.appendChild(document.createElement("div"));
    const player = await createPlayer(pane, { ...build, server });
    this.players.push(player);
    pane.addEventListener("pointerdown", () => this.activate(player), { capture: true });
    this.activate(this.active ?? player);
    return player;
  }

  private activate(active: Player): void {
    this.active = active;
    for (const player of this.players) {
      player.stage.hasKeyboard = player === active;
      player.shell.root.parentElement!.classList.toggle("active", player === active);
    }
  }
}

/** Each pane is a guest of its own, for as long as the page is open. */
async function guest(): Promise<Server> {
  const { access_token } = await (await fetch("/api/auth/guest", { method: "POST" })).json();
  return {
    url: "",
    token: async () => access_token,
    fetch(path, init) {
      const headers = new Headers(init?.headers);
      headers.set("Authorization", `Bearer ${access_token}`);
      return fetch(path, { ...init, headers });
    },
  };
}
