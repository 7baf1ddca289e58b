/** Gamepads in the standard layout. They send no events, so they are read each frame. */

import type { Controls } from "./controls.ts";

const ACCEPT = 0;
const START = 9;
const DEAD_ZONE = 0.18;
/** The left stick also works the direction buttons, unless the game reads it as an axis. */
const STICK_AS_BUTTON: Record<number, [axis: number, sign: number] | undefined> = {
  12: [1, -1],
  13: [1, 1],
  14: [0, -1],
  15: [0, 1],
};

export class Gamepads {
  private connected = false;
  private readonly axes: number[];
  private wasStart = false;
  private wasAccept = false;

  constructor(
    private readonly controls: Controls,
    /** Presses the main button of the card that covers the game. */
    private readonly accept: () => void,
    signal: AbortSignal,
  ) {
    this.axes = controls.manifest.axes.map(() => 0);
    const connect = () => {
      this.connected = true;
    };
    addEventListener("gamepadconnected", connect, { signal });
  }

  poll(): void {
    if (!this.connected) return;
    const { controls } = this;
    const { manifest, target } = controls;
    const pads = navigator.getGamepads().filter((pad) => pad !== null);
    const tilt = (axis: number) => {
      const sum = pads.reduce((total, pad) => total + (pad.axes[axis] ?? 0), 0);
      return (Math.sign(sum) * Math.max(0, Math.abs(sum) - DEAD_ZONE)) / (1 - DEAD_ZONE);
    };
    const isDown = (button: number) => {
      const [axis, sign] = STICK_AS_BUTTON[button] ?? [0, 0];
      const isFree = !manifest.axes.some(({ gamepad }) => gamepad === axis);
      return (
        pads.some((pad) => pad.buttons[button]?.pressed) || (isFree && tilt(axis) * sign > 0.35)
      );
    };

    for (const [index, { gamepad }] of manifest.controls.entries()) {
      controls.set(index, "gamepad", gamepad.some(isDown));
    }
    for (const [index, { gamepad }] of manifest.axes.entries()) {
      const value = gamepad === null || !controls.reachRules ? 0 : tilt(gamepad);
      if (value !== this.axes[index]) target.tell("input_axis", index, value);
      this.axes[index] = value;
    }
    if (isDown(START) && !this.wasStart) target.togglePause();
    if (isDown(ACCEPT) && !this.wasAccept) this.accept();
    this.wasStart = isDown(START);
    this.wasAccept = isDown(ACCEPT);
  }
}
