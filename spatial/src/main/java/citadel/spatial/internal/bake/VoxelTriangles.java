package citadel.spatial.internal.bake;

import citadel.map.Bounds;
import citadel.map.GameMap;
import citadel.map.IntList;
import citadel.map.MapException;
import citadel.map.Surfaces;
import citadel.map.TriangleMesh;
import citadel.map.Vec3;
import citadel.spatial.internal.mesh.NavFrame;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A level's collision and ground, measured in voxels and sorted into the tiles that have ground to walk on. */
final class VoxelTriangles {
    /** The width of a cell in navigation units. A power of two, so that polygon corners are exact. */
    static final float CELL = 0.25f;

    private static final long MAX_COLUMNS = 1_000_000_000;
    private static final int MAX_EXTENT_CELLS = 1 << 22;
    private static final int MAX_HEIGHT_CELLS = 1_000_000;
    /**
     * How far the grid starts before the level, in cells. An odd fraction keeps walls at round coordinates off the cell
     * borders, where rounding would put them in different cells in metres and in centimetres.
     */
    private static final double GRID_OFFSET = 0.4375;

    /** The cosine of the slope past which a triangle is a wall or a riser, and gives the ground no surface. */
    private static final double UPRIGHT = 0.1;

    record Tile(int x, int z, IntList triangles) {}

    private final VoxelSettings settings;
    private final TriangleMesh solid;
    private final TriangleMesh ground;
    private final NavFrame frame;
    private final float[] vertices;
    private final BitSet walkable = new BitSet();
    /** The triangles that have an unwalkable surface and are not upright. */
    private final BitSet barred = new BitSet();

    private final Surfaces surfaces;
    private final BitSet unwalkableSurfaces;

    VoxelTriangles(GameMap map, VoxelSettings settings) throws MapException {
        this.settings = settings;
        this.solid = map.collision();
        this.ground = map.ground();
        this.surfaces = map.surfaces();
        this.unwalkableSurfaces = map.unwalkableIds();
        double cell = settings.cellSize();
        Vec3 up = map.requireFrame().up().direction();
        Vec3 across = new Vec3(1, 1, 1).minus(up);
        Vec3 origin = lowestCorner()
                .minus(across.times(GRID_OFFSET * cell))
                .minus(up.times(GRID_OFFSET * settings.cellHeight()));
        this.frame = new NavFrame(map.requireFrame().up(), origin, cell / CELL);
        this.vertices = new float[3 * (solid.vertexCount() + ground.vertexCount())];
        for (int i = 0; i < vertices.length / 3; i++) {
            Vec3 vertex = i < solid.vertexCount() ? solid.vertex(i) : ground.vertex(i - solid.vertexCount());
            vertices[3 * i] = (float) (frame.x(vertex) / CELL);
            vertices[3 * i + 1] = (float) (frame.y(vertex) * frame.unit() / settings.cellHeight());
            vertices[3 * i + 2] = (float) (frame.z(vertex) / CELL);
        }
        double leastLevel =
                StrictMath.cos(Math.toRadians(settings.agent().slope() + VoxelSettings.SLOPE_ALLOWANCE_DEGREES));
        for (int triangle = 0; triangle < count(); triangle++) {
            TriangleMesh mesh = triangle < solid.triangleCount() ? solid : ground;
            int local = triangle < solid.triangleCount() ? triangle : triangle - solid.triangleCount();
            Vec3 normal = mesh.normal(local);
            // Either side may be the top: winding differs between exporters, and within one file.
            double level = Math.abs(normal.dot(up));
            if (isUnwalkable(surface(triangle))) {
                barred.set(triangle, level > UPRIGHT * normal.length());
            } else {
                walkable.set(triangle, level > leastLevel * normal.length());
            }
            checkExtent(triangle);
        }
    }

    NavFrame frame() {
        return frame;
    }

    /** The x, y and z of every vertex, in cells. */
    float[] vertices() {
        return vertices;
    }

    /** The offset in {@link #vertices()} of a triangle's corner. */
    int corner(int triangle, int corner) {
        return triangle < solid.triangleCount()
                ? 3 * solid.indices()[3 * triangle + corner]
                : 3 * (solid.vertexCount() + ground.indices()[3 * (triangle - solid.triangleCount()) + corner]);
    }

    boolean isWalkable(int triangle) {
        return walkable.get(triangle);
    }

