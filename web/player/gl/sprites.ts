// Each batch of sprites is one instanced draw. Its numbers go to the graphics card as they are.

import {
  AdditiveBlending,
  DynamicDrawUsage,
  Float32BufferAttribute,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  NormalBlending,
  type Scene,
  ShaderMaterial,
  type Texture,
} from "three";
import { SPRITE_SIZE } from "./ops.ts";

const vertexShader = `
attribute vec4 place;
attribute vec3 look;
uniform float tall;
varying vec2 vUv;
varying vec4 vColor;
void main() {
  vec2 corner = position.xy * vec2(place.w, place.w * tall);
  float c = cos(look.x), s = sin(look.x);
  vec4 seen = viewMatrix * vec4(place.xyz, 1.0);
  seen.xy += vec2(c * corner.x + s * corner.y, c * corner.y - s * corner.x);
  gl_Position = projectionMatrix * seen;
  vUv = vec2(0.5 + position.x, 0.5 - position.y);
  vec3 bytes = vec3((ivec3(int(look.y)) >> ivec3(16, 8, 0)) & 255);
  vColor = vec4(pow(bytes / 255.0, vec3(2.2)), look.z);
}`;

const fragmentShader = `
uniform sampler2D image;
uniform bool dotted;
varying vec2 vUv;
varying vec4 vColor;
void main() {
  float near = max(0.0, 1.0 - 2.0 * length(vUv - 0.5));
  gl_FragColor = vColor * (dotted ? vec4(1.0, 1.0, 1.0, near * near * near) : texture2D(image, vUv));
  #include <colorspace_fragment>
}`;

type Batch = Mesh<InstancedBufferGeometry, ShaderMaterial>;

export class Sprites {
  private batches: Batch[] = [];
  private taken = 0;

  constructor(private scene: Scene) {}

  draw(values: Float64Array, image: Texture | null, additive: boolean): void {
    if (this.taken === this.batches.length) this.batches.push(this.build());
    const batch = this.batches[this.taken++];
    let buffer = bufferOf(batch);
    if (buffer.array.length < values.length) {
      batch.geometry.dispose();
      batch.geometry = quads(2 * values.length);
      buffer = bufferOf(batch);
    }
    buffer.array.set(values);
    buffer.clearUpdateRanges();
    buffer.addUpdateRange(0, values.length);
    buffer.needsUpdate = true;
    batch.geometry.instanceCount = values.length / SPRITE_SIZE;
    const picture = image?.image as HTMLCanvasElement | undefined;
    batch.visible = true;
    const { uniforms } = batch.material;
    uniforms.image.value = image;
    uniforms.dotted.value = !image;
    uniforms.tall.value = picture ? picture.height / picture.width : 1;
    batch.material.blending = additive ? AdditiveBlending : NormalBlending;
  }

  endFrame(): void {
    for (let index = this.taken; index < this.batches.length; index++) {
      this.batches[index].visible = false;
    }
    this.taken = 0;
  }

  dispose(): void {
    for (const batch of this.batches.splice(0)) {
      batch.geometry.dispose();
      batch.material.dispose();
    }
  }

  private build(): Batch {
    const material = new ShaderMaterial({
      vertexShader,
      fragmentShader,
      uniforms: { image: { value: null }, dotted: { value: true }, tall: { value: 1 } },
      transparent: true,
      depthWrite: false,
    });
    const batch = new Mesh(quads(256 * SPRITE_SIZE), material);
    batch.frustumCulled = false;
    batch.renderOrder = this.batches.length + 1;
    this.scene.add(batch);
    return batch;
  }
}

function bufferOf(batch: Batch) {
  return (batch.geometry.getAttribute("place") as InterleavedBufferAttribute).data;
}

function quads(floats: number): InstancedBufferGeometry {
  const geometry = new InstancedBufferGeometry();
  const corners = [-0.5, -0.5, 0, 0.5, -0.5, 0, 0.5, 0.5, 0, -0.5, 0.5, 0];
  geometry.setAttribute("position", new Float32BufferAttribute(corners, 3));
  geometry.setIndex([0, 1, 2, 0, 2, 3]);
  const buffer = new InstancedInterleavedBuffer(new Float32Array(floats), SPRITE_SIZE);
  buffer.setUsage(DynamicDrawUsage);
  geometry.setAttribute("place", new InterleavedBufferAttribute(buffer, 4, 0));
  geometry.setAttribute("look", new InterleavedBufferAttribute(buffer, 3, 4));
  return geometry;
}
