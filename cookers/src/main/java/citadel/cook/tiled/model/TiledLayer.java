package citadel.cook.tiled.model;

import java.nio.IntBuffer;
import java.util.List;

/** A layer of any kind. The type is its class. Its offset adds to those of the groups around it. */
public record TiledLayer(
        String name,
        String type,
        boolean hidden,
        double offsetX,
        double offsetY,
        Properties properties,
        Content content) {
    /** What a layer holds. */
    public sealed interface Content {}

    /** A layer of a finite map is one chunk. */
    public record Cells(List<Chunk> chunks) implements Content {}

    /** Global tile ids, row by row from the cell at (column, row). See {@link Gid}. */
    public record Chunk(int column, int row, int columns, int rows, IntBuffer gids) {}

    public record Objects(List<MapObject> objects) implements Content {}

    public record Group(List<TiledLayer> layers) implements Content {}

    public record Image() implements Content {}
}
