package citadel.cook.tiled.model;

import java.nio.IntBuffer;
import java.util.List;

/** A layer of any kind, shown or hidden. Its offset adds to those of the groups round it. */
public record Layer(String name, double offsetX, double offsetY, Properties properties, Content content) {
    /** What a layer holds. */
    public sealed interface Content {}

    /** Global tile ids, row by row. See {@link Gid}. */
    public record Cells(int columns, int rows, IntBuffer gids) implements Content {}

    public record Objects(List<MapObject> objects) implements Content {}

    public record Group(List<Layer> layers) implements Content {}

    public record Image() implements Content {}
}
