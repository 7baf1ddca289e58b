/** The wasm ABI: the one place where the browser's side of it is written. It needs no DOM. */

/** Where a traceback's site is: file, line, function, and in development the line's text. */
export type Site = [string, number, string, string?];
export type Argument = number | boolean | string | Uint8Array;

/** A Python exception that left the module. `sites` index the table's, innermost first. */
export class ProgramError extends Error {
  readonly sites: number[];

  constructor(report: string) {
    const end = report.indexOf("\n");
    super(report.slice(end + 1));
    this.sites = report.slice(0, end).split(",").filter(Boolean).map(Number);
  }
}

type Export = (...numbers: (number | undefined)[]) => number;

// Words 4, 5 and 6 of memory say how the last call ended.
const FAILED = 4;
const ADDRESS = 5;
const LENGTH = 6;
const NO_BYTES = new Uint8Array(0);
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export class Instance {
  /** Gets what the program prints. */
  onPrint: (text: string) => void;
  /** All of memory, as numbers. A `list[float]` result lies from `resultStart` to `resultEnd`. */
  floats = new Float64Array(0);
  private memoryBytes = new Uint8Array(0);
  private words = new Uint32Array(0);
  private readonly exports: Record<string, Export>;
  private readonly memory: WebAssembly.Memory;

  /** Seeds `random` and runs the program's module bodies. */
  constructor(module: WebAssembly.Module, seed: number, onPrint = (_text: string) => {}) {
    this.onPrint = onPrint;
    const write = (address: number, length: number) => {
      this.remap();
      this.onPrint(decoder.decode(this.memoryBytes.subarray(address, address + length)));
    };
    const { exports } = new WebAssembly.Instance(module, { env: { write } });
    this.exports = exports as Record<string, Export>;
    this.memory = exports.memory as WebAssembly.Memory;
    this.call("start", seed);
  }

  /** Calls an export, and gives its result if that is a number or a bool. Throws ProgramError. */
  call(name: string, a?: Argument, b?: Argument, c?: Argument, d?: Argument, e?: Argument): number {
    const run = this.exports[name];
    const result = run(this.pass(a), this.pass(b), this.pass(c), this.pass(d), this.pass(e));
    this.check();
    return result;
  }

  /** Like `call`, for an export that takes many numbers. */
  callWith(name: string, numbers: number[]): void {
    this.exports[name](...numbers);
    this.check();
  }

  /** Calls an export that gives bytes. They are borrowed until the next call: `slice` to keep. */
  bytes(name: string, a?: Argument, b?: Argument, c?: Argument): Uint8Array {
    this.call(name, a, b, c);
    return this.result();
  }

  /** Calls an export that gives text. */
  text(name: string, a?: Argument, b?: Argument, c?: Argument): string {
    return decoder.decode(this.bytes(name, a, b, c));
  }

  get resultStart(): number {
    return this.words[ADDRESS] / 8;
  }

  get resultEnd(): number {
    return (this.words[ADDRESS] + this.words[LENGTH]) / 8;
  }

  private result(): Uint8Array {
    const address = this.words[ADDRESS];
    const length = this.words[LENGTH];
    return length ? this.memoryBytes.subarray(address, address + length) : NO_BYTES;
  }

  private pass(value: Argument | undefined): number | undefined {
    if (value === undefined || typeof value === "number") return value;
    if (typeof value === "boolean") return value ? 1 : 0;
    let data = typeof value === "string" ? encoder.encode(value) : value;
    // Reserving may grow this memory, which would detach bytes borrowed from it.
    if (data.buffer === this.memoryBytes.buffer) data = data.slice();
    const address = this.exports.reserve(data.length);
    this.check();
    this.memoryBytes.set(data, address);
    return address;
  }

  private check(): void {
    this.remap();
    if (this.words[FAILED]) throw new ProgramError(decoder.decode(this.result()));
  }

  /** Growing the memory empties the old arrays. */
  private remap(): void {
    if (this.words.length) return;
    const { buffer } = this.memory;
    this.memoryBytes = new Uint8Array(buffer);
    this.words = new Uint32Array(buffer);
    this.floats = new Float64Array(buffer);
  }
}
