package citadel.cook.tiled;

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
    record Chunk(int column, int row, int columns, int rows, IntBuffer gids) {}

    record Objects(List<MapObject> objects) implements Content {}

    record Group(List<TiledLayer> layers) implements Content {}

    record Image() implements Content {}
}
