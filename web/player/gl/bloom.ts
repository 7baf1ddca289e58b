import { type Camera, type Scene, Vector2, type WebGLRenderer } from "three";
import { EffectComposer } from "three/addons/postprocessing/EffectComposer.js";
import { OutputPass } from "three/addons/postprocessing/OutputPass.js";
import { RenderPass } from "three/addons/postprocessing/RenderPass.js";
import { UnrealBloomPass } from "three/addons/postprocessing/UnrealBloomPass.js";

/** Renders a scene with its bright parts blurred over it. */
export class Bloom {
  private composer: EffectComposer;
  private glow = new UnrealBloomPass(new Vector2(1, 1), 1, 0, 0);

  constructor(renderer: WebGLRenderer, scene: Scene, camera: Camera) {
    this.composer = new EffectComposer(renderer);
    this.composer.setPixelRatio(1);
    this.composer.addPass(new RenderPass(scene, camera));
    this.composer.addPass(this.glow);
    this.composer.addPass(new OutputPass());
    this.resize(renderer.domElement.width, renderer.domElement.height);
  }

  resize(width: number, height: number): void {
    this.composer.setSize(width, height);
    // A blur needs few pixels, and a fixed number of them gives every screen the same spread.
    const scale = Math.min(1, 480 / Math.max(width, height));
    this.glow.setSize(width * scale, height * scale);
  }

  render(strength: number, radius: number, threshold: number): void {
    Object.assign(this.glow, { strength, radius, threshold });
    this.composer.render();
  }

  dispose(): void {
    for (const pass of this.composer.passes) pass.dispose();
    this.composer.dispose();
  }
}
