package citadel.cook.gltf;

import static citadel.cook.gltf.GltfFields.at;
import static citadel.cook.gltf.GltfFields.damaged;
import static citadel.cook.gltf.GltfFields.indices;
import static citadel.cook.gltf.GltfFields.integer;

import citadel.cook.io.Cache;
import citadel.cook.io.LimitedCount;
import citadel.cook.io.Value;
import citadel.map.MapException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.joml.Matrix4d;

/** The joints of a file's skins in their rest pose, which is where the nodes' own transforms put them. */
final class Skins {
    private static final int MAX_JOINTS = 1_000_000;

    private final Value root;
    private final GltfMeshes meshes;
    private final Cache<Integer, List<Matrix4d>> skins = new Cache<>();

    /** The transforms of all nodes, since a scene need not list the skeleton of its meshes. */
    private final Map<Integer, Matrix4d> worlds = new HashMap<>();

    private final LimitedCount jointCount = new LimitedCount(
            MAX_JOINTS, "more than the limit of 1 million joints in all; apply the armatures before exporting");

    Skins(Value root, GltfMeshes meshes) {
        this.root = root;
        this.meshes = meshes;
    }

    /** For each joint of a node's skin, the transform from the mesh's space to the world. Empty if it has no skin. */
    List<Matrix4d> jointsOf(Value node) throws MapException {
        if (!node.has("skin")) {
            return List.of();
        }
        int index = integer(node, "skin");
        return skins.get(index, () -> read(at(root, "skins", index)));
    }

    private List<Matrix4d> read(Value skin) throws MapException {
        if (worlds.isEmpty()) {
            GltfScene.all(root).forEach(node -> worlds.put(node.index(), node.world()));
        }
        int[] nodes = indices(skin, "joints");
        jointCount.spend(nodes.length, skin::problem);
        Accessor inverseBinds = meshes.accessor(skin, "inverseBindMatrices", Accessor.MATRIX);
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
