"""The GLSL of Quanta's materials. Colours are in linear light."""

# The texture holds three clouds, one in each channel. A `ripple` is a place and a radius, and
# `well` a place and a depth: both bend the grid that marks the field.
SPACE = """
uniform vec3 deep, pale, field, ripple, well;
uniform float warmth, rippleStrength;
void surface(inout Surface s) {
  vec3 cloud = s.texel.rgb - 0.5;
  vec2 turn = vec2(cos(time * 0.11), sin(time * 0.11));
  float gas = smoothstep(-0.2, 0.34, dot(cloud.rg, turn));
  float wisp = smoothstep(-0.06, 0.36, cloud.b + 0.4 * dot(cloud.gr, turn * vec2(1.0, -1.0)));
  float vein = max(0.0, 1.0 - 9.0 * abs(cloud.g + 0.5 * cloud.b * turn.x));
  vec2 p = s.position.xy;
  vec3 color = vec3(0.0012, 0.001, 0.007) + deep * gas * gas * (0.08 + 0.16 * vein * vein * vein);
  color += pale * wisp * wisp * (0.07 + 0.12 * vein * vein) + gas * gas * wisp * wisp * 0.05;
  color += vec3(0.2, 0.085, 0.02) * warmth * (0.25 + gas) / (1.0 + dot(p, p) * 0.00002);

  vec2 away = p - ripple.xy, down = p - well.xy;
  float far = length(away) + 1.0, front = (far - ripple.z) / 46.0;
  float wave = rippleStrength / (1.0 + front * front * front * front);
  float dip = well.z / (1.0 + dot(down, down) * 0.00016);
  vec2 bent = p + away / far * front * wave * 20.0 + down * dip * 0.7;
  vec2 lines = abs(fract(bent / 50.0) - 0.5) * 50.0;
  vec2 corner = abs(p) - field.xy + 18.0;
  float edge = length(max(corner, 0.0)) + min(max(corner.x, corner.y), 0.0) - 22.0;
  float grid = max(0.0, 1.0 - min(lines.x, lines.y) / field.z) * step(edge, 0.0);
  color += grid * (pale * (0.022 + 0.4 * dip) + vec3(0.9, 0.55, 0.15) * wave * 0.5);
  color *= 1.0 - 0.5 * smoothstep(0.0, 30.0, edge);
  s.color = color + pale * 0.2 / (1.0 + edge * edge * 0.7);
}
"""

PLASMA = """
uniform float heat;
void surface(inout Surface s) {
  float boil = noise(s.position * 3.0 + time * 5.0), rim = 1.0 - s.facing;
  float core = pow(s.facing, 7.0 - 4.0 * heat) * (0.2 + 0.7 * heat);
  s.color = tint * (0.06 + 0.5 * boil * boil + 1.6 * rim * rim) + core * vec3(1.0, 0.8, 0.45);
}
"""

FIREBALL = """
uniform float age;
void surface(inout Surface s) {
  vec3 p = s.position * 3.2 - vec3(0.0, 0.0, age * 2.0);
  float billow = noise(p);
  float flame = 1.0 - abs(1.3 * billow + 0.7 * noise(p * 2.7 + billow * 2.0) - 1.0);
  float left = 1.0 - age, rim = 1.0 - s.facing;
  float core = pow(s.facing, 5.0 + 30.0 * age) * left * left;
  float light = pow(flame, 3.0 + 14.0 * age) * (0.25 * left + rim) + rim * rim * 0.5 + core * 1.3;
  vec3 gold = mix(vec3(1.0, 0.42, 0.015), tint, age * age * rim * 0.4);
  s.color = gold * light + vec3(0.2, 0.3, 0.07) * light * light;
  s.opacity = min(1.0, left * 2.0) * smoothstep(0.05, 0.6, s.facing + 0.3 * (billow - 0.6));
}
"""

LOOP = """
void surface(inout Surface s) {
  float along = s.uv.x * 2.0 + s.facing * 0.4 - time * 0.16;
  vec3 sheen = 0.55 + 0.45 * cos(6.283 * (along + vec3(0.5, 0.2, 0.0)));
  float pulse = pow(0.5 + 0.5 * sin(s.uv.x * 18.85 - time * 4.0), 12.0);
  s.color = sheen * sheen * (0.12 + 0.8 * s.facing * s.facing);
  s.color += pow(s.facing, 40.0) * 0.4 + pulse * 0.5;
}
"""

# Samples of the elements. `seed` makes each its own. Heights suit a radius of about 150.
METAL = """
uniform float seed;
void surface(inout Surface s) {
  float grain = noise(s.position * vec3(40.0, 3.0, 40.0) + seed);
  float tarnish = smoothstep(0.45, 0.75, fbm(s.position * (2.0 + mod(seed, 3.0)) + seed));
  s.color *= 1.0 - 0.4 * tarnish;
  s.metalness = 1.0 - 0.2 * tarnish;
  s.roughness = 0.2 + mod(seed, 4.0) * 0.03 + 0.1 * grain + 0.2 * tarnish;
  s.height = 1.2 * tarnish;
}
"""

ROCK = """
uniform float seed;
void surface(inout Surface s) {
  float lumps = fbm(s.position * (3.0 + mod(seed, 4.0)) + seed);
  float crystal = smoothstep(0.78, 0.86, noise(s.position * 22.0 + seed));
  s.color = s.color * (0.1 + 2.0 * lumps * lumps) + crystal * 0.06;
  s.roughness = 0.7 - 0.55 * crystal;
  s.height = 26.0 * lumps;
}
"""

GAS = """
uniform float seed;
void surface(inout Surface s) {
  vec3 p = s.position * (1.3 + mod(seed, 3.0) * 0.3) + seed;
  float swirl = fbm(p + 1.6 * noise(p * 1.4 + time * 0.35) - vec3(0.0, time * 0.2, 0.0));
  float arc = pow(1.0 - abs(2.0 * swirl - 1.0), 26.0), rim = pow(1.0 - s.facing, 3.0);
  s.color = tint * (0.12 * swirl * swirl + 0.4 * arc * s.facing + rim) + pow(arc, 6.0) * 0.08;
}
"""

GLOW = """
uniform float seed;
void surface(inout Surface s) {
  float crust = fbm(s.position * (1.8 + mod(seed, 4.0) * 0.4) + seed);
  float crack = 1.0 - smoothstep(0.0, 0.035, abs(crust - 0.5));
  float throb = 0.75 + 0.25 * sin(time * 2.2 + crust * 30.0);
  s.glow = tint * (crack * crack * throb * 1.5 + pow(1.0 - s.facing, 3.0) * 0.5);
  s.color = vec3(0.02) + tint * 0.03;
  s.metalness = 0.7;
  s.roughness = 0.4;
  s.height = 14.0 * crust;
}
"""

GHOST = """
uniform float seed;
void surface(inout Surface s) {
  float scan = smoothstep(0.8, 1.0, sin(s.position.y * 46.0 + time * 2.0 + seed));
  s.color = vec3(0.25, 0.32, 0.7) * (pow(1.0 - s.facing, 3.0) + 0.14 * scan + 0.02);
}
"""
