package citadel.cook.tiled;

import citadel.cook.io.ReadErrors;
import citadel.io.Messages;
import citadel.map.MapException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds the tiles that lie under a tile which is marked as walkable. In some games the highest tile decides, so that a
 * bridge opens the water under it, and in others any solid tile blocks.
 */
final class CoveredTiles {
    private static final int BLOCK_SIDE = 16;
    private static final int MAX_BLOCKS = 1 << 19;

    /**
     * For each cell, the index of the highest layer with a walkable tile, or 0 for none. Layer 0 covers nothing, so 0
     * is free for that.
     */
    private final Map<Long, short[]> highest = new HashMap<>();

    private final Map<Properties, Boolean> walkable = new HashMap<>();
    private final Tilesets tilesets;

    CoveredTiles(List<PlacedLayer> layers, Tilesets tilesets) throws MapException {
        this.tilesets = tilesets;
        for (PlacedLayer layer : layers) {
            if (layer.index() > 0 && layer.content() instanceof TiledLayer.Cells cells) {
                ReadErrors.run("layer " + Messages.quote(layer.path()), () -> add(cells, layer.index()));
            }
        }
    }

    boolean covers(int layerIndex, int column, int row) {
        short[] block = highest.isEmpty() ? null : highest.get(block(column, row));
        return block != null && block[cell(column, row)] > layerIndex;
    }

    private void add(TiledLayer.Cells cells, int layerIndex) throws MapException {
        for (TiledLayer.Chunk chunk : cells.chunks()) {
            chunk.forEachTile((gid, column, row) -> {
                if (isWalkable(gid)) {
                    mark(column, row, layerIndex);
                }
            });
        }
    }

    private boolean isWalkable(int gid) throws MapException {
        Tilesets.Found found = tilesets.find(gid);
        Tileset.Tile tile = found.tileset().tiles().get(found.localId());
        return tile != null
                && walkable.computeIfAbsent(
                        tile.properties(),
                        properties -> properties.all().stream().anyMatch(PropertyHints::isWalkway));
    }

    private void mark(int column, int row, int layerIndex) throws MapException {
        short[] block = highest.computeIfAbsent(block(column, row), key -> new short[BLOCK_SIDE * BLOCK_SIDE]);
        block[cell(column, row)] = (short) layerIndex;
        if (highest.size() > MAX_BLOCKS) {
            throw new MapException("tiles that are marked as walkable lie in more than the limit of " + MAX_BLOCKS
                    + " blocks of 16 by 16 cells; split the map");
        }
    }

    private static long block(int column, int row) {
        return ((long) Math.floorDiv(row, BLOCK_SIDE) << 40) + Math.floorDiv(column, BLOCK_SIDE);
    }

    private static int cell(int column, int row) {
        return Math.floorMod(row, BLOCK_SIDE) * BLOCK_SIDE + Math.floorMod(column, BLOCK_SIDE);
    }
}
