package citadel.engine.query;

import citadel.map.Heading;
import citadel.map.Layers;
import citadel.map.Traits;
import citadel.spatial.layered.GridPosition;
import citadel.spatial.layered.GridStep;
import citadel.spatial.layered.LayeredNavigator;
import citadel.spatial.nav.PathResult.Failure;
import java.util.LinkedHashMap;
import java.util.Map;

/** The queries that only a layered grid answers. Their first two parameters are a cell's column and row. */
final class CellQueries {
    private static final Answer NOT_LAYERED = new Answer.None("not_layered");

    private CellQueries() {}

    static Answer cell(QueriedMap map, Arguments given) {
        int x = coordinateAt(given, 0);
        int y = coordinateAt(given, 1);
        Layers layers = map.level().map().layers();
        if (layers == null) {
            return NOT_LAYERED;
        }
        return layers.contains(x, y)
                ? new Answer.Cell(fieldsOf(layers, layers.cell(x, y)))
                : new Answer.None(GridStep.Refusal.OFF_MAP.label());
    }

    private static Map<String, Object> fieldsOf(Layers layers, int cell) {
        int traits = layers.traits(cell);
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("block", layers.block(cell));
        fields.put("height", layers.height(cell));
        fields.put("collision", layers.collision(cell));
        fields.put("behavior", layers.behavior(cell));
        fields.put(
                "walls",
                Heading.ALL.stream()
                        .filter(edge -> Traits.hasWall(traits, edge))
                        .map(Heading::label)
                        .toList());
        fields.put("water", (traits & Traits.WATER) != 0);
        fields.put("waterfall", (traits & Traits.WATERFALL) != 0);
        Heading ledge = Traits.ledgeOf(traits);
        if (ledge != null) {
            fields.put("ledge", ledge.label());
        }
        Heading forced = Traits.forcedOf(traits);
        if (forced != null) {
            fields.put("forced", forced.label());
            fields.put("slide", (traits & Traits.SLIDE) != 0);
        }
        return fields;
    }

    static Answer canStep(QueriedMap map, Arguments given) {
        int x = coordinateAt(given, 0);
        int y = coordinateAt(given, 1);
        int height = heightAt(given, 2);
        Heading heading = headingAt(given, 3);
        boolean surf = given.flag("surf");
        LayeredNavigator grid = map.layered();
        if (grid == null) {
            return NOT_LAYERED;
        }
        GridPosition from = grid.stanceAt(Layers.point(x, y, height));
        if (from == null) {
            return Answer.None.of(Failure.START_OFF_MESH);
        }
        GridStep step = grid.surfing(surf).step(from, heading);
        return step instanceof GridStep.Taken taken
                ? new Answer.Stride(taken.to().point())
                : new Answer.None(((GridStep.Refusal) step).label());
    }

    static Answer entitiesAt(QueriedMap map, Arguments given) {
        int x = coordinateAt(given, 0);
        int y = coordinateAt(given, 1);
        int height = given.has(2) ? heightAt(given, 2) : Layers.JOIN;
        LayeredNavigator grid = map.layered();
        return grid == null ? NOT_LAYERED : new Answer.Markers(grid.entitiesAt(x, y, height));
    }

    static int coordinateAt(Arguments given, int index) {
        double value = given.number(index);
        if (value != Math.rint(value)) {
            throw given.invalid(
                    index, "must be a whole number: it counts cells, so divide a coordinate by 16 and round down");
        }
        return (int) value;
    }

    private static int heightAt(Arguments given, int index) {
        double value = given.number(index);
        if (value != Math.rint(value) || value < Layers.JOIN || value > Layers.BRIDGE) {
            throw given.invalid(index, "must be a whole number from 0 to 15");
        }
        return (int) value;
    }

    static Heading headingAt(Arguments given, int index) {
        String word = given.word(index);
        for (Heading heading : Heading.ALL) {
            if (heading.label().equals(word)) {
                return heading;
            }
        }
        throw given.invalid(index, "must be north, south, east or west");
    }
}
