package citadel.cook.gltf;

import static citadel.cook.gltf.Fields.at;
import static citadel.cook.gltf.Fields.integer;

import citadel.cook.io.Messages;
import citadel.cook.io.Value;
import citadel.map.MapException;
import citadel.map.TriangleMesh;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix4dc;

/** The hierarchy of a glTF file, for a level that has the file as one of its parts. Not thread-safe. */
public final class GltfNodes {
    private static final int NO_MESH = -1;

    /** A node with its children. Its transform is in its parent. */
    public record Node(int index, String name, Matrix4dc transform, int mesh, String meshName, List<Node> children) {
        public boolean hasMesh() {
            return mesh != NO_MESH;
        }
    }

    private final Value root;
    private final Meshes meshes;
    private final List<Node> all = new ArrayList<>();
    private final List<Node> tops = new ArrayList<>();

    private GltfNodes(GltfFile file) {
        root = file.root();
        meshes = new Meshes(file);
    }

    /** Refuses a file with physics shapes, since they are not read. */
    public static GltfNodes read(Path path) throws IOException, MapException {
        GltfNodes nodes = new GltfNodes(GltfFile.read(path));
        for (Value used : nodes.root.get("extensionsUsed").items()) {
            if (used.asText().matches("OMI_(collider|physics_shape)|KHR_physics_rigid_bodies")) {
                throw new MapException("the physics shapes of " + Messages.quote(used.asText()) + " are not read");
            }
        }
        for (Scene.Node flat : Scene.flatten(nodes.root, note -> {})) {
            Value item = flat.item();
            int mesh = integer(item, "mesh", NO_MESH);
            String meshName = mesh == NO_MESH ? "" : Fields.name(at(nodes.root, "meshes", mesh));
            Node node = new Node(flat.index(), Fields.name(item), Scene.local(item), mesh, meshName, new ArrayList<>());
            (flat.parent() == Scene.NO_PARENT
                            ? nodes.tops
                            : nodes.all.get(flat.parent()).children())
                    .add(node);
            nodes.all.add(node);
        }
        return nodes;
    }

    public List<Node> all() {
        return all;
    }

    public List<Node> tops() {
        return tops;
    }

    /** A node's mesh in the node's own space, at rest. */
    public TriangleMesh triangles(Node node, double scale) throws MapException {
        Extensions.check(root, note -> {});
        Value item = at(root, "nodes", node.index());
        if (item.has("skin") || item.get("extensions").has(Extensions.INSTANCING)) {
            throw item.problem("a skinned or GPU-instanced mesh is marked as collision");
        }
        return PhysicsShape.ofMesh(node.mesh(), false, scale).triangles(mesh -> GltfReader.triangles(meshes, mesh));
    }
}
