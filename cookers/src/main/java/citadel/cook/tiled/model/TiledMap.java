package citadel.cook.tiled.model;

import java.util.List;

/** A whole map, from either file format. */
public record TiledMap(Layout layout, Properties properties, Tilesets tilesets, List<TiledLayer> layers) {}
