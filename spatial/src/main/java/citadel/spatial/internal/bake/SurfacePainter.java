package citadel.spatial.internal.bake;

import citadel.map.GameMap;
import citadel.map.IntList;
import citadel.map.TriangleMesh;
import java.util.Arrays;

/**
 * Finds the surface at the middle of each cell of a tile, on every floor, and removes the ground where that surface is
 * unwalkable. It is reused from tile to tile.
 */
final class SurfacePainter {
    static final int UNKNOWN = -1;

    /** Triangles that are closer than this in height lie in one plane. In cells. */
    private static final float SAME_HEIGHT = 0.02f;

    private final VoxelTriangles level;
    private final Ranks ranks;
    private final OpenSpans open;
    private final int width;
    private final int climb;
    private int[] surfaces = new int[0];
    private float[] heights = new float[0];

    SurfacePainter(VoxelTriangles level, Ranks ranks, OpenSpans open, int width, int climb) {
        this.level = level;
        this.ranks = ranks;
        this.open = open;
        this.width = width;
        this.climb = climb;
    }

    /** Returns the tile's surface if it has only one. Otherwise paints the cells and returns {@link #UNKNOWN}. */
    int paint(IntList triangles, int originX, int originZ) {
        int only = onlySurface(triangles);
        if (only != UNKNOWN) {
            return only;
        }
        int gaps = open.firstGap(width * width);
        if (surfaces.length < gaps) {
            surfaces = new int[gaps + gaps / 4];
            heights = new float[surfaces.length];
        }
        Arrays.fill(surfaces, UNKNOWN);
        Arrays.fill(heights, Float.NEGATIVE_INFINITY);
        for (int i = 0; i < triangles.size(); i++) {
            if (level.isFloor(triangles.get(i))) {
                paintTriangle(triangles.get(i), originX, originZ);
            }
        }
        for (int gap = 0; gap < gaps; gap++) {
            if (surfaces[gap] != UNKNOWN && level.isUnwalkable(surfaces[gap])) {
                open.removeGround(gap);
            }
        }
        return UNKNOWN;
    }

    private int onlySurface(IntList triangles) {
        int only = UNKNOWN;
        for (int i = 0; i < triangles.size(); i++) {
            int triangle = triangles.get(i);
            if (level.isFloor(triangle)) {
                if (only != UNKNOWN && only != level.surface(triangle)) {
                    return UNKNOWN;
                }
                only = level.surface(triangle);
            }
        }
        return only;
    }

    /** The surface of each compact span, which is {@link #UNKNOWN} over a crack or a kerb. */
    int[] ofSpans(int spanCount) {
        int[] ofSpans = new int[spanCount];
        Arrays.setAll(ofSpans, span -> surfaces[open.gapOf(span)]);
        return ofSpans;
    }

    private void paintTriangle(int triangle, int originX, int originZ) {
        double[] x = new double[3];
        double[] y = new double[3];
        double[] z = new double[3];
        for (int corner = 0; corner < 3; corner++) {
            int at = level.corner(triangle, corner);
            // The origin is shifted so that the middles of cells are at whole numbers.
            x[corner] = level.vertices()[at] - (originX + 0.5);
            y[corner] = level.vertices()[at + 1];
            z[corner] = level.vertices()[at + 2] - (originZ + 0.5);
        }
        double area = (x[1] - x[0]) * (z[2] - z[0]) - (x[2] - x[0]) * (z[1] - z[0]);
        if (area == 0) {
            return;
        }
        double riseX = ((y[1] - y[0]) * (z[2] - z[0]) - (y[2] - y[0]) * (z[1] - z[0])) / area;
        double riseZ = ((x[1] - x[0]) * (y[2] - y[0]) - (x[2] - x[0]) * (y[1] - y[0])) / area;
        int surface = level.surface(triangle);
        // Walkable ground that is higher anywhere in the cell wins. Otherwise the cracks of a bridge over lava would
        // become holes.
        double depth = level.isUnwalkable(surface) ? (Math.abs(riseX) + Math.abs(riseZ)) / 2 + SAME_HEIGHT : climb + 1;
        double lastRow = Math.min(width - 1, Math.max(z[0], Math.max(z[1], z[2])));
        for (int row = (int) Math.max(0, Math.ceil(Math.min(z[0], Math.min(z[1], z[2])))); row <= lastRow; row++) {
            double left = Double.POSITIVE_INFINITY;
            double right = Double.NEGATIVE_INFINITY;
            for (int a = 2, b = 0; b < 3; a = b++) {
                if ((z[a] <= row) != (z[b] <= row)) {
                    double crossing = x[a] + (x[b] - x[a]) * (row - z[a]) / (z[b] - z[a]);
                    left = Math.min(left, crossing);
                    right = Math.max(right, crossing);
                }
            }
            for (int column = (int) Math.max(0, Math.ceil(left)); column <= Math.min(width - 1, right); column++) {
                float height = (float) (y[0] + riseX * (column - x[0]) + riseZ * (row - z[0]));
                paintCell(row * width + column, height, depth, surface);
            }
        }
    }

    /** Paints the first floor at or above the triangle, unless its ground is over {@code depth} higher. */
    private void paintCell(int column, float height, double depth, int surface) {
        for (int gap = open.firstGap(column); gap < open.firstGap(column + 1); gap++) {
            if (open.floorOf(gap) >= height - SAME_HEIGHT) {
                boolean onTop = height > heights[gap] + SAME_HEIGHT
                        || (height >= heights[gap] - SAME_HEIGHT && ranks.outranks(surface, surfaces[gap]));
                if (onTop && open.groundOf(gap) - height <= depth) {
                    surfaces[gap] = surface;
                    heights[gap] = height;
                }
                return;
            }
        }
    }

    /**
     * Decides between surfaces that lie in one plane. An unwalkable surface wins. After that the surface with less area in
     * the level wins, because it is probably a patch on top of the other.
     */
    static final class Ranks {
        private final double[] areas;

        Ranks(GameMap map, VoxelTriangles level) {
            areas = new double[map.surfaces().names().size() + 1];
            TriangleMesh mesh = map.collision();
            for (int triangle = 0; triangle < mesh.triangleCount(); triangle++) {
                if (level.isWalkable(triangle)) {
                    areas[level.surface(triangle)] += mesh.normal(triangle).length();
                }
            }
        }

        /** An unwalkable surface has no walkable area, so it is always the smaller. */
        boolean outranks(int surface, int other) {
            return areas[surface] < areas[other];
        }
    }
}
