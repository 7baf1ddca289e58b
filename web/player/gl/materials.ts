// Builds a material from its recipe. An author's GLSL runs inside three.js's own shaders, so that
// it is lit and shadowed like any other surface.

import {
  AdditiveBlending,
  Color,
  DoubleSide,
  FrontSide,
  type IUniform,
  MeshBasicMaterial,
  MeshStandardMaterial,
  NormalBlending,
  Vector2,
  Vector3,
} from "three";
import { numbers } from "./ops.ts";

export interface Surface {
  material: MeshBasicMaterial | MeshStandardMaterial;
  uniforms: Record<string, IUniform>;
  /** The author's uniforms, which go back to zero for each mesh that is drawn. */
  declared: IUniform<number | Vector3>[];
  texture: string;
  blends: boolean;
  animated: boolean;
}

const VARYINGS = "varying vec3 vLocal, vFacingNormal, vToEye; varying vec2 vSurfaceUv;\n";

const VERTEX = `
vLocal = position;
vSurfaceUv = uv;
vFacingNormal = normalMatrix * normal;
vToEye = -mvPosition.xyz;
#include <fog_vertex>`;

const PRELUDE = `
struct Surface {
  vec3 color; float opacity; float roughness; float metalness; vec3 glow; float height;
  vec3 position; vec2 uv; vec4 texel; float facing;
};
uniform vec3 tint, surfaceFinish;
uniform vec2 surfaceRepeat;
uniform float time;
uniform sampler2D surfaceTexture;
float latticeValue(vec3 p) {
  p = fract(p * 0.1031);
  p += dot(p, p.zyx + 31.32);
  return fract((p.x + p.y) * p.z);
}
float noise(vec3 p) {
  vec3 cell = floor(p), f = fract(p);
  f = f * f * (3.0 - 2.0 * f);
  vec2 e = vec2(0.0, 1.0);
  vec4 near = vec4(latticeValue(cell), latticeValue(cell + e.yxx),
    latticeValue(cell + e.xyx), latticeValue(cell + e.yyx));
  vec4 far = vec4(latticeValue(cell + e.xxy), latticeValue(cell + e.yxy),
    latticeValue(cell + e.xyy), latticeValue(cell + e.yyy));
  vec4 sheet = mix(near, far, f.z);
  vec2 row = mix(sheet.xy, sheet.zw, f.y);
  return mix(row.x, row.y, f.x);
}
float fbm(vec3 p) {
  return 0.533 * noise(p) + 0.267 * noise(p * 2.03 + 7.1)
    + 0.133 * noise(p * 4.09 + 3.7) + 0.067 * noise(p * 8.21 + 1.3);
}
`;

const colour = (texel: string) => `
vec4 surfaceTexel = ${texel};
Surface s = Surface(
  diffuseColor.rgb * tint * surfaceTexel.rgb, diffuseColor.a * surfaceTexel.a,
  surfaceFinish.x, surfaceFinish.y, vec3(0.0), 0.0, vLocal, vSurfaceUv, surfaceTexel,
  abs(dot(normalize(vFacingNormal), normalize(vToEye))));
s.glow = s.color * surfaceFinish.z;
surface(s);
diffuseColor = vec4(s.color, s.opacity);`;

// Leans the normal by the slope of the height across the screen.
const BUMP = `{
  vec3 dx = dFdx(-vToEye), dy = dFdy(-vToEye);
  vec3 acrossY = cross(dy, normal), acrossX = cross(normal, dx);
  float area = dot(dx, acrossY);
  vec3 slope = sign(area) * (dFdx(s.height) * acrossY + dFdy(s.height) * acrossX);
  normal = normalize(abs(area) * normal - slope);
}`;

export function buildSurface(recipe: string, time: IUniform<number>): Surface {
  const [color, values, blend, texture, ...lines] = recipe.split("\n");
  const [roughness, metalness, glow, repeatX, repeatY, lit, bothSides] = numbers(values);
  const glsl = lines.join("\n").trim() || "void surface(inout Surface s) {}";
  const blends = blend !== "opaque";
  const material = new (lit ? MeshStandardMaterial : MeshBasicMaterial)({
    color: Number(color),
    side: bothSides ? DoubleSide : FrontSide,
    blending: blend === "add" ? AdditiveBlending : NormalBlending,
    depthWrite: !blends,
  });
  const uniforms: Record<string, IUniform> = {
    time,
    tint: { value: new Color() },
    surfaceFinish: { value: new Vector3(roughness, metalness, glow) },
    surfaceRepeat: { value: new Vector2(repeatX, repeatY) },
    surfaceTexture: { value: null },
  };
  const declared: Surface["declared"] = [];
  for (const [, type, names] of glsl.matchAll(/\buniform\s+(float|vec3)\s+([\w\s,]+);/g)) {
    for (const name of names.split(",")) {
      uniforms[name.trim()] = { value: type === "float" ? 0 : new Vector3() };
      declared.push(uniforms[name.trim()]);
    }
  }
  const texel = texture ? "texture2D(surfaceTexture, vSurfaceUv * surfaceRepeat)" : "vec4(1.0)";
  material.customProgramCacheKey = () => texel + glsl;
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, uniforms);
    shader.vertexShader = VARYINGS + shader.vertexShader.replace("#include <fog_vertex>", VERTEX);
    shader.fragmentShader = shader.fragmentShader
      .replace("void main() {", () => `${VARYINGS}${PRELUDE}\n#line 1\n${glsl}\nvoid main() {`)
      .replace(
        "#include <map_fragment>",
        colour(texel) + (lit ? "" : "diffuseColor.rgb += s.glow;"),
      )
      .replace("#include <roughnessmap_fragment>", "float roughnessFactor = s.roughness;")
      .replace("#include <metalnessmap_fragment>", "float metalnessFactor = s.metalness;")
      .replace("#include <normal_fragment_maps>", glsl.includes(".height") ? BUMP : "")
      .replace("#include <emissivemap_fragment>", "totalEmissiveRadiance = s.glow;");
  };
  return { material, uniforms, declared, texture, blends, animated: /\btime\b/.test(glsl) };
}
