// Each batch of sprites is one instanced draw. Its numbers go to the graphics card as they are, in
// a texture. An instance is a whole row of it, since tiny instances are slow: a software renderer
// pays as much for each as for a draw call.

import {
  AdditiveBlending,
  DataTexture,
  Float32BufferAttribute,
  FloatType,
  InstancedBufferGeometry,
  Mesh,
  NormalBlending,
  RedFormat,
  type Scene,
  ShaderMaterial,
  type Texture,
} from "three";
import { SPRITE_SIZE } from "./ops.ts";

/** Sprites in a row. WebGL 2 promises textures of 2,048 each way. */
const ROW = 256;

const vertexShader = `
uniform highp sampler2D numbers;
uniform int count;
uniform float tall;
varying vec2 vUv;
varying vec4 vColor;
float number(int offset) {
  return texelFetch(numbers, ivec2(int(position.z) * ${SPRITE_SIZE} + offset, gl_InstanceID), 0).r;
}
void main() {
  bool isUsed = gl_InstanceID * ${ROW} + int(position.z) < count;
  vec4 place = vec4(number(0), number(1), number(2), isUsed ? number(3) : 0.0);
  vec3 look = vec3(number(4), number(5), number(6));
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
    const { uniforms } = batch.material;
    const count = values.length / SPRITE_SIZE;
    const rows = Math.ceil(count / ROW);
    const room = uniforms.numbers.value.image.height;
    // The whole texture is sent in each frame, so it shrinks as well as grows.
    if (rows > room || rows * 4 < room) {
      uniforms.numbers.value.dispose();
      uniforms.numbers.value = numberTexture(Math.ceil(rows * 1.1));
    }
    uniforms.numbers.value.image.data.set(values);
    uniforms.numbers.value.needsUpdate = true;
    uniforms.count.value = count;
    batch.geometry.instanceCount = rows;
    batch.geometry.setDrawRange(0, 6 * Math.min(count, ROW));
    const picture = image?.image as HTMLCanvasElement | undefined;
    batch.visible = true;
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
      batch.material.uniforms.numbers.value.dispose();
      batch.material.dispose();
    }
  }

  private build(): Batch {
    const material = new ShaderMaterial({
      vertexShader,
      fragmentShader,
      uniforms: {
        numbers: { value: numberTexture(1) },
        count: { value: 0 },
        image: { value: null },
        dotted: { value: true },
        tall: { value: 1 },
      },
      transparent: true,
      depthWrite: false,
    });
    const batch = new Mesh(rowOfQuads(), material);
    batch.frustumCulled = false;
    batch.renderOrder = this.batches.length + 1;
    this.scene.add(batch);
    return batch;
  }
}

function numberTexture(rows: number): DataTexture {
  const width = ROW * SPRITE_SIZE;
  return new DataTexture(new Float32Array(width * rows), width, rows, RedFormat, FloatType);
}

/** Each vertex is a corner, and in z, which sprite of the row it belongs to. */
function rowOfQuads(): InstancedBufferGeometry {
  const places = Array.from({ length: ROW }, (_, place) => place);
  const corners = places.flatMap((z) => [-0.5, -0.5, z, 0.5, -0.5, z, 0.5, 0.5, z, -0.5, 0.5, z]);
  const geometry = new InstancedBufferGeometry();
  geometry.setAttribute("position", new Float32BufferAttribute(corners, 3));
  geometry.setIndex(places.flatMap((z) => [0, 1, 2, 0, 2, 3].map((corner) => 4 * z + corner)));
  return geometry;
}
