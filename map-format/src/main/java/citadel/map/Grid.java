package citadel.map;

/**
 * Marks a map as 2D and gives the size of its tiles along X and Z. Such a map is Y up, its collision is upright prisms
 * that stand on y = 0, and its ground lies at y = 0.
 *
 * @param groundIsGuessed the source did not give the map's size, so the ground reaches well past the last wall
 */
public record Grid(float cellWidth, float cellDepth, boolean groundIsGuessed) {
    public Grid {
        if (!isValidCell(cellWidth) || !isValidCell(cellDepth)) {
            throw new IllegalArgumentException("cell size must be positive: " + cellWidth + " x " + cellDepth);
        }
    }

    public Grid(float cellWidth, float cellDepth) {
        this(cellWidth, cellDepth, false);
    }

    public static boolean isValidCell(float size) {
        return size > 0 && Float.isFinite(size);
    }
}
