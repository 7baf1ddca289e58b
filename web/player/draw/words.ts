/** The strings that a view has defined, with what has been made from each. */

import type { Sprite } from "./sprites.ts";

export class Word {
  readonly isGradient: boolean;
  gradient?: CanvasGradient;
  /** The gradient as it was last made for one shape, and the box of that shape. */
  fitted?: { gradient: CanvasGradient; box: Float64Array };
  private isColor = false;
  sprite?: Sprite;
  path?: Path2D;
  /** The box of `path`: x, y, width, height. */
  box?: number[];
  /** As a font: the CSS for it, by weight. */
  fonts?: [string, string];
  /** As text: its lines. */
  lines?: string[];

  constructor(readonly text: string) {
    this.isGradient = text.startsWith("linear|") || text.startsWith("radial|");
  }

  /** A canvas would ignore a misspelt colour, and go on with the one before. */
  get color(): string {
    this.isColor ||= CSS.supports("color", this.text);
    if (!this.isColor) throw new Error(`"${this.text}" is not a colour.`);
    return this.text;
  }
}

export const NO_WORD = new Word("");

/** Reads a DEFINE command's operands, and gives where the next command starts. */
export function define(words: Word[], list: Float64Array, at: number): number {
  const end = at + 2 + list[at + 1];
  let text = "";
  for (let index = at + 2; index < end; index++) text += String.fromCodePoint(list[index]);
  if (words[list[at]]?.text !== text) words[list[at]] = new Word(text);
  return end;
}
