// Keys that belong to the HUD. Each one that is used here stops before it reaches the game.

import type { Popups } from "./popups.tsx";

const CONTROLS = "button, input, select, textarea, a[href]";
const TYPING = "input:not([type=checkbox]), select, textarea, [contenteditable]";
const ARROWS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const isShown = (element: Element) => !element.closest("[hidden], [inert]");

function shown(scope: Element, selector: string): HTMLElement[] {
  return [...scope.querySelectorAll<HTMLElement>(selector)].filter(isShown);
}

/** What the keyboard can reach inside `scope`, in reading order. */
export function controlsIn(scope: Element): HTMLElement[] {
  return shown(scope, CONTROLS).filter((control) => control.getClientRects().length);
}

export function handleKeys(root: HTMLElement, popups: Popups, signal: AbortSignal) {
  /** Acts on a key, and says whether it was the HUD's. */
  function use(event: KeyboardEvent): boolean {
    const target = event.target as HTMLElement;
    const modal = shown(root, ".ui-dialog, .ui-menu").at(-1);
    const isInside = root.contains(target);
    // The page around the game has inputs and buttons of its own.
    if (!isInside && target.closest(`${CONTROLS}, dialog, [role=dialog]`)) return false;
    if (event.key === "Escape" && popups.close()) return true;
    if (event.key === "Tab") {
      if (modal) cycleFocus(modal, event);
      return !!modal;
    }
    if (target.matches(TYPING)) {
      if (event.key === "Escape") target.blur();
      return true;
    }
    if (isInside && target.matches(CONTROLS) && [" ", "Enter"].includes(event.key)) return true;
    if (event.ctrlKey || event.metaKey || event.altKey) return false;

    const hotkey = findHotkey(modal ?? root, event);
    if (hotkey) {
      event.preventDefault();
      if (hotkey.matches(TYPING)) hotkey.focus();
      else if (!event.repeat) hotkey.click();
      return true;
    }
    const arrow = ARROWS[event.key];
    const group = modal ?? (isInside && target.closest(".ui-panel, .ui-grid"));
    if (arrow && group) {
      event.preventDefault();
      nearest(controlsIn(group), target, arrow)?.focus();
      return true;
    }
    if (event.key === "Escape" && isInside && !modal) {
      target.blur();
      return true;
    }
    return !!modal;
  }

  // Key-ups always pass, so that a key held before typing began is still released.
  document.addEventListener("keydown", (event) => use(event) && event.stopPropagation(), {
    signal,
  });
}

function findHotkey(scope: Element, event: KeyboardEvent): HTMLElement | undefined {
  const names = [event.key.toLowerCase(), event.code.toLowerCase()];
  // Layouts that need Shift for digits, or have no Latin letters, go by the key's place.
  if (!/^[a-z]$/i.test(event.key)) names.push(event.code.replace(/^(Key|Digit)/, "").toLowerCase());
  return shown(scope, "[data-hotkey]:not([aria-disabled=true])")
    .reverse()
    .find((element) =>
      element.dataset.hotkey!.split(" ").some((key) => names.includes(key.toLowerCase())),
    );
}

function cycleFocus(scope: Element, event: KeyboardEvent) {
  const controls = controlsIn(scope);
  const index = controls.indexOf(event.target as HTMLElement);
  const next = event.shiftKey ? Math.max(index, 0) - 1 : (index + 1) % controls.length;
  controls.at(next)?.focus();
  event.preventDefault();
}

/** The control that lies most directly in a direction from `from`. */
function nearest(controls: HTMLElement[], from: HTMLElement, [dx, dy]: [number, number]) {
  if (!controls.includes(from)) return controls[0];
  const center = (element: Element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  };
  const [fromX, fromY] = center(from);
  let best: HTMLElement | undefined;
  let least = Infinity;
  for (const control of controls) {
    const [x, y] = center(control);
    const ahead = (x - fromX) * dx + (y - fromY) * dy;
    const cost = ahead + 20 * Math.abs((x - fromX) * dy + (y - fromY) * dx);
    if (ahead > 4 && cost < least) [best, least] = [control, cost];
  }
  return best;
}
