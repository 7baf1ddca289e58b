/** What a page gives the player, and what it gets back. */

import type { Listing } from "./files.ts";
import type { RoomStatus } from "./net/types.ts";

export type Options = Record<string, unknown>;

/** The parts of a build's manifest that the player reads. */
export interface Manifest {
  name: string;
  title: string;
  description: string;
  size: [number, number];
  tick_rate: number;
  seats: [number, number];
  endless: boolean;
  has_save: boolean;
  /** Such a game is ranked only in rooms. */
  unpredictable: boolean;
  zones?: string[];
  controls: { name: string; keys: string[]; gamepad: number[]; label: string; touch: boolean }[];
  axes: { name: string; gamepad: number | null; negative: string; positive: string }[];
  pointer: boolean;
  motion: boolean;
  currencies: { id: string; name: string; start: number }[];
  items: { id: string; name: string; price: Record<string, number>; kind: string }[];
  achievements: { id: string; name: string; reward: Record<string, number> }[];
  boards: { id: string; name: string }[];
  options: { name: string; values: unknown[]; default: unknown }[];
  bots: string[];
  view: { menu: string | null; end_screen: boolean; motion: boolean; hud: boolean; gl: boolean };
}

export interface Profile {
  id?: string;
  name?: string;
  wallet: Record<string, number>;
  achievements: string[];
  counters: Record<string, number>;
  boosters?: string[];
  save: unknown;
}

export interface Ticket {
  /** Empty for a practice run. */
  id: string;
  game: string;
  build: string;
  seed: number;
  options: Options;
  players: Partial<Profile>[];
}

export interface Effect {
  seat: number;
  kind: string;
  name: string;
  amount: number;
  data?: unknown;
}

/** The server's answer to an uploaded run. */
export interface RunResult {
  score: number;
  rank: number | null;
  best: number | null;
  board: string | null;
  hash: string;
  ticks: number;
  replay: string;
  earned: Record<string, number>;
  notice: string | null;
}

/** A way to a Truetick server. The player asks it for tickets, uploads runs, and buys. */
export interface Server {
  /** The server's origin, or "" for the page's own. */
  readonly url: string;
  /** `fetch` of a path, as the signed-in player: a guest is made and a token refreshed if need be. */
  fetch(path: string, init?: RequestInit): Promise<Response>;
  /** A fresh access token, for a socket. */
  token(): Promise<string>;
}

export interface FriendStatus {
  id: string;
  name: string;
  online: boolean;
  game: string | null;
}

/** What is chosen before a solo match. */
export interface Choices {
  options: Options;
  boosters: string[];
}

export interface PlayerOptions {
  /** The URL of the folder with `game.json` and the files that it names. It ends with "/". */
  base: string;
  /** The contents of `game.json`, if the page has them. */
  listing?: Listing;
  /** Without one, every match is practice, and progress stays on the device. */
  server?: Server;
  /** Shown on the title screen below Play: the page's own room controls, say. */
  extras?: HTMLElement;
  /** Shown in the bar over the game. */
  chip?: HTMLElement;
  /** Read when Play is pressed. */
  choices?(): Choices;
  /** The service worker that makes the game start offline. */
  worker?: { url: string; scope: string };
  /** The server has verified a run, perhaps one kept from an earlier visit. */
  onResult?(result: RunResult): void;
  /** The game's own menu has bought something. */
  onBought?(): void;
  /** A room's status changed; null once the player has left it. */
  onRoom?(status: RoomStatus | null): void;
  /** The view wants to send a line to the room's chat, or invite a friend. */
  onSay?(text: string): void;
  onInvite?(friendId: string): void;
  /** Shows an advert, if there is one, and calls `hold(true)` and `hold(false)` around it. */
  adBreak?(hold: (held: boolean) => void): void;
}
