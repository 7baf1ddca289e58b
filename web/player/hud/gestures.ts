// Swipes and long presses. Each swallows the click that its pointer would otherwise end in.

const SWIPE_PIXELS = 40;
const STILL_PIXELS = 10;
const LONG_PRESS_MS = 400;

/** Reports how far the pointer that `start` put down has moved, until it is lifted or stopped. */
function follow(start: PointerEvent, onMove: (dx: number, dy: number) => void): AbortController {
  const stop = new AbortController();
  const options = { signal: stop.signal, capture: true };
  const listen = (type: "pointermove" | "pointerup" | "pointercancel") =>
    addEventListener(
      type,
      ({ pointerId, clientX, clientY }) => {
        if (pointerId !== start.pointerId) return;
        if (type === "pointermove") onMove(clientX - start.clientX, clientY - start.clientY);
        else stop.abort();
      },
      options,
    );
  listen("pointermove");
  listen("pointerup");
  listen("pointercancel");
  return stop;
}

function swallowClick() {
  const stop = new AbortController();
  const options = { signal: stop.signal, capture: true };
  addEventListener("click", (event) => event.stopPropagation(), options);
  for (const type of ["click", "pointerdown", "keydown"]) {
    addEventListener(type, () => stop.abort(), options);
  }
}

export function watchSwipe(start: PointerEvent, onSwipe: (direction: string) => void) {
  const stop = follow(start, (dx, dy) => {
    if (Math.hypot(dx, dy) < SWIPE_PIXELS) return;
    stop.abort();
    swallowClick();
    if (Math.abs(dx) > Math.abs(dy)) onSwipe(dx < 0 ? "left" : "right");
    else onSwipe(dy < 0 ? "up" : "down");
  });
}

export function watchLongPress(start: PointerEvent, onPress: () => void) {
  const stop = follow(start, (dx, dy) => Math.hypot(dx, dy) > STILL_PIXELS && stop.abort());
  setTimeout(() => {
    if (stop.signal.aborted) return;
    swallowClick();
    onPress();
  }, LONG_PRESS_MS);
}
