/** The compiled rollback client. `truetick/net/browser.py` is the other side. */

import { Instance } from "../instance.ts";

/** The kinds in `truetick/net/requests.py`, which says what each asks for. */
export const Ask = {
  send: 1,
  step: 2,
  save: 3,
  restore: 4,
  forget: 5,
  load: 6,
  hash: 7,
  image: 8,
  reconnect: 9,
} as const;

export interface Request {
  kind: number;
  tick: number;
  data: Uint8Array<ArrayBuffer>;
}

export class Client extends Instance {
  constructor(module: WebAssembly.Module) {
    super(module, 0);
  }

  takeRequests(): Request[] {
    const packed = this.bytes("take_requests").slice();
    const words = new DataView(packed.buffer);
    const requests = [];
    for (let at = 0; at < packed.length; ) {
      const start = at + 12;
      const kind = words.getUint32(at, true);
      const tick = words.getUint32(at + 4, true);
      at = start + words.getUint32(at + 8, true);
      requests.push({ kind, tick, data: packed.subarray(start, at) });
    }
    return requests;
  }

  progress() {
    this.call("progress");
    const [ready, seat, tick, confirmedTick, alpha, desyncs, rollback, roundTrip] =
      this.floats.subarray(this.resultStart, this.resultEnd);
    return { ready: ready > 0, seat, tick, confirmedTick, alpha, desyncs, rollback, roundTrip };
  }
}
