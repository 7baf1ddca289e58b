// Who is playing, and requests in their name. A visitor becomes a guest on their first request.
//
// The session lives in localStorage, which every tab shares. Changes to it happen under a lock,
// so two tabs make one guest and spend a refresh token once.

import type { Server } from "../../player/types.ts";
import { Cell } from "../shared/cell.ts";
import { ApiError, type RequestOptions, send, serverUrl, setServer } from "./http.ts";
import type { Account, Tokens } from "./types.ts";

interface Session extends Tokens {
  expiresAt: number;
}

const REFRESH_EARLY_MS = 30_000;

const storageKey = () => `truetick.session${serverUrl("")}`;

/** Stands in for localStorage where the browser refuses it, as in some embedded frames. */
let unstored: Session | null = null;

function readSession(): Session | null {
  try {
    return unstored ?? JSON.parse(localStorage.getItem(storageKey()) ?? "null");
  } catch {
    return unstored;
  }
}

function writeSession(session: Session | null) {
  try {
    localStorage.setItem(storageKey(), JSON.stringify(session));
    unstored = null;
  } catch {
    unstored = session;
  }
  announce();
}

/** The player, or null until they first need an account. */
export const account = new Cell<Account | null>(null);

function announce() {
  const current = readSession()?.account ?? null;
  if (JSON.stringify(current) !== JSON.stringify(account.value)) account.set(current);
}

/** Picks up the session kept for a server: "" for the page's own, or another's origin. */
export function resumeSession(server: string) {
  setServer(server);
  announce();
  addEventListener("storage", announce);
}

export function adoptTokens(tokens: Tokens) {
  writeSession({ ...tokens, expiresAt: Date.now() + tokens.expires_in * 1000 });
}

export function updateAccount(changed: Account) {
  const session = readSession();
  if (session?.account.id === changed.id) writeSession({ ...session, account: changed });
}

export function forgetSession() {
  writeSession(null);
}

let queue: Promise<unknown> = Promise.resolve();

/** Plain HTTP has no Web Locks. There, the server's repeatable refresh covers a second tab. */
function exclusively<T>(work: () => Promise<T>): Promise<T> {
  const locked = async () => navigator.locks?.request(storageKey(), work) ?? work();
  const result = queue.then(locked, locked);
  queue = result;
  return result;
}

/** A token that works now. `rejected` is one that the server has just turned down. */
export async function accessToken(rejected?: string): Promise<string> {
  const usable = () => {
    const session = readSession();
    const isFresh = session && session.expiresAt - REFRESH_EARLY_MS > Date.now();
    return isFresh && session.access_token !== rejected ? session.access_token : undefined;
  };
  const token = usable() ?? (await exclusively(async () => usable() ?? renew()));
  announce();
  return token;
}

async function renew(): Promise<string> {
  const session = readSession();
  let tokens: Tokens | undefined;
  if (session) {
    const body = { refresh_token: session.refresh_token };
    tokens = await send<Tokens>("POST", "/api/auth/refresh", { body }).catch((error) => {
      // Only the server's own word ends a session: an outage must not cost a guest their account.
      if (error instanceof ApiError && error.status === 401) return undefined;
      throw error;
    });
  }
  tokens ??= await send<Tokens>("POST", "/api/auth/guest");
  // The player may have signed in, in this tab or another, while we waited.
  const latest = readSession();
  if (latest && latest.refresh_token !== session?.refresh_token) return latest.access_token;
  adoptTokens(tokens);
  return tokens.access_token;
}

/** `fetch` as the player. If their session has ended, it changes nothing in a stranger's name. */
async function playerFetch(path: string, init: RequestInit = {}): Promise<Response> {
  const player = readSession()?.account.id;
  const attempt = (token: string) => {
    if (player && player !== account.value?.id && (init.method ?? "GET") !== "GET") {
      throw new ApiError(401, "signed_out", "You were signed out on this device. Sign in again.");
    }
    const headers = new Headers(init.headers);
    headers.set("Authorization", `Bearer ${token}`);
    return fetch(serverUrl(path), { ...init, headers });
  };
  const token = await accessToken();
  const response = await attempt(token);
  if (response.status !== 401) return response;
  const code = (await response.clone().json()).error?.code;
  const isTokenAtFault = code === "token_expired" || code === "signed_out";
  return isTokenAtFault ? attempt(await accessToken(token)) : response;
}

export function request<T>(method: string, path: string, options?: RequestOptions): Promise<T> {
  return send(method, path, options, playerFetch);
}

/** Like `request`, for a route that needs no account: it makes no guest just to call it. */
export function requestAsAnyone<T>(method: string, path: string, options?: RequestOptions) {
  return (account.value ? request : send)<T>(method, path, options);
}

/** The server, as the game's player wants it. */
export const connection = (): Server => ({
  url: serverUrl(""),
  fetch: playerFetch,
  token: () => accessToken(),
});
