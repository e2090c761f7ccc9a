package citadel.spatial.layered;

import citadel.map.Layers;
import citadel.map.Vec3;

/**
 * A walker's cell and height on a layered grid. The height is from 0 to 14, and on a bridge it is the walker's own and
 * not the cell's.
 */
public record GridPosition(int x, int y, int height) {
    /** The middle of the cell, with the walker's height as y. */
    public Vec3 point() {
        return Layers.point(x, y, height);
    }

    /** The column or row that holds a map coordinate, on the grid or off it. */
    public static int cellOf(double coordinate) {
        return (int) Math.floor(coordinate / Layers.CELL);
    }
}
