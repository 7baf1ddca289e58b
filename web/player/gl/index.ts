// The WebGL layer. Each frame's numbers describe the whole scene, so a frame may be skipped, and
// a lost context needs nothing from the game to be drawn again.

import { PerspectiveCamera, Scene, type Texture, Vector3, WebGLRenderer } from "three";
import type { Layer, LayerContext } from "../layer.ts";
import { Bloom } from "./bloom.ts";
import { Cache } from "./cache.ts";
import { Lights } from "./lights.ts";
import { Meshes } from "./meshes.ts";
import * as op from "./ops.ts";
import { Sprites } from "./sprites.ts";
import { loadTexture } from "./textures.ts";

const NO_WEBGL =
  "This game draws with WebGL 2, which is not available here. " +
  "Turn on hardware acceleration in the browser's settings, or try another browser.";
const KEEP_TEXTURE = 3600;
const SMALL_SCENE = 4096;

export function createLayer(context: LayerContext): Layer {
  const element = document.createElement("canvas");
  element.dataset.layer = "webgl";
  // A dense screen hides jagged edges by itself, and is where antialiasing costs the most.
  const gl = element.getContext("webgl2", { antialias: devicePixelRatio < 2, alpha: true });
  if (gl) return new WebGLLayer(context, element, gl);
  context.notify(NO_WEBGL);
  return { element, resize() {}, draw() {}, dispose() {} };
}

class WebGLLayer implements Layer {
  private renderer: WebGLRenderer;
  private scene = new Scene();
  private camera = new PerspectiveCamera();
  private target = new Vector3();
  private lights = new Lights(this.scene);
  private sprites = new Sprites(this.scene);
  private textures: Cache<Texture>;
  private meshes: Meshes;
  private bloom: Bloom | null = null;
  private shown = new Float64Array(SMALL_SCENE);
  private shownLength = -1;

  constructor(
    private context: LayerContext,
    readonly element: HTMLCanvasElement,
    gl: WebGL2RenderingContext,
  ) {
    this.renderer = new WebGLRenderer({ canvas: element, context: gl });
    this.renderer.shadowMap.enabled = true;
    this.renderer.debug.onShaderError = (_, program, __, fragment) => {
      const log = gl.getShaderInfoLog(fragment) || gl.getProgramInfoLog(program);
      if (!gl.isContextLost()) context.notify(`A material's GLSL does not compile. ${log}`);
    };
    this.textures = new Cache(
      (name) => loadTexture(context, name),
      (texture) => texture.dispose(),
      KEEP_TEXTURE,
    );
    this.meshes = new Meshes(context, this.scene, this.textures);
    element.addEventListener("webglcontextrestored", () => {
      this.shownLength = -1;
    });
    Object.assign(element, { resources: () => this.resources() });
  }

  resize(width: number, height: number, pixelRatio: number): void {
    const across = Math.max(1, Math.round(width * pixelRatio));
    const down = Math.max(1, Math.round(height * pixelRatio));
    this.renderer.setSize(across, down, false);
    this.bloom?.resize(across, down);
    this.camera.aspect = across / down;
    this.shownLength = -1;
  }

  draw(n: Float64Array): void {
    let bloomAt = -1;
    let timeAt = -1;
    this.lights.beginFrame();
    for (let at = 0; at < n.length; ) {
      let next = at + op.LENGTHS[n[at]];
      switch (n[at]) {
        case op.CAMERA:
          this.look(n, at);
          timeAt = at + 11;
          break;
        case op.AMBIENT:
          this.lights.ambient(n, at);
          break;
        case op.SUN:
          this.lights.sun(n, at);
          break;
        case op.LAMP:
          this.lights.lamp(n, at);
          break;
        case op.MESH:
          this.meshes.draw(n, at);
          break;
        case op.UNIFORM:
          this.meshes.setUniform(n, at);
          break;
        case op.SPRITES: {
          const values = n.subarray(next, next + n[at + 3] * op.SPRITE_SIZE);
          const image = n[at + 1] ? this.textures.get(this.context.text(n[at + 1])) : null;
          this.sprites.draw(values, image, n[at + 2] !== 0);
          next += values.length;
          this.shownLength = -1;
          break;
        }
        case op.BLOOM:
          bloomAt = at;
      }
      at = next;
    }
    this.meshes.endFrame();
    this.sprites.endFrame();
    this.textures.endFrame();
    if (this.isShown(n, timeAt)) return;
    if (bloomAt < 0) {
      this.renderer.render(this.scene, this.camera);
    } else {
      this.bloom ??= new Bloom(this.renderer, this.scene, this.camera);
      this.bloom.render(n[bloomAt + 1], n[bloomAt + 2], n[bloomAt + 3]);
    }
  }

  dispose(): void {
    for (const part of [this.meshes, this.sprites, this.textures, this.lights]) part.dispose();
    this.bloom?.dispose();
    this.renderer.dispose();
    this.renderer.forceContextLoss();
  }

  /** A scene that stands still is not drawn again, which spares a phone's battery. */
  private isShown(n: Float64Array, timeAt: number): boolean {
    if (n.length > SMALL_SCENE) {
      this.shownLength = -1;
      return false;
    }
    let same = n.length === this.shownLength && !this.meshes.changed;
    for (let at = 0; same && at < n.length; at++) same = at === timeAt || n[at] === this.shown[at];
    this.shown.set(n);
    this.shownLength = n.length;
    this.meshes.changed = false;
    return same;
  }

  private look(n: Float64Array, at: number): void {
    const { camera, target } = this;
    camera.position.fromArray(n, at + 1);
    camera.up.fromArray(n, at + 7);
    camera.lookAt(target.fromArray(n, at + 4));
    camera.fov = n[at + 10];
    // Depth is spent around the target, whatever unit of length the game uses.
    const distance = camera.position.distanceTo(target);
    camera.near = distance / 50;
    camera.far = distance * 1000;
    camera.updateProjectionMatrix();
    this.lights.follow(target, camera.up);
    this.meshes.time.value = n[at + 11];
    this.renderer.setClearColor(Math.max(0, n[at + 12]), n[at + 12] < 0 ? 0 : 1);
  }

  /** What is held on the graphics card, for finding leaks. */
  private resources() {
    const { memory, programs } = this.renderer.info;
    return { ...memory, programs: programs?.length ?? 0, meshes: this.meshes.count };
  }
}
