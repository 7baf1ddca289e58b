// The commands of a frame and their lengths, as `engine/gl/stage.py` writes them.

export const CAMERA = 0;
export const AMBIENT = 1;
export const SUN = 2;
export const LAMP = 3;
export const MESH = 4;
export const UNIFORM = 5;
export const SPRITES = 6;
export const BLOOM = 7;

export const LENGTHS = [13, 5, 7, 7, 16, 6, 4, 4];
export const SPRITE_SIZE = 7;

/** A recipe's numbers, which are written as whole ten-thousandths. */
export function numbers(text: string): number[] {
  return text ? text.split(",").map((word) => Number(word) / 10000) : [];
}
