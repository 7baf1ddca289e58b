import {
  BoxGeometry,
  BufferGeometry,
  CylinderGeometry,
  Float32BufferAttribute,
  Mesh,
  type Object3D,
  PlaneGeometry,
  SphereGeometry,
  Texture,
  TorusGeometry,
  TorusKnotGeometry,
} from "three";
import type { LayerContext } from "../layer.ts";
import { needFile } from "./assets.ts";
import { numbers } from "./ops.ts";

/** What each mesh of one geometry is cloned from. A file's is null until it has been read. */
export interface Shape {
  model: Object3D | null;
}

export function buildShape(context: LayerContext, recipe: string): Shape {
  const [kind, ...parts] = recipe.split("|");
  if (kind !== "file") return { model: new Mesh(buildGeometry(kind, parts)) };
  const shape: Shape = { model: null };
  const name = parts.join("|");
  const file = needFile(context, name);
  import("./models.ts")
    .then(async ({ readModel }) => {
      shape.model = await readModel(context, name, file);
    })
    .catch((error) => context.notify(`The model "${name}" could not be read: ${error.message}`));
  return shape;
}

export function freeShape(shape: Shape): void {
  shape.model?.traverse((part) => {
    if (!(part instanceof Mesh)) return;
    part.geometry.dispose();
    for (const material of [part.material].flat()) {
      for (const value of Object.values(material)) if (value instanceof Texture) value.dispose();
      material.dispose();
    }
  });
}

function buildGeometry(kind: string, parts: string[]): BufferGeometry {
  if (kind === "custom") return custom(parts);
  const [a, b, c, d] = numbers(parts[0]);
  switch (kind) {
    case "box":
      return topLeftUvs(new BoxGeometry(a, b, c));
    case "plane":
      return topLeftUvs(new PlaneGeometry(a, b));
    case "sphere":
      return topLeftUvs(new SphereGeometry(a, b, Math.ceil(b / 2)));
    case "cylinder":
      return topLeftUvs(new CylinderGeometry(a, a, b, 32));
    case "torus":
      return new TorusGeometry(a, b, 10, 64);
    default:
      return new TorusKnotGeometry(a, b, 128, 8, c, d);
  }
}

/** Our textures have (0, 0) at the top left, as glTF's do. three.js and OBJ start at the bottom. */
export function topLeftUvs(geometry: BufferGeometry): BufferGeometry {
  const uv = geometry.getAttribute("uv");
  for (let index = 0; index < (uv?.count ?? 0); index++) uv.setY(index, 1 - uv.getY(index));
  return geometry;
}

function custom([vertices, normals, uvs, indexes]: string[]): BufferGeometry {
  const geometry = new BufferGeometry();
  geometry.setAttribute("position", new Float32BufferAttribute(numbers(vertices), 3));
  geometry.setIndex(indexes ? indexes.split(",").map(Number) : []);
  if (uvs) geometry.setAttribute("uv", new Float32BufferAttribute(numbers(uvs), 2));
  if (normals) geometry.setAttribute("normal", new Float32BufferAttribute(numbers(normals), 3));
  else geometry.computeVertexNormals();
  return geometry;
}
