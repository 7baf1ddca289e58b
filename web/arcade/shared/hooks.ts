import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Cell } from "./cell.ts";

export function useCell<T>(cell: Cell<T>): T {
  const [, redraw] = useState({});
  useLayoutEffect(() => cell.subscribe(() => redraw({})), [cell]);
  return cell.value;
}

export interface Loaded<T> {
  /** The last answer, kept while a newer one loads. */
  data?: T;
  error?: string;
  reload(): void;
}

export const messageOf = (error: unknown) => (error as Error).message;

/** Loads again whenever `inputs` change, and drops an answer that a later question overtook. */
export function useLoad<T>(load: () => Promise<T> | undefined, inputs: unknown[]): Loaded<T> {
  const [state, setState] = useState<{ data?: T; error?: string }>({});
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    let isCurrent = true;
    Promise.resolve(load()).then(
      (data) => isCurrent && setState({ data }),
      (error) => isCurrent && setState({ error: messageOf(error) }),
    );
    return () => {
      isCurrent = false;
    };
  }, [...inputs, attempt]);
  return { ...state, reload: () => setAttempt((count) => count + 1) };
}

/** Runs one task at a time, so that a double click does nothing twice, and keeps its error. */
export function useTask() {
  const [state, setState] = useState({ busy: false, error: "" });
  const isRunning = useRef(false);
  async function run(task: () => Promise<unknown>) {
    if (isRunning.current) return;
    isRunning.current = true;
    setState({ busy: true, error: "" });
    const error = await task().then(() => "", messageOf);
    isRunning.current = false;
    setState({ busy: false, error });
  }
  return { ...state, run };
}
