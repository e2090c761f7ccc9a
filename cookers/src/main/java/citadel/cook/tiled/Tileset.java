package citadel.cook.tiled;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The tiles of one tileset and how they are drawn.
 *
 * @param type its class, or empty
 * @param tiles by local id; only those that the file lists
 */
record Tileset(
        String name,
        String type,
        int tileWidth,
        int tileHeight,
        Drawing drawing,
        Properties properties,
        Map<Integer, Tile> tiles) {

    /**
     * One tile.
     *
     * @param width of its own image, or 0 if it has the tileset's size
     * @param shapes its collision shapes, measured from the top left of its image
     */
    record Tile(int width, int height, String type, Properties properties, List<MapObject> shapes) {
        /** The size of an image of its own that the file does not measure. Images are never opened. */
        static final int UNKNOWN_SIZE = -1;

        private static final Tile PLAIN = new Tile(0, 0, "", Properties.NONE, List.of());
    }

    /**
     * The settings that move and scale a tile's image.
     *
     * @param objectAlignment the point of a tile object that lies at its position, such as "bottomleft"
     * @param fitsGrid whether a tile layer draws it at the map's tile size, not its own
     * @param keepsAspect whether it is centred, not stretched, in a box of another shape
     * @param isometricGrid the grid that collision shapes are drawn on, or null if they are in the pixels of the image
     */
    record Drawing(
            double offsetX,
            double offsetY,
            String objectAlignment,
            boolean fitsGrid,
            boolean keepsAspect,
            @Nullable IsometricGrid isometricGrid) {}

    record IsometricGrid(int width, int height) {}

    /** The tile with its size filled in. */
    Tile tile(int localId) {
        Tile tile = tiles.getOrDefault(localId, Tile.PLAIN);
        return new Tile(
                tile.width != 0 ? tile.width : tileWidth,
                tile.height != 0 ? tile.height : tileHeight,
                tile.type,
                tile.properties,
                tile.shapes);
    }
}
