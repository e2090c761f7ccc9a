package citadel.map.cmap;

import citadel.map.Layers;
import citadel.map.MapException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The end of a layered grid's section: one array for each layer, and then the entities. */
final class LayersCodec {
    private static final int CELL_BYTES = 8;
    private static final int ENTITY_BYTES = 13;

    private LayersCodec() {}

    static int size(Layers layers) {
        return 12
                + CELL_BYTES * layers.cellCount()
                + ENTITY_BYTES * layers.entities().size();
    }

    static void write(Layers layers, ByteBuffer out) {
        int count = layers.cellCount();
        out.putInt(layers.columns()).putInt(layers.rows());
        IntStream.range(0, count).forEach(cell -> out.putChar((char) layers.block(cell)));
        IntStream.range(0, count).forEach(cell -> out.put((byte) layers.height(cell)));
        IntStream.range(0, count).forEach(cell -> out.put((byte) layers.collision(cell)));
        IntStream.range(0, count).forEach(cell -> out.putChar((char) layers.behavior(cell)));
        IntStream.range(0, count).forEach(cell -> out.putChar((char) layers.traits(cell)));
        out.putInt(layers.entities().size());
        for (Layers.Entity entity : layers.entities()) {
            out.putInt(entity.x())
                    .putInt(entity.y())
                    .put((byte) entity.height())
                    .putInt(entity.marker());
        }
    }

    static Layers read(Payload in, int markerCount) throws MapException {
        long columns = in.u32("the grid's size");
        long rows = in.u32("the grid's size");
        int count = Layers.cellCount(columns, rows);
        ByteBuffer blocks = in.take(2L * count, "the block layer");
        ByteBuffer heights = in.take(count, "the height layer");
        ByteBuffer collision = in.take(count, "the collision layer");
        ByteBuffer behaviors = in.take(2L * count, "the behaviours");
        ByteBuffer traits = in.take(2L * count, "the traits");
        Layers.Builder cells = new Layers.Builder(columns, rows);
        for (int cell = 0; cell < count; cell++) {
            cells.set(
                    cell,
                    blocks.getChar(),
                    height(in, Byte.toUnsignedInt(heights.get())),
                    Byte.toUnsignedInt(collision.get()),
                    behaviors.getChar(),
                    traits.getChar());
        }
        List<Layers.Entity> entities = new ArrayList<>();
        for (long left = in.u32("the entity count"); left > 0; left--) {
            int x = (int) in.u32("an entity's cell");
            int y = (int) in.u32("an entity's cell");
            int height = height(in, in.u8("an entity's height"));
            long marker = in.u32("an entity's marker");
            if (marker >= markerCount) {
                throw in.damaged("an entity names marker " + marker + ", which is not in the file");
            }
            entities.add(new Layers.Entity(x, y, height, (int) marker));
        }
        return cells.build(entities);
    }

    private static int height(Payload in, int height) throws MapException {
        if (height > Layers.BRIDGE) {
            throw in.damaged("a height is " + height + ", not from 0 to 15");
        }
        return height;
    }
}
