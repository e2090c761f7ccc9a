package citadel.cook.gltf;

import citadel.cook.io.Messages;
import citadel.cook.io.Notes;
import citadel.cook.io.Value;
import citadel.map.MapException;
import java.util.regex.Pattern;

/** Which glTF extensions stand in the way of reading a level. */
final class Extensions {
    static final String DRACO = "KHR_draco_mesh_compression";
    static final String INSTANCING = "EXT_mesh_gpu_instancing";

    /** Those that are read, and those that change only how a level looks or sounds. */
    private static final Pattern HARMLESS = Pattern.compile(INSTANCING
            + "|KHR_(mesh_quantization|node_visibility|animation_pointer)"
            + "|[A-Z0-9]+_(materials?|textures?|lights|techniques|audio|xmp)(_.*)?");

    static final Pattern PHYSICS = Pattern.compile("OMI_(collider|physics_shape)|KHR_physics_rigid_bodies");

    private Extensions() {}

    static void check(Value root, Notes notes) throws MapException {
        for (Value required : root.get("extensionsRequired").items()) {
            String name = required.asText();
            if (name.equals(DRACO) || name.endsWith("_meshopt_compression")) {
                throw compressed(name);
            }
            if (!HARMLESS.matcher(name).matches()) {
                throw new MapException("the file needs the extension " + Messages.quote(name)
                        + ", which is not supported; export the level without it");
            }
        }
        for (Value used : root.get("extensionsUsed").items()) {
            if (PHYSICS.matcher(used.asText()).matches()) {
                notes.warn("the physics shapes of " + used.asText()
                        + " are not read; only meshes are solid, so give a mesh to any shape that has none");
                return;
            }
        }
    }

    static MapException compressed(String extension) {
        return new MapException("the meshes are compressed with " + Messages.quote(extension)
                + ", which cannot be decoded; export without compression ("
                + (extension.equals(DRACO)
                        ? "in Blender, clear Compression under Data"
                        : "with gltfpack, leave out -c and -cc")
                + ")");
    }
}
