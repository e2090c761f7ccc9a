package citadel.spatial.collision;

/**
 * An upright capsule or box, placed by its centre: a core with these half-extents, grown by the rounding.
 *
 * @param coreWidth above 0 for a box only
 * @param rounding above 0 for a capsule only
 */
public record Shape(double coreWidth, double coreHeight, double rounding) {
    /** The height is from tip to tip. At twice the radius or less, the capsule is a sphere. */
    public static Shape capsule(double radius, double height) {
        return new Shape(0, Math.max(0, height / 2 - radius), radius);
    }

    /** Its sides lie along the map's axes, each at the radius from the centre. */
    public static Shape box(double radius, double height) {
        return new Shape(radius, height / 2, 0);
    }

    /** From the axis to the side. */
    public double radius() {
        return coreWidth + rounding;
    }

    /** From the centre to the top. */
    public double halfHeight() {
        return coreHeight + rounding;
    }

    public boolean isBox() {
        return coreWidth > 0;
    }
}
