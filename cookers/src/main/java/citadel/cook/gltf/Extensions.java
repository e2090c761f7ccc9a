package citadel.cook.gltf;

import citadel.cook.format.Notes;
import citadel.cook.io.Value;
import citadel.io.Messages;
import citadel.map.MapException;
import java.util.List;
import java.util.regex.Pattern;

/** Decides which glTF extensions prevent a level from being read. */
final class Extensions {
    static final String DRACO = "KHR_draco_mesh_compression";
    static final String INSTANCING = "EXT_mesh_gpu_instancing";
    static final String KHRONOS_PHYSICS = "KHR_physics_rigid_bodies";
    static final List<String> MESHOPT = List.of("EXT_meshopt_compression", "KHR_meshopt_compression");

    /** Those that are read, and those that change only how a level looks, sounds or plays. */
    private static final Pattern HARMLESS = Pattern.compile(INSTANCING + "|" + DRACO + "|" + String.join("|", MESHOPT)
            + "|KHR_(mesh_quantization|node_(visi|hovera|selecta)bility|animation_pointer|interactivity)"
            + "|GODOT_single_root|MSFT_lod|OMI_(collider|physics_(body|shape|joint|gravity))"
            + "|[A-Z0-9]+_(materials?|textures?|lights|techniques|audio|xmp)(_.*)?");

    private Extensions() {}

    static void check(Value root, Notes notes) throws MapException {
        for (Value required : root.get("extensionsRequired").items()) {
            String name = required.asText();
            if (!HARMLESS.matcher(name).matches()) {
                throw new MapException("the file needs the extension " + Messages.quote(name)
                        + ", which is not supported; export the level without it");
            }
        }
        String version = root.get("asset").get("version").asText();
        if (!GltfFile.isKnown(version)) {
            notes.warn("the file is glTF " + Messages.quote(version)
                    + ", and whatever is newer than 2.0 is not read; check the map, or export the level as glTF 2.0");
        }
        if (lists(root, "extensionsUsed", KHRONOS_PHYSICS)) {
            notes.warn("the physics shapes of " + KHRONOS_PHYSICS
                    + " are not read; only meshes are solid, so give a mesh to any shape that has none");
        }
    }

    static boolean lists(Value root, String list, String name) throws MapException {
        return root.get(list).items().stream().anyMatch(item -> item.asText().equals(name));
    }
}
