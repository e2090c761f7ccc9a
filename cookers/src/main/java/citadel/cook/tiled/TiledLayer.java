package citadel.cook.tiled;

import citadel.cook.io.ReadErrors;
import citadel.map.MapException;
import java.nio.IntBuffer;
import java.util.List;

/** A layer of any kind. The type is its class. Its offset adds to those of the groups around it. */
record TiledLayer(
        String name,
        String type,
        boolean hidden,
        double offsetX,
        double offsetY,
        Properties properties,
        Content content) {
    /** What a layer holds. */
    sealed interface Content {}

    /** A layer of a finite map is one chunk. */
    record Cells(List<Chunk> chunks) implements Content {}

    /** Global tile ids, row by row from the cell at (column, row). See {@link Gid}. */
    record Chunk(int column, int row, int columns, int rows, IntBuffer gids) {
        /** Visits the cells that have a tile, and puts the cell before any error. */
        void forEachTile(TileVisitor visitor) throws MapException {
            for (int i = 0; i < gids.limit(); i++) {
                try {
                    if (Gid.number(gids.get(i)) != 0) {
                        visitor.visit(gids.get(i), column + i % columns, row + i / columns);
                    }
                } catch (MapException e) {
                    throw ReadErrors.at("cell " + (column + i % columns) + ", " + (row + i / columns), e);
                }
            }
        }
    }

    interface TileVisitor {
        void visit(int gid, int column, int row) throws MapException;
    }

    record Objects(List<MapObject> objects) implements Content {}

    record Group(List<TiledLayer> layers) implements Content {}

    record Image() implements Content {}
}
