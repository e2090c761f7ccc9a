package citadel.spatial.internal.mesh;

import citadel.map.MapException;
import citadel.map.Surfaces;
import citadel.map.UpAxis;
import citadel.map.Vec3;
import citadel.spatial.internal.store.ArrayReader;
import citadel.spatial.internal.store.ArrayWriter;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What a bake gives: the polygons, their heights and their place in the map.
 *
 * @param edgeMargin how far from the mesh, in navigation units, a point on the real floor can be
 * @param surfaces of the polygons, with all the names of the map
 */
public record BakedMesh(NavFrame frame, PolygonMesh mesh, Heights heights, double edgeMargin, Surfaces surfaces) {
    public static BakedMesh read(ArrayReader in, UpAxis up, List<String> surfaceNames) throws MapException {
        NavFrame frame = new NavFrame(up, new Vec3(in.number(), in.number(), in.number()), in.number());
        double edgeMargin = in.number();
        ArrayReader.require(frame.unit() > 0 && edgeMargin > 0);
        PolygonMesh mesh = PolygonMesh.read(in);
        Heights heights = Heights.read(in, mesh);
        int[] stored = in.ints(0, surfaceNames.size() + 1);
        ArrayReader.require(stored.length == (surfaceNames.isEmpty() ? 0 : mesh.polygonCount()));
        char[] ids = new char[stored.length];
        for (int polygon = 0; polygon < ids.length; polygon++) {
            ids[polygon] = (char) stored[polygon];
        }
        return new BakedMesh(frame, mesh, heights, edgeMargin, new Surfaces(surfaceNames, ids));
    }

    public List<String> surfaceNames() {
        return surfaces.names();
    }

    /** Returns 0 for a polygon with no surface, else 1 + an index into {@link #surfaceNames()}. */
    public int surfaceOf(int polygon) {
        return surfaces.idOf(polygon);
    }

    public void write(ArrayWriter out) {
        out.number(frame.origin().x());
        out.number(frame.origin().y());
        out.number(frame.origin().z());
        out.number(frame.unit());
        out.number(edgeMargin);
        mesh.write(out);
        heights.write(out);
        out.ints(IntStream.range(0, surfaceNames().isEmpty() ? 0 : mesh.polygonCount())
                .map(this::surfaceOf)
                .toArray());
    }
}
