package citadel.cook.ldtk;

import citadel.cook.format.CookOptions;
import citadel.cook.select.NameList;
import citadel.cook.select.Selectors;
import citadel.io.Messages;
import citadel.map.MapException;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Decides what is solid, by the names of layers and the user's settings. Not thread-safe. */
final class LdtkCollisionRules {
    private static final int MAX_LISTED_NAMES = 40;

    enum Verdict {
        /** Named by {@code solid}, or by its own field. */
        SELECTED,
        IN_COLLISION_LAYER,
        /** Named by {@code passable}, or by its own field. */
        PASSABLE,
        UNMARKED;

        boolean isSolid() {
            return this == SELECTED || this == IN_COLLISION_LAYER;
        }
    }

    private final List<String> chosenLayers;
    private final Set<String> collisionLayers = new HashSet<>(List.of("collision", "collisions"));
    private final Selectors selectors;
    private final Set<String> layers;

    LdtkCollisionRules(CookOptions options, Definitions definitions) throws MapException {
        layers = new LinkedHashSet<>(definitions.layers());
        chosenLayers = options.layers();
        chosenLayers.forEach(name -> collisionLayers.add(Selectors.fold(name)));
        selectors = new Selectors(options);
    }

    /** Notes a layer of a level, which the definitions lack if the level was read without its project. */
    void addLayer(String name) {
        layers.add(name);
    }

    /** @param fields by folded name */
    Verdict decide(ContentGroup group, Map<String, String> fields) {
        Set<String> classes = new HashSet<>();
        group.names().forEach(name -> classes.add(Selectors.fold(name)));
        if (group.sort() == ContentGroup.Sort.VALUE) {
            classes.add(Integer.toString(group.number()));
        }
        // Auto-layer rules also draw shadows and grass on empty cells, so such a tile is not solid just because its
        // layer is.
        boolean goesWithLayer = group.sort() != ContentGroup.Sort.TILE_OVER_VALUES;
        if (goesWithLayer) {
            classes.add("*");
        }
        String layer = Selectors.fold(group.layer());
        // Any name in a selector may have the layer and a slash before it.
        UnaryOperator<String> bare = name -> name.startsWith(layer + "/") ? name.substring(layer.length() + 1) : name;
        return selectors
                .select(new Selectors.Fields(
                        name -> classes.contains(bare.apply(name)), name -> fields.get(bare.apply(name))))
                .map(solid -> solid ? Verdict.SELECTED : Verdict.PASSABLE)
                .orElse(
                        goesWithLayer && collisionLayers.contains(layer)
                                ? Verdict.IN_COLLISION_LAYER
                                : Verdict.UNMARKED);
    }

    /** A warning for each selector that matched nothing. */
    List<String> unmatched() {
        return selectors.unmatched();
    }

    void checkLayersExist() throws MapException {
        for (String chosen : chosenLayers) {
            if (layers.stream().map(Selectors::fold).noneMatch(Selectors.fold(chosen)::equals)) {
                NameList names = new NameList(MAX_LISTED_NAMES);
                layers.forEach(names::add);
                throw new MapException("there is no layer " + Messages.quote(chosen)
                        + "; correct or remove it in layers. The layers are " + names);
            }
        }
    }
}
