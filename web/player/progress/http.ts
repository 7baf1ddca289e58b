/** Requests to a Truetick server, as the player. */

import type { Server } from "../types.ts";

export class Refusal extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
    readonly retrySeconds = 0,
  ) {
    super(message);
  }
}

/** Throws a Refusal if the server said no, and anything else if it could not be reached. */
export async function ask<T>(
  server: Server,
  path: string,
  init: RequestInit,
  ms = 8000,
): Promise<T> {
  const response = await server.fetch(`/api/${path}`, { ...init, signal: AbortSignal.timeout(ms) });
  const answer = await response.json();
  if (response.ok) return answer;
  const retrySeconds = Number(response.headers.get("Retry-After"));
  throw new Refusal(response.status, answer.error.code, answer.error.message, retrySeconds);
}

export function post(body: object): RequestInit {
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const headers = { "Content-Type": "application/json", "Idempotency-Key": key };
  return { method: "POST", headers, body: JSON.stringify(body) };
}
