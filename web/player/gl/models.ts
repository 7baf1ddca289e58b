// OBJ and glTF files. This chunk is fetched only when a game draws one.

import { LoadingManager, Mesh, type Object3D } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";
import type { LayerContext } from "../layer.ts";
import { needFile } from "./assets.ts";
import { topLeftUvs } from "./shapes.ts";

export async function readModel(context: LayerContext, name: string, file: Blob) {
  const text = await file.slice(0, 64).text();
  const model = /^(glTF|\s*\{)/.test(text)
    ? await readGltf(context, name, file)
    : await readObj(file);
  if (!model.getObjectByProperty("isMesh", true)) throw new Error("it has no faces.");
  return model;
}

async function readObj(file: Blob): Promise<Object3D> {
  const model = new OBJLoader().parse(await file.text());
  model.traverse((part) => part instanceof Mesh && topLeftUvs(part.geometry));
  return model;
}

async function readGltf(context: LayerContext, name: string, file: Blob): Promise<Object3D> {
  const folder = name.slice(0, name.lastIndexOf("/") + 1);
  const urls: string[] = [];
  // The buffers and images that a file names are assets beside it, and never fetched from a host.
  const manager = new LoadingManager().setURLModifier((url) => {
    if (/^(data|blob):/.test(url)) return url;
    const path = decodeURIComponent(new URL(url, `asset://pack/${folder}`).pathname.slice(1));
    urls.push(URL.createObjectURL(needFile(context, path)));
    return urls[urls.length - 1];
  });
  try {
    return (await new GLTFLoader(manager).parseAsync(await file.arrayBuffer(), "")).scene;
  } finally {
    urls.forEach(URL.revokeObjectURL);
  }
}
