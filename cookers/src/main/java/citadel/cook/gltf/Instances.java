package citadel.cook.gltf;

import static citadel.cook.gltf.GltfFields.damaged;
import static citadel.cook.gltf.GltfFields.extension;

import citadel.cook.gltf.GltfScene.Node;
import citadel.cook.io.Value;
import citadel.map.MapException;
import org.joml.Matrix4d;
import org.jspecify.annotations.Nullable;

/** The places at which one node shows its mesh: one, or those that EXT_mesh_gpu_instancing lists. */
final class Instances {
    private final @Nullable Accessor translations;
    private final @Nullable Accessor rotations;
    private final @Nullable Accessor scales;
    private final int count;

    Instances(Node node, GltfMeshes meshes) throws MapException {
        Value attributes = extension(node.item(), Extensions.INSTANCING).get("attributes");
        translations = meshes.accessor(attributes, "TRANSLATION", 3);
        rotations = meshes.accessor(attributes, "ROTATION", 4);
        scales = meshes.accessor(attributes, "SCALE", 3);
        int found = -1;
        for (Accessor accessor : new @Nullable Accessor[] {translations, rotations, scales}) {
            if (accessor != null) {
                if (found >= 0 && found != accessor.count()) {
                    throw damaged(attributes, "the attributes of its instances differ in length");
                }
                found = accessor.count();
            }
        }
        count = found < 0 ? 1 : found;
    }

    int count() {
        return count;
    }

    /** In the node's own space. */
    Matrix4d transform(int instance) {
        return GltfScene.compose(
                read(translations, instance, 0, 0, 0),
                read(rotations, instance, 0, 0, 0, 1),
                read(scales, instance, 1, 1, 1));
    }

    private static double[] read(@Nullable Accessor accessor, int instance, double... values) {
        return accessor == null ? values : accessor.read(instance, values);
    }
}
