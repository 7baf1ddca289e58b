// The open tooltip or menu. It floats over the whole HUD, so that no scrolling panel clips it.

import { type ComponentChild, render } from "preact";
import { controlsIn } from "./keyboard.ts";
import type { Store } from "./store.ts";
import type { UiNode } from "./wire.ts";

const GAP = 6;

type PopupKind = "tooltip" | "menu";

export type Popups = ReturnType<typeof createPopups>;

export function createPopups(
  layer: HTMLElement,
  store: Store,
  renderNode: (node: UiNode) => ComponentChild,
  signal: AbortSignal,
) {
  let open: { kind: PopupKind; owner: UiNode; anchor: HTMLElement } | undefined;
  let drawn: UiNode | undefined;

  /** The popup as the view now has it, unless its owner has gone. */
  function current(): UiNode | undefined {
    if (!open?.anchor.isConnected || open.anchor.closest("[hidden]")) return;
    let node = store.getState().tree;
    for (const index of open.owner.path) node = node?.children[index];
    if (node?.props.key !== open.owner.props.key) return;
    return node?.children.find((child) => child.kind === open?.kind);
  }

  function refresh() {
    const popup = current();
    if (!popup) return void close();
    if (popup === drawn) return;
    drawn = popup;
    const role = popup.kind === "menu" ? "group" : "tooltip";
    render(
      <div id="ui-popup" class={`ui-${popup.kind}`} role={role}>
        {popup.children.map(renderNode)}
      </div>,
      layer,
    );
    place(layer.firstChild as HTMLElement, open!.anchor, layer, popup.kind === "tooltip");
  }

  function show(kind: PopupKind, owner: UiNode, anchor: HTMLElement) {
    if (kind === "tooltip" && open?.kind === "menu") return;
    const isToggledOff = kind === "menu" && open?.kind === kind && open.anchor === anchor;
    close();
    if (isToggledOff) return;
    const isByKeyboard = document.activeElement === anchor;
    open = { kind, owner, anchor };
    if (kind === "menu") anchor.ariaExpanded = "true";
    else anchor.setAttribute("aria-describedby", "ui-popup");
    refresh();
    if (kind === "menu" && isByKeyboard) controlsIn(layer)[0]?.focus();
  }

  /** Closes whatever is open, or only a popup of one kind, and says whether there was one. */
  function close(kind?: PopupKind): boolean {
    if (!open || (kind && open.kind !== kind)) return false;
    const { anchor } = open;
    if (layer.contains(document.activeElement)) anchor.focus();
    if (open.kind === "menu") anchor.ariaExpanded = "false";
    anchor.removeAttribute("aria-describedby");
    open = drawn = undefined;
    render(null, layer);
    return true;
  }

  layer.addEventListener("click", (event) => {
    if ((event.target as Element).closest("button:not([aria-disabled=true])")) close();
  });
  addEventListener(
    "pointerdown",
    ({ target }) => {
      const isOnMenuButton = open?.kind === "menu" && open.anchor.contains(target as Node);
      if (!layer.contains(target as Node) && !isOnMenuButton) close();
    },
    { signal, capture: true },
  );

  return { show, close, refresh };
}

/** Puts `popup` over or under `anchor`, on the preferred side if it fits, and inside `bounds`. */
function place(popup: HTMLElement, anchor: Element, bounds: Element, prefersAbove: boolean) {
  const outer = bounds.getBoundingClientRect();
  const target = anchor.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = popup;
  const above = target.top - outer.top - height - GAP;
  const below = target.bottom - outer.top + GAP;
  const isAbove = prefersAbove ? above >= 0 : below + height > outer.height;
  const left = target.left - outer.left + (target.width - width) / 2;
  const clamp = (value: number, most: number) => `${Math.max(GAP, Math.min(value, most - GAP))}px`;
  popup.style.left = clamp(left, outer.width - width);
  popup.style.top = clamp(isAbove ? above : below, outer.height - height);
}
