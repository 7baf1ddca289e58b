// The server's JSON, as /openapi.json describes it.

export interface Person {
  id: string;
  name: string;
}

export interface Account extends Person {
  guest: boolean;
  has_password: boolean;
  providers: string[];
}

export interface Tokens {
  access_token: string;
  refresh_token: string;
  expires_in: number;
  account: Account;
}

export interface Config {
  oidc: { name: string } | null;
  ads: { client: string; slot: string | null; test: boolean; script: string } | null;
}

export type OptionValue = string | number | boolean;
export type Options = Record<string, OptionValue>;
export type Amounts = Record<string, number>;
export type Period = "all" | "weekly" | "daily";

export interface Item {
  id: string;
  name: string;
  description: string;
  price: Amounts;
  kind: "booster" | "consumable" | "unlock";
  icon: string;
}

export interface Achievement {
  id: string;
  name: string;
  description: string;
  counter: string | null;
  goal: number;
  reward: Amounts;
  hidden: boolean;
  icon: string;
}

export interface Board {
  id: string;
  name: string;
  order: "higher" | "lower";
  options: Options;
  periods: Period[];
}

/** A game's declarations, as its `game.json` gives them. */
export interface Game {
  name: string;
  title: string;
  rules_version: number;
  seats: [least: number, most: number];
  zones: string[];
  view: { menu: string | null };
  currencies: { id: string; name: string; start: number; icon: string }[];
  items: Item[];
  achievements: Achievement[];
  boards: Board[];
  options: { name: string; values: OptionValue[]; default: OptionValue; label: string }[];
}

/** What every page knows of each game in the arcade. */
export interface GameSummary {
  name: string;
  title: string;
  description: string;
  seats: [least: number, most: number];
  cover: string | null;
  ranked: boolean;
}

export interface Profile {
  balances: Amounts;
  items: Amounts;
  /** When each was unlocked. */
  achievements: Amounts;
  counters: Amounts;
  best: Amounts;
}

export interface Entry {
  rank: number;
  name: string;
  account: string;
  score: number;
  replay: string | null;
  at: number;
}

export interface ReplayInfo {
  id: string;
  game: string;
  base: string;
  hash: string;
  ticks: number;
  at: number;
  scores: number[];
  players: { seat: number; name: string }[];
}

export interface OpenRoom {
  code: string;
  players: number;
  capacity: number;
  options: Options;
}

export interface Friend extends Person {
  online: boolean;
  game: string | null;
  room: string | null;
  unread: number;
}

export interface Relations {
  friends: Friend[];
  incoming: Person[];
  outgoing: Person[];
  blocked: Person[];
  muted: Person[];
}

export interface Message {
  id: string;
  channel: string;
  sender: Person;
  to: string | null;
  text: string;
  at: number;
}
