// A 3D level with stairs, slopes, walls, rough ground, a ladder and a pool, and the game that the steering tests play.
import { readFileSync } from "node:fs";
import { blockCorners, meshOf } from "./shapes.js";

const HALF = 10;

function corners() {
  const blocks = [
    [-HALF, -1, -HALF, HALF, 0, HALF],
    [-HALF - 1, 0, -HALF, -HALF, 30, HALF],
    [HALF, 0, -HALF, HALF + 1, 30, HALF],
    [-HALF, 0, -HALF - 1, HALF, 30, -HALF],
    [-HALF, 0, HALF, HALF, 30, HALF + 1],
    // A roof on a pillar, and a tower for the ladder.
    [-4, 2.4, 1, -1, 2.7, 4],
    [-2.7, 0, 2.3, -2.3, 2.4, 2.7],
    [-1, 0, -HALF, 1, 4, -8],
    ...Array.from({ length: 8 }, (_, step) => [2 + 0.35 * step, 0, 1, HALF, 0.2 * (step + 1), 6]),
  ];
  // prettier-ignore
  const slopes = [
    [-3, 0, -2], [-3, 0, -7], [-HALF, 3, -7], [-HALF, 3, -2],
    [-7, 0, 5], [-5, 0, 9], [-8, 5, HALF], [-HALF, 5, 6],
  ];
  // Hills of more triangles than one piece of geometry holds.
  const hill = (i, j) => [
    3 + i / 5,
    0.5 * Math.sin((Math.PI * i) / 35) * Math.sin((Math.PI * j) / 17.5) ** 2,
    -9 + j / 5,
  ];
  const hills = Array.from({ length: 35 * 35 }, (_, cell) => {
    const [i, j] = [cell % 35, Math.floor(cell / 35)];
    return [hill(i, j), hill(i, j + 1), hill(i + 1, j + 1), hill(i + 1, j)];
  });
  return [...blocks.flatMap(blockCorners), ...slopes, ...hills.flat()];
}

/** In metres, with Y up. */
export const COURSE = {
  ...meshOf(corners()),
  markers: [
    { type: "ladder", position: [0, 2, -7.7], size: [1, 4, 0.6] },
    { type: "water", position: [0, 1.5, 8.5], size: [4, 3, 3] },
  ],
};

function gltf({ positions, indices, markers }) {
  const parts = [Float32Array.from(positions), Uint32Array.from(indices)].map(({ buffer }) => Buffer.from(buffer));
  const bytes = Buffer.concat(parts);
  const volumes = markers.map(({ type, position, size }) => {
    return { name: type, extras: { type }, translation: position, scale: size.map((side) => side / 2) };
  });
  const nodes = [{ mesh: 0 }, { name: "spawn" }, ...volumes];
  return JSON.stringify({
    asset: { version: "2.0" },
    scenes: [{ nodes: [...nodes.keys()] }],
    nodes,
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1 }] }],
    accessors: [
      { bufferView: 0, componentType: 5126, type: "VEC3", count: positions.length / 3 },
      { bufferView: 1, componentType: 5125, type: "SCALAR", count: indices.length },
    ],
    bufferViews: parts.map(({ length }, i) => ({ buffer: 0, byteOffset: i * parts[0].length, byteLength: length })),
    buffers: [{ byteLength: bytes.length, uri: `data:application/octet-stream;base64,${bytes.toString("base64")}` }],
  });
}

/** The same level as Unreal would have it: in centimetres, with Z up. */
function objWithZUp({ positions, indices }) {
  const threes = (list) => Array.from({ length: list.length / 3 }, (_, i) => list.slice(3 * i, 3 * i + 3));
  const vertices = threes(positions).map(([x, y, z]) => `v ${100 * x} ${100 * z} ${100 * y}`);
  return [...vertices, ...threes(indices).map(([a, b, c]) => `f ${a + 1} ${c + 1} ${b + 1}`)].join("\n");
}

export const PAGE = readFileSync(new URL("../../../../docs/reference/simulated.md", import.meta.url), "utf8");

const GAME = `${/```lua\n(.*?)```/s.exec(PAGE)[1]}
local json = citadel.json
citadel.on_room_create(function(ctx, name) return name:match("^[^:]*") end)
citadel.on_rpc("do", function(ctx, body)
  local call = json.decode(body)
  local who = {player = ctx.sender, avatar = citadel.avatar(ctx.sender)}
  call[2] = who[call[2]] or call[2]
  return json.encode({citadel[call[1]](table.unpack(call, 2))})
end)`;

export const FILES = {
  "game/main.lua": GAME,
  "maps/course.gltf": gltf(COURSE),
  "maps/course_z.obj": objWithZUp(COURSE),
  "maps/course_z.toml": 'up = "z"\nunits_per_meter = 100',
};

/** Calls a function of the `citadel` table. A first argument of "player" or "avatar" stands for the caller's id. */
export async function script(client, name, ...args) {
  return (await client.call("do", [name, ...args]))[0];
}
