// Google's banner and its breaks between levels. When the script is blocked, nothing is called
// back, and so the game simply goes on.

import type { Config } from "../api/types.ts";

type Ads = NonNullable<Config["ads"]>;

/** The banner and its distance from the game take 240 px. */
const LEAST_HEIGHT_FOR_BANNER = 700;

function push(command: object) {
  const page = window as { adsbygoogle?: { push(command: object): void } };
  page.adsbygoogle ??= [] as object[];
  page.adsbygoogle.push(command);
}

let isLoaded = false;

export function loadAds({ client, slot, test, script: source }: Ads, banner: HTMLElement) {
  const script = document.createElement("script");
  script.src = `${source}?client=${encodeURIComponent(client)}`;
  script.crossOrigin = "anonymous";
  if (test) script.dataset.adbreakTest = "on";
  script.onload = () => {
    isLoaded = true;
    push({ preloadAdBreaks: "on", sound: "on" });
    if (!slot || innerHeight < LEAST_HEIGHT_FOR_BANNER) return;
    const unit = banner.appendChild(document.createElement("ins"));
    unit.className = "adsbygoogle";
    Object.assign(unit.dataset, { adClient: client, adSlot: slot, adFormat: "horizontal" });
    if (test) unit.dataset.adtest = "on";
    push({});
  };
  document.head.append(script);
}

/** Offers a break. One asked for before the script came is dropped, or it would show mid-level. */
export function adBreak(hold: (held: boolean) => void) {
  if (!isLoaded) return;
  const release = () => hold(false);
  const beforeAd = () => hold(true);
  push({ type: "next", name: "level", beforeAd, afterAd: release, adBreakDone: release });
}
