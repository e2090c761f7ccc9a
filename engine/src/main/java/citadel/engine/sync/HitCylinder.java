package citadel.engine.sync;

import citadel.map.Vec3;

/**
 * The shape that a shot must hit. It is not a capsule, because 2D games fire rays along the floor, and those would pass
 * under a capsule.
 */
record HitCylinder(Vec3 feet, Vec3 up, double radius, double height) {
    static final double MISS = Double.POSITIVE_INFINITY;
    /**
     * How far the cylinder reaches below the feet, in radii. A ray at exactly the floor's height then hits feet that
     * rounding left just above it.
     */
    private static final double BELOW_FEET = 0.01;

    /** The distance at which a ray first touches it: 0 from inside, or {@link #MISS}. The direction has unit length. */
    double entry(Vec3 origin, Vec3 direction) {
        Vec3 offset = origin.minus(feet);
        double altitude = offset.dot(up);
        double climb = direction.dot(up);
        double enter = 0;
        double leave = Double.POSITIVE_INFINITY;
        double bottom = -BELOW_FEET * radius;
        if (climb != 0) {
            double toBottom = (bottom - altitude) / climb;
            double toTop = (height - altitude) / climb;
            enter = Math.max(0, Math.min(toBottom, toTop));
            leave = Math.max(toBottom, toTop);
        } else if (altitude < bottom || altitude > height) {
            return MISS;
        }
        Vec3 fromAxis = offset.minus(up.times(altitude));
        Vec3 heading = direction.minus(up.times(climb));
        double squaredPace = heading.dot(heading);
        double nearest = squaredPace == 0 ? 0 : -fromAxis.dot(heading) / squaredPace;
        Vec3 closest = fromAxis.plus(heading.times(nearest));
        double slack = radius * radius - closest.dot(closest);
        if (slack < 0) {
            return MISS;
        }
        double halfChord = squaredPace == 0 ? Double.POSITIVE_INFINITY : Math.sqrt(slack / squaredPace);
        enter = Math.max(enter, nearest - halfChord);
        return enter <= Math.min(leave, nearest + halfChord) ? enter : MISS;
    }
}
