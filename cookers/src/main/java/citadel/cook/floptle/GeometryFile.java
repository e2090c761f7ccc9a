package citadel.cook.floptle;

import citadel.cook.io.Cache;
import citadel.cook.io.Value;
import citadel.cook.select.LeftOut;
import citadel.map.MapException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/** A geometry file: meshes by their ids, each read when it is first asked for. Not thread-safe. */
final class GeometryFile {
    private static final Pattern ID = Pattern.compile("0|[1-9]\\d{0,9}");

    private final Map<Long, Value> records = new LinkedHashMap<>();
    private final Cache<Long, FloptleMesh> shapes = new Cache<>();
    private final LeftOut leftOut;

    GeometryFile(Value root, LeftOut leftOut) throws MapException {
        this.leftOut = leftOut;
        if (!Ron.isMap(root)) {
            throw root.expected("meshes by their ids, in { }");
        }
        for (String id : root.keys()) {
            if (!ID.matcher(id).matches() || Long.parseLong(id) > Ron.MAX_ID) {
                throw root.get(id).invalid("is not a mesh's id, which is a whole number from 0 to " + Ron.MAX_ID);
            }
            records.put(Long.valueOf(id), root.get(id).called("mesh " + id));
        }
    }

    Set<Long> ids() {
        return records.keySet();
    }

    /** The id must be one of {@link #ids}. */
    FloptleMesh shape(long id) throws MapException {
        return shapes.get(id, () -> FloptleMesh.ofMesh(Objects.requireNonNull(records.get(id)), "mesh " + id, leftOut));
    }
}
