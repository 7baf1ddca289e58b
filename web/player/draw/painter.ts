/**
 * Draws one command at a time on a 2D context. Each method reads its operands from `list` at `at`,
 * and gives where the next command starts.
 *
 * A browser boxes each fraction that it is handed, except in a few calls such as `setTransform`. So
 * sprites and particles are unit squares, put in place by the matrix, and leave no garbage.
 */

import type { Assets } from "../assets.ts";
import { makeGradient } from "./gradients.ts";
import * as op from "./ops.ts";
import { type Sprite, Sprites, stepOf } from "./sprites.ts";
import { NO_WORD, type Word } from "./words.ts";

const TAU = Math.PI * 2;
const CLOSED = 1;
const CURVED = 2;
/** Text is set at one size and scaled, so that it grows smoothly and needs one font string. */
const FONT_SIZE = 32;
const SOLID: number[] = [];
/** The 256 levels of opacity. The text at the end makes the array hold them boxed already. */
const ALPHAS = [...Array.from({ length: 256 }, (_, level) => level / 255), ""] as number[];
const DISC = new Path2D("M0 .5A.5 .5 0 0 0 1 .5A.5 .5 0 0 0 0 .5");
const BLENDS: Record<string, string> = {
  "": "source-over",
  add: "lighter",
  erase: "destination-out",
};

export class Painter {
  context!: CanvasRenderingContext2D;
  snap = false;
  private readonly sprites: Sprites;
  private readonly matrix = new Float64Array(6);
  /** The box of the shape being drawn, which a gradient spans: x, y, width, height. */
  private readonly box = new Float64Array(4);
  /** Where that box is to go: the point that it turns about, the angle, and a scale on each axis. */
  private readonly pose = new Float64Array(5);
  private readonly dash = [0.5, 0.5];
  private zoom = 1;
  private alpha = 1;
  private fillWord = NO_WORD;
  private strokeWord = NO_WORD;
  private font = "";

  constructor(
    private readonly words: Word[],
    private readonly assets: Assets,
  ) {
    this.sprites = new Sprites(assets);
  }

  /** Draws on `context` from now on, assuming nothing of its state. */
  use(context: CanvasRenderingContext2D, smooth: boolean): void {
    this.context = context;
    context.lineCap = context.lineJoin = "round";
    context.textBaseline = "middle";
    context.imageSmoothingEnabled = smooth;
    this.fillWord = this.strokeWord = NO_WORD;
    this.font = "";
  }

  setMatrix(list: Float64Array, at: number): number {
    const m = this.matrix;
    for (let index = 0; index < 6; index++) m[index] = list[at + index];
    this.zoom = Math.sqrt(Math.max(m[0] * m[0] + m[1] * m[1], m[2] * m[2] + m[3] * m[3]));
    this.restoreMatrix();
    return at + 6;
  }

  setStyle(list: Float64Array, at: number): number {
    const blend = this.words[list[at + 1]].text;
    this.context.globalAlpha = this.alpha = list[at];
    this.context.globalCompositeOperation = (BLENDS[blend] ?? blend) as GlobalCompositeOperation;
    return at + 2;
  }

  rect(list: Float64Array, at: number): number {
    const { context, box } = this;
    for (let index = 0; index < 4; index++) box[index] = list[at + 3 + index];
    const radius = list[at + 7];
    if (radius <= 0 && !list[at + 1] && !this.words[list[at]].isGradient) {
      this.setFill(this.words[list[at]]);
      context.fillRect(box[0], box[1], box[2], box[3]);
      return at + 8;
    }
    context.beginPath();
    if (radius > 0) context.roundRect(box[0], box[1], box[2], box[3], radius);
    else context.rect(box[0], box[1], box[2], box[3]);
    this.paint(list, at);
    return at + 8;
  }

  ellipse(list: Float64Array, at: number): number {
    const { context, box } = this;
    const x = list[at + 3];
    const y = list[at + 4];
    const radiusX = Math.max(0, list[at + 5]);
    const radiusY = Math.max(0, list[at + 6]);
    const sweep = list[at + 8] - list[at + 7];
    const isSlice = list[at] !== 0 && Math.abs(sweep) < TAU;
    context.beginPath();
    if (isSlice) context.moveTo(x, y);
    context.ellipse(x, y, radiusX, radiusY, 0, list[at + 7], list[at + 8], sweep < 0);
    if (isSlice) context.closePath();
    box[0] = x - radiusX;
    box[1] = y - radiusY;
    box[2] = radiusX * 2;
    box[3] = radiusY * 2;
    this.paint(list, at);
    return at + 9;
  }

