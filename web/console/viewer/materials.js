import { Color, DoubleSide, LinearSRGBColorSpace, ShaderMaterial } from "three";

/** @import { Space } from "./space.js" */

/**
 * Uniforms that every material of a viewer shares.
 * @typedef {{ cut: { value: number } }} Cut the height above which nothing is drawn, relative to the space's origin
 */

const VERTEX = `
  uniform float lift;
  varying vec3 place;
  varying vec3 seen;
  #ifdef PAINTED
    attribute vec4 paint;
    varying vec4 painted;
  #endif

  void main() {
    place = position;
    seen = (modelViewMatrix * vec4(position, 1.0)).xyz;
    #ifdef PAINTED
      painted = paint;
    #endif
    // Moving a vertex towards the eye wins the depth test without moving it on the screen.
    vec3 lifted = isOrthographic ? seen + vec3(0.0, 0.0, lift) : seen * max(0.5, 0.999 - lift / length(seen));
    gl_Position = projectionMatrix * vec4(lift > 0.0 ? lifted : seen, 1.0);
  }`;

const SOLID = `
  uniform vec3 color, up, sun, cell;
  uniform float cut;
  varying vec3 place;
  varying vec3 seen;

  // The mean over one pixel of a square wave of -1 and 1: the difference of its integral, a triangle wave.
  vec2 meanWave(vec2 at, vec2 pixel) {
    vec2 before = abs(mod(at - 0.5 * pixel, 2.0) - 1.0);
    vec2 after = abs(mod(at + 0.5 * pixel, 2.0) - 1.0);
    // The box filter leaves a ripple once squares are smaller than pixels, so the wave fades out before then.
    return (before - after) / pixel * (1.0 - smoothstep(0.3, 1.0, pixel));
  }

  float checker(vec2 at, vec2 pixel) {
    vec2 wave = meanWave(at, max(pixel, 1e-3));
    return wave.x * wave.y;
  }

  void main() {
    // From the screen's derivatives, so it faces the eye whichever way the triangle is wound.
    vec3 facing = normalize(cross(normalize(dFdx(seen)), normalize(dFdy(seen))));
    vec3 normal = facing * mat3(viewMatrix);
    vec3 albedo = color;
    #ifdef CHECKER
      // Unequal weights keep a face at exactly 45 degrees from flickering between two axes.
      vec3 lean = abs(normal) * vec3(1.0, 1.02, 1.01);
      vec3 axis = step(lean.yzx, lean) * step(lean.zxy, lean);
      vec3 cells = place / cell;
      vec3 pixels = fwidth(cells);
      vec2 at = axis.x > 0.5 ? cells.yz : axis.y > 0.5 ? cells.xz : cells.xy;
      vec2 pixel = axis.x > 0.5 ? pixels.yz : axis.y > 0.5 ? pixels.xz : pixels.xy;
      albedo *= 1.0 + 0.06 * checker(at, pixel) + 0.015 * checker(at / 10.0, pixel / 10.0);
      albedo *= 0.98 + 0.05 * normal * normal;
    #endif
    float light = 0.52 + 0.14 * dot(normal, up) + 0.26 * max(dot(normal, sun), 0.0) + 0.12 * abs(facing.z);
    float height = dot(place, up);
    float rim = 1.0 - smoothstep(1.0, 2.0, (cut - height) / max(fwidth(height), 1e-9));
    if (height > cut) discard;
    gl_FragColor = vec4(mix(albedo * light, vec3(0.95), 0.85 * rim), 1.0);
  }`;

const FILM = `
  uniform vec3 color, up;
  uniform float cut, opacity;
  varying vec3 place;
  #ifdef PAINTED
    varying vec4 painted;
  #endif

  void main() {
    if (dot(place, up) > cut) discard;
    #ifdef PAINTED
      gl_FragColor = painted;
    #else
      gl_FragColor = vec4(color, opacity);
    #endif
  }`;

/**
 * The shaders work in the screen's own colour space, so a legend's swatch matches with no conversion.
 * @param {string} css
 */
export function screenColor(css) {
  return new Color().setStyle(css, LinearSRGBColorSpace);
}

/**
 * Lit, two-sided collision.
 * @param {Space} space
 * @param {Cut} shared
 * @param {{ color: string, checker: boolean }} look
 */
export function solidMaterial(space, shared, { color, checker }) {
  const sun = space.up.clone().addScaledVector(space.east, -0.35).addScaledVector(space.north, -0.7).normalize();
  return new ShaderMaterial({
    vertexShader: VERTEX,
    fragmentShader: SOLID,
    defines: { CHECKER: checker },
    side: DoubleSide,
    uniforms: { ...shared, ...uniforms({ color: screenColor(color), up: space.up, sun, cell: space.cell, lift: 0 }) },
  });
}

/**
 * Unlit triangles or lines that lie on the collision. With no colour, each vertex has its own in `paint`.
 * @param {Space} space
 * @param {Cut} shared
 * @param {{ lift: number, color?: string, opacity?: number }} look it shows through `lift` map units of collision
 */
export function filmMaterial(space, shared, { lift, color, opacity = 1 }) {
  return new ShaderMaterial({
    vertexShader: VERTEX,
    fragmentShader: FILM,
    defines: { PAINTED: color === undefined },
    side: DoubleSide,
    forceSinglePass: true,
    transparent: true,
    depthWrite: color === undefined,
    uniforms: { ...shared, ...uniforms({ color: screenColor(color ?? "#000"), up: space.up, opacity, lift }) },
  });
}

/** @param {Record<string, unknown>} values */
function uniforms(values) {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, { value }]));
}
