/** Images ready to draw: an SVG rasterised near the size it is shown at, and tinted copies. */

import type { Assets } from "../assets.ts";

const STEPS_PER_DOUBLING = 3;
const MAX_SIDE = 2048;
/** Past this many pixels in all, copies are thrown away and made again as they are needed. */
const MAX_PIXELS = 24_000_000;
const GLOW_SIDE = 64;

type Picture = HTMLCanvasElement | HTMLImageElement;

export class Sprite {
  /** By tint, then by step of size. */
  readonly copies = new Map<string, Map<number, HTMLCanvasElement>>();
  readonly lastStep: number;

  constructor(
    readonly image: Picture,
    readonly isVector: boolean,
  ) {
    this.lastStep = stepOf(MAX_SIDE / Math.max(image.width, image.height));
  }
}

/** The step of size to use when one of an image's pixels covers `zoom` of the device's. */
export function stepOf(zoom: number): number {
  return Math.ceil(Math.log2(Math.max(zoom, 0.01)) * STEPS_PER_DOUBLING) | 0;
}

export class Sprites {
  private readonly byImage = new Map<Picture, Sprite>();
  private glowImage?: HTMLCanvasElement;
  private pixels = 0;

  constructor(private readonly assets: Assets) {}

  find(name: string): Sprite {
    const image = this.assets.image(name);
    if (!image) throw new Error(`There is no image called "${name}" in assets/.`);
    return this.of(image, this.assets.blob(name)?.type === "image/svg+xml");
  }

  /** A soft white disc, which particles tint. */
  glow(): Sprite {
    if (!this.glowImage) {
      const context = makeCanvas(GLOW_SIDE, GLOW_SIDE);
      const half = GLOW_SIDE / 2;
      const light = context.createRadialGradient(half, half, 0, half, half, half);
      light.addColorStop(0, "#fff");
      light.addColorStop(0.3, "#fff8");
      light.addColorStop(1, "#fff0");
      context.fillStyle = light;
      context.fillRect(0, 0, GLOW_SIDE, GLOW_SIDE);
      this.glowImage = context.canvas;
    }
    return this.of(this.glowImage, false);
  }

  /** The picture to draw at this `stepOf` a zoom. */
  picture(sprite: Sprite, tint: string, wanted: number): Picture {
    if (!sprite.isVector && !tint) return sprite.image;
    const step = sprite.isVector ? Math.min(wanted, sprite.lastStep) : 0;
    return sprite.copies.get(tint)?.get(step) ?? this.copy(sprite, tint, step);
  }

  private of(image: Picture, isVector: boolean): Sprite {
    let sprite = this.byImage.get(image);
    if (!sprite) {
      sprite = new Sprite(image, isVector);
      this.byImage.set(image, sprite);
    }
    return sprite;
  }

  private copy(sprite: Sprite, tint: string, step: number): HTMLCanvasElement {
    const zoom = 2 ** (step / STEPS_PER_DOUBLING);
    const width = Math.ceil(sprite.image.width * zoom);
    const height = Math.ceil(sprite.image.height * zoom);
    this.pixels += Math.max(width * height, 10_000);
    if (this.pixels > MAX_PIXELS) {
      for (const other of this.byImage.values()) other.copies.clear();
      this.pixels = 0;
    }
    const context = makeCanvas(width, height);
    context.drawImage(tint ? this.picture(sprite, "", step) : sprite.image, 0, 0, width, height);
    if (tint) {
      context.globalCompositeOperation = "source-atop";
      context.fillStyle = tint;
      context.fillRect(0, 0, width, height);
    }
    sprite.copies.set(tint, (sprite.copies.get(tint) ?? new Map()).set(step, context.canvas));
    return context.canvas;
  }
}

export function makeCanvas(width: number, height: number): CanvasRenderingContext2D {
  const canvas = document.createElement("canvas");
  canvas.width = width;
  canvas.height = height;
  return canvas.getContext("2d") as CanvasRenderingContext2D;
}
