package citadel.cook.layered;

import citadel.cook.format.Notes;
import citadel.cook.io.Value;
import citadel.io.Messages;
import citadel.map.Heading;
import citadel.map.Layers;
import citadel.map.MapException;
import citadel.map.Marker;
import citadel.map.Traits;
import citadel.map.Vec3;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Puts the marker of each connection on a cell from which a walker can cross to the other map. */
final class Connections {
    private static final int MAX_CONNECTIONS = 64;

    /** Reads the cells of the map with an id. Null if there is no such map. */
    interface Neighbors {
        @Nullable
        CellLayers read(String id) throws MapException;
    }

    private enum Direction {
        UP,
        DOWN,
        LEFT,
        RIGHT,
        DIVE,
        EMERGE;

        String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** @param offset where the other map starts along the edge */
    private record Connection(String map, Direction direction, int offset) {}

    private final Layers layers;
    private final List<Connection> all;
    private final int[] areas;

    private Connections(Layers layers, List<Connection> all) {
        this.layers = layers;
        this.all = all;
        this.areas = openAreas(layers);
    }

    /** Each is named after the map that it leads to. */
    static List<Marker> markers(Value list, Layers layers, Neighbors neighbors, Notes notes) throws MapException {
        // Some versions of Porymap write 0 for none.
        if (list.asText().equals("0") || list.size() == 0) {
            return List.of();
        }
        if (list.size() > MAX_CONNECTIONS) {
            throw list.error("has more than the limit of " + MAX_CONNECTIONS + " entries; split the map");
        }
        List<Connection> all = new ArrayList<>();
        for (Value entry : list.items()) {
            all.add(read(entry));
        }
        Connections connections = new Connections(layers, all);
        return all.stream()
                .map(connection -> connections.marker(connection, neighbors, notes))
                .toList();
    }

    private static Connection read(Value entry) throws MapException {
        String map = JiggleMapFiles.idOf(entry.get("map"));
        if (map.length() > LayeredMarkers.MAX_TEXT_CHARS) {
            throw entry.get("map")
                    .error("is past the limit of " + LayeredMarkers.MAX_TEXT_CHARS + " characters; shorten it");
        }
        for (Direction direction : Direction.values()) {
            if (direction.label().equals(entry.get("direction").asText())) {
                return new Connection(
                        map, direction, LayeredJson.integer(entry.get("offset"), Integer.MIN_VALUE, Integer.MAX_VALUE));
            }
        }
        throw entry.get("direction").expected("one of up, down, left, right, dive, emerge");
    }

    private Marker marker(Connection connection, Neighbors neighbors, Notes notes) {
        String shown = "the connection to " + Messages.quote(connection.map);
        CellLayers other = null;
        try {
            other = neighbors.read(connection.map);
        } catch (MapException e) {
            notes.info(shown + " was placed without that map's cells: " + e.getMessage());
        }
        int cell = bestCell(connection, other);
        if (layers.isBlocked(cell)) {
            notes.info(shown + " has no open cell to cross from, so its marker is on a blocked one");
        }
        return new Marker(
                connection.map,
                "connection",
                Layers.point(x(cell), y(cell), Layers.JOIN),
                Marker.Rotation.NONE,
                Vec3.ZERO,
                Map.of("map", connection.map, "direction", connection.direction.label(), "offset", (double)
                        connection.offset));
    }

    /**
     * Chooses the marker's cell. Unreachable scenery is often open too, so a larger open area wins over being near the
     * middle.
     */
    private int bestCell(Connection connection, @Nullable CellLayers other) {
        int columns = layers.columns();
        int rows = layers.rows();
        IntStream cells = switch (connection.direction) {
            case UP -> IntStream.range(0, columns);
            case DOWN -> IntStream.range(0, columns).map(x -> layers.cell(x, rows - 1));
            case LEFT -> IntStream.range(0, rows).map(y -> layers.cell(0, y));
            case RIGHT -> IntStream.range(0, rows).map(y -> layers.cell(columns - 1, y));
            case DIVE, EMERGE -> IntStream.range(0, layers.cellCount());
        };
        int end = all.stream()
                .filter(next -> next.direction == connection.direction && next.offset > connection.offset)
                .mapToInt(Connection::offset)
                .min()
                .orElse(Integer.MAX_VALUE);
        boolean wantsWater = connection.direction == Direction.DIVE;
        return cells.boxed()
                .max(Comparator.comparing((Integer cell) -> other != null && canCross(connection, cell, other))
                        .thenComparing(cell -> isAlongside(connection, cell, end))
                        .thenComparingInt(cell -> areas[cell])
                        .thenComparing(cell -> ((layers.traits(cell) & Traits.WATER) != 0) == wantsWater)
                        .thenComparingInt(cell -> -Math.abs(x(cell) - columns / 2) - Math.abs(y(cell) - rows / 2)))
                .orElseThrow();
    }

    private boolean canCross(Connection connection, int cell, CellLayers other) {
        long offset = connection.offset;
        return !layers.isBlocked(cell)
                && switch (connection.direction) {
                    case UP -> other.isOpen(x(cell) - offset, other.rows() - 1L);
                    case DOWN -> other.isOpen(x(cell) - offset, 0);
                    case LEFT -> other.isOpen(other.columns() - 1L, y(cell) - offset);
                    case RIGHT -> other.isOpen(0, y(cell) - offset);
                    case DIVE, EMERGE -> other.isOpen(x(cell), y(cell));
                };
    }

    /** Whether the cell is between the connection's offset and {@code end}, where the edge's next one starts. */
    private boolean isAlongside(Connection connection, int cell, int end) {
        return switch (connection.direction) {
            case UP, DOWN -> x(cell) >= connection.offset && x(cell) < end;
            case LEFT, RIGHT -> y(cell) >= connection.offset && y(cell) < end;
            case DIVE, EMERGE -> true;
        };
    }

    private int x(int cell) {
        return cell % layers.columns();
    }

    private int y(int cell) {
        return cell / layers.columns();
    }

    /** For each cell, the number of cells without collision that are joined to it; 0 if it has collision. */
    private static int[] openAreas(Layers layers) {
        int[] areas = new int[layers.cellCount()];
        int[] queue = new int[areas.length];
        for (int start = 0; start < areas.length; start++) {
            if (areas[start] != 0 || layers.isBlocked(start)) {
                continue;
            }
            int count = 0;
            queue[count++] = start;
            areas[start] = 1;
            for (int next = 0; next < count; next++) {
                for (Heading heading : Heading.ALL) {
                    int x = queue[next] % layers.columns() + heading.dx();
                    int y = queue[next] / layers.columns() + heading.dy();
                    int cell = layers.cell(x, y);
                    if (layers.contains(x, y) && areas[cell] == 0 && !layers.isBlocked(cell)) {
                        areas[cell] = 1;
                        queue[count++] = cell;
                    }
                }
            }
            for (int i = 0; i < count; i++) {
                areas[queue[i]] = count;
            }
        }
        return areas;
    }
}
