package citadel.cook.tiled;

import citadel.cook.format.Selectors;
import citadel.cook.tiled.model.MapObject;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Something in a layer that may be solid: a tile, an object, or a collision shape of a tile.
 *
 * @param object null for a tile in a tile layer
 * @param tile its tileset's name and its id, as in {@code walls:3}; empty if it has no tile
 * @param labels those of its object, its tile and its tileset, in that order
 */
record Item(PlacedLayer layer, @Nullable MapObject object, String tile, List<Labels> labels)
        implements Selectors.Target {
    static final String LAYER = "@layer";
    static final String NAME = "@name";
    static final String TILE = "@tile";

    static Item of(PlacedLayer layer, MapObject object) {
        return new Item(layer, null, "", List.of()).under(object);
    }

    /** An object that shows this tile, or a shape that is drawn on it. */
    Item under(MapObject object) {
        Labels own = new Labels(object.type(), object.properties(), false);
        return new Item(layer, object, tile, Labels.join(List.of(own), labels));
    }

    /** The labels of the object alone. */
    List<Labels> ownLabels() {
        return object == null ? List.of() : List.of(new Labels(object.type(), object.properties(), false));
    }

    /** With those of its layer and its groups last. */
    List<Labels> allLabels() {
        return layer.labels().isEmpty() ? labels : Labels.join(labels, layer.labels());
    }

    String name() {
        return object == null ? "" : object.name();
    }

    @Override
    public List<String> values(String name) {
        return switch (name) {
            case LAYER -> layer.names();
            case NAME -> Stream.of(name()).filter(text -> !text.isEmpty()).toList();
            case TILE -> Stream.of(tile).filter(text -> !text.isEmpty()).toList();
            default ->
                allLabels().stream()
                        .map(each -> each.properties().get(name))
                        .filter(Objects::nonNull)
                        .limit(1)
                        .toList();
        };
    }

    @Override
    public boolean hasClass(String name) {
        return allLabels().stream().anyMatch(each -> Selectors.fold(each.type()).equals(name));
    }
}
