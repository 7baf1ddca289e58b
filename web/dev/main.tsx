/** The page of `truetick dev`. No release build has any of this folder. */

import { render } from "preact";
import { element } from "../player/dom.ts";
import { Tools } from "./tools.tsx";
import { type Build, Workbench } from "./workbench.ts";
import "./dev.css";

const RETRY_MS = 2000;
const OFFLINE = "truetick dev is not running.";

const panes = element("div", "panes");
const problem = element("pre", "problem", "Building…");
const tools = element("aside", "tools");
problem.role = "alert";
document.body.append(element("main", "", panes, problem), tools);
// The keys must go on reaching the game.
tools.addEventListener("pointerup", () =>
  setTimeout(() => (document.activeElement as HTMLElement).blur()),
);

const bench = new Workbench(panes);
render(<Tools bench={bench} />, tools);

let version = "";
let base: string | undefined;

async function poll() {
  try {
    const response = await fetch(`/dev/state?known=${version}`);
    const state: (Build & { version: string; error?: string }) | null = await response.json();
    if (state) {
      version = state.version;
      problem.textContent = state.error ?? "";
      if (state.base !== base) bench.load({ base: state.base, listing: state.listing });
      base = state.base;
    }
    setTimeout(poll); // The server holds each request until it has news.
  } catch {
    version = "";
    problem.textContent = OFFLINE;
    setTimeout(poll, RETRY_MS);
  }
}

poll();
