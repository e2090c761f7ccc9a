// A level has no textures. Its faces get a pattern of the size of a tile or a metre, which shows distance and speed.
import * as THREE from "three";
import { IS_SOFTWARE } from "./graphics.js";

/** @import { Space } from "../console/viewer/space.js" */

/** The picture repeats after this many tiles. */
const TILES = 10;
const PIXELS = 1000;
const NATURAL = /grass|lawn|leaf|hedge|water|river|lake|mud|dirt|soil|sand|gravel|snow|lava/i;
/** The colour of the picture that has the pattern for floors, and the one for walls. */
const PATTERNS = { masonry: [0, 1], panels: [0, 0], plain: [2, 2] };

const FRAGMENT = `
  // Unequal weights keep a face at exactly 45 degrees from flickering between two axes.
  vec3 lean = abs(cross(dFdx(place), dFdy(place))) * vec3(1.0, 1.2, 1.01);
  bool isFloor = lean.y >= max(lean.x, lean.z);
  vec3 shades = texture2D(pattern, isFloor ? place.xz : lean.x > lean.z ? place.zy : place.xy).rgb;
  diffuseColor.rgb *= shades[isFloor ? channels.x : channels.y];`;

/** @type {THREE.Texture | undefined} */
let pattern;

/** Three patterns in the three colours of one picture: flagstones, bricks, and squares with no joints. */
function drawPattern() {
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(PIXELS, PIXELS).getContext("2d"));
  const width = PIXELS / TILES;
  pen.fillStyle = "rgb(150 150 205)";
  pen.fillRect(0, 0, PIXELS, PIXELS);
  pen.globalCompositeOperation = "lighter";
  [1, 2, 1].forEach((rows, channel) => {
    const [joint, least] = channel === 2 ? [0, 10] : [1.5, 65];
    for (let row = 0; row < TILES * rows; row++) {
      const shades = Array.from({ length: TILES }, () => least + 40 * Math.random());
      for (let column = -1; column < TILES; column++) {
        pen.fillStyle = `rgb(${[0, 0, 0].with(channel, shades.at(column) ?? 0).join(" ")})`;
        const [x, y] = [(column + (row % rows) / 2) * width, (row * width) / rows];
        pen.fillRect(x + joint, y + joint, width - 2 * joint, width / rows - 2 * joint);
      }
    }
  });
  const repeating = { wrapS: THREE.RepeatWrapping, wrapT: THREE.RepeatWrapping, anisotropy: IS_SOFTWARE ? 1 : 8 };
  return Object.assign(new THREE.CanvasTexture(pen.canvas), repeating);
}

/** @param {string} surface its name */
export const patternOf = (surface) => (NATURAL.test(surface) ? "plain" : "masonry");

/**
 * For a mesh on the map's axes and in its units. It needs positions only, and may be wound either way.
 *
 * @param {Space} space
 * @param {string} color
 * @param {keyof typeof PATTERNS} kind
 */
export function surfaceMaterial(space, color, kind) {
  const material = new THREE.MeshLambertMaterial({ color, flatShading: true, side: THREE.DoubleSide });
  Object.assign(material, { defines: { Y_UP: space.upAxis === 2 ? "xzy" : "xyz" } });
  material.onBeforeCompile = (shader) => {
    shader.uniforms.pattern = { value: (pattern ??= drawPattern()) };
    // A 2D map's bricks are as high as its tiles are wide.
    shader.uniforms.period = { value: space.cell.clone().setY(space.cell.x).multiplyScalar(TILES) };
    shader.uniforms.channels = { value: PATTERNS[kind] };
    // Shadows read the normal, which must not be zero.
    shader.vertexShader = `uniform vec3 period; varying vec3 place;\n${shader.vertexShader}`.replace(
      "#include <beginnormal_vertex>",
      "vec3 objectNormal = vec3(0.0, 1.0, 0.0); place = position.Y_UP / period;",
    );
    shader.fragmentShader =
      `uniform sampler2D pattern; uniform ivec2 channels; varying vec3 place;\n${shader.fragmentShader}`.replace(
        "#include <map_fragment>",
        FRAGMENT,
      );
  };
  return material;
}
