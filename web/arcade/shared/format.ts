export const number = (value: number) => value.toLocaleString();

export const date = (seconds: number) =>
  new Date(seconds * 1000).toLocaleDateString(undefined, { dateStyle: "medium" });

export const dateAndTime = (seconds: number) =>
  new Date(seconds * 1000).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

export function duration(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

export function seats([least, most]: [number, number]): string {
  if (most === 1) return "Solo";
  return least === most ? `${most} players` : `${least}–${most} players`;
}

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** A hue of its own for a name, the same on every device. */
export function hueOf(text: string): number {
  return [...text].reduce((hash, letter) => (hash * 31 + letter.codePointAt(0)!) % 359, 7);
}
