/** The little DOM building that the player needs. Strings become text, never markup. */

export type Child = Node | string | null | undefined | false;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className = "",
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...(children.filter(Boolean) as (Node | string)[]));
  return made;
}

export function button(label: Child, onClick: () => void, className = ""): HTMLButtonElement {
  const made = element("button", `tt-button ${className}`, label);
  made.type = "button";
  made.onclick = onClick;
  return made;
}

/** Line drawings on a 24 by 24 grid. */
export const ICONS = {
  pause: "M9 6v12M15 6v12",
  resume: "M8 5v14l11-7z",
  sound: "M4 10v4h4l5 4V6l-5 4zM16 9q3 3 0 6M19 7q4 5 0 10",
  muted: "M4 10v4h4l5 4V6l-5 4zM17 10l4 4M21 10l-4 4",
  fullscreen: "M5 9V5h4M15 5h4v4M19 15v4h-4M9 19H5v-4",
  close: "M6 6l12 12M18 6L6 18",
  left: "M15 5l-7 7 7 7",
  right: "M9 5l7 7-7 7",
  up: "M5 15l7-7 7 7",
  down: "M5 9l7 7 7-7",
};

export function icon(name: keyof typeof ICONS): SVGElement {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", ICONS[name]);
  return svg;
}

export function setIcon(target: HTMLElement, name: keyof typeof ICONS, label: string): void {
  target.replaceChildren(icon(name));
  target.title = label;
  target.setAttribute("aria-label", label);
}
