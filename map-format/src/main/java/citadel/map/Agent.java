package citadel.map;

/**
 * The walker that a navmesh is baked for. Lengths are in map units.
 *
 * @param climb the highest step it takes
 * @param slope the steepest ground it walks on, in degrees
 * @param cellSize the width of a voxel when baking a 3D map, or 0 to derive it from the radius
 */
public record Agent(double radius, double height, double climb, double slope, double cellSize) {
    /** The name of the default agent, which every map has. */
    public static final String DEFAULT_NAME = "default";

    public Agent {
        require(radius > 0 && Double.isFinite(radius), "radius must be above 0");
        require(height > 0 && Double.isFinite(height), "height must be above 0");
        require(climb >= 0 && climb < height, "climb must be at least 0 and less than height");
        require(slope >= 0 && slope < 90, "slope must be at least 0 and less than 90 degrees");
        require(cellSize >= 0 && Double.isFinite(cellSize), "cell_size must not be negative");
    }

    public Agent(double radius, double height, double climb, double slope) {
        this(radius, height, climb, slope, 0);
    }

    /** The default agent: a person on a 3D map, and on a 2D map one that is half a tile wide and lower than a wall. */
    public static Agent defaultFor(GameMap map) {
        Grid grid = map.grid();
        if (grid != null) {
            double tile = Math.min(grid.cellWidth(), grid.cellDepth());
            return new Agent(tile / 4, tile * 3 / 4, tile / 8, 45);
        }
        double meter = map.requireFrame().unitsPerMeter();
        return new Agent(0.3 * meter, 1.8 * meter, 0.4 * meter, 45);
    }

    private static void require(boolean condition, String message) {
        if (!condition) {
            throw new IllegalArgumentException(message);
        }
    }
}
