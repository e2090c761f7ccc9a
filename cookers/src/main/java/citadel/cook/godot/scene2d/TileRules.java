package citadel.cook.godot.scene2d;

import citadel.cook.format.CookOptions;
import citadel.cook.format.Notes;
import citadel.cook.geometry.WallStyle;
import citadel.cook.select.NameList;
import citadel.cook.select.Selectors;
import citadel.map.MapException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Decides which tiles are solid by their custom data, for games that do not use physics. Not thread-safe. */
final class TileRules {
    private static final int MAX_LISTED_NAMES = 20;

    private final Selectors selectors;
    private final NameList unread = new NameList(MAX_LISTED_NAMES);
    private final NameList layers = new NameList(MAX_LISTED_NAMES);

    TileRules(CookOptions options) throws MapException {
        selectors = new Selectors(options);
    }

    /**
     * True if the tile fills its cell, false if it is passable, and nothing if its polygons decide.
     *
     * @param defaults of the custom data, which Godot does not save with a tile
     * @param layer the name of its layer, which a selector takes as its class
     */
    Optional<Boolean> isSolid(Map<String, String> data, Map<String, String> defaults, String layer) {
        layers.add(layer);
        data.forEach((name, value) -> {
            if (!name.startsWith("citadel_") && !selectors.mentions(name)) {
                unread.add(value.equals("true") ? name : name + "=" + value);
            }
        });
        Optional<Boolean> selected = selectors.select(new Selectors.Fields(
                Selectors.fold(layer)::equals, name -> data.getOrDefault(name, defaults.get(name))));
        return Selectors.truth(data.getOrDefault(WallStyle.COLLISION, "")).or(() -> selected);
    }

    void report(Notes notes) {
        selectors.unmatched().forEach(notes::warn);
        if (unread.count() > 0) {
            notes.info("tiles have custom data that is not read: " + unread
                    + "; if some of it marks walls, list that in solid under [cook]");
        }
    }

    /** What to do about a scene in which nothing is solid. */
    String advice() {
        List<String> steps = new ArrayList<>(selectors.unmatched());
        if (layers.count() == 0) {
            steps.add("give it a StaticBody2D with a shape, or a TileMapLayer whose tiles have collision polygons");
        } else {
            steps.add("name the walls in solid under [cook] or with --solid, by "
                    + (unread.count() == 0 ? "" : "custom data (" + unread + ") or ")
                    + "tile layer (" + layers + "), or give the tiles collision polygons in their TileSet");
        }
        return String.join("; ", steps);
    }
}
