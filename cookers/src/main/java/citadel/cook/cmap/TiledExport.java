package citadel.cook.cmap;

import citadel.cook.geometry.WallBuilder;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.Grid;
import citadel.map.MapException;
import citadel.map.TriangleMesh;
import citadel.map.UpAxis;
import citadel.map.Vec3;
import java.util.Optional;

/**
 * Recognises a file from the Rust Citadel's Tiled cooker, and estimates the frame, grid and ground that it does not
 * store. Such a file is a series of unwelded prisms, one tile high, each with its vertices and triangles in a fixed
 * order.
 */
final class TiledExport {
    private static final int[] BOX =
            "021032456467015054126165237276304347".chars().map(c -> c - '0').toArray();

    /** The file holds only tile height times scale. To tell the scale, a tile is taken to have this many pixels. */
    private static final double USUAL_TILE_PIXELS = 32;

    private static final int MIN_MARGIN_TILES = 16;

    private final TriangleMesh mesh;
    private final double height;
    private int vertex;
    private int triangle;
    private double tileWidth;
    private boolean hasSquareTile;

    private TiledExport(TriangleMesh mesh) {
        this.mesh = mesh;
        height = mesh.vertex(mesh.vertexCount() - 1).y();
    }

    /** Returns the map with a frame, a grid and a ground, or nothing if another exporter wrote it. */
    public static Optional<GameMap> restore(GameMap map) throws MapException {
        if (map.collision().triangleCount() == 0) {
            return Optional.empty();
        }
        TiledExport export = new TiledExport(map.collision());
        return export.matches() ? Optional.of(export.complete(map)) : Optional.empty();
    }

    private GameMap complete(GameMap map) throws MapException {
        // The map's size is lost, and open ground may lie beyond the last wall.
        Vec3 far = mesh.bounds().max();
        double margin = Math.max(MIN_MARGIN_TILES * height, Math.max(far.x(), far.z()) / 2);
        double width = tileWidth > 0 && !hasSquareTile ? tileWidth : height;
        return map.withFrame(new Frame(UpAxis.Y, WallBuilder.unitsPerMeter(height / USUAL_TILE_PIXELS)))
                .withGrid(new Grid((float) width, (float) height, true))
                .withGround(WallBuilder.ground(Math.max(0, far.x()) + margin, Math.max(0, far.z()) + margin));
    }

    private boolean matches() {
        while (triangle < mesh.triangleCount()) {
            if (!takeBox() && !takePolygon()) {
                return false;
            }
        }
        return height > 0 && vertex == mesh.vertexCount();
    }

    private boolean takeBox() {
        for (int i = 0; i < BOX.length; i += 3) {
            if (!hasTriangle(i / 3, BOX[i], BOX[i + 1], BOX[i + 2])) {
                return false;
            }
        }
        measureTile();
        return takePrism(4);
    }

    /** Tiles need not be square. Two equal boxes side by side, each one tile deep, show the width of a tile. */
    private void measureTile() {
        Vec3 corner = mesh.vertex(vertex);
        Vec3 size = mesh.vertex(vertex + 2).minus(corner);
        if (!isClose(size.z(), height)) {
            return;
        }
        hasSquareTile |= isClose(size.x(), height);
        if (tileWidth == 0 && vertex >= 8 && size.x() > 0) {
            Vec3 step = corner.minus(mesh.vertex(vertex - 8));
            if (step.z() == 0 && isClose(step.x(), size.x())) {
                tileWidth = size.x();
            }
        }
    }

    private boolean takePolygon() {
        if (triangle + 1 >= mesh.triangleCount()) {
            return false;
        }
        // The second triangle starts at the first vertex of the top ring.
        int n = mesh.indices()[3 * (triangle + 1)] - vertex;
        boolean found = n >= 3;
        for (int i = 1; found && i < n - 1; i++) {
            found = hasTriangle(2 * i - 2, 0, i + 1, i) && hasTriangle(2 * i - 1, n, n + i, n + i + 1);
        }
        for (int i = 0; found && i < n; i++) {
            int j = (i + 1) % n;
            int side = 2 * (n - 2) + 2 * i;
            found = hasTriangle(side, i, j, n + j) && hasTriangle(side + 1, i, n + j, n + i);
        }
        return found && takePrism(n);
    }

    private boolean takePrism(int corners) {
        for (int i = vertex; i < vertex + corners; i++) {
            Vec3 low = mesh.vertex(i);
            Vec3 high = mesh.vertex(i + corners);
            if (low.y() != 0 || high.y() != height || low.x() != high.x() || low.z() != high.z()) {
                return false;
            }
        }
        vertex += 2 * corners;
        triangle += 4 * corners - 4;
        return true;
    }

    /** The triangle and its vertices are counted from the start of the prism. */
    private boolean hasTriangle(int offset, int a, int b, int c) {
        int[] indices = mesh.indices();
        int at = 3 * (triangle + offset);
        return at < indices.length
                && indices[at] == vertex + a
                && indices[at + 1] == vertex + b
                && indices[at + 2] == vertex + c;
    }

    private static boolean isClose(double a, double b) {
        return Math.abs(a - b) <= 1e-3 * b;
    }
}
