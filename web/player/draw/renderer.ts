/** Walks a frame's draw list: keeps the stack of layers and the cached pictures, and routes the rest. */

import type { Assets } from "../assets.ts";
import { element } from "../dom.ts";
import type { CreateLayer, Layer } from "../layer.ts";
import * as op from "./ops.ts";
import { Painter } from "./painter.ts";
import { makeCanvas } from "./sprites.ts";
import { define, NO_WORD, type Word } from "./words.ts";

const PIXEL_ART = 1;
const SNAP = 2;

/** Takes the commands that are not drawing. */
export interface Outlet {
  sound(name: string, volume: number, pitch: number, pan: number): void;
  music(name: string, volume: number, fade: number): void;
  request(name: string, argument: string): void;
  notify(message: string): void;
}

interface Surface {
  depth: number;
  context: CanvasRenderingContext2D;
  /** Whether it has been drawn on since it was cleared. */
  used: boolean;
}

export class Renderer {
  readonly element = element("div", "tt-layers");
  private readonly backdrop = this.element.appendChild(element("div", "tt-backdrop"));
  private readonly words: Word[] = [NO_WORD];
  private readonly painter: Painter;
  private readonly surfaces: Surface[] = [];
  private readonly pictures = new Map<number, CanvasRenderingContext2D>();
  /** The contexts that pictures in the making have interrupted. */
  private readonly interrupted: CanvasRenderingContext2D[] = [];
  private readonly area = new Float64Array(4);
  private background = "";
  private smooth = true;
  private foreign?: Layer;
  private foreignDepth?: number;
  private width = 1;
  private height = 1;
  private ratio = 1;

  constructor(
    private readonly assets: Assets,
    private readonly outlet: Outlet,
    private readonly createLayer?: CreateLayer,
  ) {
    this.painter = new Painter(this.words, assets);
  }

  resize(width: number, height: number, ratio: number): void {
    this.width = width;
    this.height = height;
    this.ratio = ratio;
    this.area[2] = 0;
    for (const { context } of this.surfaces) this.fit(context.canvas);
    this.foreign?.resize(width, height, ratio);
  }

  draw(list: Float64Array, start: number, end: number): void {
    const { painter, words, outlet } = this;
    let at = start;
    while (at < end) {
      // biome-ignore format: a table of opcodes
      switch (list[at++]) {
        case op.MATRIX: at = painter.setMatrix(list, at); break;
        case op.STYLE: at = painter.setStyle(list, at); break;
        case op.RECT: at = painter.rect(list, at); break;
        case op.ELLIPSE: at = painter.ellipse(list, at); break;
        case op.PATH: at = painter.path(list, at); break;
        case op.SVG_PATH: at = painter.svgPath(list, at); break;
        case op.TEXT: at = painter.text(list, at); break;
        case op.SPRITE: at = painter.sprite(list, at); break;
        case op.DOTS: at = painter.dots(list, at); break;
        case op.DEFINE: at = define(words, list, at); break;
        case op.SCREEN: at = this.screen(list, at); break;
        case op.LAYER: this.useLayer(list[at++]); break;
        case op.CLIP: at = this.clip(list, at); break;
        case op.UNCLIP: this.unclip(); break;
        case op.CACHE_BEGIN: at = this.beginPicture(list, at); break;
        case op.CACHE_END: painter.use(this.interrupted.pop()!, this.smooth); break;
        case op.CACHE_DRAW: at = painter.picture(this.pictures.get(list[at])!.canvas, list, at + 1); break;
        case op.CACHE_FREE: this.pictures.delete(list[at++]); break;
        case op.FOREIGN: at = this.drawForeign(list, at); break;
        case op.SOUND: outlet.sound(words[list[at++]].text, list[at++], list[at++], list[at++]); break;
        case op.MUSIC: outlet.music(words[list[at++]].text, list[at++], list[at++]); break;
        case op.REQUEST: outlet.request(words[list[at++]].text, words[list[at++]].text); break;
        default: throw new Error("The draw list is damaged.");
      }
    }
  }

