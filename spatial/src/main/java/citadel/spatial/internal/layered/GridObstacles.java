package citadel.spatial.internal.layered;

import citadel.map.Heading;
import citadel.map.Layers;
import citadel.spatial.collision.Obstacle;
import citadel.spatial.internal.nav.RoomChanges;
import citadel.spatial.layered.GridPosition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The cells and edges that one room's obstacles block. The grid is divided into squares, and a square is computed only
 * when a walker asks about one of its cells. It belongs to the room's thread.
 */
final class GridObstacles {
    private static final int SIDE = 16;

    /** Each cell has three sets of closed heights: its own, its east edge's and its south edge's. */
    private static final int SETS = 3;

    private static final int EAST_EDGE = 1;
    private static final int SOUTH_EDGE = 2;
    private static final long SQUARE_BYTES = 2L * SIDE * SIDE * SETS + 128;

    private static final class Square {
        final List<GridObstacle> blockers = new ArrayList<>();
        char @Nullable [] closed;
    }

    private final Layers layers;
    private final RoomChanges changes;
    private final Map<Long, RoomChanges.Change> backlog;
    private final Map<Long, GridObstacle> blockers = new HashMap<>();
    private final int across;
    private final int down;
    private final @Nullable Square[] squares;
    private int squareCount;
    private int version;

    GridObstacles(Layers layers, RoomChanges changes) {
        this.layers = layers;
        this.changes = changes;
        backlog = changes.newBacklog(() -> SQUARE_BYTES * squareCount);
        across = (layers.columns() + SIDE - 1) / SIDE;
        down = (layers.rows() + SIDE - 1) / SIDE;
        squares = new Square[across * down];
    }

    /** Applies the room's pending changes, and returns a version that differs after each change. */
    int catchUp() {
        if (backlog.isEmpty()) {
            return version;
        }
        for (long id : backlog.keySet()) {
            Obstacle added = changes.obstacles().get(id);
            GridObstacle removed = blockers.remove(id);
            if (removed != null) {
                changeSquares(removed, square -> square.blockers.remove(removed));
            }
            if (added != null) {
                GridObstacle blocker = new GridObstacle(added);
                blockers.put(id, blocker);
                changeSquares(blocker, square -> square.blockers.add(blocker));
            }
        }
        backlog.clear();
        return ++version;
    }

    private void changeSquares(GridObstacle blocker, Consumer<Square> change) {
        int east = Math.min(across - 1, Math.floorDiv(last(blocker.center.x(), blocker.reachX), SIDE));
        int south = Math.min(down - 1, Math.floorDiv(last(blocker.center.z(), blocker.reachZ), SIDE));
        for (int y = first(blocker.center.z(), blocker.reachZ) / SIDE; y <= south; y++) {
            for (int x = first(blocker.center.x(), blocker.reachX) / SIDE; x <= east; x++) {
                Square square = squares[y * across + x];
                if (square == null) {
                    square = new Square();
                    squareCount++;
                    squares[y * across + x] = square;
                }
                change.accept(square);
                square.closed = null;
            }
        }
    }

    /** The range starts one cell early, because an edge is stored with the cell before it. */
    private static int first(double middle, double reach) {
        return Math.max(0, GridPosition.cellOf(middle - reach - Layers.CELL));
    }

    private static int last(double middle, double reach) {
        return GridPosition.cellOf(middle + reach);
    }

    boolean covers(int x, int y, int height) {
        return isClosed(x, y, 0, height);
    }

    /** Whether an obstacle stops a walker from entering a cell in that direction. */
    boolean barsEntry(int x, int y, int height, Heading heading) {
        int edge = heading.dx() != 0 ? EAST_EDGE : SOUTH_EDGE;
        return !blockers.isEmpty()
                && (covers(x, y, height)
                        || isClosed(x - Math.max(0, heading.dx()), y - Math.max(0, heading.dy()), edge, height));
    }

    private boolean isClosed(int x, int y, int set, int height) {
        Square square = squares[y / SIDE * across + x / SIDE];
        if (square == null || square.blockers.isEmpty()) {
            return false;
        }
        if (square.closed == null) {
            square.closed = new char[SIDE * SIDE * SETS];
            for (GridObstacle blocker : square.blockers) {
                close(square.closed, x - x % SIDE, y - y % SIDE, blocker);
            }
        }
        return (square.closed[slot(x, y) + set] >> height & 1) != 0;
    }

    private static int slot(int x, int y) {
        return (y % SIDE * SIDE + x % SIDE) * SETS;
    }

    private void close(char[] closed, int west, int north, GridObstacle blocker) {
        int east = Math.min(west + SIDE - 1, last(blocker.center.x(), blocker.reachX));
        int south = Math.min(north + SIDE - 1, last(blocker.center.z(), blocker.reachZ));
        for (int y = Math.max(north, first(blocker.center.z(), blocker.reachZ)); y <= south; y++) {
            for (int x = Math.max(west, first(blocker.center.x(), blocker.reachX)); x <= east; x++) {
                if (blocker.covers(x, y)) {
                    close(closed, slot(x, y), blocker, isBridge(x, y));
                    continue;
                }
                if (blocker.parts(x, y, 1, 0)) {
                    close(closed, slot(x, y) + EAST_EDGE, blocker, isBridge(x, y) && isBridge(x + 1, y));
                }
                if (blocker.parts(x, y, 0, 1)) {
                    close(closed, slot(x, y) + SOUTH_EDGE, blocker, isBridge(x, y) && isBridge(x, y + 1));
                }
            }
        }
    }

    private static void close(char[] closed, int slot, GridObstacle blocker, boolean onBridge) {
        closed[slot] = (char) (closed[slot] | blocker.closedHeights(onBridge));
    }

    private boolean isBridge(int x, int y) {
        return layers.contains(x, y) && layers.height(layers.cell(x, y)) == Layers.BRIDGE;
    }
}