  path(list: Float64Array, at: number): number {
    const { context, dash } = this;
    const flags = list[at + 3];
    const first = at + 6;
    const end = first + list[at + 5] * 2;
    if (end === first) return end;
    context.beginPath();
    if (flags & CURVED) this.traceCurve(list, first, end, (flags & CLOSED) !== 0);
    else for (let i = first; i < end; i += 2) context.lineTo(list[i], list[i + 1]);
    if (flags & CLOSED) context.closePath();
    if (this.words[list[at]].isGradient || this.words[list[at + 1]].isGradient) {
      this.measure(list, first, end);
    }
    dash[0] = dash[1] = list[at + 4];
    if (dash[0] > 0) context.setLineDash(dash);
    this.paint(list, at);
    if (dash[0] > 0) context.setLineDash(SOLID);
    return end;
  }

  svgPath(list: Float64Array, at: number): number {
    const word = this.words[list[at + 3]];
    const fill = this.words[list[at]];
    const stroke = this.words[list[at + 1]];
    word.path ??= new Path2D(word.text);
    if (fill.isGradient || stroke.isGradient) {
      word.box ??= boxOfPath(word.text);
      this.box.set(word.box);
    }
    if (this.setFill(fill)) this.context.fill(word.path);
    if (this.setStroke(stroke, list[at + 2])) this.context.stroke(word.path);
    return at + 4;
  }

  text(list: Float64Array, at: number): number {
    const { context, words } = this;
    const word = words[list[at + 3]];
    const family = words[list[at + 4]];
    const scale = list[at + 5] / FONT_SIZE;
    family.fonts ??= this.fontsOf(family.text);
    const font = family.fonts[list[at + 6]];
    if (font !== this.font) context.font = this.font = font;
    context.textAlign = words[list[at + 7]].text as CanvasTextAlign;
    context.transform(scale, 0, 0, scale, list[at + 8], list[at + 9]);
    word.lines ??= word.text.split("\n");
    this.box[0] = this.box[1] = -FONT_SIZE / 2;
    this.box[2] = this.box[3] = FONT_SIZE;
    for (let line = 0; line < word.lines.length; line++) {
      if (line) context.translate(0, FONT_SIZE * 1.25);
      if (this.setStroke(words[list[at + 1]], list[at + 2] / scale)) {
        context.strokeText(word.lines[line], 0, 0);
      }
      if (this.setFill(words[list[at]])) context.fillText(word.lines[line], 0, 0);
    }
    this.restoreMatrix();
    return at + 10;
  }

  sprite(list: Float64Array, at: number): number {
    const { context, box, pose } = this;
    const word = this.words[list[at]];
    word.sprite ??= this.sprites.find(word.text);
    const { image } = word.sprite;
    const partWidth = list[at + 13] || image.width;
    const partHeight = list[at + 14] || image.height;
    const across = list[at + 5] / partWidth || list[at + 6] / partHeight || 1;
    const down = list[at + 6] / partHeight || across;
    box[2] = partWidth * across * list[at + 7];
    box[3] = partHeight * down * list[at + 7];
    box[0] = -box[2] * list[at + 9];
    box[1] = -box[3] * list[at + 10];
    const step = stepOf(this.zoom * Math.abs(Math.max(across, down) * list[at + 7]));
    const picture = this.sprites.picture(word.sprite, this.words[list[at + 1]].text, step);
    const flips = list[at + 2];
    pose[0] = list[at + 3];
    pose[1] = list[at + 4];
    pose[2] = list[at + 8];
    pose[3] = flips & 1 ? -1 : 1;
    pose[4] = flips & 2 ? -1 : 1;
    if (!pose[2] && !flips) {
      box[0] += pose[0];
      box[1] += pose[1];
      pose[0] = pose[1] = 0;
      if (this.snap) this.snapBox();
      this.fitSquare(false);
    } else this.fitSquare(this.snap);
    if (partWidth === image.width && partHeight === image.height) {
      context.drawImage(picture, 0, 0, 1, 1);
    } else {
      const u = picture.width / image.width;
      const v = picture.height / image.height;
      // biome-ignore format: the source's rectangle, and then the target's
      context.drawImage(
        picture, list[at + 11] * u, list[at + 12] * v, partWidth * u, partHeight * v,
        0, 0, 1, 1,
      );
    }
    const next = list[at + 15];
    if (next !== op.SPRITE && next !== op.MATRIX) this.restoreMatrix();
    return at + 15;
  }

