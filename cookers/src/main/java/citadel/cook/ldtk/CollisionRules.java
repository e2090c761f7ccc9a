package citadel.cook.ldtk;

import citadel.cook.format.CookOptions;
import citadel.cook.io.Messages;
import citadel.cook.io.Notes;
import citadel.cook.mesh.NameList;
import citadel.map.MapException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Decides what is solid, by the names of layers and the user's settings. Not thread-safe. */
final class CollisionRules {
    private static final int MAX_LISTED_NAMES = 40;

    /** The start of a selector of one tile by its number. */
    static final String TILE = "tile";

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

    /** The list of one setting, which remembers what has matched. */
    private static final class Selectors {
        final String setting;
        final List<String> given;
        final Set<String> folded;
        final Set<String> matched = new HashSet<>();

        Selectors(String setting, List<String> given) {
            this.setting = setting;
            this.given = given;
            folded = foldAll(given);
        }

        boolean match(String layer, List<String> labels, boolean byStar) {
            if (folded.isEmpty()) {
                return false;
            }
            String prefix = Names.fold(layer) + "/";
            boolean any = byStar && has(prefix + "*");
            for (String label : labels) {
                any |= has(Names.fold(label));
                any |= has(prefix + Names.fold(label));
            }
            return any;
        }

        private boolean has(String selector) {
            if (folded.contains(selector)) {
                matched.add(selector);
                return true;
            }
            return false;
        }
    }

    private final List<String> chosenLayers;
    private final Set<String> collisionLayers;
    private final Selectors solid;
    private final Selectors passable;
    private final Definitions definitions;
    private final Set<String> layers;

    CollisionRules(CookOptions options, Definitions definitions) {
        this.definitions = definitions;
        layers = new LinkedHashSet<>(definitions.layers());
        chosenLayers = options.layers();
        collisionLayers = foldAll(chosenLayers);
        collisionLayers.addAll(List.of("collision", "collisions"));
        solid = new Selectors("solid", options.solid());
        passable = new Selectors("passable", options.passable());
    }

    /** Notes a layer of a level, which the definitions lack if the level was read without its project. */
    void addLayer(String name) {
        layers.add(name);
    }

    /** @param more what selects it beside the names of its kind, such as a number or a field */
    Verdict decide(Kind kind, List<String> more) {
        List<String> labels = new ArrayList<>(kind.names());
        labels.addAll(more);
        // Rules draw shadows and grass on empty cells too, so such a tile is solid only by its own tag or number.
        boolean isOverValues = kind.sort() == Kind.Sort.TILE_OVER_VALUES;
        boolean selected = solid.match(kind.layer(), labels, !isOverValues);
        boolean inCollisionLayer = collisionLayers.contains(Names.fold(kind.layer()));
        if (inCollisionLayer && isOverValues && !selected) {
            // The values decide here. A passable tile does not open the value under it, so it must not count as a
            // match.
            return Verdict.UNMARKED;
        }
        if (passable.match(kind.layer(), labels, true)) {
            return Verdict.PASSABLE;
        }
        return selected ? Verdict.SELECTED : inCollisionLayer ? Verdict.IN_COLLISION_LAYER : Verdict.UNMARKED;
    }

    /** Refuses a name that the project does not know. One that it knows may only be unused for now, which is a warning. */
    void checkAllMatched(Notes notes) throws MapException {
        Set<String> knownLayers = foldAll(layers);
        for (String layer : chosenLayers) {
            if (!knownLayers.contains(Names.fold(layer))) {
                throw new MapException("there is no layer " + Messages.quote(layer)
                        + "; correct or remove it in layers. The layers are " + list(layers));
            }
        }
        Set<String> known = foldAll(definitions.selectable());
        known.addAll(List.of(TILE, "*"));
        for (Selectors selectors : List.of(solid, passable)) {
            for (String selector : selectors.given) {
                if (selectors.matched.contains(Names.fold(selector))) {
                    continue;
                }
                String name = Names.fold(selector).split("=", 2)[0];
                int slash = name.indexOf('/');
                String subject = Messages.quote(selector) + " in " + selectors.setting;
                if (slash >= 0 && !knownLayers.contains(name.substring(0, slash))) {
                    throw new MapException(
                            subject + " names no layer; correct or remove it. The layers are " + list(layers));
                }
                if (!known.contains(name.substring(slash + 1))) {
                    throw new MapException(subject + " matches no IntGrid value, tile tag, entity or field;"
                            + " correct or remove it. The names are " + list(definitions.selectable()));
                }
                notes.warn(subject + " changes nothing in these levels; correct or remove it");
            }
        }
    }

    private static Set<String> foldAll(Collection<String> names) {
        return names.stream().map(Names::fold).collect(Collectors.toCollection(HashSet::new));
    }

    private static String list(Collection<String> names) {
        NameList list = new NameList(MAX_LISTED_NAMES);
        names.forEach(list::add);
        return names.isEmpty() ? "not in this file, but in its project" : list.toString();
    }
}
