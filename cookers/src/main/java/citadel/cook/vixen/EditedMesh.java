package citadel.cook.vixen;

import citadel.cook.geometry.Triangulator;
import citadel.cook.io.Value;
import citadel.cook.solid.Solid;
import citadel.map.MapException;
import java.util.Arrays;
import java.util.List;
import org.joml.Vector3d;

/**
 * The polygons under an entity's {@code mesh}.
 *
 * @param damaged whether faces were dropped, as the editor drops them
 */
record EditedMesh(Solid solid, boolean damaged) {
    static EditedMesh read(Value mesh) throws MapException {
        Solid.Builder solid = new Solid.Builder();
        List<Value> positions = mesh.get("positions").items();
        for (Value position : positions) {
            Vector3d point = Scalars.vector(position);
            solid.vertex(point.x, point.y, point.z);
        }
        List<Value> corners = mesh.get("corners").items();
        List<Value> faces = mesh.get("faces").items();
        List<Value> groups = mesh.get("groups").items();
        boolean damaged = false;
        int next = 0;
        for (int face = 0; face < faces.size(); face++) {
            int count = Scalars.integer(faces.get(face));
            if (count < 3 || count > corners.size() - next) {
                return new EditedMesh(solid.build(), true);
            }
            if (count > Triangulator.MAX_CORNERS) {
                throw faces.get(face).error("has more than the limit of 10,000 corners; divide it");
            }
            int[] loop = new int[count];
            for (int i = 0; i < count; i++) {
                loop[i] = Scalars.integer(corners.get(next++));
            }
            if (Arrays.stream(loop).allMatch(vertex -> vertex >= 0 && vertex < positions.size())) {
                solid.face(face < groups.size() ? Scalars.integer(groups.get(face)) : 0, loop);
            } else {
                damaged = true;
            }
        }
        return new EditedMesh(solid.build(), damaged);
    }
}