  /** A cached picture. Its edges are snapped, so that neighbours leave no seam. */
  picture(picture: HTMLCanvasElement, list: Float64Array, at: number): number {
    const { box } = this;
    for (let index = 0; index < 4; index++) box[index] = list[at + index];
    this.snapBox();
    this.context.drawImage(picture, box[0], box[1], box[2], box[3]);
    return at + 4;
  }

  dots(list: Float64Array, at: number): number {
    const { context, words, box, pose } = this;
    const look = words[list[at]];
    const end = at + 2 + list[at + 1] * 6;
    const isRound = look.text === "dot" || look.text === "glow";
    const sprite = this.spriteOf(look);
    box[2] = look.text === "spark" ? 5 : look.text === "glow" ? 4 : 2;
    box[3] = sprite ? (box[2] * sprite.image.height) / sprite.image.width : 4 / box[2];
    box[0] = -box[2] / 2;
    box[1] = -box[3] / 2;
    const zoom = sprite ? (this.zoom * 2) / sprite.image.width : 0;
    for (let i = at + 2; i < end; i += 6) {
      const color = words[list[i]];
      pose[0] = list[i + 1];
      pose[1] = list[i + 2];
      pose[2] = isRound ? 0 : list[i + 5];
      pose[3] = pose[4] = Math.max(0, list[i + 3]);
      this.fitSquare(false);
      context.globalAlpha = ALPHAS[(Math.min(1, this.alpha * list[i + 4]) * 255) | 0];
      if (sprite) {
        const tint = color.text === "white" ? "" : color.text;
        context.drawImage(this.sprites.picture(sprite, tint, stepOf(zoom * pose[3])), 0, 0, 1, 1);
      } else {
        this.setFill(color);
        if (isRound) context.fill(DISC);
        else context.fillRect(0, 0, 1, 1);
      }
    }
    this.restoreMatrix();
    context.globalAlpha = this.alpha;
    return end;
  }

  /** The image that particles of this look are, if they are not a plain shape. */
  private spriteOf(look: Word): Sprite | undefined {
    if (look.text === "dot" || look.text === "square" || look.text === "spark") return;
    if (look.text === "glow") return this.sprites.glow();
    look.sprite ??= this.sprites.find(look.text);
    return look.sprite;
  }

  /** Maps the unit square onto `box`, in `pose`. With `snap`, it turns about a whole pixel. */
  private fitSquare(snap: boolean): void {
    const { box, pose, matrix: m } = this;
    const cos = Math.cos(pose[2]);
    const sin = Math.sin(pose[2]);
    const a = (m[0] * cos + m[2] * sin) * pose[3];
    const b = (m[1] * cos + m[3] * sin) * pose[3];
    const c = (m[2] * cos - m[0] * sin) * pose[4];
    const d = (m[3] * cos - m[1] * sin) * pose[4];
    const x = m[0] * pose[0] + m[2] * pose[1] + m[4];
    const y = m[1] * pose[0] + m[3] * pose[1] + m[5];
    const left = (snap ? Math.round(x) : x) + a * box[0] + c * box[1];
    const top = (snap ? Math.round(y) : y) + b * box[0] + d * box[1];
    this.context.setTransform(a * box[2], b * box[2], c * box[3], d * box[3], left, top);
  }

  private restoreMatrix(): void {
    const m = this.matrix;
    this.context.setTransform(m[0], m[1], m[2], m[3], m[4], m[5]);
  }

