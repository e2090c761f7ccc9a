package citadel.spatial.explain;

import citadel.map.Vec3;

/** The straight line between two points, in map coordinates. */
public record Segment(Vec3 from, Vec3 to) {
    public double length() {
        return from.distanceTo(to);
    }

    /** Its length as seen from above, given the unit vector that points up. */
    public double run(Vec3 up) {
        return to.minus(from).without(up).length();
    }

    /** How much higher its end is than its start. It is below 0 if the line leads down. */
    public double rise(Vec3 up) {
        return to.minus(from).dot(up);
    }

    Vec3 at(double fraction) {
        return from.lerp(to, fraction);
    }

    Segment reversed() {
        return new Segment(to, from);
    }
}
