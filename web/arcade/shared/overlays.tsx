// What floats over any page: toasts, sheets and questions.

import { type ComponentChild, render } from "preact";
import { hasCode } from "../api/http.ts";
import { Cell } from "./cell.ts";
import { messageOf } from "./hooks.ts";
import { IconButton } from "./parts.tsx";

const TOAST_MS = 5_000;
const TOAST_WITH_ACTION_MS = 20_000;
const MOST_TOASTS = 3;

const layer = Object.assign(document.createElement("div"), { className: "site" });

// In full screen, only that element's descendants can be seen and used.
const attach = () => (document.fullscreenElement ?? document.body).append(layer);
document.addEventListener("fullscreenchange", attach);
attach();
// Typing in a chat or a form must not steer the game behind it.
layer.addEventListener("keydown", (event) => event.stopPropagation());

export function addLayer<K extends "div" | "dialog">(tag: K, className: string) {
  return layer.appendChild(Object.assign(document.createElement(tag), { className }));
}

const toasts = Object.assign(addLayer("div", "toasts"), { role: "status" });

/** How many sheets are open. */
export const sheetCount = new Cell(0);

/** Nothing outside the uppermost sheet can be used or heard, so the toasts move into it. */
function sheetsChanged() {
  const open = [...layer.querySelectorAll("dialog[open]")];
  (open.at(-1) ?? layer).append(toasts);
  sheetCount.set(open.length);
}

export function toast(text: string, action?: { label: string; run(): void }) {
  const box = toasts.appendChild(document.createElement("div"));
  if (toasts.children.length > MOST_TOASTS) toasts.firstChild?.remove();
  const act = () => {
    box.remove();
    action?.run();
  };
  render(
    <>
      <span>{text}</span>
      {action && (
        <button type="button" class="primary" onClick={act}>
          {action.label}
        </button>
      )}
      <IconButton icon="close" label="Dismiss" onClick={() => box.remove()} />
    </>,
    box,
  );
  setTimeout(() => box.remove(), action ? TOAST_WITH_ACTION_MS : TOAST_MS);
}

export const toastError = (error: unknown) => toast(messageOf(error));

/** Shows a modal sheet, and resolves when it closes, with what was passed to `close`. */
export function openSheet(
  title: string,
  content: (close: (answer?: string) => void) => ComponentChild,
): Promise<string> {
  const sheet = addLayer("dialog", "sheet");
  sheet.ariaLabel = title;
  const close = (answer = "") => sheet.close(answer);
  render(
    <div class="stack contents">
      <div class="spread">
        <h2>{title}</h2>
        <IconButton icon="close" label="Close" onClick={() => close()} />
      </div>
      {content(close)}
    </div>,
    sheet,
  );
  sheet.showModal();
  sheetsChanged();
  sheet.querySelector<HTMLElement>("input[autofocus]")?.focus();
  sheet.onmousedown = (event) => event.target === sheet && close();
  return new Promise((resolve) => {
    sheet.onclose = () => {
      sheetsChanged();
      render(null, sheet);
      sheet.remove();
      resolve(sheet.returnValue);
    };
  });
}

export interface Question {
  title: string;
  text: string;
  yes: string;
}

/** Asks before something that cannot be undone. */
export async function ask({ title, text, yes }: Question): Promise<boolean> {
  const answer = await openSheet(title, (close) => (
    <>
      <p>{text}</p>
      <div class="actions">
        <button type="button" onClick={() => close()}>
          Cancel
        </button>
        <button type="button" class="danger" onClick={() => close("yes")}>
          {yes}
        </button>
      </div>
    </>
  ));
  return answer === "yes";
}

/** Tries; if the server refuses with `code`, asks, and then insists. Gives undefined on a "no". */
export async function askIfRefused<T>(
  code: string,
  question: Question,
  attempt: (insist: boolean) => Promise<T>,
): Promise<T | undefined> {
  try {
    return await attempt(false);
  } catch (error) {
    if (!hasCode(error, code)) throw error;
    return (await ask(question)) ? attempt(true) : undefined;
  }
}
