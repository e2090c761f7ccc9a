package citadel.cook.gltf.codec;

import static citadel.cook.gltf.codec.ByteReader.check;
import static citadel.cook.gltf.codec.CornerTable.NONE;
import static citadel.cook.gltf.codec.CornerTable.next;
import static citadel.cook.gltf.codec.CornerTable.previous;

import citadel.cook.io.LimitedCount;
import citadel.map.MapException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The whole numbers of one Draco attribute, each stored as its difference from what earlier ones predict. */
final class Prediction {
    private static final int NO_PREDICTION = -2;
    private static final int DIFFERENCE = 0;
    private static final int PARALLELOGRAM = 1;
    private static final int MULTI_PARALLELOGRAM = 4;
    private static final int TEXTURE_COORDINATES = 5;
    private static final int NORMALS = 6;

    private static final int WRAP = 1;
    private static final int OCTAHEDRON = 3;
    private static final int MAX_PARALLELOGRAMS = 4;
    private static final String UNKNOWN = "an attribute has an unknown prediction";

    private final int method;
    private final int transform;
    private final int width;
    private final int[] values;

    /** For vertices with 1 to 4 parallelograms, whether each of them is to be left out. */
    private final @Nullable Rans[] creases = new Rans[MAX_PARALLELOGRAMS];

    /** The range that values wrap around in. */
    private int min;

    private int max;

    /** Reads all of the attribute's data, which is the only way to find where the next attribute starts. */
    Prediction(ByteReader in, int count, int width, LimitedCount limit) throws MapException {
        this.width = width;
        method = (byte) in.unsignedByte();
        transform = method == NO_PREDICTION ? WRAP : in.unsignedByte();
        check(transform == WRAP || transform == OCTAHEDRON, UNKNOWN);
        values =
                in.unsignedByte() == 0 ? plain(in, (long) count * width, limit) : Rans.numbers(in, count, width, limit);
        switch (method) {
            case NO_PREDICTION -> {}
            case DIFFERENCE, PARALLELOGRAM -> readRange(in);
            case MULTI_PARALLELOGRAM -> {
                for (int i = 0; i < creases.length; i++) {
                    creases[i] = in.varint() == 0 ? null : Rans.flags(in);
                }
                readRange(in);
            }
            case TEXTURE_COORDINATES -> {
                in.integer(Integer.BYTES);
                Rans.flags(in);
                readRange(in);
            }
            case NORMALS -> {
                readRange(in);
                Rans.flags(in);
            }
            default -> throw ByteReader.damaged(UNKNOWN);
        }
    }

    /**
     * The values in their stored order. Call it once, and not for normals or texture coordinates.
     *
     * @param order null if the mesh is stored in sequence
     */
    int[] restore(@Nullable Traversal order) throws MapException {
        check(transform == WRAP && method <= (order == null ? DIFFERENCE : MULTI_PARALLELOGRAM), UNKNOWN);
        Arrays.setAll(values, i -> ByteReader.unzigzag(values[i]));
        if (method == NO_PREDICTION) {
            return values;
        }
        check(min <= max, "an attribute's range is empty");
        int[] bases = new int[MAX_PARALLELOGRAMS];
        for (int rank = 0; rank < values.length / width; rank++) {
            int found = order == null || method == DIFFERENCE ? 0 : findBases(order, rank, bases);
            for (int component = 0; component < width; component++) {
                int at = rank * width + component;
                int guess = rank == 0 ? 0 : values[at - width];
                if (order != null && found > 0) {
                    guess = mean(order, bases, found, component);
                }
                int value = Math.max(min, Math.min(guess, max)) + values[at];
                values[at] = value > max ? value - (max - min + 1) : value < min ? value + (max - min + 1) : value;
            }
        }
        return values;
    }

    /** Finds the triangles across from a vertex that predict it, and gives the far corner of each. */
    private int findBases(Traversal order, int rank, int[] bases) throws MapException {
        CornerTable table = order.table();
        int start = order.corner(rank);
        if (method == PARALLELOGRAM) {
            bases[0] = table.opposite(start);
            return isKnown(order, bases[0], rank) ? 1 : 0;
        }
        int found = 0;
        boolean leftwards = true;
        int corner = start;
        do {
            if (isKnown(order, table.opposite(corner), rank)) {
                bases[found++] = table.opposite(corner);
            }
            corner = leftwards ? table.swingLeft(corner) : table.swingRight(corner);
            if (corner == NONE && leftwards) {
                leftwards = false;
                corner = table.swingRight(start);
            }
        } while (corner != NONE && corner != start && found < MAX_PARALLELOGRAMS);
        int kept = 0;
        for (int i = 0; i < found; i++) {
            Rans flags = creases[found - 1];
            if (flags == null) {
                throw ByteReader.damaged("an attribute's creases are missing");
            }
            if (flags.next() == 0) {
                bases[kept++] = bases[i];
            }
        }
        return kept;
    }

    private static boolean isKnown(Traversal order, int corner, int rank) {
        return corner != NONE
                && order.rank(corner) < rank
                && order.rank(next(corner)) < rank
                && order.rank(previous(corner)) < rank;
    }

    /** Each triangle predicts the point that makes it a parallelogram. */
    private int mean(Traversal order, int[] bases, int count, int component) {
        int sum = 0;
        for (int i = 0; i < count; i++) {
            sum += values[order.rank(next(bases[i])) * width + component]
                    + values[order.rank(previous(bases[i])) * width + component]
                    - values[order.rank(bases[i]) * width + component];
        }
        return sum / count;
    }

    private void readRange(ByteReader in) throws MapException {
        min = in.integer(Integer.BYTES);
        max = in.integer(Integer.BYTES);
    }

    private static int[] plain(ByteReader in, long count, LimitedCount limit) throws MapException {
        int size = in.unsignedByte();
        check(size >= 1 && size <= Integer.BYTES, "a number is too long");
        in.require(count * size);
        limit.spend(Integer.BYTES * count);
        int[] values = new int[(int) count];
        for (int i = 0; i < values.length; i++) {
            values[i] = in.integer(size);
        }
        return values;
    }
}
