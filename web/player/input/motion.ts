/** The motion sensors' raw readings. `engine/view/motion.py` makes sense of them. */

import type { Instance } from "../instance.ts";

type Asking = { requestPermission?(): Promise<PermissionState> } | undefined;

const LONGEST_GAP_SECONDS = 0.1;

export function listenToMotion(
  view: () => Instance | undefined,
  forRules: boolean,
  notify: (message: string) => void,
  signal: AbortSignal,
): void {
  // Safari gives nothing until it is asked, during a tap.
  async function ask() {
    if (!matchMedia("(pointer: coarse)").matches) return;
    if (!isSecureContext) return notify("Tilt and shake need an https:// address.");
    const answer = await (window.DeviceMotionEvent as Asking)?.requestPermission?.();
    if (answer === "denied") notify("Tilt and shake are off: motion is not allowed for this site.");
  }

  let last = 0;
  function move({ accelerationIncludingGravity, acceleration, timeStamp }: DeviceMotionEvent) {
    const seconds = Math.min((timeStamp - last) / 1000, LONGEST_GAP_SECONDS);
    last = timeStamp;
    const readings = [accelerationIncludingGravity, acceleration].flatMap((reading) =>
      [reading?.x, reading?.y, reading?.z].map((part) => part ?? Number.NaN),
    );
    view()?.callWith("view_motion", [...readings, screen.orientation.angle, seconds, +forRules]);
  }

  function turn({ beta, gamma }: DeviceOrientationEvent) {
    if (beta !== null && gamma !== null) view()?.call("view_orientation", beta, gamma);
  }

  addEventListener("click", ask, { once: true, capture: true, signal });
  addEventListener("devicemotion", move, { signal });
  addEventListener("deviceorientation", turn, { signal });
}
