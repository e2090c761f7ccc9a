package citadel.cook.solid;

import citadel.cook.geometry.Triangulator;
import java.util.Optional;
import org.joml.Vector3d;

/** The ways in which editors triangulate a face. They cover the same area unless the face is not planar. */
public enum FaceCut {
    /** Ear clipping in the plane of the face's Newell normal. */
    EARS,

    /** A quad along its shorter diagonal, on a tie from corner 0 to 2. Other faces as by {@link #EARS}. */
    SHORTER_DIAGONAL,

    /** Ear clipping as seen along the axis that is nearest to the face's normal. */
    EARS_ALONG_AXIS;

    /** How far from its plane, as a share of its size, a corner of a flat face may lie. */
    private static final double FLAT = 1e-9;

    /**
     * Triangles of corner numbers that keep the face's winding, or nothing if it crosses itself.
     *
     * @param face from 3 to {@link Triangulator#MAX_CORNERS} corners
     */
    public Optional<int[]> triangles(Vector3d[] face) {
        if (this == SHORTER_DIAGONAL && face.length == 4) {
            boolean fromFirst = face[0].distanceSquared(face[2]) <= face[1].distanceSquared(face[3]);
            return Optional.of(fromFirst ? Triangulator.fan(4) : new int[] {1, 2, 3, 1, 3, 0});
        }
        Vector3d normal = normal(face);
        // Dropping an axis rounds nothing, so corners that are in line stay so.
        return Triangulator.triangulate(
                this == EARS_ALONG_AXIS || isFlat(face, normal) ? alongAxis(face, normal) : inPlane(face, normal));
    }

    /** Newell's normal, whose length is twice the area. */
    public static Vector3d normal(Vector3d[] face) {
        Vector3d normal = new Vector3d();
        Vector3d previous = new Vector3d();
        for (int i = 1; i < face.length; i++) {
            Vector3d corner = new Vector3d(face[i]).sub(face[0]);
            normal.add(previous.cross(corner));
            previous = corner;
        }
        return normal;
    }

    private static boolean isFlat(Vector3d[] face, Vector3d normal) {
        for (Vector3d corner : face) {
            Vector3d offset = new Vector3d(corner).sub(face[0]);
            if (Math.abs(offset.dot(normal)) > FLAT * offset.length() * normal.length()) {
                return false;
            }
        }
        return true;
    }

    private static double[] alongAxis(Vector3d[] face, Vector3d normal) {
        Vector3d size = new Vector3d(normal).absolute();
        boolean alongX = size.x >= size.y && size.x >= size.z;
        boolean alongZ = !alongX && size.z >= size.y;
        double[] outline = new double[2 * face.length];
        for (int i = 0; i < face.length; i++) {
            outline[2 * i] = alongX ? face[i].y : face[i].x;
            outline[2 * i + 1] = alongZ ? face[i].y : face[i].z;
        }
        return outline;
    }

    private static double[] inPlane(Vector3d[] face, Vector3d normal) {
        Vector3d across = new Vector3d().setComponent(normal.minComponent(), 1);
        across.cross(normal).normalize();
        Vector3d up = new Vector3d(normal).cross(across).normalize();
        double[] outline = new double[2 * face.length];
        for (int i = 0; i < face.length; i++) {
            outline[2 * i] = face[i].dot(across);
            outline[2 * i + 1] = face[i].dot(up);
        }
        return outline;
    }
}
