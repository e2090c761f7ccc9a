/** What the HTTP API says of maps. Lengths are in map units, on the map's own axes. */

/** @typedef {[number, number, number]} Vec3 */

/**
 * @typedef {object} Marker
 * @property {string} name
 * @property {string} type
 * @property {Vec3} position
 * @property {[number, number, number, number]} rotation
 * @property {Vec3} size zero for a point
 * @property {Vec3[]} [points]
 * @property {number | null} island
 */

/** @typedef {{ name: string, radius: number, height: number, climb: number, slope: number, has_navmesh: boolean }} Agent */
/** @typedef {{ name: string, triangle_count: number, cost: number, walkable: boolean }} Surface */
/** @typedef {{ from: Vec3, to: Vec3, two_way: boolean, cost: number }} Link */
/** @typedef {{ walkable_area_m2: number, island_count: number, islands: { id: number, area_m2: number }[] }} Navmesh */

/**
 * A layered grid's size, and how many of its cells are of each kind.
 * @typedef {object} LayerFigures
 * @property {number} columns
 * @property {number} rows
 * @property {number} open
 * @property {number} blocked
 * @property {{ height: number, cells: number }[]} heights of the open cells that are not water
 * @property {number} water
 * @property {number} ledges
 * @property {number} walled
 * @property {number} forced
 * @property {Record<string, number>} entities by type
 */

/**
 * @typedef {object} MapInfo
 * @property {string} name
 * @property {string} revision
 * @property {number} vertex_count
 * @property {number} triangle_count
 * @property {Vec3} extent_min of the collision and the ground
 * @property {Vec3} extent_max
 * @property {"y" | "z"} up
 * @property {number} units_per_meter
 * @property {[number, number] | null} tile_size
 * @property {Omit<Agent, "name" | "has_navmesh">} agent the default one
 * @property {Agent[]} agents
 * @property {Surface[]} surfaces
 * @property {Link[]} links
 * @property {Marker[]} markers
 * @property {Navmesh | null} navmesh
 * @property {LayerFigures | null} layers
 * @property {string[]} notes
 * @property {{ code: string, message: string }[]} warnings
 */

/** @typedef {{ maps: MapInfo[], skipped: { file: string, map: string | null, reason: string }[], revision: string }} Listing */

export {};
