// The one way between a view and the DOM. The built-in nodes and an author's components share it.

import { readMessage, type UiNode, writePath } from "./wire.ts";

export interface State {
  /** What the view's `hud` last returned. */
  readonly tree: UiNode | undefined;
  /** The value of each `ui.Slice`, by name. */
  readonly slices: Readonly<Record<string, unknown>>;
}

export interface Action {
  /** A name given to `ui.on_action`; or "set", with `slice`; or a node's event, with `path`. */
  type: string;
  value?: string | number | boolean;
  slice?: string;
  path?: readonly number[];
}

export interface Store {
  getState(): State;
  /** Calls `listener` after each change, or each change of one slice. Returns its undoing. */
  subscribe(listener: (state: State) => void, slice?: string): () => void;
  dispatch(action: Action): void;
}

export type Deliver = (path: Uint8Array, name: string, value: string) => void;

const EMPTY: State = { tree: undefined, slices: {} };

export function createStore(deliver: Deliver) {
  let state = EMPTY;
  const listeners = new Set<(previous: State) => void>();

  function setState(next: State) {
    const previous = state;
    state = next;
    for (const listener of [...listeners]) listener(previous);
  }

  const store: Store = {
    getState: () => state,
    subscribe(listener, slice) {
      const notify = (previous: State) => {
        if (!slice || previous.slices[slice] !== state.slices[slice]) listener(state);
      };
      listeners.add(notify);
      return () => void listeners.delete(notify);
    },
    dispatch({ type, value = "", slice, path }) {
      const name = path ? type : `@${type}${slice ? `:${slice}` : ""}`;
      deliver(writePath(path ?? []), name, String(value));
    },
  };

  function receive(bytes: Uint8Array) {
    if (!bytes.length) return;
    const { tree, slices } = readMessage(bytes, state.tree);
    setState({
      tree,
      slices: slices.length ? { ...state.slices, ...Object.fromEntries(slices) } : state.slices,
    });
  }

  return { store, receive, clear: () => setState(EMPTY) };
}
