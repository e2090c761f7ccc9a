package citadel.console.inspect;

import citadel.map.FloatList;
import citadel.map.GameMap;
import citadel.map.Grid;
import citadel.map.TriangleMesh;
import citadel.map.Vec3;
import java.util.Arrays;
import java.util.Optional;

/**
 * Detects a level whose size in metres is implausible, which usually means that its unit is wrong by a factor of 100.
 */
final class ScaleCheck {
    // All in metres.
    private static final double MIN_WIDTH = 2;
    private static final double MAX_WIDTH = 10_000;
    private static final double MAX_WALL = 50;
    private static final double MODEL_WIDTH = 20;
    private static final double MODEL_WALL = 0.1;
    private static final double MIN_TILE = 0.005;
    private static final double MAX_TILE = 20;

    /** The sine of the largest lean at which a face still counts as a wall. */
    private static final double UPRIGHT = 0.1;

    private ScaleCheck() {}

    static Optional<MapWarning> check(GameMap map) {
        double meter = map.requireFrame().unitsPerMeter();
        return oddity(map, meter)
                .map(oddity -> new MapWarning(
                        MapWarning.Kind.SUSPICIOUS_SCALE,
                        "the scale looks wrong: at units_per_meter = " + ReportFormat.number(meter) + ", " + oddity
                                + "; set units_per_meter in the map's .toml file (1 for metres, 100 for centimetres)"));
    }

    private static Optional<String> oddity(GameMap map, double meter) {
        Grid grid = map.grid();
        if (grid != null) {
            double tile = grid.cellWidth() / meter;
            return tile < MIN_TILE || tile > MAX_TILE
                    ? Optional.of("a tile is " + ReportFormat.number(tile) + " m wide")
                    : Optional.empty();
        }
        Vec3 size = map.collision().bounds().size();
        double width = Math.max(size.x(), Math.max(size.y(), size.z())) / meter;
        if (width > 0 && (width < MIN_WIDTH || width > MAX_WIDTH)) {
            return Optional.of("the level is " + ReportFormat.number(width) + " m across");
        }
        Vec3 up = map.requireFrame().up().direction();
        double wall = medianWallHeight(map.collision(), up) / meter;
        boolean miniature = wall > 0 && wall < MODEL_WALL && width < MODEL_WIDTH && size.dot(up) / meter < 1;
        return miniature || wall > MAX_WALL
                ? Optional.of("a typical wall is " + ReportFormat.number(wall) + " m high")
                : Optional.empty();
    }

    /** Returns 0 if there is no wall. */
    private static double medianWallHeight(TriangleMesh mesh, Vec3 up) {
        FloatList heights = new FloatList();
        for (int triangle = 0; triangle < mesh.triangleCount(); triangle++) {
            Vec3 first = mesh.corner(triangle, 1).minus(mesh.corner(triangle, 0));
            Vec3 second = mesh.corner(triangle, 2).minus(mesh.corner(triangle, 0));
            Vec3 normal = first.cross(second);
            if (Math.abs(normal.dot(up)) < UPRIGHT * normal.length()) {
                double a = first.dot(up);
                double b = second.dot(up);
                heights.add((float) Math.max(Math.abs(a - b), Math.max(Math.abs(a), Math.abs(b))));
            }
        }
        float[] sorted = heights.toArray();
        Arrays.sort(sorted);
        return sorted.length == 0 ? 0 : sorted[sorted.length / 2];
    }
}
