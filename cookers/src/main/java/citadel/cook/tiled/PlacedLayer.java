package citadel.cook.tiled;

import citadel.cook.geometry.WallStyle;
import java.util.List;

/**
 * A layer that is not a group, with what it inherits from the groups around it.
 *
 * @param index its place among such layers, from 0 for the lowest
 * @param path its name after theirs, joined by slashes
 * @param names its name and its path, then those of its groups
 * @param labels its class and properties, then those of its groups
 * @param solid whether it is a collision layer
 * @param groundStyle gives the surface that it paints on the ground where it is not solid
 */
record PlacedLayer(
        int index,
        String path,
        List<String> names,
        List<Labels> labels,
        double x,
        double y,
        boolean hidden,
        boolean solid,
        WallStyle style,
        WallStyle groundStyle,
        TiledLayer.Content content) {}
