import { DataTexture, DoubleSide, Group, Mesh, PlaneGeometry, ShaderMaterial } from "three";
import { screenColor } from "../viewer/materials.js";
import { CELL } from "./cells.js";
import { CELL_COLORS, HEIGHT_COLORS } from "./colors.js";

/** @import { Cells } from "./cells.js" */

const VERTEX = `
  varying vec2 place;

  void main() {
    place = position.xz / ${CELL}.0;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
  }`;

const FRAGMENT = `
  uniform sampler2D cells;
  uniform vec3 heights[16], water, blocked, ledge, wall;
  varying vec2 place;

  const vec2 HEADINGS[4] = vec2[](vec2(1, 0), vec2(-1, 0), vec2(0, -1), vec2(0, 1));
  float pixel;

  // How much of the pixel lies where a signed distance, in cells, is below zero.
  float inside(float distance) {
    return clamp(0.5 - distance / pixel, 0.0, 1.0);
  }

  float stripes(float at) {
    return inside(abs(fract(3.0 * at + 0.5) - 0.5) / 3.0 - 0.02);
  }

  void main() {
    pixel = max(max(fwidth(place.x), fwidth(place.y)), 1e-5);
    ivec2 cell = clamp(ivec2(place), ivec2(0), textureSize(cells, 0) - 1);
    ivec4 data = ivec4(texelFetch(cells, cell, 0) * 255.0 + 0.5);
    vec2 at = place - vec2(cell) - 0.5;
    int jump = data.a & 7, push = data.a >> 3;
    bool isBlocked = (data.g & 1) != 0, isWater = (data.g & 2) != 0 && data.r != 15;
    vec3 ground = jump > 0 ? ledge : isBlocked ? blocked : isWater ? water : heights[data.r];

    vec3 color = ground;
    if (!isBlocked && jump == 0) {
      float wave = inside(max(abs(at.y - 0.06 * sin(20.0 * at.x)) - 0.025, abs(at.x) - 0.3));
      if (isWater) color = mix(color, vec3(1.0), 0.7 * wave);
      else if (data.r == 0) color *= 1.0 - 0.3 * stripes(at.y);
      else if (data.r == 15) color *= 1.0 - 0.3 * stripes(at.x);
      color *= 1.0 - 0.12 * inside(0.5 - max(abs(at.x), abs(at.y)) - 0.5 * pixel);
    }
    if (jump + push > 0) {
      vec2 ahead = HEADINGS[(jump > 0 ? jump : push) - 1];
      float along = dot(at, ahead), across = abs(dot(at, ahead.yx));
      float tip = 0.7 * (along + across - 0.18);
      if (jump > 0) color = mix(color, vec3(1.0), inside(max(tip, -0.16 - along)));
      else color = mix(color, blocked, inside(max(abs(tip + 0.03) - 0.03, across - 0.25)));
    }
    for (int edge = 0; edge < 4; edge++) {
      if ((data.b >> edge & 1) != 0) color = mix(color, wall, inside(0.36 - dot(at, HEADINGS[edge])));
    }
    // Marks would only shimmer on cells of a few pixels.
    gl_FragColor = vec4(mix(color, ground, smoothstep(0.12, 0.35, pixel)), 1.0);
  }`;

/**
 * A layered grid as one flat picture. A shader draws each cell, so it is sharp at any zoom and costs the same at any size.
 * @param {Cells} cells
 */
export function cellLayer(cells) {
  const texture = Object.assign(new DataTexture(cells.packed, cells.columns, cells.rows), { needsUpdate: true });
  const colors = Object.entries(CELL_COLORS).map(([name, css]) => [name, { value: screenColor(css) }]);
  const material = new ShaderMaterial({
    vertexShader: VERTEX,
    fragmentShader: FRAGMENT,
    side: DoubleSide,
    uniforms: {
      cells: { value: texture },
      heights: { value: HEIGHT_COLORS.map(screenColor) },
      ...Object.fromEntries(colors),
    },
  });
  material.addEventListener("dispose", () => texture.dispose());
  const [width, depth] = [cells.columns * CELL, cells.rows * CELL];
  const plane = new PlaneGeometry(width, depth).rotateX(-Math.PI / 2).translate(width / 2, 0, depth / 2);
  return new Group().add(new Mesh(plane, material));
}
