package citadel.cook.tiled;

import citadel.cook.geometry.WallStyle;
import citadel.cook.io.Messages;
import citadel.cook.tiled.model.Layer;
import citadel.cook.tiled.model.Properties;
import citadel.map.MapException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The ways in which a map, or its user, says what is solid. */
final class CollisionMarks {
    private static final String PROPERTY = "citadel_collision";
    private static final int MAX_LISTED_LAYERS = 50;
    private static final int MAX_LAYERS = 10_000;
    private static final int MAX_PATH_CHARS = 2000;

    /**
     * A layer that is not a group, with what it inherits from the groups round it.
     *
     * @param path its name after theirs, joined by slashes
     * @param groundStyle gives the surface that it paints on the ground where it is not solid
     */
    record PlacedLayer(
            String path,
            double x,
            double y,
            boolean solid,
            WallStyle style,
            WallStyle groundStyle,
            Layer.Content content) {}

    private final List<String> chosen;
    private final Set<String> seen = new HashSet<>();
    private final List<String> paths = new ArrayList<>();
    private final List<PlacedLayer> layers = new ArrayList<>();

    /** Fails if one of the {@code chosen} names is no layer's. */
    CollisionMarks(List<Layer> topLayers, List<String> chosen, WallStyle style) throws MapException {
        this.chosen = chosen.stream().map(CollisionMarks::fold).toList();
        flatten(topLayers, new PlacedLayer("", 0, 0, false, style, style.withoutSurface(), new Layer.Group(topLayers)));
        for (String name : chosen) {
            if (!seen.contains(fold(name))) {
                throw new MapException("no layer is named " + Messages.quote(name)
                        + "; correct it in --layer or cook.layers. " + layerList());
            }
        }
    }

    List<PlacedLayer> layers() {
        return layers;
    }

    MapException nothingSolid() {
        String remedy = "Choose the solid ones with --layer NAME, or with layers = [\"NAME\"] under [cook] in the"
                + " map's .toml; or in Tiled, name a layer collision, or give a layer or tile the bool property "
                + PROPERTY;
        return new MapException("the map has no collision. " + layerList() + ". " + remedy);
    }

    /** The value of the collision property, or nothing if it is not set. */
    static Optional<Boolean> flag(Properties properties) throws MapException {
        String value = properties.get(PROPERTY);
        if (value == null) {
            return Optional.empty();
        }
        return switch (fold(value)) {
            case "true", "1" -> Optional.of(true);
            case "false", "0" -> Optional.of(false);
            default -> throw new MapException(PROPERTY + " is " + Messages.quote(value) + "; make it a bool property");
        };
    }

    private void flatten(List<Layer> children, PlacedLayer parent) throws MapException {
        for (Layer layer : children) {
            String path = parent.path().isEmpty() ? layer.name() : parent.path() + "/" + layer.name();
            paths.add(path);
            if (paths.size() > MAX_LAYERS || path.length() > MAX_PATH_CHARS) {
                throw new MapException("layer " + Messages.quote(path) + " is past the limit of " + MAX_LAYERS
                        + " layers with names of " + MAX_PATH_CHARS + " characters; merge or rename layers");
            }
            PlacedLayer placed = new PlacedLayer(
                    path,
                    parent.x() + layer.offsetX(),
                    parent.y() + layer.offsetY(),
                    isMarked(layer, path) || parent.solid(),
                    style(layer, path, parent.style()),
                    style(layer, path, parent.groundStyle()),
                    layer.content());
            if (layer.content() instanceof Layer.Group group) {
                flatten(group.layers(), placed);
            } else {
                layers.add(placed);
            }
        }
    }

    private static WallStyle style(Layer layer, String path, WallStyle inherited) throws MapException {
        try {
            return inherited.with(layer.properties());
        } catch (MapException e) {
            throw Messages.at("layer " + Messages.quote(path), e);
        }
    }

    private boolean isMarked(Layer layer, String path) throws MapException {
        String name = fold(layer.name());
        seen.add(name);
        seen.add(fold(path));
        try {
            return name.equals("collision")
                    || name.equals("collisions")
                    || chosen.contains(name)
                    || chosen.contains(fold(path))
                    || flag(layer.properties()).orElse(false);
        } catch (MapException e) {
            throw Messages.at("layer " + Messages.quote(path), e);
        }
    }

    private String layerList() {
        if (paths.isEmpty()) {
            return "It has no layers";
        }
        String listed =
                paths.stream().limit(MAX_LISTED_LAYERS).map(Messages::quote).collect(Collectors.joining(", "));
        return "Its layers are " + listed + (paths.size() > MAX_LISTED_LAYERS ? " and more" : "");
    }

    private static String fold(String name) {
        return Normalizer.normalize(name.strip(), Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
    }
}
