package citadel.spatial.mesh;

import citadel.map.MapException;
import citadel.map.UpAxis;
import citadel.map.Vec3;
import citadel.spatial.store.ArrayReader;
import citadel.spatial.store.ArrayWriter;

/**
 * What a bake gives: the polygons, their heights and their place in the map.
 *
 * @param edgeMargin how far from the mesh, in navigation units, a point on the real floor can be
 */
public record WalkableSurface(NavFrame frame, PolygonMesh mesh, Heights heights, double edgeMargin) {
    public static WalkableSurface read(ArrayReader in, UpAxis up) throws MapException {
        NavFrame frame = new NavFrame(up, new Vec3(in.number(), in.number(), in.number()), in.number());
        double edgeMargin = in.number();
        ArrayReader.require(frame.unit() > 0 && edgeMargin > 0);
        PolygonMesh mesh = PolygonMesh.read(in);
        return new WalkableSurface(frame, mesh, Heights.read(in, mesh), edgeMargin);
    }

    public void write(ArrayWriter out) {
        out.number(frame.origin().x());
        out.number(frame.origin().y());
        out.number(frame.origin().z());
        out.number(frame.unit());
        out.number(edgeMargin);
        mesh.write(out);
        heights.write(out);
    }
}
