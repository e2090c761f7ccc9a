package citadel.console.api;

import citadel.console.inspect.BridgeLevels;
import citadel.map.Heading;
import citadel.map.Layers;
import citadel.map.Traits;
import citadel.spatial.layered.LayeredNavigator;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * The cells of a layered grid. They are numbered row by row from the north-west, starting at 0.
 *
 * @param block one value for each cell, as are `height`, `collision` and `behavior`
 * @param water the numbers of the water cells
 * @param walls the cells that have a wall on each edge
 * @param ledges the ledges, by the direction of the jump
 * @param forced the cells that move a walker, by direction
 * @param bridges for each level, the bridge cells that a walker can be on at that level
 */
@SuppressWarnings("ArrayRecordComponent") // A list of a million boxed numbers would take far more memory.
record LayersJson(
        int columns,
        int rows,
        int[] block,
        int[] height,
        int[] collision,
        int[] behavior,
        int[] water,
        CellsByHeading walls,
        CellsByHeading ledges,
        CellsByHeading forced,
        List<BridgeCells> bridges) {

    /** The numbers of some cells, for each direction. */
    record CellsByHeading(int[] east, int[] west, int[] north, int[] south) {}

    record BridgeCells(int level, int[] cells) {}

    static LayersJson of(LayeredNavigator navigator) {
        Layers layers = navigator.layers();
        BridgeLevels bridges = new BridgeLevels(navigator);
        return new LayersJson(
                layers.columns(),
                layers.rows(),
                all(layers).map(layers::block).toArray(),
                all(layers).map(layers::height).toArray(),
                all(layers).map(layers::collision).toArray(),
                all(layers).map(layers::behavior).toArray(),
                all(layers)
                        .filter(cell -> (layers.traits(cell) & Traits.WATER) != 0)
                        .toArray(),
                byHeading(layers, Traits::hasWall),
                byHeading(layers, (traits, heading) -> Traits.ledgeOf(traits) == heading),
                byHeading(layers, (traits, heading) -> Traits.forcedOf(traits) == heading),
                IntStream.range(Layers.JOIN, Layers.BRIDGE)
                        .mapToObj(level -> new BridgeCells(
                                level,
                                all(layers)
                                        .filter(cell -> bridges.hasLevel(cell, level))
                                        .toArray()))
                        .filter(level -> level.cells.length > 0)
                        .toList());
    }

    private static CellsByHeading byHeading(Layers layers, BiPredicate<Integer, Heading> holds) {
        Function<Heading, int[]> cells = heading -> all(layers)
                .filter(cell -> holds.test(layers.traits(cell), heading))
                .toArray();
        return new CellsByHeading(
                cells.apply(Heading.EAST),
                cells.apply(Heading.WEST),
                cells.apply(Heading.NORTH),
                cells.apply(Heading.SOUTH));
    }

    private static IntStream all(Layers layers) {
        return IntStream.range(0, layers.cellCount());
    }
}
