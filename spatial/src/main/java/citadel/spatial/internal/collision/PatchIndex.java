package citadel.spatial.internal.collision;

import citadel.map.Patches;
import citadel.map.TriangleMesh;
import citadel.map.Vec3;
import citadel.spatial.internal.mesh.Planar;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.index.strtree.STRtree;

/** Finds the surface of a 2D map's ground at a point, in map units. Thread-safe. */
public final class PatchIndex {
    private static final int NO_TRIANGLE = -1;

    private final Patches patches;
    private final STRtree index = new STRtree();

    public PatchIndex(Patches patches) {
        this.patches = patches;
        for (int triangle = 0; triangle < patches.mesh().triangleCount(); triangle++) {
            Envelope box = new Envelope();
            for (int corner = 0; corner < 3; corner++) {
                Vec3 point = patches.mesh().corner(triangle, corner);
                box.expandToInclude(point.x(), point.z());
            }
            index.insert(box, triangle);
        }
        index.build();
    }

    public @Nullable String nameAt(Vec3 point) {
        int id = idAt(point.x(), point.z());
        return id == 0 ? null : patches.surfaces().names().get(id - 1);
    }

    /** Returns 0 for ground with no surface. */
    public int idAt(double x, double z) {
        if (patches.isEmpty()) {
            return 0;
        }
        int topmost = NO_TRIANGLE;
        for (Object item : index.query(new Envelope(x, x, z, z))) {
            int triangle = (Integer) item;
            if (triangle > topmost && covers(patches.mesh(), triangle, x, z)) {
                topmost = triangle;
            }
        }
        return topmost == NO_TRIANGLE ? 0 : patches.surfaces().idOf(topmost);
    }

    private static boolean covers(TriangleMesh mesh, int triangle, double x, double z) {
        boolean left = false;
        boolean right = false;
        for (int corner = 0; corner < 3; corner++) {
            Vec3 from = mesh.corner(triangle, corner);
            Vec3 to = mesh.corner(triangle, (corner + 1) % 3);
            double side = Planar.side(from.x(), from.z(), to.x(), to.z(), x, z);
            left |= side > 0;
            right |= side < 0;
        }
        return left != right;
    }
}
