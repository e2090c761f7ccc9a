package citadel.cook.ldtk;

import citadel.io.Messages;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Things of one layer that messages count together: the cells of an IntGrid value, tiles with the same tags, or the
 * entities of one definition.
 *
 * @param number of an IntGrid value; else 0
 * @param names a value's identifier and group, a tile's tags, or an entity's identifier, its tags and its true
 *     fields that are named for collision
 * @param marks those in a tile's custom data
 */
record ContentGroup(String layer, Sort sort, int number, List<String> names, List<CustomData.Mark> marks) {
    enum Sort {
        VALUE,
        /** A tile that the rules of an IntGrid layer draw over its values. */
        TILE_OVER_VALUES,
        TILE,
        ENTITY
    }

    ContentGroup(String layer, Sort sort, int number, List<String> names) {
        this(layer, sort, number, names, List.of());
    }

    String describe() {
        String data =
                marks.stream().map(mark -> Messages.quote(mark.selector())).collect(Collectors.joining(" "));
        String quoted = names.stream().limit(5).map(Messages::quote).collect(Collectors.joining(" "));
        return switch (sort) {
            case VALUE -> ("value " + number + " " + quoted).strip();
            case TILE, TILE_OVER_VALUES ->
                (names.isEmpty() ? "tiles with no tag" : "tiles tagged " + quoted)
                        + (data.isEmpty() ? "" : " and with the custom data " + data);
            case ENTITY -> "entity " + quoted;
        };
    }

    /** A selector of these things by one of their names. Each layer has values of its own, so a value's has the layer. */
    String selector(String name) {
        return sort == Sort.VALUE ? layer + "/" + name : name;
    }
}
