package citadel.cook.gltf;

import static citadel.cook.gltf.GltfFields.at;
import static citadel.cook.gltf.GltfFields.damaged;
import static citadel.cook.gltf.GltfFields.integer;

import citadel.cook.io.Cache;
import citadel.cook.io.Value;
import citadel.map.MapException;
import citadel.map.TriangleMesh;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The meshes and accessors of a file, each checked once, when it is first used. Not thread-safe. */
final class GltfMeshes {
    static final int TRIANGLES = 4;

    private static final int STRIP = 5;
    private static final int FAN = 6;
    private static final int MAX_INFLUENCE_SETS = 64;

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

    private final Value root;
    private final BufferViews views;
    private final DracoPrimitives draco;
    private final Cache<Integer, Mesh> meshes = new Cache<>();
    private final Cache<Use, Accessor> accessors = new Cache<>();

    GltfMeshes(GltfFile file) {
        root = file.root();
        views = new BufferViews(file);
        draco = new DracoPrimitives(root, views);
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
        Accessor decoded = draco.attribute(primitive, name, width);
        return decoded == null ? required(primitive.get("attributes"), name, width) : decoded;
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
        Accessor indices = draco.indices(item);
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
        String name = GltfFields.name(at(root, "materials", index));
        return name.isEmpty() ? "material " + index : name;
    }
}
