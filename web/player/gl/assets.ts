import type { LayerContext } from "../layer.ts";

export function need<T>(asset: T | undefined, name: string): T {
  if (!asset) throw new Error(`The game has no asset called "${name}".`);
  return asset;
}

export function needFile(context: LayerContext, name: string): Blob {
  return need(context.asset(name), name);
}
