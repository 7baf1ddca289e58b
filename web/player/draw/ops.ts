/** The opcodes of a draw list. `truetick/engine/view/drawlist.py` lists their operands. */

export const DEFINE = 0;
export const LAYER = 1;
export const MATRIX = 2;
export const STYLE = 3;
export const RECT = 4;
export const ELLIPSE = 5;
export const PATH = 6;
export const SVG_PATH = 7;
export const TEXT = 8;
export const SPRITE = 9;
export const DOTS = 10;
export const CLIP = 11;
export const UNCLIP = 12;
export const CACHE_BEGIN = 13;
export const CACHE_END = 14;
export const CACHE_DRAW = 15;
export const CACHE_FREE = 16;
export const SCREEN = 17;
export const SOUND = 18;
export const MUSIC = 19;
export const FOREIGN = 20;
export const REQUEST = 21;
