// The HUD: the tree that a view returns, as real DOM over the game.

import { render } from "preact";
import { adopt, adoptStyles, createAssetUrls, type FindAsset } from "./assets.ts";
// As text, so that only a game with a HUD downloads it.
import look from "./hud.css" with { type: "text" };
import { handleKeys } from "./keyboard.ts";
import { createRenderer } from "./nodes.tsx";
import { createPopups } from "./popups.tsx";
import { createStore, type Deliver, type Store } from "./store.ts";

export interface HudHost {
  deliver: Deliver;
  asset: FindAsset;
}

export interface Hud {
  readonly store: Store;
  /** Takes each message of the view, in order. */
  update(message: Uint8Array): void;
  /** Forgets everything, before the first message of a new view instance. */
  reset(): void;
  dispose(): void;
}

export function mountHud(parent: HTMLElement, host: HudHost): Hud {
  const root = parent.appendChild(document.createElement("div"));
  root.className = "hud";
  const [content, floating] = ["ui-content", "ui-floating"].map((className) =>
    root.appendChild(Object.assign(document.createElement("div"), { className })),
  );
  const ended = new AbortController();
  const { signal } = ended;

  const { store, receive, clear } = createStore(host.deliver);
  const assetUrl = createAssetUrls(host.asset, signal);
  const popups = createPopups(floating, store, (node) => renderNode(node), signal);
  const renderNode = createRenderer({ store, assetUrl, popups });
  store.subscribe(({ tree }) => {
    render(tree && renderNode(tree), content);
    popups.refresh();
  });

  adopt(look, signal);
  adoptStyles(host.asset("style.css"), assetUrl, signal);
  handleKeys(root, popups, signal);
  for (const type of ["pointerdown", "touchstart", "wheel", "contextmenu"]) {
    root.addEventListener(type, (event) => event.stopPropagation(), { passive: true });
  }
  // A clicked button must not take the focus, or Space would press it again instead of firing.
  root.addEventListener("mousedown", (event) => {
    if ((event.target as Element).closest("button")) event.preventDefault();
  });

  return {
    store,
    update: receive,
    reset: clear,
    dispose() {
      clear();
      ended.abort();
      root.remove();
    },
  };
}