    /** Whether the triangle's surface counts for the ground above it. */
    boolean isFloor(int triangle) {
        return walkable.get(triangle) || barred.get(triangle);
    }

    int surface(int triangle) {
        return triangle < solid.triangleCount() ? surfaces.idOf(triangle) : 0;
    }

    boolean isUnwalkable(int surface) {
        return unwalkableSurfaces.get(surface);
    }

    /** The tiles in rows, each with every triangle whose box reaches it or its border. */
    List<Tile> tiles() throws MapException {
        Map<Long, Tile> tiles = new HashMap<>();
        long maxTiles = MAX_COLUMNS / ((long) settings.tileCells() * settings.tileCells());
        int[] range = new int[4];
        for (int triangle = walkable.nextSetBit(0); triangle >= 0; triangle = walkable.nextSetBit(triangle + 1)) {
            tileRange(triangle, 0, range);
            for (int z = range[2]; z <= range[3]; z++) {
                for (int x = range[0]; x <= range[1]; x++) {
                    if (!tiles.containsKey(key(x, z))) {
                        tiles.put(key(x, z), new Tile(x, z, new IntList()));
                    }
                }
                if (tiles.size() > maxTiles) {
                    throw tooLarge("its ground covers more than a billion cells");
                }
            }
        }
        List<Tile> rows = new ArrayList<>(tiles.values());
        rows.sort(Comparator.comparingInt(Tile::z).thenComparingInt(Tile::x));
        for (int triangle = 0; triangle < count(); triangle++) {
            tileRange(triangle, settings.borderCells(), range);
            addToTiles(triangle, range, tiles, rows);
        }
        return rows;
    }

    private static void addToTiles(int triangle, int[] range, Map<Long, Tile> tiles, List<Tile> rows) {
        if ((range[1] - range[0] + 1L) * (range[3] - range[2] + 1L) > rows.size()) {
            for (Tile tile : rows) {
                if (tile.x() >= range[0] && tile.x() <= range[1] && tile.z() >= range[2] && tile.z() <= range[3]) {
                    tile.triangles().add(triangle);
                }
            }
            return;
        }
        for (int z = range[2]; z <= range[3]; z++) {
            for (int x = range[0]; x <= range[1]; x++) {
                Tile tile = tiles.get(key(x, z));
                if (tile != null) {
                    tile.triangles().add(triangle);
                }
            }
        }
    }

    /** Fills {@code range} with the first and last tile along X, then along Z. */
    private void tileRange(int triangle, int margin, int[] range) {
        for (int axis = 0; axis <= 2; axis += 2) {
            range[axis] = (int) (Math.max(0, lowest(triangle, axis) - margin) / settings.tileCells());
            range[axis + 1] = (int) ((highest(triangle, axis) + margin) / settings.tileCells());
        }
    }

    private double lowest(int triangle, int axis) {
        return Math.min(
                vertices[corner(triangle, 0) + axis],
                Math.min(vertices[corner(triangle, 1) + axis], vertices[corner(triangle, 2) + axis]));
    }

    private double highest(int triangle, int axis) {
        return Math.max(
                vertices[corner(triangle, 0) + axis],
                Math.max(vertices[corner(triangle, 1) + axis], vertices[corner(triangle, 2) + axis]));
    }

    private void checkExtent(int triangle) throws MapException {
        if (Math.max(highest(triangle, 0), highest(triangle, 2)) > MAX_EXTENT_CELLS) {
            throw tooLarge("it is more than four million cells across");
        }
        if (highest(triangle, 1) > MAX_HEIGHT_CELLS) {
            throw tooLarge("it is more than a million cells high");
        }
    }

    private static MapException tooLarge(String cause) {
        return new MapException(
                "the level is too large to bake for its agent: " + cause
                        + "; remove stray or backdrop geometry, or check units_per_meter and cell_size in the map's .toml file");
    }

    private int count() {
        return solid.triangleCount() + ground.triangleCount();
    }

    private Vec3 lowestCorner() {
        Bounds box = (solid.triangleCount() > 0 ? solid : ground).bounds();
        return (ground.triangleCount() > 0 ? box.including(ground.bounds().min()) : box).min();
    }

    /** The odd multiplier spreads the keys, since a Long hashes to the exclusive or of its halves. */
    private static long key(int x, int z) {
        return z * 0x1_0000_9E37L + x;
    }
}
