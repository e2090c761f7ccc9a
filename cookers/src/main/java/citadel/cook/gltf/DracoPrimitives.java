package citadel.cook.gltf;

import static citadel.cook.gltf.GltfFields.at;
import static citadel.cook.gltf.GltfFields.damaged;
import static citadel.cook.gltf.GltfFields.extension;
import static citadel.cook.gltf.GltfFields.integer;

import citadel.cook.gltf.codec.DracoMesh;
import citadel.cook.io.Cache;
import citadel.cook.io.ReadErrors;
import citadel.cook.io.Value;
import citadel.map.MapException;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The data of primitives that use KHR_draco_mesh_compression. Their counts are taken from the compressed data, since
 * exporters often leave those from before compression in the accessors. Not thread-safe.
 */
final class DracoPrimitives {
    private record Use(int view, Set<Integer> attributes) {}

    private final Value root;
    private final BufferViews views;
    private @Nullable Boolean isRequired;
    private final Cache<Use, DracoMesh> decoded = new Cache<>();

    DracoPrimitives(Value root, BufferViews views) {
        this.root = root;
        this.views = views;
    }

    /** The indices as a list of separate triangles, or null if the primitive is not compressed. */
    @Nullable
    Accessor indices(Value primitive) throws MapException {
        if (!isCompressed(primitive)) {
            return null;
        }
        int[] indices = decode(primitive).indices();
        return new Accessor(indices.length, (element, component) -> indices[element]);
    }

    /** A position, joints or weights. Null if that attribute is not compressed. */
    @Nullable
    Accessor attribute(Value primitive, String name, int width) throws MapException {
        Value ids = extension(primitive, Extensions.DRACO).get("attributes");
        if (!ids.has(name) || !isCompressed(primitive)) {
            return null;
        }
        DracoMesh mesh = decode(primitive);
        DracoMesh.Attribute attribute = mesh.attributes().get(integer(ids, name));
        if (attribute == null || attribute.width() != width) {
            throw damaged(primitive, "its compressed " + name + " does not have " + width + " components");
        }
        boolean normalized = accessor(primitive, name).get("normalized").flag(false);
        float[] values = attribute.values();
        return new Accessor(mesh.pointCount(), (element, component) -> {
            float value = values[element * width + component];
            return normalized ? Math.max(value / attribute.unit(), -1) : value;
        });
    }

    /** A file that does not require Draco should hold a plain copy, which is then read instead. */
    private boolean isCompressed(Value primitive) throws MapException {
        if (isRequired == null) {
            isRequired = Extensions.lists(root, "extensionsRequired", Extensions.DRACO);
        }
        return primitive.get("extensions").has(Extensions.DRACO)
                && (isRequired || !accessor(primitive, "POSITION").has("bufferView"));
    }

    private Value accessor(Value primitive, String name) throws MapException {
        return at(root, "accessors", integer(primitive.get("attributes"), name));
    }

    private DracoMesh decode(Value primitive) throws MapException {
        Value draco = extension(primitive, Extensions.DRACO);
        Value ids = draco.get("attributes");
        Set<Integer> wanted = new HashSet<>(Set.of(integer(ids, "POSITION")));
        for (int i = 0; i < GltfMeshes.influenceSets(primitive); i++) {
            for (String name : new String[] {"JOINTS_" + i, "WEIGHTS_" + i}) {
                if (ids.has(name)) {
                    wanted.add(integer(ids, name));
                }
            }
        }
        Use use = new Use(integer(draco, "bufferView"), wanted);
        return decoded.get(use, () -> {
            ByteBuffer data = views.get(use.view());
            // Many primitives could make the decoder go through one view again and again.
            views.loaded.spend(data.limit());
            return ReadErrors.within(
                    primitive.place() + ", which uses Draco", () -> DracoMesh.decode(data, wanted, views.loaded));
        });
    }
}
