/** On-screen controls: a pad for the directions, and a round button for each of the others. */

import { element, icon } from "../dom.ts";
import type { Controls } from "./controls.ts";

const DIRECTIONS = ["left", "right", "up", "down"] as const;
/** A thumb this near the pad's middle, as a share of its size, holds no direction. */
const DEAD_ZONE = 0.08;
/** A direction is held within 67.5° of it, so the pad has eight equal sectors. */
const SECTOR = Math.tan(Math.PI / 8);

export function touchControls(controls: Controls): HTMLElement {
  const shown = controls.manifest.controls.filter(({ touch }) => touch);
  const ways = DIRECTIONS.filter((way) => shown.some(({ name, label }) => name === way && !label));
  const others = shown.filter(({ name }) => !(ways as string[]).includes(name));
  const buttons = others.map(({ name, label }) => {
    const made = element("div", "tt-key", label || name);
    made.dataset.control = name;
    onThumb(made, (event) => controls.set(controls.indexOf(name), "touch", !!event));
    return made;
  });
  const keys = element("div", "tt-keys", ...buttons);
  const layer = element("div", "tt-touch", ways.length > 0 && pad(controls, ways), keys);
  layer.ariaHidden = "true";
  return layer;
}

function pad(controls: Controls, ways: (typeof DIRECTIONS)[number][]): HTMLElement {
  const made = element("div", "tt-pad", ...ways.map((way) => element("i", way, icon(way))));
  const isFlat = !ways.includes("up") && !ways.includes("down");
  made.classList.toggle("flat", isFlat);
  onThumb(made, (event) => {
    const box = made.getBoundingClientRect();
    const x = event ? (event.clientX - box.left) / box.width - 0.5 : 0;
    const y = event && !isFlat ? (event.clientY - box.top) / box.height - 0.5 : 0;
    const reach = { left: [-x, y], right: [x, y], up: [-y, x], down: [y, x] };
    for (const [index, way] of ways.entries()) {
      const [along, across] = reach[way];
      const down = along > Math.max(isFlat ? 0 : DEAD_ZONE, Math.abs(across) * SECTOR);
      made.children[index].classList.toggle("held", down);
      controls.set(controls.indexOf(way), "touch", down);
    }
  });
  return made;
}

/** Reports a thumb from when it lands on `target`, wherever it slides, and then once without. */
function onThumb(target: HTMLElement, report: (event?: PointerEvent) => void): void {
  target.onpointerdown = (event) => {
    target.setPointerCapture(event.pointerId);
    target.classList.add("held");
    report(event);
  };
  target.onpointermove = (event) => target.hasPointerCapture(event.pointerId) && report(event);
  target.onpointerup = target.onpointercancel = () => {
    target.classList.remove("held");
    report();
  };
  target.oncontextmenu = (event) => event.preventDefault();
}
