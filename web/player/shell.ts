/** What surrounds a game: the bar of buttons, the card that covers it, and toasts. */

import { button, type Child, element, setIcon } from "./dom.ts";
import type { Stage } from "./stage.ts";
import "./player.css";

const TOAST_MS = 3500;
const MAX_TOASTS = 3;
/** A player who is still hammering a key must not skip the card that ends the match. */
const FOCUS_DELAY_MS = 700;

export type Mode = "solo" | "room" | "replay" | "menu";
export type CardKind = "title" | "wait" | "pause" | "end" | "question" | "error";

export class Shell {
  readonly root = element("div", "tt-player");
  /** Says that a match is practice, or a replay. */
  readonly badge = element("span", "tt-badge");
  readonly bar = element("div", "tt-bar", this.badge);
  card: CardKind | undefined;
  mode: Mode | undefined;
  private readonly pause = button("", () => this.stage?.togglePause(), "tt-icon tt-pause");
  private readonly cover = element("div", "tt-cover");
  private readonly toasts = element("div", "tt-toasts");
  private stage: Stage | undefined;
  private wasTouched = false;

  constructor(parent: HTMLElement) {
    this.root.tabIndex = -1;
    this.toasts.role = "status";
    this.root.append(this.cover, this.bar, this.toasts);
    parent.append(this.root);
    const touched = () => {
      this.wasTouched = true;
    };
    addEventListener("click", touched, { once: true, capture: true });
    // A clicked button must not keep the focus, or Space would press it again instead of firing.
    this.bar.onmousedown = (event) => event.preventDefault();
  }

  attach(stage: Stage, chip?: HTMLElement): void {
    this.stage = stage;
    this.root.prepend(stage.element);
    this.bar.append(chip ?? "", this.muteButton(stage), this.fullscreenButton(), this.pause);
  }

  setMode(mode: Mode | undefined): void {
    this.mode = mode;
    this.pause.hidden = !mode || mode === "replay";
    if (mode === "menu") setIcon(this.pause, "close", "Back");
    else setIcon(this.pause, "pause", "Pause");
  }

  setPicture(url: string): void {
    this.cover.style.setProperty("--tt-picture", `url("${new URL(url, location.href)}")`);
  }

  show(kind: CardKind, heading: string, ...children: Child[]): void {
    const card = element("div", "tt-card", element("h2", "", heading), ...children);
    card.role = kind === "error" ? "alert" : "group";
    card.ariaLabel = heading;
    this.card = this.root.dataset.card = kind;
    this.cover.replaceChildren(card);
    this.stage?.cover(true);
    const focus = () => {
      if (card.isConnected && !document.querySelector("dialog[open]")) {
        this.mainButton?.focus({ preventScroll: true });
      }
    };
    setTimeout(focus, kind === "end" ? FOCUS_DELAY_MS : 0);
  }

  uncover(): void {
    if (!this.card) return;
    this.card = undefined;
    delete this.root.dataset.card;
    this.cover.replaceChildren();
    this.stage?.cover(false);
    if (document.activeElement === document.body) this.root.focus({ preventScroll: true });
  }

  get mainButton(): HTMLElement | null {
    return this.cover.querySelector(".tt-main");
  }

  /** A link can land in a room with no tap, and sound needs one. This asks for it, in passing. */
  greet(): void {
    if (this.wasTouched) return;
    const greeting = button("Play", () => greeting.remove(), "tt-main tt-greeting");
    const dismiss = () => greeting.remove();
    this.root.append(greeting);
    for (const type of ["click", "keydown"]) addEventListener(type, dismiss, { once: true });
  }

  toast(text: string, heading = ""): void {
    const toast = element("div", "tt-toast", heading && element("strong", "", heading), text);
    this.add(toast);
    setTimeout(() => toast.remove(), TOAST_MS + text.length * 30);
  }

  /** A toast that stays until it is closed. */
  notice(text: string): void {
    const close = button("", () => notice.remove(), "tt-icon");
    setIcon(close, "close", "Close");
    const notice = element("div", "tt-toast tt-notice", text, close);
    this.add(notice);
  }

  private add(toast: HTMLElement): void {
    for (const old of this.toasts.children) if (old.textContent === toast.textContent) old.remove();
    if (this.toasts.children.length >= MAX_TOASTS) this.toasts.firstChild?.remove();
    this.toasts.append(toast);
  }

  private muteButton({ mixer }: Stage): HTMLElement {
    const label = () =>
      setIcon(mute, mixer.muted ? "muted" : "sound", mixer.muted ? "Unmute" : "Mute");
    const toggle = () => {
      mixer.setVolume(mixer.volume, !mixer.muted);
      label();
    };
    const mute = button("", toggle, "tt-icon");
    label();
    return mute;
  }

  private fullscreenButton(): HTMLElement {
    const toggle = () => {
      if (document.fullscreenElement) document.exitFullscreen();
      else this.root.requestFullscreen();
    };
    const made = button("", toggle, "tt-icon tt-fullscreen");
    setIcon(made, "fullscreen", "Fullscreen");
    made.hidden = !document.fullscreenEnabled;
    return made;
  }
}
