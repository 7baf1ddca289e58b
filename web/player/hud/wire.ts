// Reads what a view sends. `truetick/engine/ui/wire.py` is the other end, and gives the format.

const SAME = 0;
const SLICE = 2;

/** A node of the interface. An unchanged one stays the same object from frame to frame. */
export interface UiNode {
  readonly kind: string;
  /** Only those that are not empty. A name that starts with ":" is a CSS property. */
  readonly props: Readonly<Record<string, string | undefined>>;
  readonly children: readonly UiNode[];
  /** Each child's index on the way from the root. */
  readonly path: readonly number[];
}

export interface Message {
  tree: UiNode | undefined;
  slices: [name: string, value: unknown][];
}

const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

export function readMessage(bytes: Uint8Array, previous: UiNode | undefined): Message {
  let at = 0;

  function readCount(): number {
    let count = 0;
    for (let shift = 0; ; shift += 7) {
      const byte = bytes[at++];
      count |= (byte & 127) << shift;
      if (!(byte & 128)) return count;
    }
  }

  function readString(): string {
    const length = readCount();
    at += length;
    return length ? utf8.decode(bytes.subarray(at - length, at)) : "";
  }

  function readTree(old: UiNode | undefined, path: number[]): UiNode {
    if (bytes[at++] === SAME) return old ?? { kind: "", props: {}, children: [], path };
    const kind = readString();
    const props: Record<string, string> = {};
    for (let left = readCount(); left > 0; left -= 2) {
      const name = readString();
      const value = readString();
      if (value) props[name] = value;
    }
    const children = Array.from({ length: readCount() }, (_, index) =>
      readTree(old?.children[index], [...path, index]),
    );
    return { kind, props, children, path };
  }

  const slices: Message["slices"] = [];
  while (bytes[at] === SLICE) {
    at++;
    slices.push([readString(), JSON.parse(readString())]);
  }
  return { slices, tree: readTree(previous, []) };
}

export function writePath(path: readonly number[]): Uint8Array {
  return Uint8Array.from(path.flatMap((index) => [index >> 8, index & 255]));
}