  /** Moves the box's edges to whole device pixels, unless it is drawn at a slant. */
  private snapBox(): void {
    const { box, matrix: m } = this;
    const upright = Math.abs(m[1]) + Math.abs(m[2]) < 1e-9;
    if (!upright && Math.abs(m[0]) + Math.abs(m[3]) > 1e-9) return;
    for (let axis = 0; axis < 2; axis++) {
      const onDevice = upright ? axis : 1 - axis;
      const scale = m[axis * 2 + onDevice];
      const shift = m[4 + onDevice];
      const start = Math.round(box[axis] * scale + shift + 1e-6);
      const end = Math.round((box[axis] + box[axis + 2]) * scale + shift + 1e-6);
      box[axis] = (start - shift) / scale;
      box[axis + 2] = (end - start) / scale;
    }
  }

  /** Each point pulls the line towards it, between the middles of its two edges. */
  private traceCurve(list: Float64Array, first: number, end: number, closed: boolean): void {
    const { context } = this;
    if (closed)
      context.moveTo((list[end - 2] + list[first]) / 2, (list[end - 1] + list[first + 1]) / 2);
    else context.moveTo(list[first], list[first + 1]);
    for (let i = first; i < end; i += 2) {
      const next = i + 2 < end ? i + 2 : closed ? first : i;
      const x = (list[i] + list[next]) / 2;
      context.quadraticCurveTo(list[i], list[i + 1], x, (list[i + 1] + list[next + 1]) / 2);
    }
  }

  private measure(list: Float64Array, first: number, end: number): void {
    for (let axis = 0; axis < 2; axis++) {
      let low = Infinity;
      let high = -Infinity;
      for (let i = first + axis; i < end; i += 2) {
        low = Math.min(low, list[i]);
        high = Math.max(high, list[i]);
      }
      this.box[axis] = low;
      this.box[axis + 2] = high - low;
    }
  }

  /** Fills and strokes the current path, as the command's first three operands say. */
  private paint(list: Float64Array, at: number): void {
    const { context, box } = this;
    const fill = this.words[list[at]];
    if (fill.isGradient) {
      // One gradient over the unit square serves every shape, stretched to its box.
      fill.gradient ??= makeGradient(context, fill.text, 0, 0, 1, 1);
      context.fillStyle = fill.gradient;
      this.fillWord = NO_WORD;
      context.transform(box[2], 0, 0, box[3], box[0], box[1]);
      context.fill();
      this.restoreMatrix();
    } else if (this.setFill(fill)) context.fill();
    if (this.setStroke(this.words[list[at + 1]], list[at + 2])) context.stroke();
  }

  private setFill(word: Word): boolean {
    if (word === NO_WORD) return false;
    if (word !== this.fillWord || word.isGradient) this.context.fillStyle = this.styleOf(word);
    this.fillWord = word;
    return true;
  }

  private setStroke(word: Word, width: number): boolean {
    if (word === NO_WORD || !(width > 0)) return false;
    if (word !== this.strokeWord || word.isGradient) this.context.strokeStyle = this.styleOf(word);
    this.strokeWord = word;
    this.context.lineWidth = width;
    return true;
  }

  private styleOf(word: Word): string | CanvasGradient {
    const { box } = this;
    if (!word.isGradient) return word.color;
    let isSame = !!word.fitted;
    for (let index = 0; isSame && index < 4; index++)
      isSame = word.fitted!.box[index] === box[index];
    if (!isSame) {
      const gradient = makeGradient(this.context, word.text, box[0], box[1], box[2], box[3]);
      word.fitted = { gradient, box: box.slice() };
    }
    return word.fitted!.gradient;
  }

  private fontsOf(name: string): [string, string] {
    const family = this.assets.font(name) ?? (name || "system-ui");
    return [`${FONT_SIZE}px ${family}, sans-serif`, `bold ${FONT_SIZE}px ${family}, sans-serif`];
  }
}

/** Only an element in the document can measure SVG path data. */
function boxOfPath(data: string): number[] {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.body.appendChild(document.createElementNS(namespace, "svg"));
  const path = svg.appendChild(document.createElementNS(namespace, "path"));
  path.setAttribute("d", data);
  const { x, y, width, height } = path.getBBox();
  svg.remove();
  return [x, y, width, height];
}
