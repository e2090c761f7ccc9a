package citadel.cook.godot.mesh;

import citadel.cook.godot.file.FileSection;
import citadel.cook.godot.file.ProjectLoader;
import citadel.cook.godot.file.Variants;
import citadel.cook.io.Value;
import citadel.map.FloatList;
import citadel.map.IntList;
import citadel.map.MapException;
import citadel.map.TriangleMesh;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.IntUnaryOperator;

/** Decodes the positions and indices of an ArrayMesh, in each of the layouts that Godot 4 loads. */
final class ArrayMeshes {
    private static final int TRIANGLES = 3;
    private static final int STRIP = 4;

    private static final long FLAT = 1L << 25;
    private static final long QUANTIZED = 1L << 29;
    private static final int VERSION_SHIFT = 35;

    /** Godot 3 had another kind of line, so its triangles are numbered one higher. Godot 4 reads its fans as strips. */
    private static final int OLD_TRIANGLES = 4;

    private static final long OLD_HALF_FLOATS = 1L << 9;
    private static final long OLD_FLAT = 1L << 18;
    private static final int OLD_INDEX_ARRAY = 8;

    /** How a coordinate is stored. */
    private enum Coding {
        FLOAT,
        HALF_FLOAT,
        /** 16 bits that span the surface's bounding box. */
        FRACTION
    }

    private final FloatList coordinates = new FloatList();
    private final IntList corners = new IntList();

    private ArrayMeshes() {}

    static TriangleMesh triangles(FileSection mesh) throws MapException {
        ArrayMeshes decoder = new ArrayMeshes();
        for (Value surface : mesh.value("_surfaces").items()) {
            decoder.addSurface(surface);
        }
        for (int i = 0; mesh.get("surfaces/" + i) != null; i++) {
            decoder.addOldSurface(mesh.value("surfaces/" + i));
        }
        return mesh.locate(() -> TriangleMesh.of(decoder.coordinates.toArray(), decoder.corners.toArray()));
    }

    private void addSurface(Value surface) throws MapException {
        int primitive = surface.get("primitive").integer(0, STRIP);
        if (primitive < TRIANGLES) {
            return;
        }
        long format = surface.get("format").whole(0, Long.MAX_VALUE);
        long version = format >> VERSION_SHIFT;
        if (version > 1) {
            throw surface.error("is in a newer layout than is read; " + ProjectLoader.USE_PLUGIN);
        }
        Coding coding = (format & QUANTIZED) != 0 ? Coding.FRACTION : Coding.FLOAT;
        int axes = (format & FLAT) != 0 ? 2 : 3;
        // Since Godot 4.2 the positions come first. Before, each was followed by its normal.
        int stride = version == 0 ? 0 : coding == Coding.FRACTION ? 4 * Short.BYTES : axes * Float.BYTES;
        int count = addVertices(surface, surface.get("vertex_data"), coding, axes, stride);
        addIndexed(surface, surface.get("index_data"), count, primitive == STRIP);
    }

    private void addOldSurface(Value surface) throws MapException {
        int primitive = surface.get("primitive").integer(0, OLD_TRIANGLES + 2);
        if (primitive < OLD_TRIANGLES) {
            return;
        }
        boolean isStrip = primitive > OLD_TRIANGLES;
        if (surface.has("arrays")) {
            float[] points = Variants.points(surface.get("arrays").get(0), "PackedVector3Array", 3);
            for (float coordinate : points) {
                coordinates.add(coordinate);
            }
            int[] indices = Variants.ints(surface.get("arrays").get(OLD_INDEX_ARRAY));
            addTriangles(surface, points.length / 3, indices.length, i -> indices[i], isStrip);
            return;
        }
        long format = surface.get("format").whole(0, Long.MAX_VALUE);
        Coding coding = (format & OLD_HALF_FLOATS) != 0 ? Coding.HALF_FLOAT : Coding.FLOAT;
        int count = addVertices(surface, surface.get("array_data"), coding, (format & OLD_FLAT) != 0 ? 2 : 3, 0);
        addIndexed(surface, surface.get("array_index_data"), count, isStrip);
    }

