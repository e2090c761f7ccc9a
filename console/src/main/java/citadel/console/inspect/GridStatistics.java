package citadel.console.inspect;

import citadel.map.GameMap;
import citadel.map.Heading;
import citadel.map.Layers;
import citadel.map.Marker;
import citadel.map.Traits;
import citadel.spatial.layered.GridPosition;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The size of a layered grid, and how many cells of each kind it has. Each cell counts in exactly one of `heights`,
 * `water`, `ledges` and `blocked`.
 *
 * @param open the cells on which a walker can stand or surf
 * @param walled the cells with a wall on an edge
 * @param forced the cells that move a walker
 * @param entities the number of entities of each type
 */
public record GridStatistics(
        int columns,
        int rows,
        int open,
        List<HeightCount> heights,
        int water,
        int ledges,
        int blocked,
        int walled,
        int forced,
        SortedMap<String, Integer> entities) {

    public record HeightCount(int height, int cells) {
        public String label() {
            return "height " + height
                    + (height == Layers.JOIN ? " (joins levels)" : height == Layers.BRIDGE ? " (bridge)" : "");
        }
    }

    /** What a cell is counted and drawn as. */
    public enum Kind {
        GROUND,
        WATER,
        LEDGE,
        BLOCKED;

        public static Kind of(Layers layers, int cell) {
            if (Traits.ledgeOf(layers.traits(cell)) != null) {
                return LEDGE;
            }
            if (layers.isBlocked(cell)) {
                return BLOCKED;
            }
            return (layers.traits(cell) & Traits.WATER) != 0 && layers.height(cell) != Layers.BRIDGE ? WATER : GROUND;
        }
    }

    static GridStatistics of(GameMap map, Layers layers) {
        SortedMap<Integer, Integer> heights = new TreeMap<>();
        int water = 0;
        int ledges = 0;
        int blocked = 0;
        int walled = 0;
        int forced = 0;
        for (int cell = 0; cell < layers.cellCount(); cell++) {
            switch (Kind.of(layers, cell)) {
                case GROUND -> heights.merge(layers.height(cell), 1, Integer::sum);
                case WATER -> water++;
                case LEDGE -> ledges++;
                case BLOCKED -> blocked++;
            }
            int traits = layers.traits(cell);
            walled += traits != Traits.NONE && Heading.ALL.stream().anyMatch(edge -> Traits.hasWall(traits, edge))
                    ? 1
                    : 0;
            forced += Traits.forcedOf(traits) == null ? 0 : 1;
        }
        SortedMap<String, Integer> entities = new TreeMap<>();
        layers.entities()
                .forEach(entity ->
                        entities.merge(map.markers().get(entity.marker()).type(), 1, Integer::sum));
        List<HeightCount> counts = heights.entrySet().stream()
                .map(entry -> new HeightCount(entry.getKey(), entry.getValue()))
                .toList();
        int open = layers.cellCount() - ledges - blocked;
        return new GridStatistics(
                layers.columns(), layers.rows(), open, counts, water, ledges, blocked, walled, forced, entities);
    }

    public String size() {
        return columns + " by " + rows + " cells";
    }

    /** Adds the rows that a text report has for a layered grid, in place of those about its geometry. */
    void describe(List<Marker> markers, ReportText text) {
        text.row("grid", size() + ", layered, of " + Layers.CELL + " units each");
        text.rows("ground", heights, each -> each.label() + ": " + ReportFormat.count(each.cells, "cell"));
        cells(text, "water", water, "");
        cells(text, "blocked", blocked, "");
        cells(text, "ledges", ledges, "");
        cells(text, "walls", walled, " with a wall on an edge");
        cells(text, "forced", forced, " with a forced move, which paths ignore");
        List<Map.Entry<String, Integer>> types = List.copyOf(entities.entrySet());
        text.row(
                "entities",
                types.isEmpty()
                        ? "none"
                        : ReportFormat.some(types, ", ", type -> type.getKey() + ": " + type.getValue()));
        text.rows(
                "markers",
                markers,
                marker -> ReportText.named(marker) + " at " + ReportFormat.point(marker.position()) + ", "
                        + ReportFormat.cell(
                                GridPosition.cellOf(marker.position().x()),
                                GridPosition.cellOf(marker.position().z())));
    }

    private static void cells(ReportText text, String heading, int count, String what) {
        if (count > 0) {
            text.row(heading, ReportFormat.count(count, "cell") + what);
        }
    }
}
