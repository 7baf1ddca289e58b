/** Fetches a game's files, which `truetick/bundle/` writes. */

import { Assets } from "./assets.ts";
import type { mountHud } from "./hud/index.ts";
import type { Site } from "./instance.ts";
import type { CreateLayer } from "./layer.ts";
import type { Manifest } from "./types.ts";

/** The version of the boundary between a build and its host. */
const HOST_VERSION = 1;

/** The contents of `game.json`. File names are relative to it. */
export interface Listing {
  host: number;
  build: string;
  manifest: Manifest;
  wasm: string;
  pack: string | null;
  sites: string;
  net: string | null;
  cover: string | null;
  /** The size of the module and the pack together. */
  bytes: number;
}

export class GameFiles {
  module!: WebAssembly.Module;
  assets!: Assets;
  /** The HUD and the WebGL layer, each for a game that uses it. */
  mountHud?: typeof mountHud;
  createLayer?: CreateLayer;
  readonly build: string;
  readonly manifest: Manifest;

  constructor(
    private readonly base: string,
    readonly listing: Listing,
  ) {
    if (listing.host !== HOST_VERSION)
      throw new Error("This game needs another version of Truetick.");
    this.build = listing.build;
    this.manifest = listing.manifest;
  }

  static async open(base: string, listing?: Listing): Promise<GameFiles> {
    return new GameFiles(base, listing ?? (await (await get(`${base}game.json`)).json()));
  }

  url(name: string): string {
    return name.startsWith("data:") ? name : this.base + name;
  }

  /** Loads the module and the assets. `onProgress` gets the share that has come, from 0 to 1. */
  async load(onProgress: (share: number) => void): Promise<void> {
    const { wasm, pack, bytes } = this.listing;
    let received = 0;
    const download = async (name: string) => {
      const counter = new TransformStream<Uint8Array, Uint8Array>({
        transform(chunk, stream) {
          received += chunk.length;
          onProgress(received / bytes);
          stream.enqueue(chunk);
        },
      });
      return new Response((await get(this.url(name))).body?.pipeThrough(counter)).arrayBuffer();
    };
    [this.module, this.assets, this.mountHud, this.createLayer] = await Promise.all([
      download(wasm).then((data) => WebAssembly.compile(data)),
      pack ? download(pack).then((data) => Assets.unpack(data)) : new Assets(),
      this.manifest.view.hud ? import("./hud/index.ts").then((hud) => hud.mountHud) : undefined,
      this.manifest.view.gl ? import("./gl/index.ts").then((gl) => gl.createLayer) : undefined,
    ]);
  }

  /** The table that turns a ProgramError's sites into files and lines. The engine's own are 0. */
  async sites(): Promise<(Site | 0)[]> {
    return (await get(this.url(this.listing.sites))).json();
  }

  /** The netcode's client, which only rooms need. */
  async netModule(): Promise<WebAssembly.Module> {
    if (!this.listing.net) throw new Error("This game has no rooms.");
    return WebAssembly.compile(await (await get(this.url(this.listing.net))).arrayBuffer());
  }
}

async function get(url: string): Promise<Response> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`Could not load ${url} (${response.status}).`);
  return response;
}