    /** Returns their number. With a stride of 0, the vertices share the data equally. */
    private int addVertices(Value surface, Value data, Coding coding, int axes, int givenStride) throws MapException {
        ByteBuffer bytes = buffer(data);
        int count = surface.get("vertex_count").integer(1, TriangleMesh.MAX_VERTICES);
        int stride = givenStride > 0 ? givenStride : bytes.limit() / count;
        int size = coding == Coding.FLOAT ? Float.BYTES : Short.BYTES;
        if (stride < axes * size || (long) count * stride > bytes.limit()) {
            throw data.invalid("is too short for " + count + " vertices");
        }
        float[] box = coding == Coding.FRACTION ? Variants.vector(surface.get("aabb"), "AABB", 6) : new float[6];
        for (int vertex = 0; vertex < count; vertex++) {
            for (int axis = 0; axis < axes; axis++) {
                int at = vertex * stride + axis * size;
                coordinates.add(
                        switch (coding) {
                            case FLOAT -> bytes.getFloat(at);
                            case HALF_FLOAT -> halfFloat(bytes.getChar(at));
                            case FRACTION -> box[axis] + bytes.getChar(at) / 65535f * box[3 + axis];
                        });
            }
            if (axes == 2) {
                coordinates.add(0);
            }
        }
        return count;
    }

    private void addIndexed(Value surface, Value data, int vertices, boolean isStrip) throws MapException {
        int count = data.isPresent() ? surface.get("index_count").integer(0, Integer.MAX_VALUE, 0) : 0;
        ByteBuffer bytes = count == 0 ? ByteBuffer.allocate(0) : buffer(data);
        boolean isWide = bytes.limit() == (long) count * Integer.BYTES;
        if (!isWide && bytes.limit() != (long) count * Short.BYTES) {
            throw data.invalid("does not hold " + count + " indices of 16 or 32 bits");
        }
        addTriangles(surface, vertices, count, i -> isWide ? bytes.getInt(4 * i) : bytes.getChar(2 * i), isStrip);
    }

    /** Joins the vertices that were added last. Without indices, they are taken in order. */
    private void addTriangles(Value surface, int vertices, int indices, IntUnaryOperator index, boolean isStrip)
            throws MapException {
        int first = coordinates.size() / 3 - vertices;
        int count = indices == 0 ? vertices : indices;
        if (corners.size() / 3 + (isStrip ? count - 2 : count / 3) > TriangleMesh.MAX_TRIANGLES) {
            throw surface.error("has more than the limit of 10 million triangles; simplify the mesh");
        }
        int[] triangle = new int[3];
        for (int start = 0; start + 2 < count; start += isStrip ? 1 : 3) {
            for (int i = 0; i < 3; i++) {
                triangle[i] = indices == 0 ? start + i : index.applyAsInt(start + i);
                if (triangle[i] < 0 || triangle[i] >= vertices) {
                    throw surface.invalid("uses vertex " + triangle[i] + ", but has only " + vertices);
                }
            }
            // Godot's front faces are clockwise, and every second triangle of a strip is stored reversed.
            int second = isStrip && start % 2 == 1 ? 1 : 2;
            corners.add(first + triangle[0], first + triangle[second], first + triangle[3 - second]);
        }
    }

    private static ByteBuffer buffer(Value data) throws MapException {
        return ByteBuffer.wrap(Variants.bytes(data)).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** IEEE 754's format of 16 bits, which Java 17 cannot convert. */
    private static float halfFloat(int bits) {
        int exponent = (bits >> 10) & 0x1F;
        int fraction = bits & 0x3FF;
        float size = exponent == 0 ? Math.scalb((float) fraction, -24) : Math.scalb(1024f + fraction, exponent - 25);
        return exponent == 0x1F ? Float.NaN : (bits & 0x8000) == 0 ? size : -size;
    }
}
