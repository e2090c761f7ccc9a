package citadel.cook.gltf.codec;

import static citadel.cook.gltf.codec.ByteReader.check;
import static citadel.cook.gltf.codec.ByteReader.unzigzag;

import citadel.map.MapException;
import java.nio.ByteBuffer;

/** meshopt's two modes for indices. A triangle mostly refers to the edges and vertices of those just before it. */
final class MeshoptIndices {
    private static final int TABLE_BYTES = 16;

    /** In half a byte, says that the index is spelled out in the data. */
    private static final int EXPLICIT = 15;

    /** The last 16 values that were added. */
    private static final class Recent {
        private final int[] values = new int[16];
        private int added;

        void add(int value) {
            values[added++ & 15] = value;
        }

        int get(int age) throws MapException {
            check(age < added, "a triangle refers to one before the first");
            return values[(added - 1 - age) & 15];
        }
    }

    private final ByteReader in;
    private final Recent edgeStarts = new Recent();
    private final Recent edgeEnds = new Recent();
    private final Recent vertices = new Recent();
    private final int[] triangle = new int[3];

    /** The lowest vertex that has not been used yet. */
    private int next;

    /** The last index that was spelled out. */
    private int last;

    private MeshoptIndices(ByteReader in) {
        this.in = in;
    }

    /** Each index is a step from the last one of two series. */
    static void sequence(ByteReader in, int count, int stride, ByteBuffer out) throws MapException {
        Meshopt.version(in, 0xD);
        in.last(4);
        int[] series = new int[2];
        for (int i = 0; i < count; i++) {
            int code = in.varint();
            series[code & 1] += unzigzag(code >>> 1);
            put(out, stride, series[code & 1]);
        }
    }

    static void triangles(ByteReader in, int count, int stride, ByteBuffer out) throws MapException {
        check(count % 3 == 0, "its count is not a multiple of 3");
        boolean hasSteps = Meshopt.version(in, 0xE) > 0;
        ByteReader codes = in.first(count / 3);
        int[] table = new int[TABLE_BYTES];
        for (int i = TABLE_BYTES - 1; i >= 0; i--) {
            table[i] = in.lastByte();
        }
        MeshoptIndices decoder = new MeshoptIndices(in);
        while (codes.remaining() > 0) {
            int code = codes.unsignedByte();
            if (code < 0xF0) {
                decoder.onEdge(code >> 4, code & 15, hasSteps);
            } else if (code < 0xFE) {
                decoder.apart(0, table[code & 15]);
            } else {
                int others = in.unsignedByte();
                if (others == 0) {
                    decoder.next = 0;
                }
                decoder.apart(code == 0xFE ? 0 : EXPLICIT, others);
            }
            for (int vertex : decoder.triangle) {
                put(out, stride, vertex);
            }
        }
    }

    /** A triangle that shares a recent edge. */
    private void onEdge(int edge, int third, boolean hasSteps) throws MapException {
        triangle[0] = edgeStarts.get(edge);
        triangle[1] = edgeEnds.get(edge);
        if (hasSteps && (third == 13 || third == 14)) {
            last += third == 13 ? -1 : 1;
            triangle[2] = last;
            vertices.add(last);
        } else {
            triangle[2] = vertex(third, third);
            remember(third, triangle[2]);
        }
        addEdge(2, 1);
        addEdge(0, 2);
    }

    /** A triangle that shares none. */
    private void apart(int first, int others) throws MapException {
        int second = others >> 4;
        int third = others & 15;
        triangle[0] = vertex(first, 0);
        triangle[1] = vertex(second, second - 1);
        triangle[2] = vertex(third, third - 1);
        remember(first, triangle[0]);
        remember(second, triangle[1]);
        remember(third, triangle[2]);
        addEdge(1, 0);
        addEdge(2, 1);
        addEdge(0, 2);
    }

    private int vertex(int code, int age) throws MapException {
        if (code == EXPLICIT) {
            last += unzigzag(in.varint());
            return last;
        }
        return code == 0 ? next++ : vertices.get(age);
    }

    private void remember(int code, int vertex) {
        if (code == 0 || code == EXPLICIT) {
            vertices.add(vertex);
        }
    }

    private void addEdge(int from, int to) {
        edgeStarts.add(triangle[from]);
        edgeEnds.add(triangle[to]);
    }

    private static void put(ByteBuffer out, int stride, int index) {
        if (stride == Short.BYTES) {
            out.putShort((short) index);
        } else {
            out.putInt(index);
        }
    }
}
