package citadel.cook.gltf;

import static citadel.cook.gltf.GltfFile.at;
import static citadel.cook.gltf.GltfFile.damaged;
import static citadel.cook.gltf.GltfFile.extension;
import static citadel.cook.gltf.GltfFile.indices;
import static citadel.cook.gltf.GltfFile.integer;

import citadel.cook.gltf.codec.DracoMesh;
import citadel.cook.io.Cache;
import citadel.cook.io.LimitedCount;
import citadel.cook.io.ReadErrors;
import citadel.cook.io.Value;
import citadel.map.MapException;
import citadel.map.TriangleMesh;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.joml.Matrix4d;
import org.jspecify.annotations.Nullable;

/** The meshes, skins and accessors of a file, each checked once, when it is first used. Not thread-safe. */
final class GltfMeshes {
    static final int TRIANGLES = 4;

    private static final int STRIP = 5;
    private static final int FAN = 6;
    private static final int MAX_INFLUENCE_SETS = 64;

    private static final int MAX_JOINTS = 1_000_000;

    /** A part of a mesh that has triangles. Without indices, its vertices are taken in order. */
    record Primitive(
            Value item,
            int mode,
            int triangles,
            Accessor positions,
            @Nullable Accessor indices,
            String material) {
        /** The vertex at corner 0, 1 or 2 of a triangle, in the order that the specification gives. */
        int vertex(int triangle, int corner) throws MapException {
            int at = switch (mode) {
                case STRIP -> triangle + (triangle % 2 == 0 || corner == 0 ? corner : 3 - corner);
                case FAN -> corner == 2 ? 0 : triangle + corner + 1;
                default -> 3 * triangle + corner;
            };
            long vertex = indices == null ? at : (long) indices.get(at, 0);
            if (vertex < 0 || vertex >= positions.count()) {
                throw damaged(item, "it uses vertex " + vertex + ", but has only " + positions.count());
            }
            return (int) vertex;
        }
    }

    record Mesh(Value item, List<Primitive> primitives, long triangles) {}

    private record Use(int accessor, int width) {}

    private record DracoUse(int view, Set<Integer> attributes) {}

    private final Value root;
    private final BufferViews views;
    private final Cache<Integer, Mesh> meshes = new Cache<>();
    private final Cache<Use, Accessor> accessors = new Cache<>();

    private @Nullable Boolean requiresDraco;
    private final Cache<DracoUse, DracoMesh> decoded = new Cache<>();
    private final Cache<Integer, List<Matrix4d>> skins = new Cache<>();

    /** The transforms of all nodes, since a scene need not list the skeleton of its meshes. */
    private final Map<Integer, Matrix4d> worlds = new HashMap<>();

    private final LimitedCount jointCount = new LimitedCount(
            MAX_JOINTS, "more than the limit of 1 million joints in all; apply the armatures before exporting");

    GltfMeshes(GltfFile file) {
        root = file.root();
        views = new BufferViews(file);
    }

    Mesh mesh(int index) throws MapException {
        return meshes.get(index, () -> {
            Value item = at(root, "meshes", index);
            List<Primitive> primitives = new ArrayList<>();
            for (int i = 0; i < item.get("primitives").size(); i++) {
                addPrimitive(at(item, "primitives", i), primitives);
            }
            return new Mesh(
                    item,
                    primitives,
                    primitives.stream().mapToLong(Primitive::triangles).sum());
        });
    }

    /** The accessor that {@code key} refers to, whose elements must have {@code width} numbers; null if absent. */
    @Nullable
    Accessor accessor(Value owner, String key, int width) throws MapException {
        return owner.has(key) ? required(owner, key, width) : null;
    }

    /** One of a primitive's attributes, which it must have. */
    Accessor attribute(Value primitive, String name, int width) throws MapException {
        Accessor compressed = dracoAttribute(primitive, name, width);
        return compressed == null ? required(primitive.get("attributes"), name, width) : compressed;
    }

    /** How many sets of four joints a primitive has for each vertex. */
    static int influenceSets(Value primitive) throws MapException {
        int sets = 0;
        while (primitive.get("attributes").has("JOINTS_" + sets)) {
            if (++sets > MAX_INFLUENCE_SETS) {
                throw primitive.problem("more than the limit of 256 joints for a vertex; export with fewer influences");
            }
        }
        return sets;
    }

    private Accessor required(Value owner, String key, int width) throws MapException {
        Use use = new Use(integer(owner, key), width);
        return accessors.get(use, () -> new Accessor(root, at(root, "accessors", use.accessor()), width, views));
    }

    private void addPrimitive(Value item, List<Primitive> primitives) throws MapException {
        int mode = integer(item, "mode", TRIANGLES);
        if (mode > FAN) {
            throw damaged(item, "mode " + mode + " is not one of glTF's");
        }
        if (mode < TRIANGLES || !item.get("attributes").has("POSITION")) {
            return;
        }
        Accessor positions = attribute(item, "POSITION", 3);
        TriangleMesh.checkCounts(positions.count(), 0);
        Accessor indices = dracoIndices(item);
        if (indices == null) {
            indices = accessor(item, "indices", 1);
        } else {
            mode = TRIANGLES;
        }
        int corners = indices == null ? positions.count() : indices.count();
        int triangles = mode == TRIANGLES ? corners / 3 : corners - 2;
        if (triangles > 0) {
            primitives.add(new Primitive(item, mode, triangles, positions, indices, material(item)));
        }
    }

