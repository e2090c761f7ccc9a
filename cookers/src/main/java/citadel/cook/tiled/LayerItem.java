package citadel.cook.tiled;

import citadel.cook.select.Selectors;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Something in a layer that may be solid: a tile, an object, or a collision shape of a tile.
 *
 * @param object null for a tile in a tile layer
 * @param tile its tileset's name and its id, as in {@code walls:3}; empty if it has no tile
 * @param bridged whether it lies under one of the {@link CoveredTiles}
 * @param labels those of its object, its tile and its tileset, in that order
 */
record LayerItem(PlacedLayer layer, @Nullable MapObject object, String tile, boolean bridged, List<Labels> labels)
        implements Selectors.Target {
    static final String BRIDGED = "@bridged";
    static final String LAYER = "@layer";
    static final String NAME = "@name";
    static final String TILE = "@tile";

    /** A place in a layer, with nothing in it yet. */
    static LayerItem in(PlacedLayer layer, boolean bridged) {
        return new LayerItem(layer, null, "", bridged, List.of());
    }

    /** An object in this place or with this tile, or a shape that is drawn on the tile. */
    LayerItem with(MapObject object) {
        Labels own = new Labels(object.type(), object.properties(), false);
        return new LayerItem(layer, object, tile, bridged, Labels.join(List.of(own), labels));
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
            case BRIDGED -> List.of(String.valueOf(bridged));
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
