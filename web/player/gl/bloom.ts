// Bloom works on the finished picture: it copies the canvas, blurs the bright parts through ever
// smaller images and back, and lays them over it. The scene is drawn just as it is without bloom,
// so a game may turn it on for a moment, with no change of colour and no shader to compile again.

import {
  type Camera,
  CustomBlending,
  FramebufferTexture,
  LinearFilter,
  NoBlending,
  NormalBlending,
  OneFactor,
  OneMinusSrcColorFactor,
  type Scene,
  ShaderMaterial,
  type Texture,
  Vector2,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import { FullScreenQuad } from "three/addons/postprocessing/Pass.js";

/** The largest blurred image's longer side. A fixed size gives every screen the same spread. */
const SIDE = 320;
const LEVELS = 5;

const vertexShader = `
varying vec2 vUv;
void main() {
  vUv = uv;
  gl_Position = vec4(position.xy, 0.0, 1.0);
}`;

const BLUR = `
uniform sampler2D image;
uniform vec2 reach;
uniform float threshold, share;
varying vec2 vUv;
vec3 bright(float x, float y) {
  vec3 color = texture2D(image, vUv + reach * vec2(x, y)).rgb;
  return color * smoothstep(threshold - 0.1, threshold + 0.2, max(color.r, max(color.g, color.b)));
}
void main() {
  vec3 sum = bright(-1.0, -1.0) + bright(1.0, -1.0) + bright(-1.0, 1.0) + bright(1.0, 1.0);
  gl_FragColor = vec4(sum / 4.0, share);
}`;

const OVERLAY = `
uniform sampler2D image;
uniform float share;
varying vec2 vUv;
void main() {
  vec3 light = min(texture2D(image, vUv).rgb * share, 1.0);
  gl_FragColor = vec4(light, max(light.r, max(light.g, light.b)));
}`;

export class Bloom {
  private uniforms = {
    image: { value: null as Texture | null },
    reach: { value: new Vector2() },
    threshold: { value: 0 },
    share: { value: 1 },
  };
  private common = { vertexShader, uniforms: this.uniforms, depthTest: false, transparent: true };
  private shrink = new ShaderMaterial({
    ...this.common,
    fragmentShader: BLUR,
    blending: NoBlending,
  });
  private grow = new ShaderMaterial({
    ...this.common,
    fragmentShader: BLUR,
    blending: NormalBlending,
  });
  private overlay = new ShaderMaterial({
    ...this.common,
    fragmentShader: OVERLAY,
    blending: CustomBlending,
    blendSrc: OneFactor,
    blendDst: OneMinusSrcColorFactor,
  });
  private quad = new FullScreenQuad();
  private picture = new FramebufferTexture(1, 1);
  private levels = Array.from(
    { length: LEVELS },
    () => new WebGLRenderTarget(1, 1, { depthBuffer: false }),
  );

  constructor(
    private renderer: WebGLRenderer,
    private scene: Scene,
    private camera: Camera,
  ) {
    this.resize(renderer.domElement.width, renderer.domElement.height);
  }

  resize(width: number, height: number): void {
    this.picture.dispose();
    this.picture = new FramebufferTexture(width, height);
    this.picture.minFilter = this.picture.magFilter = LinearFilter;
    for (const [index, level] of this.levels.entries()) {
      const scale = SIDE / Math.max(width, height) / 2 ** index;
      level.setSize(Math.ceil(width * scale), Math.ceil(height * scale));
    }
  }

  render(strength: number, radius: number, threshold: number): void {
    const { renderer, levels, uniforms } = this;
    renderer.render(this.scene, this.camera);
    renderer.copyFramebufferToTexture(this.picture);
    renderer.autoClear = false;
    uniforms.threshold.value = threshold;
    this.pass(this.shrink, this.picture, levels[0], 0.3);
    uniforms.threshold.value = -1;
    for (let at = 1; at < LEVELS; at++) {
      this.pass(this.shrink, levels[at - 1].texture, levels[at], 0.5);
    }
    uniforms.share.value = 0.35 + 0.55 * Math.min(1, radius);
    for (let at = LEVELS - 2; at >= 0; at--) {
      this.pass(this.grow, levels[at + 1].texture, levels[at], 1);
    }
    uniforms.share.value = strength * 1.5;
    this.pass(this.overlay, levels[0].texture, null, 0);
    renderer.autoClear = true;
  }

  dispose(): void {
    const { picture, shrink, grow, overlay, quad } = this;
    for (const part of [picture, shrink, grow, overlay, quad, ...this.levels]) part.dispose();
  }

  /** Draws `image` on `target`, from samples that lie `texels` of the target from each pixel. */
  private pass(
    material: ShaderMaterial,
    image: Texture,
    target: WebGLRenderTarget | null,
    texels: number,
  ): void {
    this.uniforms.image.value = image;
    if (target) this.uniforms.reach.value.set(texels / target.width, texels / target.height);
    this.quad.material = material;
    this.renderer.setRenderTarget(target);
    this.quad.render(this.renderer);
  }
}
