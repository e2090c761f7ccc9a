package citadel.map;

import org.jspecify.annotations.Nullable;

/**
 * Marks a map as 2D and gives the size of its tiles along X and Z. Such a map is Y up, its collision is upright prisms
 * that stand on y = 0, and its ground lies at y = 0.
 *
 * @param groundIsGuessed the source did not give the map's size, so the ground reaches well past the last wall
 * @param layers present on a layered grid only, whose walkers follow its cells and need no navmesh
 */
public record Grid(
        float cellWidth,
        float cellDepth,
        boolean groundIsGuessed,
        @Nullable Layers layers) {
    public Grid {
        if (!isValidCell(cellWidth) || !isValidCell(cellDepth)) {
            throw new IllegalArgumentException("cell size must be positive: " + cellWidth + " x " + cellDepth);
        }
    }

    public Grid(float cellWidth, float cellDepth) {
        this(cellWidth, cellDepth, false);
    }

    public Grid(float cellWidth, float cellDepth, boolean groundIsGuessed) {
        this(cellWidth, cellDepth, groundIsGuessed, null);
    }

    public static boolean isValidCell(float size) {
        return size > 0 && Float.isFinite(size);
    }
}
