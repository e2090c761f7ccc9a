package citadel.cook.tiled.read;

import citadel.cook.tiled.model.Layout;
import citadel.cook.tiled.model.Layout.Orientation;
import citadel.cook.tiled.model.Tileset;
import citadel.map.MapException;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads the settings that XML and JSON files state alike. */
final class Headers {
    private Headers() {}

    static Layout layout(Fields map) throws MapException {
        Orientation orientation = Orientation.valueOf(
                choice(map, "orientation", "orthogonal", "isometric", "staggered", "hexagonal", "oblique")
                        .toUpperCase(Locale.ROOT));
        boolean infinite = List.of("1", "true").contains(choice(map, "infinite", "0", "1", "false", "true"));
        boolean staggered = orientation == Orientation.STAGGERED || orientation == Orientation.HEXAGONAL;
        return new Layout(
                orientation,
                infinite,
                infinite ? map.whole("width", 0) : map.positive("width"),
                infinite ? map.whole("height", 0) : map.positive("height"),
                map.positive("tilewidth"),
                map.positive("tileheight"),
                staggered && choice(map, "staggeraxis", "y", "x").equals("x"),
                staggered && choice(map, "staggerindex", "odd", "even").equals("even"),
                orientation == Orientation.HEXAGONAL ? map.whole("hexsidelength", 0) : 0,
                orientation == Orientation.OBLIQUE ? map.signed("skewx") : 0,
                orientation == Orientation.OBLIQUE ? map.signed("skewy") : 0);
    }

    static Tileset.@Nullable IsometricGrid isometricGrid(Fields grid) throws MapException {
        return grid.text("orientation", "").equals("isometric")
                ? new Tileset.IsometricGrid(grid.positive("width"), grid.positive("height"))
                : null;
    }

    /** The first choice is the default. */
    private static String choice(Fields fields, String key, String... choices) throws MapException {
        String text = fields.text(key, choices[0]);
        String value = text.strip().toLowerCase(Locale.ROOT);
        if (!List.of(choices).contains(value)) {
            throw fields.badValue(key, text, "one of " + String.join(", ", choices));
        }
        return value;
    }
}
