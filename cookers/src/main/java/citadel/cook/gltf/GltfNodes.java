package citadel.cook.gltf;

import static citadel.cook.gltf.GltfFile.at;
import static citadel.cook.gltf.GltfFile.integer;

import citadel.cook.io.Value;
import citadel.map.MapException;
import citadel.map.TriangleMesh;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.joml.Matrix4dc;

/** The hierarchy of a glTF file, for a Godot scene that has the file as one of its parts. Not thread-safe. */
public final class GltfNodes {
    private static final int NONE = -1;
    private static final int MAX_DEPTH = 256;

    /**
     * A node as the file has it. Other nodes, its mesh and its skin are given by their numbers, or -1.
     *
     * @param name empty if it has none
     * @param transform in its parent
     */
    public record Node(
            String name,
            Matrix4dc transform,
            int parent,
            int depth,
            List<Integer> children,
            int mesh,
            String meshName,
            int skin,
            boolean isCamera,
            boolean isLight,
            Physics physics) {
        public boolean hasMesh() {
            return mesh != NONE;
        }

        public boolean isSkinned() {
            return hasMesh() && skin != NONE;
        }
    }

    private final Value root;
    private final GltfMeshes meshes;
    private final Node[] nodes;
    private final List<Integer> tops = new ArrayList<>();
    private final List<int[]> skins = new ArrayList<>();

    private GltfNodes(GltfFile file) throws MapException {
        root = file.root();
        meshes = new GltfMeshes(file);
        for (GltfScene.Node node : GltfScene.flatten(root, note -> {})) {
            if (node.parent() == GltfScene.NO_PARENT) {
                tops.add(node.index());
            }
        }
        List<GltfScene.Node> all = GltfScene.all(root);
        nodes = new Node[all.size()];
        for (GltfScene.Node node : all) {
            nodes[node.index()] = node(
                    node.item(),
                    node.parent() == GltfScene.NO_PARENT
                            ? NONE
                            : all.get(node.parent()).index());
        }
        for (Value skin : root.get("skins").items()) {
            skins.add(skin.get("joints").integers(0, nodes.length - 1));
        }
    }

    public static GltfNodes read(Path path) throws IOException, MapException {
        return new GltfNodes(GltfFile.read(path));
    }

    /** All that the file has, in its order. */
    public List<Node> nodes() {
        return Arrays.asList(nodes);
    }

    /** The top nodes of the default scene. */
    public List<Integer> tops() {
        return tops;
    }

    /** The joints of each skin. */
    public List<int[]> skins() {
        return skins;
    }

    /** Empty if the default scene has none. */
    public String sceneName() throws MapException {
        return GltfFile.name(root.get("scenes").get(integer(root, "scene", 0)));
    }

    public boolean uses(String extension) throws MapException {
        return Extensions.lists(root, "extensionsUsed", extension);
    }

    /** A mesh in its own space, with no skin or morph target applied. */
    public TriangleMesh triangles(int mesh) throws MapException {
        Extensions.check(root, note -> {});
        return GltfCollision.of(meshes, mesh);
    }

    private Node node(Value item, int parent) throws MapException {
        int depth = parent == NONE ? 0 : nodes[parent].depth() + 1;
        if (depth >= MAX_DEPTH) {
            throw item.problem("nodes are nested past the limit of " + MAX_DEPTH + " levels; flatten the hierarchy");
        }
        int mesh = integer(item, "mesh", NONE);
        return new Node(
                GltfFile.name(item),
                GltfScene.local(item),
                parent,
                depth,
                Arrays.stream(GltfFile.indices(item, "children")).boxed().toList(),
                mesh,
                mesh == NONE ? "" : GltfFile.name(at(root, "meshes", mesh)),
                item.get("skin").integer(0, root.get("skins").size() - 1, NONE),
                item.has("camera"),
                item.get("extensions").has("KHR_lights_punctual"),
                Physics.of(root, item, parent == NONE ? Physics.NONE : nodes[parent].physics(), true));
    }
}
