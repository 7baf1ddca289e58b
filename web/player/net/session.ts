/** Play in a room: opens the socket, opens it again when it is lost, and keeps the page informed. */

import type { Session, SessionHost } from "../session.ts";
import type { Server } from "../types.ts";
import { Channel, type ChannelListener, type Notice } from "./channel.ts";
import { Match } from "./match.ts";
import type { Lag, RoomRequest, RoomStatus } from "./types.ts";

const PROTOCOL = 1;
const JOIN_TIMEOUT = 8000;
const MAX_BACKOFF = 2000;
const GIVE_UP_AFTER = 120_000;

export async function joinRoom(
  host: SessionHost,
  server: Server,
  request: RoomRequest,
  onStatus: (status: RoomStatus) => void,
): Promise<RoomSession> {
  return new RoomSession(host, server, request, onStatus, await host.files.netModule());
}

export class RoomSession implements Session, ChannelListener {
  lag: Lag = { delay: 0, jitter: 0 };
  private status: RoomStatus;
  private channel: Channel | undefined;
  private match: Match | undefined;
  private returning = false;
  private hidden = false;
  private attempts = 0;
  private failingSince = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;
  /** Tells the room that it is this page, with its numbered inputs, that has come back. */
  private readonly name = crypto.getRandomValues(new Uint32Array(2)).join("x");

  constructor(
    private readonly host: SessionHost,
    private readonly server: Server,
    private request: RoomRequest,
    private readonly onStatus: (status: RoomStatus) => void,
    private readonly module: WebAssembly.Module,
  ) {
    const { seats, bots } = host.files.manifest;
    this.status = {
      state: "connecting",
      code: "",
      seat: -1,
      ping: null,
      seats: [],
      capacity: seats[1],
      spectators: 0,
      needed: 0,
      bots: bots.length > 0,
      reason: "",
      reload: false,
      takeOver: false,
      results: [],
    };
    onStatus(this.status);
    void this.connect();
  }

  get ready(): boolean {
    return this.match?.progress.ready ?? false;
  }
  get seat(): number {
    return this.match?.progress.seat ?? -1;
  }
  get tick(): number {
    return this.match?.progress.tick ?? 0;
  }
  get confirmedTick(): number {
    return this.match?.progress.confirmedTick ?? 0;
  }
  get alpha(): number {
    return this.match?.progress.alpha ?? 0;
  }
  get desyncs(): number {
    return this.match?.progress.desyncs ?? 0;
  }
  get rollback(): number {
    return this.match?.progress.rollback ?? 0;
  }

  update(now: number): void {
    if (!this.match || this.status.state === "closed") return;
    this.match.update(now);
    const ping = Math.round(this.match.progress.roundTrip);
    if (ping >= 0 && ping !== this.status.ping) this.report({ ping });
  }

  setHidden(hidden: boolean): void {
    this.hidden = hidden;
    this.match?.tell("set_hidden", hidden);
    if (!hidden && !this.channel && this.status.state === "reconnecting") {
      this.attempts = 0;
      void this.connect();
    }
  }

  hashAt(tick: number): string | undefined {
    return this.match?.hashAt(tick);
  }

  /** Asks the room to fill an empty seat with the game's bot. */
  addBot(): void {
    this.channel?.send('{"type":"add_bot"}');
  }

  close(): void {
    this.channel?.send('{"type":"leave"}');
    this.hangUp();
    this.status.state = "closed";
  }

  message(data: Uint8Array): void {
    try {
      this.match?.tell("receive", data, performance.now());
    } catch (error) {
      this.host.fail(error);
    }
  }

  notice(notice: Notice): void {
    if (notice.type === "joined") {
      this.joined(notice);
    } else if (notice.type === "roster") {
      const { seats, spectators, needed } = notice;
      this.report({ seats, spectators, needed, state: needed ? "waiting" : "playing" });
    } else if (notice.type === "results") {
      this.hangUp();
      this.report({ state: "finished", results: notice.results });
    } else {
      this.closed(notice.code, notice.reason, notice.retry);
    }
  }

  lost(): void {
    this.closed("lost", "The connection was lost.", true);
  }

  private async connect(): Promise<void> {
    clearTimeout(this.timer);
    const timer = setTimeout(() => this.lost(), JOIN_TIMEOUT);
    this.timer = timer;
    const token = await this.server.token().catch(() => undefined);
    if (this.timer !== timer) return;
    if (token === undefined) return this.lost();

    const { manifest, build } = this.host.files;
    const { mode, code, watch, options, takeOver } = this.request;
    const place = this.returning
      ? { mode: "code", code: this.status.code, match: this.match?.id }
      : { mode, code, options, take_over: takeOver };
    const hello = { protocol: PROTOCOL, token, game: manifest.name, build, client: this.name };
    const url = new URL(`${this.server.url}/ws/rooms`, location.href);
    url.protocol = url.protocol.replace("http", "ws");
    // A proxy may route by these. After failures they change, in case that node is the trouble.
    const hint = this.attempts > 1 || !place.code ? this.name + this.attempts : place.code;
    url.search = `${new URLSearchParams({ game: manifest.name, room: hint.toUpperCase() })}`;
    this.channel = new Channel(url, { ...hello, ...place, watch }, this);
  }

  private joined({ match, code, seed, seat }: Extract<Notice, { type: "joined" }>): void {
    clearTimeout(this.timer);
    if (this.match?.id !== match) {
      this.match = new Match(match, seed, this.module, this.host, {
        send: (data) => this.channel?.send(data),
        reconnect: () => queueMicrotask(() => this.lost()),
      });
      this.match.tell("set_hidden", this.hidden);
    }
    this.returning = true;
    this.attempts = 0;
    this.match.tell("connected", performance.now());
    this.report({ code, seat, reason: "" });
  }

  private closed(code: string, reason: string, retry: boolean): void {
    this.hangUp();
    const { endless } = this.host.files.manifest;
    if (code === "travel" || (code === "gone" && endless && !this.request.watch)) {
      this.returning = false;
      this.request = { mode: "quick" };
      void this.connect();
      return;
    }
    if (code === "too_late") this.returning = false;
    if (!this.attempts) this.failingSince = performance.now();
    const patience = this.returning ? GIVE_UP_AFTER : JOIN_TIMEOUT;
    if (retry && (this.hidden || performance.now() - this.failingSince < patience)) {
      const backoff = Math.min(200 * 2 ** this.attempts++, MAX_BACKOFF) * (0.5 + Math.random() / 2);
      // A hidden tab waits until it is shown, so that it holds no seat for ever.
      if (!this.hidden) this.timer = setTimeout(() => this.connect(), backoff);
      this.report({ state: "reconnecting", reason });
      return;
    }
    if (code === "lost") reason = "The server cannot be reached. Check your connection.";
    const reload = code === "stale_build";
    this.report({ state: "closed", reason, reload, takeOver: code === "lease_held" });
    if (code === "crashed" && this.match?.error) this.host.fail(this.match.error);
  }

  private hangUp(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.channel?.close();
    this.channel = undefined;
    this.match?.tell("disconnected");
  }

  private report(change: Partial<RoomStatus>): void {
    this.status = { ...this.status, ...change };
    this.onStatus(this.status);
  }
}
