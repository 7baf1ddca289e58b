// A light that a frame leaves out goes dark but stays, since a change in their number would
// recompile every shader.

import {
  DirectionalLight,
  HemisphereLight,
  PointLight,
  type Scene,
  type Texture,
  Vector3,
} from "three";
import { studio } from "./textures.ts";

const SHADOW_PIXELS = 1024;

export class Lights {
  private sky = new HemisphereLight();
  private suns: DirectionalLight[] = [];
  private lamps: PointLight[] = [];
  private sunsLit = 0;
  private lampsLit = 0;
  private room: Texture | null = null;
  private offset = new Vector3();

  constructor(private scene: Scene) {
    scene.add(this.sky);
  }

  beginFrame(): void {
    this.sky.intensity = this.scene.environmentIntensity = this.sunsLit = this.lampsLit = 0;
    for (const sun of this.suns) sun.intensity = 0;
    for (const lamp of this.lamps) lamp.intensity = 0;
  }

  ambient(n: Float64Array, at: number): void {
    this.sky.color.setHex(n[at + 1]);
    this.sky.groundColor.setHex(n[at + 2]);
    this.sky.intensity = n[at + 3];
    this.scene.environmentIntensity = n[at + 4];
    if (n[at + 4] > 0) this.scene.environment = this.room ??= studio();
  }

  sun(n: Float64Array, at: number): void {
    if (this.sunsLit === this.suns.length) {
      const sun = new DirectionalLight();
      sun.shadow.mapSize.setScalar(SHADOW_PIXELS);
      sun.shadow.radius = 3;
      this.scene.add(sun, sun.target);
      this.suns.push(sun);
    }
    const sun = this.suns[this.sunsLit++];
    const reach = n[at + 6];
    sun.color.setHex(n[at + 4]);
    sun.intensity = n[at + 5];
    sun.castShadow = reach > 0;
    this.offset.fromArray(n, at + 1).multiplyScalar(2 * reach || 1);
    sun.position.copy(sun.target.position).add(this.offset);
    const { camera } = sun.shadow;
    if (reach > 0 && camera.far !== 4 * reach) {
      camera.left = camera.bottom = -reach;
      camera.right = camera.top = reach;
      camera.near = 0;
      camera.far = 4 * reach;
      camera.updateProjectionMatrix();
      sun.shadow.normalBias = (5 * reach) / SHADOW_PIXELS;
    }
  }

  lamp(n: Float64Array, at: number): void {
    if (this.lampsLit === this.lamps.length) {
      this.lamps.push(new PointLight(0, 0, 0, 0));
      this.scene.add(this.lamps[this.lampsLit]);
    }
    const lamp = this.lamps[this.lampsLit++];
    lamp.position.fromArray(n, at + 1);
    lamp.color.setHex(n[at + 4]);
    lamp.intensity = n[at + 5];
    lamp.distance = n[at + 6];
  }

  /** Centre the shadows on what the camera looks at. */
  follow(target: Vector3, up: Vector3): void {
    this.sky.position.copy(up);
    for (const sun of this.suns) {
      sun.position.sub(sun.target.position).add(target);
      sun.target.position.copy(target);
    }
  }

  dispose(): void {
    this.room?.dispose();
    for (const sun of this.suns) sun.dispose();
  }
}
