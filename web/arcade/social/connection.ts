// The social socket: presence out, and news in. Everything else goes over HTTP.

import { accessToken, account, request } from "../api/client.ts";
import { serverUrl } from "../api/http.ts";
import type { Friend, Message, Person, Relations } from "../api/types.ts";
import { Cell } from "../shared/cell.ts";

export interface Place {
  game: string | null;
  room: string | null;
}

export interface Invitation {
  sender: Person;
  game: string;
  room: string;
}

type News =
  | { type: "ready" | "changed" | "pong" | "error" }
  | ({ type: "presence" } & Pick<Friend, "id" | "online" | "game" | "room">)
  | { type: "message"; message: Message }
  | ({ type: "invitation" } & Invitation);

const PING_MS = 20_000;
const LONGEST_RETRY_MS = 30_000;
const TOKEN_REFUSED = 4401;

export const relations = new Cell<Relations | null>(null);
export const place = new Cell<Place>({ game: null, room: null });
export const lastMessage = new Cell<Message | null>(null);
export const lastInvitation = new Cell<Invitation | null>(null);
/** Counts connections. Messages may have been missed between one and the next. */
export const connections = new Cell(0);

let latestLoad = 0;

export async function reloadRelations() {
  const load = ++latestLoad;
  const loaded = await request<Relations>("GET", "/api/social");
  if (load === latestLoad) relations.set(loaded);
}

export function updateFriend(id: string, change: Partial<Friend>) {
  const current = relations.value;
  if (!current) return;
  const friends = current.friends.map((friend) =>
    friend.id === id ? { ...friend, ...change } : friend,
  );
  relations.set({ ...current, friends });
}

export function roomChatPath({ game, room }: Place): string {
  return `/api/chats/rooms/${encodeURIComponent(game ?? "")}/${room}`;
}

export function invite(friend: string) {
  return request("POST", "/api/invitations", { body: { account: friend, ...place.value } });
}

function receive(news: News) {
  if (news.type === "ready") connections.set(connections.value + 1);
  if (news.type === "ready" || news.type === "changed") reloadRelations().catch(() => {});
  if (news.type === "presence") updateFriend(news.id, news);
  if (news.type === "message") lastMessage.set(news.message);
  if (news.type === "invitation") lastInvitation.set(news);
}

/** Keeps one socket open until `signal` aborts. */
async function stayConnected(signal: AbortSignal) {
  let refused: string | undefined;
  for (let failures = 0; !signal.aborted; failures++) {
    const token = await accessToken(refused).catch(() => undefined);
    const before = connections.value;
    const code = token && !signal.aborted && (await converse(token, signal));
    refused = code === TOKEN_REFUSED ? token : undefined;
    if (connections.value > before) failures = 0;
    const wait = Math.min(LONGEST_RETRY_MS, 500 * 2 ** failures) * (0.5 + Math.random());
    await new Promise((resolve) => setTimeout(resolve, wait));
  }
}

/** Runs one socket, and gives the code that it closed with. */
function converse(token: string, signal: AbortSignal): Promise<number> {
  const url = new URL(serverUrl("/ws/social"), location.href).href.replace(/^http/, "ws");
  const socket = new WebSocket(url);
  const say = (message: object) =>
    socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message));
  let isAnswering = true;

  return new Promise((resolve) => {
    const stopTelling = place.subscribe((where) => say({ type: "presence", ...where }));
    const pings = setInterval(() => {
      if (!isAnswering) return end();
      isAnswering = false;
      say({ type: "ping" });
    }, PING_MS);

    function end(event?: Event) {
      stopTelling();
      clearInterval(pings);
      signal.removeEventListener("abort", end);
      socket.onmessage = socket.onclose = null;
      socket.close();
      resolve(event instanceof CloseEvent ? event.code : 0);
    }

    signal.addEventListener("abort", end);
    socket.onclose = end;
    socket.onopen = () => say({ type: "hello", token, ...place.value });
    socket.onmessage = ({ data }) => {
      isAnswering = true;
      receive(JSON.parse(data));
    };
  });
}

/** Connects whenever there is a player, and again as someone else when they change. */
export function connectSocial() {
  let player: string | undefined;
  let stop = new AbortController();
  const follow = () => {
    if (account.value?.id === player) return;
    player = account.value?.id;
    stop.abort();
    stop = new AbortController();
    latestLoad++;
    relations.set(null);
    if (player) stayConnected(stop.signal);
  };
  account.subscribe(follow);
  follow();
}
