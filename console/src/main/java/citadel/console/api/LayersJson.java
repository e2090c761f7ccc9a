package citadel.console.api;

import citadel.console.inspect.BridgeLevels;
import citadel.map.Heading;
import citadel.map.Layers;
import citadel.map.Traits;
import citadel.spatial.layered.LayeredNavigator;
import java.util.StringJoiner;
import java.util.function.BiPredicate;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** A layered grid's cells as JSON. It is written as text, since a tree of a million cells would take far more memory. */
final class LayersJson {
    private final Layers layers;
    private final BridgeLevels bridges;

    private LayersJson(LayeredNavigator navigator) {
        layers = navigator.layers();
        bridges = new BridgeLevels(navigator);
    }

    static String of(LayeredNavigator navigator) {
        return new LayersJson(navigator).write();
    }

    private String write() {
        return "{\"columns\":" + layers.columns()
                + ",\"rows\":" + layers.rows()
                + ",\"block\":" + values(layers::block)
                + ",\"height\":" + values(layers::height)
                + ",\"collision\":" + values(layers::collision)
                + ",\"behavior\":" + values(layers::behavior)
                + ",\"water\":" + cells(cell -> (layers.traits(cell) & Traits.WATER) != 0)
                + ",\"walls\":" + byHeading(Traits::hasWall)
                + ",\"ledges\":" + byHeading((traits, heading) -> Traits.ledgeOf(traits) == heading)
                + ",\"forced\":" + byHeading((traits, heading) -> Traits.forcedOf(traits) == heading)
                + ",\"bridges\":" + bridges() + "}\n";
    }

    private String bridges() {
        StringJoiner json = new StringJoiner(",", "[", "]");
        IntStream.range(Layers.JOIN, Layers.BRIDGE).forEach(level -> {
            String cells = cells(cell -> bridges.hasLevel(cell, level));
            if (!cells.equals("[]")) {
                json.add("{\"level\":" + level + ",\"cells\":" + cells + "}");
            }
        });
        return json.toString();
    }

    private String byHeading(BiPredicate<Integer, Heading> holds) {
        StringJoiner json = new StringJoiner(",", "{", "}");
        for (Heading heading : Heading.ALL) {
            json.add("\"" + heading.label() + "\":" + cells(cell -> holds.test(layers.traits(cell), heading)));
        }
        return json.toString();
    }

    private String values(IntUnaryOperator ofCell) {
        return array(IntStream.range(0, layers.cellCount()).map(ofCell));
    }

    private String cells(IntPredicate holds) {
        return array(IntStream.range(0, layers.cellCount()).filter(holds));
    }

    private static String array(IntStream numbers) {
        StringBuilder json = new StringBuilder("[");
        numbers.forEach(number -> json.append(json.length() == 1 ? "" : ",").append(number));
        return json.append(']').toString();
    }
}
