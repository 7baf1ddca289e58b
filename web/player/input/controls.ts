/** The game's named controls. One is down while any key, button or finger holds it. */

import type { Argument } from "../instance.ts";
import type { Manifest } from "../types.ts";

/** Where input goes. */
export interface InputTarget {
  /** False while nothing is playing, or something covers the game. */
  readonly listening: boolean;
  readonly hasKeyboard: boolean;
  /** Calls one of the view's exports, if a view is open. */
  tell(name: string, a?: Argument, b?: Argument, c?: Argument): number;
  /** Escape, or a gamepad's Start. */
  togglePause(): void;
}

export class Controls {
  private readonly holders: Set<string>[];

  constructor(
    readonly manifest: Manifest,
    readonly target: InputTarget,
  ) {
    this.holders = manifest.controls.map(() => new Set());
  }

  indexOf(name: string): number {
    return this.manifest.controls.findIndex((control) => control.name === name);
  }

  set(index: number, holder: string, down: boolean): void {
    const holders = this.holders[index];
    if (holders.has(holder) === down || (down && !this.reachRules)) return;
    if (down) holders.add(holder);
    else holders.delete(holder);
    this.target.tell("input_control", index, holders.size > 0);
  }

  get reachRules(): boolean {
    return this.target.listening && !this.target.tell("view_is_covered");
  }

  releaseAll(): void {
    for (const holders of this.holders) holders.clear();
    this.target.tell("input_release");
  }
}