    private String material(Value primitive) throws MapException {
        if (!primitive.has("material")) {
            return "";
        }
        int index = integer(primitive, "material");
        String name = GltfFile.name(at(root, "materials", index));
        return name.isEmpty() ? "material " + index : name;
    }

    /** The indices as a list of separate triangles, or null if the primitive does not use KHR_draco_mesh_compression. Counts are taken from the compressed data, since exporters often leave those from before compression in the accessors. */
    private @Nullable Accessor dracoIndices(Value primitive) throws MapException {
        if (!isCompressed(primitive)) {
            return null;
        }
        int[] indices = decodeDraco(primitive).indices();
        return new Accessor(indices.length, (element, component) -> indices[element]);
    }

    /** A position, joints or weights. Null if that attribute is not compressed. */
    private @Nullable Accessor dracoAttribute(Value primitive, String name, int width) throws MapException {
        Value ids = extension(primitive, Extensions.DRACO).get("attributes");
        if (!ids.has(name) || !isCompressed(primitive)) {
            return null;
        }
        DracoMesh mesh = decodeDraco(primitive);
        DracoMesh.Attribute attribute = mesh.attributes().get(integer(ids, name));
        if (attribute == null || attribute.width() != width) {
            throw damaged(primitive, "its compressed " + name + " does not have " + width + " components");
        }
        boolean normalized = declared(primitive, name).get("normalized").flag(false);
        float[] values = attribute.values();
        return new Accessor(mesh.pointCount(), (element, component) -> {
            float value = values[element * width + component];
            return normalized ? Math.max(value / attribute.unit(), -1) : value;
        });
    }

    /** A file that does not require Draco should hold a plain copy, which is then read instead. */
    private boolean isCompressed(Value primitive) throws MapException {
        if (requiresDraco == null) {
            requiresDraco = Extensions.lists(root, "extensionsRequired", Extensions.DRACO);
        }
        return primitive.get("extensions").has(Extensions.DRACO)
                && (requiresDraco || !declared(primitive, "POSITION").has("bufferView"));
    }

    private Value declared(Value primitive, String name) throws MapException {
        return at(root, "accessors", integer(primitive.get("attributes"), name));
    }

    private DracoMesh decodeDraco(Value primitive) throws MapException {
        Value draco = extension(primitive, Extensions.DRACO);
        Value ids = draco.get("attributes");
        Set<Integer> wanted = new HashSet<>(Set.of(integer(ids, "POSITION")));
        for (int i = 0; i < influenceSets(primitive); i++) {
            for (String name : new String[] {"JOINTS_" + i, "WEIGHTS_" + i}) {
                if (ids.has(name)) {
                    wanted.add(integer(ids, name));
                }
            }
        }
        DracoUse use = new DracoUse(integer(draco, "bufferView"), wanted);
        return decoded.get(use, () -> {
            ByteBuffer data = views.get(use.view());
            // Many primitives could make the decoder go through one view again and again.
            views.loaded.spend(data.limit());
            return ReadErrors.within(
                    primitive.place() + ", which uses Draco", () -> DracoMesh.decode(data, wanted, views.loaded));
        });
    }

    /** For each joint of a node's skin, the transform from the mesh's space to the world. Empty if it has no skin. Joints are in their rest pose, which is where the nodes' own transforms put them. */
    List<Matrix4d> jointsOf(Value node) throws MapException {
        if (!node.has("skin")) {
            return List.of();
        }
        int index = integer(node, "skin");
        return skins.get(index, () -> readSkin(at(root, "skins", index)));
    }

    private List<Matrix4d> readSkin(Value skin) throws MapException {
        if (worlds.isEmpty()) {
            GltfScene.all(root).forEach(node -> worlds.put(node.index(), node.world()));
        }
        int[] nodes = indices(skin, "joints");
        jointCount.spend(nodes.length, skin::problem);
        Accessor inverseBinds = accessor(skin, "inverseBindMatrices", Accessor.MATRIX);
        if (inverseBinds != null && inverseBinds.count() < nodes.length) {
            throw damaged(skin, "it has fewer inverse bind matrices than joints");
        }
        List<Matrix4d> joints = new ArrayList<>();
        for (int node : nodes) {
            Matrix4d world = worlds.get(node);
            if (world == null) {
                throw damaged(skin, "its joint nodes[" + node + "] does not exist");
            }
            Matrix4d joint = new Matrix4d();
            if (inverseBinds != null) {
                joint.set(inverseBinds.read(joints.size(), new double[Accessor.MATRIX]));
            }
            joints.add(world.mul(joint, joint));
        }
        return joints;
    }
}
