package citadel.cook.gltf;

import static citadel.cook.gltf.GltfFile.at;
import static citadel.cook.gltf.GltfFile.damaged;
import static citadel.cook.gltf.GltfFile.integer;

import citadel.cook.io.Value;
import citadel.map.MapException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An array of numbers or vectors, read in place: packed or interleaved, quantised or not, with sparse changes. */
final class Accessor {
    /** The width of a 4 by 4 matrix. */
    static final int MATRIX = 16;

    private static final int BYTE = 5120;
    private static final int UNSIGNED_BYTE = 5121;
    private static final int SHORT = 5122;
    private static final int UNSIGNED_SHORT = 5123;
    private static final int UNSIGNED_INT = 5125;
    private static final int FLOAT = 5126;

    interface Elements {
        double get(int element, int component);
    }

    /** Elements that lie {@code stride} bytes apart, with components of {@code size} bytes. */
    private record Run(ByteBuffer bytes, int offset, int stride, int type, int size, boolean normalized)
            implements Elements {
        @Override
        public double get(int element, int component) {
            int at = offset + element * stride + component * size;
            return switch (type) {
                case BYTE -> scaled(bytes.get(at), Byte.MAX_VALUE);
                case UNSIGNED_BYTE -> scaled(Byte.toUnsignedInt(bytes.get(at)), 0xFF);
                case SHORT -> scaled(bytes.getShort(at), Short.MAX_VALUE);
                case UNSIGNED_SHORT -> scaled(bytes.getChar(at), 0xFFFF);
                case UNSIGNED_INT -> (double) Integer.toUnsignedLong(bytes.getInt(at));
                default -> bytes.getFloat(at);
            };
        }

        private double scaled(int value, double largest) {
            return normalized ? Math.max(value / largest, -1) : value;
        }
    }

    private final int count;
    private final @Nullable Elements dense;
    private final @Nullable Run changes;
    private final int[] changedElements;

    /** Wraps elements that were decompressed. */
    Accessor(int count, Elements elements) {
        this.count = count;
        dense = elements;
        changes = null;
        changedElements = new int[0];
    }

    /** Checks that every element lies inside its buffer view. */
    Accessor(Value root, Value accessor, int width, BufferViews views) throws MapException {
        String shape = width == 1 ? "SCALAR" : width == MATRIX ? "MAT4" : "VEC" + width;
        if (!accessor.get("type").asText().equals(shape)) {
            throw damaged(accessor, "its type is not " + shape);
        }
        count = integer(accessor, "count");
        dense = accessor.has("bufferView") ? run(root, accessor, accessor, count, width, views) : null;
        if (!accessor.has("sparse")) {
            changes = null;
            changedElements = new int[0];
            return;
        }
        Value sparse = accessor.get("sparse");
        int changed = integer(sparse, "count");
        Run indices = run(root, sparse.get("indices"), sparse.get("indices"), changed, 1, views);
        changes = run(root, sparse.get("values"), accessor, changed, width, views);
        views.loaded.spend((long) Integer.BYTES * changed);
        changedElements = new int[changed];
        for (int i = 0; i < changed; i++) {
            changedElements[i] = (int) indices.get(i, 0);
            if (changedElements[i] >= count || changedElements[i] <= (i == 0 ? -1 : changedElements[i - 1])) {
                throw damaged(accessor, "its sparse indices are out of order or out of range");
            }
        }
    }

    int count() {
        return count;
    }

    double get(int element, int component) {
        if (changes != null) {
            int change = Arrays.binarySearch(changedElements, element);
            if (change >= 0) {
                return changes.get(change, component);
            }
        }
        return dense == null ? 0 : dense.get(element, component);
    }

    /** Fills {@code values} with an element's components, and returns it. */
    double[] read(int element, double[] values) {
        Arrays.setAll(values, component -> get(element, component));
        return values;
    }

    /** {@code source} says where the bytes are, and {@code format} what they mean. */
    private static Run run(Value root, Value source, Value format, int count, int width, BufferViews views)
            throws MapException {
        int type = integer(format, "componentType");
        int size = switch (type) {
            case BYTE, UNSIGNED_BYTE -> 1;
            case SHORT, UNSIGNED_SHORT -> 2;
            case UNSIGNED_INT, FLOAT -> 4;
            default -> throw damaged(format, "componentType " + type + " is not one of glTF's");
        };
        int view = integer(source, "bufferView");
        int offset = integer(source, "byteOffset", 0);
        int stated = integer(at(root, "bufferViews", view), "byteStride", 0);
        int stride = stated == 0 ? size * width : stated;
        ByteBuffer bytes = views.get(view);
        if (stride < size * width || offset + (count - 1L) * stride + (long) size * width > bytes.limit()) {
            throw damaged(source, "its " + count + " elements do not fit in bufferViews[" + view + "]");
        }
        return new Run(
                bytes, offset, stride, type, size, format.get("normalized").flag(false));
    }
}
