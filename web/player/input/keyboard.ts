/** Keys go to the view by name, and to the rules as the controls that they are bound to. */

import type { Controls } from "./controls.ts";

const FIELDS = "input, select, textarea, [contenteditable]";
const SCROLLING = /^(Arrow|Space$)/;

export class Keyboard {
  /** The keys that are down, and those of them that the game knows of. */
  private readonly down = new Set<string>();
  private readonly told = new Set<string>();

  constructor(
    private readonly controls: Controls,
    signal: AbortSignal,
  ) {
    const lift = ({ code }: KeyboardEvent) => {
      this.down.delete(code);
      this.tell(code, false);
    };
    addEventListener("keydown", (event) => this.press(event), { signal });
    addEventListener("keyup", lift, { signal });
    addEventListener("blur", () => this.down.clear(), { signal });
  }

  release(): void {
    for (const code of this.told) this.tell(code, false);
  }

  /** A key that went down while a match was starting, or paused, counts once it runs. */
  catchUp(): void {
    for (const code of this.down) this.tell(code, true);
  }

  private press(event: KeyboardEvent): void {
    const { target, manifest } = this.controls;
    const { code } = event;
    const focused = event.target as Element;
    if (!target.hasKeyboard || event.ctrlKey || event.metaKey || event.altKey) return;
    if (focused.closest(FIELDS) || document.querySelector("dialog[open]")) return;
    if (focused.closest("button, a") && (code === "Enter" || code === "Space")) return;
    if (code !== "Escape") this.down.add(code);
    if (target.listening) {
      const isBound = manifest.controls.some(({ keys }) => keys.includes(code));
      if (isBound || SCROLLING.test(code)) event.preventDefault();
      this.tell(code, true);
    }
    if (code === "Escape" && !event.repeat) target.togglePause();
  }

  private tell(code: string, down: boolean): void {
    const { controls, told } = this;
    if (told.has(code) === down) return;
    if (down) told.add(code);
    else told.delete(code);
    for (const [index, { keys }] of controls.manifest.controls.entries()) {
      if (keys.includes(code)) controls.set(index, code, down);
    }
    controls.target.tell("view_key", code, down);
  }
}
