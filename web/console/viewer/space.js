import { Box3, Vector3 } from "three";

/** @import { MapInfo } from "../lib/types.js" */

/** The axes, scale and extent of a map. The scene is in map coordinates, and the camera adapts to them. */
export class Space {
  /** @param {MapInfo} map */
  constructor(map) {
    /** The index of the height in a vector. */
    this.upAxis = map.up === "z" ? 2 : 1;
    this.up = new Vector3().setComponent(this.upAxis, 1);
    this.east = new Vector3(1, 0, 0);
    /** Up the screen in the top view. */
    this.north = new Vector3().crossVectors(this.up, this.east);
    this.meter = map.units_per_meter;
    this.isFlat = map.tile_size !== null;
    this.bounds = new Box3(new Vector3(...map.extent_min), new Vector3(...map.extent_max));
    /** A square of the checker. */
    this.cell = new Vector3(map.tile_size?.[0] ?? this.meter, this.meter, map.tile_size?.[1] ?? this.meter);
    /**
     * Vertices are stored relative to this, since the GPU's floats would shake far from zero. It is a whole number of
     * the checker's periods from zero.
     */
    this.origin = this.bounds.getCenter(new Vector3());
    const period = this.cell.clone().multiplyScalar(20);
    this.origin.divide(period).round().multiply(period);
  }

  get radius() {
    return Math.max(this.meter, this.bounds.getSize(new Vector3()).length() / 2);
  }
}
