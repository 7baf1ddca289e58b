// Turns "draw this mesh now" into three.js's lasting objects, by keeping a pool of them.

import { type IUniform, Mesh, type Object3D, type Scene, type Texture } from "three";
import type { LayerContext } from "../layer.ts";
import { Cache } from "./cache.ts";
import { buildSurface, type Surface } from "./materials.ts";
import { buildShape, freeShape, type Shape } from "./shapes.ts";

const KEEP_SPARE = 60;
// A shader is slow to compile, so the first mesh of each kind stays for about a minute.
const KEEP_KIND = 3600;

interface Slot {
  object: Object3D;
  surface: Surface | null;
  used: number;
}

interface Pool {
  slots: Slot[];
  taken: number;
}

export class Meshes {
  readonly time: IUniform<number> = { value: 0 };
  /** Set when a mesh appears, or has a look that moves by itself. The layer clears it. */
  changed = false;
  private shapes: Cache<Shape & { pools: Map<string, Pool> }>;
  private pools = new Set<Pool>();
  private frame = 0;
  private last: Surface | null = null;

  constructor(
    private context: LayerContext,
    private scene: Scene,
    private textures: Cache<Texture>,
  ) {
    this.shapes = new Cache(
      (recipe) => Object.assign(buildShape(context, recipe), { pools: new Map<string, Pool>() }),
      (shape) => {
        for (const pool of shape.pools.values()) {
          while (pool.slots.length) this.freeLast(pool);
          this.pools.delete(pool);
        }
        freeShape(shape);
      },
      KEEP_KIND,
    );
  }

  get count(): number {
    return [...this.pools].reduce((sum, pool) => sum + pool.slots.length, 0);
  }

  draw(n: Float64Array, at: number): void {
    const slot = this.take(
      this.context.text(n[at + 1]),
      n[at + 2] ? this.context.text(n[at + 2]) : "",
    );
    this.last = slot?.surface ?? null;
    if (!slot) return;
    const { object, surface } = slot;
    this.changed ||= !object.visible || (surface?.animated ?? false);
    object.visible = true;
    object.position.fromArray(n, at + 3);
    object.quaternion.fromArray(n, at + 6);
    object.scale.fromArray(n, at + 10);
    const casts = n[at + 15] !== 0;
    if (object.castShadow !== casts) {
      object.traverse((part) => {
        part.castShadow = casts;
      });
    }
    if (!surface) return;
    const { material, uniforms } = surface;
    uniforms.tint.value.setHex(n[at + 13]);
    material.opacity = n[at + 14];
    const transparent = surface.blends || material.opacity < 1;
    if (material.transparent !== transparent)
      Object.assign(material, { transparent, needsUpdate: true });
    if (surface.texture) uniforms.surfaceTexture.value = this.textures.get(surface.texture);
    for (const uniform of surface.declared) {
      if (typeof uniform.value === "number") uniform.value = 0;
      else uniform.value.setScalar(0);
    }
  }

  setUniform(n: Float64Array, at: number): void {
    if (!this.last) return;
    const name = this.context.text(n[at + 1]);
    const uniform = this.last.uniforms[name];
    const isFloat = n[at + 2] === 1;
    if (!this.last.declared.includes(uniform) || isFloat !== (typeof uniform.value === "number")) {
      throw new Error(
        `The material's GLSL has no "uniform ${isFloat ? "float" : "vec3"} ${name};".`,
      );
    }
    if (isFloat) uniform.value = n[at + 3];
    else uniform.value.fromArray(n, at + 3);
  }

  /** Hide what this frame did not draw, and free what has been spare for a while. */
  endFrame(): void {
    for (const pool of this.pools) {
      const { slots } = pool;
      for (let index = pool.taken; index < slots.length; index++)
        slots[index].object.visible = false;
      while (slots.length) {
        const idle = this.frame - slots[slots.length - 1].used;
        if (idle <= (slots.length > 1 ? KEEP_SPARE : KEEP_KIND)) break;
        this.freeLast(pool);
      }
      pool.taken = 0;
    }
    this.shapes.endFrame();
    this.frame++;
  }

  dispose(): void {
    this.shapes.dispose();
  }

  private take(shapeRecipe: string, materialRecipe: string): Slot | null {
    const shape = this.shapes.get(shapeRecipe);
    if (!shape.model) return null;
    let pool = shape.pools.get(materialRecipe);
    if (!pool) {
      pool = { slots: [], taken: 0 };
      shape.pools.set(materialRecipe, pool);
      this.pools.add(pool);
    }
    if (pool.taken === pool.slots.length) pool.slots.push(this.build(shape.model, materialRecipe));
    const slot = pool.slots[pool.taken++];
    slot.used = this.frame;
    return slot;
  }

  private build(model: Object3D, materialRecipe: string): Slot {
    // Each slot has its own material, and so its own uniforms. They all share one program.
    const surface = materialRecipe ? buildSurface(materialRecipe, this.time) : null;
    const object = model.clone();
    object.traverse((part) => {
      part.receiveShadow = true;
      if (surface && part instanceof Mesh) part.material = surface.material;
    });
    object.visible = false;
    this.scene.add(object);
    return { object, surface, used: this.frame };
  }

  private freeLast(pool: Pool): void {
    const slot = pool.slots.pop();
    slot?.object.removeFromParent();
    slot?.surface?.material.dispose();
  }
}
