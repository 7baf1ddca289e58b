/** One WebSocket to a room. It inflates snapshots, and keeps every message in order meanwhile. */

import type { Lag, SeatResult, SeatStatus } from "./types.ts";

const DEFLATED = 8;

/** The text messages that `truetick/server/rooms/connection.py` sends. */
export type Notice =
  | { type: "joined"; match: string; code: string; seed: number; seat: number }
  | { type: "roster"; seats: SeatStatus[]; spectators: number; needed: number }
  | { type: "results"; results: SeatResult[] }
  | { type: "closed"; code: string; reason: string; retry: boolean };

export interface ChannelListener {
  readonly lag: Lag;
  notice(notice: Notice): void;
  message(data: Uint8Array): void;
  /** The socket ended without a reason. */
  lost(): void;
}

export class Channel {
  private readonly socket: WebSocket;
  private readonly incoming: Line;
  private readonly outgoing: Line;
  private closed = false;

  constructor(url: URL, hello: object, listener: ChannelListener) {
    this.incoming = new Line(listener);
    this.outgoing = new Line(listener);
    this.socket = new WebSocket(url);
    this.socket.binaryType = "arraybuffer";
    this.socket.onopen = () => this.socket.send(JSON.stringify(hello));
    this.socket.onclose = () => this.incoming.add(() => this.closed || listener.lost());
    this.socket.onmessage = ({ data }: MessageEvent<string | ArrayBuffer>) =>
      this.incoming.add(async () => {
        const message = typeof data === "string" ? data : await inflate(new Uint8Array(data));
        if (this.closed) return;
        if (typeof message === "string") listener.notice(JSON.parse(message));
        else listener.message(message);
      });
  }

  send(data: Uint8Array<ArrayBuffer> | string): void {
    this.outgoing.add(() => this.socket.readyState === WebSocket.OPEN && this.socket.send(data));
  }

  /** Closes after what is queued has gone. The listener hears nothing more. */
  close(): void {
    this.closed = true;
    this.outgoing.add(() => this.socket.close());
  }
}

/** Runs jobs one after another, each no sooner than the simulated lag allows. */
class Line {
  private last: Promise<unknown> = Promise.resolve();

  constructor(private readonly source: { readonly lag: Lag }) {}

  add(job: () => unknown): void {
    const { delay, jitter } = this.source.lag;
    const wait = (delay + Math.random() * jitter) / 2;
    const arrival = wait ? new Promise((resolve) => setTimeout(resolve, wait)) : undefined;
    this.last = this.last
      .then(() => arrival)
      .then(job)
      .catch(reportError);
  }
}

async function inflate(message: Uint8Array<ArrayBuffer>): Promise<Uint8Array> {
  if (message[0] !== DEFLATED) return message;
  const packed = new Blob([message.subarray(1)]).stream();
  const plain = new Response(packed.pipeThrough(new DecompressionStream("deflate")));
  return new Uint8Array(await plain.arrayBuffer());
}
