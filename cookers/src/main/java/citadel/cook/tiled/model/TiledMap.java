package citadel.cook.tiled.model;

import java.util.List;

/**
 * A finite orthogonal map.
 *
 * @param columns the width in tiles
 * @param rows the height in tiles
 */
public record TiledMap(
        int columns,
        int rows,
        int tileWidth,
        int tileHeight,
        Properties properties,
        Tilesets tilesets,
        List<Layer> layers) {}
