package citadel.map;

import java.util.List;

/** Makes a map from a layered grid, with the walls and the ground that rays and pictures need. */
public final class LayeredMap {
    /** The height of the walls, in map units. It is above the head of a walker at the greatest height. */
    public static final int WALL_HEIGHT = 2 * Layers.CELL;

    private static final int[][] BOX_FACES = {
        {0, 1, 3, 2}, {4, 6, 7, 5}, {0, 4, 5, 1}, {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 5, 7, 3}
    };

    private LayeredMap() {}

    /** Makes the map, in which a cell is a metre wide. The entities' marker numbers refer to {@code markers}. */
    public static GameMap of(String name, Layers layers, List<Marker> markers) throws MapException {
        double width = layers.columns() * Layers.CELL;
        double depth = layers.rows() * Layers.CELL;
        MeshBuilder ground = new MeshBuilder();
        ground.quad(
                ground.vertex(0, 0, 0),
                ground.vertex(0, 0, depth),
                ground.vertex(width, 0, depth),
                ground.vertex(width, 0, 0));
        return GameMap.of(name, walls(layers))
                .withBounds(new Bounds(Vec3.ZERO, new Vec3(width, WALL_HEIGHT, depth)))
                .withFrame(new Frame(UpAxis.Y, Layers.CELL))
                .withGround(ground.build())
                .withMarkers(markers)
                .withGrid(new Grid(Layers.CELL, Layers.CELL, false, layers));
    }

    /** Makes a box for each run of blocked cells in a row, and extends it over later rows that have the same run. */
    private static TriangleMesh walls(Layers layers) throws MapException {
        MeshBuilder mesh = new MeshBuilder();
        for (int y = 0; y < layers.rows(); y++) {
            int start = 0;
            while (start < layers.columns()) {
                int end = start;
                while (isBlocked(layers, end, y)) {
                    end++;
                }
                if (end > start && !hasRun(layers, start, end, y - 1)) {
                    int south = y + 1;
                    while (hasRun(layers, start, end, south)) {
                        south++;
                    }
                    box(mesh, start, y, end, south);
                }
                start = end + 1;
            }
        }
        return mesh.build();
    }

    private static boolean hasRun(Layers layers, int start, int end, int y) {
        for (int x = start; x < end; x++) {
            if (!isBlocked(layers, x, y)) {
                return false;
            }
        }
        return !isBlocked(layers, start - 1, y) && !isBlocked(layers, end, y);
    }

    private static boolean isBlocked(Layers layers, int x, int y) {
        return layers.contains(x, y) && layers.isBlocked(layers.cell(x, y));
    }

    private static void box(MeshBuilder mesh, int west, int north, int east, int south) throws MapException {
        int first = mesh.vertexCount();
        for (int corner = 0; corner < 8; corner++) {
            mesh.vertex(
                    ((corner & 4) == 0 ? west : east) * Layers.CELL,
                    (corner & 2) == 0 ? 0 : WALL_HEIGHT,
                    ((corner & 1) == 0 ? north : south) * Layers.CELL);
        }
        for (int[] face : BOX_FACES) {
            mesh.quad(first + face[0], first + face[1], first + face[2], first + face[3]);
        }
    }
}
