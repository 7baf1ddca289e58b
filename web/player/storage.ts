/** Values kept on this device. Where storage is denied or full, they last for this visit. */

const PREFIX = "truetick.1.";
const unsaved = new Map<string, string>();

export function load<T>(key: string, fallback: T): T {
  try {
    return JSON.parse(unsaved.get(key) ?? localStorage.getItem(PREFIX + key) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

export function save(key: string, value: unknown): void {
  const text = JSON.stringify(value);
  unsaved.delete(key);
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, text);
  } catch {
    if (value !== null) unsaved.set(key, text);
  }
}

export function keysUnder(start: string): string[] {
  const keys = [...unsaved.keys()];
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(PREFIX)) keys.push(key.slice(PREFIX.length));
    }
  } catch {
    // Storage is denied, as in some embedded frames.
  }
  return keys.filter((key) => key.startsWith(start));
}
