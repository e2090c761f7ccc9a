package citadel.cook.floptle;

import citadel.cook.mesh.LeftOut;
import citadel.map.MapException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** A geometry file: meshes by their ids, each read when it is first asked for. Not thread-safe. */
final class Geometry {
    private final Map<Long, Ron> records = new LinkedHashMap<>();
    private final Map<Long, Shape> shapes = new HashMap<>();
    private final LeftOut leftOut;

    Geometry(Ron root, LeftOut leftOut) throws MapException {
        this.leftOut = leftOut;
        if (root.kind() != Ron.Kind.MAP) {
            throw root.expected("meshes by their ids, in { }");
        }
        for (int i = 0; i < root.items().size(); i += 2) {
            Ron id = root.items().get(i);
            if (records.put(id.whole(), root.items().get(i + 1)) != null) {
                throw id.error("mesh " + id.whole() + " is given twice; remove one");
            }
        }
    }

    Set<Long> ids() {
        return records.keySet();
    }

    /** The id must be one of {@link #ids}. */
    Shape shape(long id) throws MapException {
        Shape shape = shapes.get(id);
        if (shape == null) {
            shape = Shape.ofMesh(Objects.requireNonNull(records.get(id)), "mesh " + id, leftOut);
            shapes.put(id, shape);
        }
        return shape;
    }
}
