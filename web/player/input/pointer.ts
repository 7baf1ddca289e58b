/** The mouse, or the first finger, over the game. A second finger makes a pinch. */

import type { InputTarget } from "./controls.ts";

const PIXELS_PER_WHEEL_STEP = 100;
const STEPS_PER_DOUBLING = 4;

/** Gives a function that lets go of the pointer. */
export function listenToPointer(
  surface: HTMLElement,
  target: InputTarget,
  signal: AbortSignal,
): () => void {
  const fingers = new Map<number, PointerEvent>();
  let holder: number | undefined;
  let x = 0;
  let y = 0;

  function locate(event: MouseEvent, box = surface.getBoundingClientRect()) {
    x = event.clientX - box.left;
    y = event.clientY - box.top;
  }

  function release() {
    if (holder === undefined) return;
    holder = undefined;
    target.tell("view_pointer", x, y, false);
  }

  function spread(): number {
    const [a, b] = fingers.values();
    return Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1;
  }

  function down(event: PointerEvent) {
    if (!target.listening || event.button !== 0) return;
    surface.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, event);
    if (fingers.size > 1) return;
    holder = event.pointerId;
    locate(event);
    target.tell("view_pointer", x, y, true);
  }

  function move(event: PointerEvent) {
    if (!target.listening) return;
    if (fingers.has(event.pointerId)) {
      const before = fingers.size === 2 ? spread() : 0;
      fingers.set(event.pointerId, event);
      if (before) target.tell("view_wheel", Math.log2(spread() / before) * STEPS_PER_DOUBLING);
    }
    const isHover = !fingers.size && event.pointerType !== "touch";
    if (event.pointerId !== holder && !isHover) return;
    const box = surface.getBoundingClientRect();
    // Safari before 18.2, and any page on plain HTTP, gives only the last sample of a frame.
    const samples = event.getCoalescedEvents?.() ?? [];
    for (const sample of samples.length ? samples : [event]) {
      locate(sample, box);
      target.tell("view_pointer", x, y, !isHover);
    }
  }

  function up(event: PointerEvent) {
    fingers.delete(event.pointerId);
    if (event.pointerId === holder) release();
  }

  function menu(event: MouseEvent) {
    event.preventDefault();
    if (!target.listening || fingers.size) return;
    locate(event);
    target.tell("view_right_click", x, y);
  }

  function wheel(event: WheelEvent) {
    const steps = event.deltaY / (event.deltaMode ? 3 : PIXELS_PER_WHEEL_STEP);
    if (target.listening) target.tell("view_wheel", -steps);
  }

  surface.addEventListener("pointerdown", down, { signal });
  surface.addEventListener("pointermove", move, { signal });
  surface.addEventListener("pointerup", up, { signal });
  surface.addEventListener("pointercancel", up, { signal });
  surface.addEventListener("contextmenu", menu, { signal });
  surface.addEventListener("wheel", wheel, { signal, passive: true });
  return release;
}
