package citadel.spatial.internal.mesh;

/** Geometry in plan, which means in the horizontal plane. "Left" is the side that +Z lies on when facing +X. */
public final class Planar {
    private Planar() {}

    /** Twice the signed area of a, b, p: positive if p is to the left of the line from a to b. */
    public static double side(double ax, double az, double bx, double bz, double px, double pz) {
        return (bx - ax) * (pz - az) - (bz - az) * (px - ax);
    }

    public static double distanceSquared(double ax, double az, double bx, double bz) {
        return (bx - ax) * (bx - ax) + (bz - az) * (bz - az);
    }

    public static double distance(double ax, double az, double bx, double bz) {
        return Math.sqrt(distanceSquared(ax, az, bx, bz));
    }

    /** Where on the segment from a to b, from 0 to 1, it comes closest to p. */
    public static double closestFraction(double ax, double az, double bx, double bz, double px, double pz) {
        double along = (px - ax) * (bx - ax) + (pz - az) * (bz - az);
        return along <= 0 ? 0 : Math.min(1, along / distanceSquared(ax, az, bx, bz));
    }

    /** The squared distance from p to the segment from a to b. */
    public static double toSegmentSquared(double ax, double az, double bx, double bz, double px, double pz) {
        double along = closestFraction(ax, az, bx, bz, px, pz);
        return distanceSquared(px, pz, lerp(ax, bx, along), lerp(az, bz, along));
    }

    public static double lerp(double from, double to, double fraction) {
        return from + (to - from) * fraction;
    }
}
