/** Ranked runs. Each stays on the device until the server has answered for it. */

import { keysUnder, load, save } from "../storage.ts";
import type { RunResult, Server } from "../types.ts";
import { ask, Refusal } from "./http.ts";

const UPLOAD_MS = 60_000;
const PATIENCE_MS = 3000;
const FIRST_RETRY_SECONDS = 2;
const LAST_RETRY_SECONDS = 60;
const NOT_FINAL = [401, 408, 425, 429];

const prefix = (server: Server) => `run.${server.url}#`;
const underWay = new Map<string, Promise<RunResult>>();

/** It takes the replay before gzip, because a closing page cannot wait for that. */
export function keepRun(server: Server, ticket: string, replay: Uint8Array): void {
  let text = "";
  for (const byte of replay) text += String.fromCharCode(byte);
  save(prefix(server) + ticket, btoa(text));
}

/** Tries until the server gives a result or a final refusal. `onDelay` hears of each failed try. */
export function uploadRun(server: Server, ticket: string, onDelay = () => {}): Promise<RunResult> {
  const key = prefix(server) + ticket;
  if (!underWay.has(key)) underWay.set(key, insist(server, ticket, key, onDelay));
  return underWay.get(key)!;
}

export const allRunsSent = () => Promise.allSettled(underWay.values());

/** Waits a little for uploads, and says whether all are done. The next match needs their results. */
export function runsSent(): Promise<boolean> {
  const patience = new Promise<boolean>((resolve) => setTimeout(resolve, PATIENCE_MS, false));
  return Promise.race([allRunsSent().then(() => true), patience]);
}

/** Uploads what earlier visits left behind. */
export function uploadKeptRuns(server: Server, onResult: (result: RunResult) => void) {
  return Promise.all(
    keysUnder(prefix(server)).map(async (key) => {
      if (underWay.has(key)) return;
      await uploadRun(server, key.slice(prefix(server).length)).then(onResult, console.warn);
    }),
  );
}

async function insist(server: Server, ticket: string, key: string, onDelay: () => void) {
  const replay = Uint8Array.from(atob(load(key, "")), (character) => character.charCodeAt(0));
  const zipped = new Blob([replay]).stream().pipeThrough(new CompressionStream("gzip"));
  const upload = { method: "PUT", body: await new Response(zipped).arrayBuffer() };
  for (let wait = FIRST_RETRY_SECONDS; ; wait = Math.min(wait * 2, LAST_RETRY_SECONDS)) {
    let seconds = wait;
    try {
      const result = await ask<RunResult>(server, `tickets/${ticket}/replay`, upload, UPLOAD_MS);
      save(key, null);
      return result;
    } catch (error) {
      const refusal = error instanceof Refusal ? error : undefined;
      if (refusal && refusal.status < 500 && !NOT_FINAL.includes(refusal.status)) {
        save(key, null);
        throw refusal;
      }
      seconds = refusal?.retrySeconds || wait;
      if (refusal?.code !== "too_early") onDelay();
    }
    await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
  }
}
