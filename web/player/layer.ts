/** A drawing layer other than Canvas 2D, stacked among the 2D ones. `gl/index.ts` is one. */

export interface LayerContext {
  /** The string that `drawlist.intern` gave this number. Good only during this frame's `draw`. */
  text(id: number): string;
  /** An asset's bytes, by its name with or without extension. */
  asset(name: string): Blob | undefined;
  /** An image asset, decoded. */
  image(name: string): HTMLImageElement | undefined;
  /** Tells the player something that stays on the screen, such as that WebGL is missing. */
  notify(message: string): void;
}

export interface Layer {
  /** The host positions it over the whole stage, and lets the pointer through. */
  readonly element: HTMLCanvasElement;
  /** Called before the first `draw`, and on each change. `pixelRatio` drops on a slow device. */
  resize(cssWidth: number, cssHeight: number, pixelRatio: number): void;
  /** Gets every block that `canvas.foreign` was given, in order. The numbers are borrowed. */
  draw(floats: Float64Array): void;
  /** Called when the view's instance ends. The next one gets a new layer. */
  dispose(): void;
}

export type CreateLayer = (context: LayerContext) => Layer;
