package citadel.cook.tiled;

import static citadel.cook.select.Selectors.fold;

import citadel.cook.geometry.WallStyle;
import citadel.cook.io.ReadErrors;
import citadel.cook.select.NameList;
import citadel.cook.select.Selectors;
import citadel.io.Messages;
import citadel.map.MapException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The layers of a map, taken out of their groups, with the collision layers marked. */
final class FlatLayers {
    private static final int MAX_LISTED_LAYERS = 50;
    private static final int MAX_LAYERS = 10_000;
    private static final int MAX_PATH_CHARS = 2000;

    private final List<String> chosen;
    private final Set<String> seen = new HashSet<>();
    private final List<String> paths = new ArrayList<>();
    private final List<PlacedLayer> layers = new ArrayList<>();

    /** Fails if one of the {@code chosen} names is no layer's. */
    FlatLayers(List<TiledLayer> topLayers, List<String> chosen, WallStyle style) throws MapException {
        this.chosen = chosen.stream().map(Selectors::fold).toList();
        TiledLayer.Group top = new TiledLayer.Group(topLayers);
        flatten(
                top,
                new PlacedLayer(0, "", List.of(), List.of(), 0, 0, false, false, style, style.withoutSurface(), top));
        for (String name : chosen) {
            if (!seen.contains(fold(name))) {
                throw new MapException("no layer is named " + Messages.quote(name)
                        + "; correct it in --layer or cook.layers. " + describe());
            }
        }
    }

    List<PlacedLayer> all() {
        return layers;
    }

    String describe() {
        return paths.isEmpty()
                ? "It has no layers"
                : "Its layers are " + NameList.join(paths.stream().map(Messages::quote), MAX_LISTED_LAYERS, ", ");
    }

    private void flatten(TiledLayer.Group children, PlacedLayer parent) throws MapException {
        for (TiledLayer layer : children.layers()) {
            String path = parent.path().isEmpty() ? layer.name() : parent.path() + "/" + layer.name();
            paths.add(path);
            if (paths.size() > MAX_LAYERS || path.length() > MAX_PATH_CHARS) {
                throw new MapException("layer " + Messages.quote(path) + " is past the limit of " + MAX_LAYERS
                        + " layers with names of " + MAX_PATH_CHARS + " characters; merge or rename layers");
            }
            PlacedLayer placed = ReadErrors.within("layer " + Messages.quote(path), () -> place(layer, path, parent));
            if (layer.content() instanceof TiledLayer.Group group) {
                flatten(group, placed);
            } else {
                layers.add(placed);
            }
        }
    }

    private PlacedLayer place(TiledLayer layer, String path, PlacedLayer parent) throws MapException {
        String name = fold(layer.name());
        seen.add(name);
        seen.add(fold(path));
        Labels labels = new Labels(layer.type(), layer.properties(), false);
        boolean marked = name.equals("collision")
                || name.equals("collisions")
                || chosen.contains(name)
                || chosen.contains(fold(path))
                || labels.flag().orElse(false);
        return new PlacedLayer(
                layers.size(),
                path,
                Stream.concat(Stream.of(layer.name(), path), parent.names().stream())
                        .distinct()
                        .toList(),
                Labels.join(List.of(labels), parent.labels()),
                parent.x() + layer.offsetX(),
                parent.y() + layer.offsetY(),
                layer.hidden() || parent.hidden(),
                marked || parent.solid(),
                parent.style().with(layer.properties()),
                parent.groundStyle().with(layer.properties()),
                layer.content());
    }
}
