/** Keys go to the view by name, and to the rules as the controls that they are bound to. */

import type { Controls } from "./controls.ts";

const FIELDS = "input, select, textarea, [contenteditable]";
const SCROLLING = /^(Arrow|Space$)/;

/** Gives a function that lets go of every key. */
export function listenToKeys(controls: Controls, signal: AbortSignal): () => void {
  const { target, manifest } = controls;
  const held = new Set<string>();

  function change(code: string, down: boolean) {
    if (held.has(code) === down) return;
    if (down) held.add(code);
    else held.delete(code);
    for (const [index, { keys }] of manifest.controls.entries()) {
      if (keys.includes(code)) controls.set(index, code, down);
    }
    target.tell("view_key", code, down);
  }

  function press(event: KeyboardEvent) {
    const { code } = event;
    const focused = event.target as Element;
    if (!target.hasKeyboard || event.ctrlKey || event.metaKey || event.altKey) return;
    if (focused.closest(FIELDS) || document.querySelector("dialog[open]")) return;
    if (focused.closest("button, a") && (code === "Enter" || code === "Space")) return;
    if (target.listening) {
      const isBound = manifest.controls.some(({ keys }) => keys.includes(code));
      if (isBound || SCROLLING.test(code)) event.preventDefault();
      change(code, true);
    }
    if (code === "Escape" && !event.repeat) target.togglePause();
  }

  addEventListener("keydown", press, { signal });
  addEventListener("keyup", (event) => change(event.code, false), { signal });
  return () => {
    for (const code of held) change(code, false);
  };
}
