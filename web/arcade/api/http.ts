// One request to the server, and the one shape of its errors.

export class ApiError extends Error {
  constructor(
    /** 0 when the server could not be reached. */
    readonly status: number,
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export const hasCode = (error: unknown, code: string): error is ApiError =>
  error instanceof ApiError && error.code === code;

let server = "";

/** Talk to a server on another origin, as a static site or an app does. */
export function setServer(url: string) {
  server = url.replace(/\/$/, "");
}

export const serverUrl = (path: string) => server + path;

const TIMEOUT_MS = 15_000;

export type Fetch = (path: string, init: RequestInit) => Promise<Response>;

const anonymousFetch: Fetch = (path, init) => fetch(serverUrl(path), init);

export interface RequestOptions {
  body?: object;
  headers?: Record<string, string>;
}

/** Sends JSON and reads JSON. Every failure is an `ApiError` with a sentence for the player. */
export async function send<T>(
  method: string,
  path: string,
  { body, headers }: RequestOptions = {},
  through = anonymousFetch,
): Promise<T> {
  let response: Response;
  let text: string;
  try {
    response = await through(path, {
      method,
      headers: { ...headers, ...(body && { "Content-Type": "application/json" }) },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    text = await response.text();
  } catch (error) {
    if (error instanceof ApiError) throw error;
    throw new ApiError(0, "offline", "The server cannot be reached. Check your connection.");
  }
  const json = response.headers.get("Content-Type")?.includes("json") && text && JSON.parse(text);
  if (response.ok && (json || !text)) return json as T;
  // An answer that is not ours comes from a proxy or a captive portal, so it is no verdict.
  const { code, message } = json?.error ?? {};
  if (!code) throw new ApiError(502, "unavailable", "The server is not answering. Try again soon.");
  throw new ApiError(response.status, code, message);
}
