/** What a page asks of a room, and what it is told. */

export interface RoomRequest {
  /** "code" joins `code`, creating it if need be; "create" makes a new code; "quick" finds a free seat. */
  mode: "code" | "create" | "quick";
  code?: string;
  /** Spectate instead of taking a seat. A full room is watched in any case. */
  watch?: boolean;
  /** The match's options. They count only when this request creates the room. */
  options?: Record<string, unknown>;
  /** Go ahead although this account is playing the game on another device. */
  takeOver?: boolean;
}

export type RoomState =
  "connecting" | "waiting" | "playing" | "reconnecting" | "finished" | "closed";

export interface SeatStatus {
  seat: number;
  name: string;
  connected: boolean;
  bot: boolean;
}

export interface SeatResult {
  seat: number;
  name: string;
  score: number;
  rank: number | null;
}

export interface RoomStatus {
  state: RoomState;
  /** Empty until the server has answered. It changes when the player travels to another zone. */
  code: string;
  /** -1 for a spectator. */
  seat: number;
  /** The round trip in milliseconds, or null before the first measurement. */
  ping: number | null;
  seats: SeatStatus[];
  capacity: number;
  spectators: number;
  /** How many more players the match needs before it starts. */
  needed: number;
  /** Whether a bot can be put in an empty seat. */
  bots: boolean;
  /** Why the room is closed or reconnecting, as a sentence for the player. */
  reason: string;
  /** The server runs another build, so only reloading the page helps. */
  reload: boolean;
  /** Another device is playing. Ask the player, and if they agree, join again with `takeOver`. */
  takeOver: boolean;
  results: SeatResult[];
}

/** Extra round-trip time in milliseconds, for trying a game on a bad connection. */
export interface Lag {
  delay: number;
  jitter: number;
}
