/** The parts of the cards that cover a game. */

import type { Mixer } from "./audio/mixer.ts";
import { button, type Child, element } from "./dom.ts";
import type { GameFiles } from "./files.ts";
import { ProgramError } from "./instance.ts";
import type { SeatResult } from "./net/types.ts";
import type { Manifest, RunResult } from "./types.ts";

export const main = (label: string, action: () => void) => button(label, action, "tt-main");
export const row = (...children: Child[]) => element("div", "tt-row", ...children);
export const line = (text: string) => element("p", "", text);
export const bigNumber = (value: number) => element("p", "tt-score", value.toLocaleString());

export function volumeSlider(mixer: Mixer): HTMLElement {
  const slider = Object.assign(element("input"), { type: "range", max: "1", step: "0.05" });
  slider.valueAsNumber = mixer.volume;
  slider.oninput = () => mixer.setVolume(slider.valueAsNumber, mixer.muted);
  return element("label", "tt-row", "Volume", slider);
}

export function describeResult(manifest: Manifest, result: RunResult): string {
  const goods = [...manifest.currencies, ...manifest.items];
  const earned = Object.entries(result.earned).map(
    ([id, count]) =>
      `+${count.toLocaleString()} ${goods.find((good) => good.id === id)?.name ?? id}`,
  );
  const standing = result.rank ? `Rank ${result.rank.toLocaleString()}` : "";
  const best = result.best ? `Your best: ${result.best.toLocaleString()}` : "";
  const parts = ["Verified", standing, result.best === result.score && best ? "Your best!" : best];
  return [[...parts, ...earned].filter(Boolean).join(" · "), result.notice ?? ""].join("\n");
}

export function resultsTable(results: SeatResult[], mySeat: number): HTMLElement {
  const rows = results.map(({ seat, name, score, rank }) =>
    element(
      "tr",
      seat === mySeat ? "tt-me" : "",
      ...[name, score.toLocaleString(), rank ? `Rank ${rank}` : ""].map((text) =>
        element("td", "", text),
      ),
    ),
  );
  return element("table", "", element("tbody", "", ...rows));
}

/** An error as Python would print it, with the author's files and lines. */
export async function traceback(error: unknown, files: GameFiles | undefined): Promise<string> {
  const message = error instanceof Error ? error.message : String(error);
  if (!(error instanceof ProgramError) || !files) return message;
  const sites = await files.sites().catch(() => []);
  const frames = error.sites.flatMap((site) => {
    const [file, number, name, source] = sites[site] || [];
    return file
      ? [`  File "${file}", line ${number}, in ${name}${source ? `\n    ${source}` : ""}`]
      : [];
  });
  return ["Traceback (most recent call last):", ...frames.reverse(), message].join("\n");
}
