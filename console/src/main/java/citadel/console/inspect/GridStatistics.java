package citadel.console.inspect;

import citadel.map.GameMap;
import citadel.map.Heading;
import citadel.map.Layers;
import citadel.map.Traits;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * How many cells of each kind a layered grid has. Each cell counts once among the heights, the water, the ledges and the
 * blocked cells.
 *
 * @param walled cells with a wall on an edge
 * @param forced cells that move a walker
 * @param entities by type
 */
public record GridStatistics(
        Layers layers,
        SortedMap<Integer, Integer> heights,
        int water,
        int ledges,
        int blocked,
        int walled,
        int forced,
        SortedMap<String, Integer> entities) {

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
        return new GridStatistics(layers, heights, water, ledges, blocked, walled, forced, entities);
    }

    /** The cells on which one can stand or surf. */
    public int open() {
        return layers.cellCount() - ledges - blocked;
    }

    public String size() {
        return layers.columns() + " by " + layers.rows() + " cells";
    }

    public static String nameOf(int height) {
        return "height " + height
                + (height == Layers.JOIN ? " (joins levels)" : height == Layers.BRIDGE ? " (bridge)" : "");
    }
}
