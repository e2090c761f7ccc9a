package citadel.cook.geometry;

import citadel.io.Messages;
import citadel.map.MapException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the custom properties of a 2D level say about a wall.
 *
 * @param height in pixels
 * @param surface empty for none
 */
public record WallStyle(double height, String surface) {
    public static final String COLLISION = "citadel_collision";
    public static final String HEIGHT = "citadel_height";
    public static final String SURFACE = "citadel_surface";
    public static final String SCALE = "citadel_units_per_pixel";
    private static final List<String> OUR_NAMES = List.of(COLLISION, HEIGHT, SURFACE, SCALE);
    private static final double MIN_HEIGHT = 0.001;
    private static final double MAX_HEIGHT = 1e6;
    private static final double MIN_SCALE = 1e-6;
    private static final double MAX_SCALE = 1e6;
    private static final int MAX_SURFACE_CHARS = 1000;

    /** The custom properties of a map, a layer, a tile or an object. */
    public interface Source {
        /** The text of a property, or null if it is not set. */
        @Nullable
        String get(String name);
    }

    /** The map units in a pixel, by the properties of the whole map. */
    public static double scale(Source map) throws MapException {
        return number(map, SCALE, 1, MIN_SCALE, MAX_SCALE);
    }

    /** This style, with whatever the properties set in its place. */
    public WallStyle with(Source properties) throws MapException {
        String name =
                Objects.requireNonNullElse(properties.get(SURFACE), surface).strip();
        if (name.length() > MAX_SURFACE_CHARS) {
            throw new MapException(
                    SURFACE + " is longer than the limit of " + MAX_SURFACE_CHARS + " characters; shorten it");
        }
        return new WallStyle(number(properties, HEIGHT, height, MIN_HEIGHT, MAX_HEIGHT), name);
    }

    /**
     * This style with no surface. The ground does not inherit a map's surface, or each layer would paint over the one
     * below.
     */
    public WallStyle withoutSurface() {
        return new WallStyle(height, "");
    }

    public WallBuilder.Batch in(WallBuilder walls) throws MapException {
        return walls.batch(height, surface);
    }

    /**
     * Refuses a name that is one letter away from one of Citadel's, since a mistyped {@code citadel_collision} would
     * silently lose a wall. Other names that start with {@code citadel_} are allowed.
     */
    public static void refuseNearMiss(String name) throws MapException {
        String folded = name.strip().toLowerCase(Locale.ROOT);
        if (!folded.startsWith("cit") || OUR_NAMES.contains(folded)) {
            return;
        }
        for (String ours : OUR_NAMES) {
            if (lettersNotShared(folded, ours) <= 1) {
                throw new MapException("property " + Messages.quote(name) + " looks like a mistyped " + ours
                        + "; correct it, or give it another name");
            }
        }
    }

    /**
     * A dropped or added letter counts 1, and swapped letters count 0. A changed letter counts 2, as it may make
     * another word.
     */
    private static int lettersNotShared(String a, String b) {
        StringBuilder rest = new StringBuilder(b);
        int unmatched = 0;
        for (int i = 0; i < a.length(); i++) {
            int at = rest.indexOf(a.substring(i, i + 1));
            if (at < 0) {
                unmatched++;
            } else {
                rest.deleteCharAt(at);
            }
        }
        return unmatched + rest.length();
    }

    private static double number(Source properties, String name, double fallback, double min, double max)
            throws MapException {
        String text = properties.get(name);
        if (text == null) {
            return fallback;
        }
        double value;
        try {
            value = Double.parseDouble(text);
        } catch (NumberFormatException e) {
            value = Double.NaN;
        }
        if (value >= min && value <= max) {
            return value;
        }
        throw new MapException("the property " + name + " is " + Messages.quote(text) + "; make it a float from "
                + Messages.number(min) + " to " + Messages.number(max));
    }
}
