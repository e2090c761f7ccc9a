package citadel.cook.gltf;

import static citadel.cook.gltf.GltfFile.at;
import static citadel.cook.gltf.GltfFile.damaged;

import citadel.cook.gltf.GltfMeshes.Primitive;
import citadel.cook.io.Value;
import citadel.map.MapException;
import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix4d;
import org.joml.Vector3d;

/** Where a primitive's vertices are when no animation plays: moved by morph targets, and then by a skin's joints. */
final class RestPose {
    private static final int PER_SET = 4;

    private record Morph(Accessor offsets, double weight) {}

    /** Four joints for each vertex, with their weights. */
    private record Influences(Accessor joints, Accessor weights) {}

    private final Primitive primitive;
    private final List<Matrix4d> joints;
    private final List<Morph> morphs = new ArrayList<>();
    private final List<Influences> sets = new ArrayList<>();
    private final Matrix4d blend = new Matrix4d();

    /**
     * @param weights those of the morph targets
     * @param joints for each joint of the skin, from the mesh's space to the world; empty if there is no skin
     */
    RestPose(GltfMeshes meshes, Primitive primitive, double[] weights, List<Matrix4d> joints) throws MapException {
        this.primitive = primitive;
        this.joints = joints;
        Value item = primitive.item();
        for (int i = 0; i < Math.min(weights.length, item.get("targets").size()); i++) {
            Accessor offsets = weights[i] == 0 ? null : meshes.accessor(at(item, "targets", i), "POSITION", 3);
            if (offsets != null) {
                morphs.add(new Morph(forEachVertex(offsets, "morph target " + i), weights[i]));
            }
        }
        for (int i = 0; !joints.isEmpty() && i < GltfMeshes.influenceSets(item); i++) {
            sets.add(new Influences(
                    forEachVertex(meshes.attribute(item, "JOINTS_" + i, PER_SET), "JOINTS_" + i),
                    forEachVertex(meshes.attribute(item, "WEIGHTS_" + i, PER_SET), "WEIGHTS_" + i)));
        }
    }

    /** Whether a skin applies. The vertices are then in world space, and the node's transform is not used. */
    boolean isSkinned() {
        return !sets.isEmpty();
    }

    /** How many targets and joints each vertex may depend on. */
    int influences() {
        return morphs.size() + PER_SET * sets.size();
    }

    /** Sets {@code point} to a vertex's position, and returns whether its joints mirror it. */
    boolean place(int vertex, Vector3d point) throws MapException {
        addWeighted(point.zero(), primitive.positions(), vertex, 1);
        for (Morph morph : morphs) {
            addWeighted(point, morph.offsets(), vertex, morph.weight());
        }
        if (sets.isEmpty()) {
            return false;
        }
        blend.zero();
        double total = 0;
        for (Influences set : sets) {
            for (int i = 0; i < PER_SET; i++) {
                double weight = set.weights().get(vertex, i);
                if (weight != 0) {
                    blend.fma4x3(joint(set.joints().get(vertex, i)), weight);
                    total += weight;
                }
            }
        }
        // Quantised weights do not quite add up to 1. Exporters leave all at 0 for a vertex that was never painted.
        if (total == 0) {
            blend.set(joint(sets.get(0).joints().get(vertex, 0)));
            total = 1;
        }
        blend.transformPosition(point).div(total);
        return blend.determinant3x3() < 0;
    }

    private Matrix4d joint(double index) throws MapException {
        if (index < 0 || index >= joints.size()) {
            throw damaged(primitive.item(), "it uses joint " + (long) index + ", but its skin has " + joints.size());
        }
        return joints.get((int) index);
    }

    private Accessor forEachVertex(Accessor accessor, String name) throws MapException {
        if (accessor.count() != primitive.positions().count()) {
            throw damaged(primitive.item(), name + " has another number of vertices");
        }
        return accessor;
    }

    private static void addWeighted(Vector3d sum, Accessor vectors, int index, double weight) {
        sum.add(weight * vectors.get(index, 0), weight * vectors.get(index, 1), weight * vectors.get(index, 2));
    }
}
