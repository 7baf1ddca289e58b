// A game's own pictures and style sheet, which come out of its asset pack.

export type FindAsset = (name: string) => Blob | undefined;
export type AssetUrl = (name: string) => string | undefined;

export function createAssetUrls(find: FindAsset, signal: AbortSignal): AssetUrl {
  const urls = new Map<string, string>();
  signal.addEventListener("abort", () => {
    for (const url of urls.values()) URL.revokeObjectURL(url);
  });
  return (name) => {
    const blob = urls.has(name) ? undefined : find(name);
    if (blob) urls.set(name, URL.createObjectURL(blob));
    return urls.get(name);
  };
}

/** Applies a game's style sheet to its HUD alone, with each `url(name)` pointing at that asset. */
export async function adoptStyles(file: Blob | undefined, assetUrl: AssetUrl, signal: AbortSignal) {
  if (!file) return;
  const source = await file.text();
  if (signal.aborted) return;
  const linked = source.replace(
    /url\(\s*(["']?)(?:\.\/)?([^"'():]+?)\1\s*\)/gi,
    (whole, _quote, name) => {
      const url = assetUrl(name);
      return url ? `url(${url})` : whole;
    },
  );
  confine(adopt(linked, signal).cssRules);
}

/** Applies a style sheet to the page, until the signal. */
export function adopt(source: string, signal: AbortSignal): CSSStyleSheet {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(source);
  document.adoptedStyleSheets.push(sheet);
  signal.addEventListener("abort", () => {
    document.adoptedStyleSheets = document.adoptedStyleSheets.filter((other) => other !== sheet);
  });
  return sheet;
}

function confine(rules: CSSRuleList) {
  for (const rule of rules) {
    if (rule instanceof CSSStyleRule) {
      rule.selectorText = rule.selectorText
        .split(/,(?![^([]*[)\]])/)
        .map((selector) => selector.trim().replace(/^((:root|\.hud|html|body)(?![\w-]))?/, scope))
        .join();
    } else if (rule instanceof CSSGroupingRule) {
      confine(rule.cssRules);
    }
  }
}

const scope = (root: string) => (root ? ".hud" : ".hud ");
