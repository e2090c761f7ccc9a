package citadel.cook.geometry;

import citadel.cook.io.Messages;
import citadel.map.MapException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the custom properties of a 2D level say about a wall.
 *
 * @param height in pixels
 * @param surface empty for none
 */
public record WallStyle(double height, String surface) {
    private static final String HEIGHT = "citadel_height";
    private static final String SURFACE = "citadel_surface";
    private static final String SCALE = "citadel_units_per_pixel";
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

    /** A style that names no surface. A map's own property is for its walls, or each layer would paint over the last. */
    public WallStyle withoutSurface() {
        return new WallStyle(height, "");
    }

    public Walls.Batch in(Walls walls) throws MapException {
        return walls.batch(height, surface);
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