  dispose(): void {
    this.foreign?.dispose();
    this.element.remove();
  }

  /** Starts the frame's drawing. */
  private screen(list: Float64Array, at: number): number {
    const { area } = this;
    const background = this.words[list[at]].text;
    if (background !== this.background) {
      this.background = background;
      this.element.style.setProperty("--tt-background", background);
    }
    this.smooth = !(list[at + 1] & PIXEL_ART);
    this.painter.snap = (list[at + 1] & SNAP) !== 0;
    let moved = false;
    for (let index = 0; index < 4; index++) {
      const pixels = Math.round(list[at + 2 + index]);
      moved ||= pixels !== area[index];
      area[index] = pixels;
    }
    if (moved) this.placeBackdrop();
    for (let index = 0; index < this.surfaces.length; index++) this.clear(this.surfaces[index]);
    this.useLayer(0);
    return at + 6;
  }

  private placeBackdrop(): void {
    const [left, top, width, height] = [...this.area].map((pixels) => `${pixels / this.ratio}px`);
    Object.assign(this.backdrop.style, { left, top, width, height });
  }

  private clear(surface: Surface): void {
    if (!surface.used) return;
    surface.used = false;
    surface.context.restore();
    surface.context.clearRect(0, 0, surface.context.canvas.width, surface.context.canvas.height);
  }

  private useLayer(depth: number): void {
    if (this.interrupted.length) return;
    const { area, surfaces } = this;
    let index = 0;
    while (index < surfaces.length && surfaces[index].depth !== depth) index++;
    const surface = surfaces[index] ?? this.addSurface(depth);
    const { context } = surface;
    if (!surface.used) {
      surface.used = true;
      context.save();
      if (area[2] < context.canvas.width || area[3] < context.canvas.height) {
        context.beginPath();
        context.rect(area[0], area[1], area[2], area[3]);
        context.clip();
      }
    }
    this.painter.use(context, this.smooth);
  }

  private addSurface(depth: number): Surface {
    const surface = { depth, context: makeCanvas(1, 1), used: false };
    this.fit(surface.context.canvas);
    this.stack(surface.context.canvas, depth * 2 + 1);
    this.surfaces.push(surface);
    return surface;
  }

  private fit(canvas: HTMLCanvasElement): void {
    canvas.width = Math.round(this.width * this.ratio);
    canvas.height = Math.round(this.height * this.ratio);
  }

  private stack(canvas: HTMLCanvasElement, order: number): void {
    canvas.style.zIndex = String(order);
    this.element.append(canvas);
  }

  private clip(list: Float64Array, at: number): number {
    const { context } = this.painter;
    context.save();
    context.beginPath();
    context.rect(list[at], list[at + 1], list[at + 2], list[at + 3]);
    context.clip();
    return at + 4;
  }

  private unclip(): void {
    this.painter.context.restore();
    this.painter.use(this.painter.context, this.smooth);
  }

  private beginPicture(list: Float64Array, at: number): number {
    const context = this.pictures.get(list[at]) ?? makeCanvas(1, 1);
    this.pictures.set(list[at], context);
    context.canvas.width = list[at + 1];
    context.canvas.height = list[at + 2];
    this.interrupted.push(this.painter.context);
    this.painter.use(context, this.smooth);
    return at + 3;
  }

  private drawForeign(list: Float64Array, at: number): number {
    const end = at + 2 + list[at + 1];
    this.foreign ??= this.makeForeign();
    if (list[at] !== this.foreignDepth) {
      this.foreignDepth = list[at];
      this.stack(this.foreign.element, list[at] * 2);
    }
    this.foreign.draw(list.subarray(at + 2, end));
    return end;
  }

  private makeForeign(): Layer {
    if (!this.createLayer) throw new Error("This build has no WebGL layer.");
    const layer = this.createLayer({
      text: (id) => this.words[id].text,
      asset: (name) => this.assets.blob(name),
      image: (name) => this.assets.image(name),
      notify: (message) => this.outlet.notify(message),
    });
    layer.resize(this.width, this.height, this.ratio);
    return layer;
  }
}
