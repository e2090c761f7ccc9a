package citadel.cook.gltf.codec;

import static citadel.cook.gltf.codec.ByteReader.check;

import citadel.cook.io.LimitedCount;
import citadel.map.MapException;
import citadel.map.TriangleMesh;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A mesh decoded from version 2.2 of Draco's bitstream, which is the one that KHR_draco_mesh_compression prescribes.
 *
 * @param indices three points for each triangle
 * @param attributes by their ids in the stream
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record DracoMesh(int[] indices, int pointCount, Map<Integer, Attribute> attributes) {
    private static final int TRIANGLES = 1;
    private static final int SEQUENTIAL = 0;
    private static final int EDGEBREAKER = 1;
    private static final int HAS_METADATA = 0x8000;
    private static final int MAX_ATTRIBUTES = 255;

    /**
     * The decoded numbers of one attribute.
     *
     * @param values {@code width} numbers for each point
     * @param unit the value that stands for 1 if the attribute is normalised
     */
    public record Attribute(float[] values, int width, double unit) {}

    /**
     * Attributes that share an order.
     *
     * @param seamSet the seams at which they change, or {@link CornerTable#NONE}
     */
    private record Group(int seamSet, boolean byDegree, List<DracoAttribute> attributes) {}

    /**
     * Decodes the triangles and the wanted attributes. Attributes that are stored before those must be parsed to be
     * skipped.
     */
    public static DracoMesh decode(ByteBuffer data, Set<Integer> wanted, LimitedCount limit) throws MapException {
        ByteReader in = new ByteReader(data);
        DracoTopology topology = readHeader(in) == EDGEBREAKER ? Edgebreaker.read(in, limit) : null;
        DracoMesh mesh = topology == null
                ? readSequence(in, limit)
                : new DracoMesh(topology.points(), topology.pointCount(), new HashMap<>());
        for (Group group : readGroups(in, topology != null)) {
            if (mesh.attributes.size() < wanted.size()) {
                mesh.readAttributes(in, group, topology, wanted, limit);
            }
        }
        check(mesh.attributes.size() == wanted.size(), "it lacks an attribute that the primitive names");
        return mesh;
    }

    private static int readHeader(ByteReader in) throws MapException {
        for (char letter : new char[] {'D', 'R', 'A', 'C', 'O'}) {
            check(in.unsignedByte() == letter, "it does not start as Draco data does");
        }
        String version = in.unsignedByte() + "." + in.unsignedByte();
        check(in.unsignedByte() == TRIANGLES, "it holds no triangles");
        if (!version.equals("2.2")) {
            throw new MapException("it is in version " + version
                    + " of Draco's format, and glTF uses 2.2; export the level again with a current tool");
        }
        int method = in.unsignedByte();
        check(method == SEQUENTIAL || method == EDGEBREAKER, "its triangles have an unknown coding");
        if ((in.integer(Short.BYTES) & HAS_METADATA) != 0) {
            for (int attributes = in.count(in.remaining()); attributes > 0; attributes--) {
                in.varint();
                skipMetadata(in);
            }
            skipMetadata(in);
        }
        return method;
    }

    /** Metadata is a tree of named entries, stored depth first. */
    private static void skipMetadata(ByteReader in) throws MapException {
        long unread = 0;
        while (true) {
            for (int entries = in.count(in.remaining()); entries > 0; entries--) {
                in.first(in.unsignedByte());
                in.block();
            }
            unread += in.count(in.remaining());
            if (unread-- == 0) {
                return;
            }
            in.first(in.unsignedByte());
        }
    }

    /** Triangles that keep their order and that of their points, as meshes with morph targets must. */
    private static DracoMesh readSequence(ByteReader in, LimitedCount limit) throws MapException {
        int triangles = in.count(Integer.MAX_VALUE);
        int points = in.count(Integer.MAX_VALUE);
        TriangleMesh.checkCounts(points, triangles);
        int[] indices;
        if (in.unsignedByte() == 0) {
            indices = Rans.numbers(in, 3 * triangles, 1, limit);
            for (int i = 0; i < indices.length; i++) {
                int step = indices[i] >>> 1;
                indices[i] = (i == 0 ? 0 : indices[i - 1]) + ((indices[i] & 1) == 0 ? step : -step);
            }
        } else {
            in.require(3L * triangles);
            limit.spend(3L * Integer.BYTES * triangles);
            indices = new int[3 * triangles];
            int size = points < 1 << 8 ? 1 : points < 1 << 16 ? 2 : points < 1 << 21 ? 0 : 4;
            for (int i = 0; i < indices.length; i++) {
                indices[i] = size == 0 ? in.varint() : in.integer(size);
            }
        }
        return new DracoMesh(indices, points, new HashMap<>());
    }

    private static List<Group> readGroups(ByteReader in, boolean edgebreaker) throws MapException {
        List<Group> groups = new ArrayList<>();
        for (int count = in.unsignedByte(); count > 0; count--) {
            int seamSet = edgebreaker ? in.unsignedByte() : 0;
            boolean hasSeams = edgebreaker && in.unsignedByte() != 0;
            int traversal = edgebreaker ? in.unsignedByte() : 0;
            check(traversal <= 1, "an attribute has an unknown order");
            groups.add(new Group(hasSeams ? seamSet : CornerTable.NONE, traversal == 1, new ArrayList<>()));
        }
        int room = MAX_ATTRIBUTES;
        for (Group group : groups) {
            int count = in.count(room);
            check(count > 0, "a group of attributes is empty");
            room -= count;
            for (int i = 0; i < count; i++) {
                group.attributes().add(new DracoAttribute(in));
            }
            for (DracoAttribute attribute : group.attributes()) {
                attribute.readCoding(in);
            }
        }
        return groups;
    }

    private void readAttributes(
            ByteReader in, Group group, @Nullable DracoTopology topology, Set<Integer> wanted, LimitedCount limit)
            throws MapException {
        CornerTable table = null;
        if (topology != null) {
            limit.spend(group.seamSet() == CornerTable.NONE ? 0 : (long) Integer.BYTES * indices.length);
            table = group.seamSet() == CornerTable.NONE ? topology.whole() : topology.cut(group.seamSet());
        }
        int count = table == null ? pointCount : table.vertexCount();
        for (DracoAttribute attribute : group.attributes()) {
            attribute.readValues(in, count, limit);
        }
        Traversal order = null;
        for (DracoAttribute attribute : group.attributes()) {
            attribute.readQuantisation(in);
            if (wanted.contains(attribute.id()) && !attributes.containsKey(attribute.id())) {
                if (table != null && order == null) {
                    order = new Traversal(table, group.byDegree());
                }
                int width = attribute.width();
                float[] values = attribute.decode(count, order, limit);
                values = order == null ? values : byPoint(values, width, order, limit);
                attributes.put(attribute.id(), new Attribute(values, width, attribute.unit()));
            }
        }
    }

    private float[] byPoint(float[] stored, int width, Traversal order, LimitedCount limit) throws MapException {
        limit.spend((long) Float.BYTES * pointCount * width);
        float[] values = new float[pointCount * width];
        for (int corner = 0; corner < indices.length; corner++) {
            System.arraycopy(stored, order.rank(corner) * width, values, indices[corner] * width, width);
        }
        return values;
    }
}
