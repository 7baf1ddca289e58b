import {
  DataTexture,
  DataUtils,
  EquirectangularReflectionMapping,
  HalfFloatType,
  LinearFilter,
  RepeatWrapping,
  RGBAFormat,
  SRGBColorSpace,
  Texture,
} from "three";
import type { LayerContext } from "../layer.ts";
import { need } from "./assets.ts";

export function loadTexture(context: LayerContext, name: string): Texture {
  const image = need(context.image(name), name);
  // Not every browser uploads an SVG image, but all of them upload a canvas.
  const picture = document.createElement("canvas");
  picture.width = image.naturalWidth;
  picture.height = image.naturalHeight;
  picture.getContext("2d", { willReadFrequently: true })?.drawImage(image, 0, 0);
  const texture = new Texture(picture);
  texture.colorSpace = SRGBColorSpace;
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.flipY = false;
  texture.needsUpdate = true;
  return texture;
}

/** A dim room with a few bright panels, for shiny things to reflect. */
export function studio(): Texture {
  const [width, height] = [128, 64];
  const panels = [
    [0.12, 0.72, 0.07, 0.1, 7],
    [0.45, 0.62, 0.03, 0.22, 4],
    [0.8, 0.8, 0.12, 0.06, 6],
    [0.68, 0.42, 0.05, 0.08, 2],
  ];
  const pixels = new Uint16Array(width * height * 4);
  for (let index = 0; index < width * height; index++) {
    const [u, v] = [(index % width) / width, Math.floor(index / width) / height];
    let light = 0.08 + 0.6 * v * v;
    for (const [x, y, across, down, strength] of panels) {
      light += strength * Math.exp(-(((u - x) / across) ** 4) - ((v - y) / down) ** 4);
    }
    pixels.fill(DataUtils.toHalfFloat(light), index * 4, index * 4 + 4);
  }
  const texture = new DataTexture(pixels, width, height, RGBAFormat, HalfFloatType);
  texture.mapping = EquirectangularReflectionMapping;
  texture.magFilter = texture.minFilter = LinearFilter;
  texture.needsUpdate = true;
  return texture;
}
