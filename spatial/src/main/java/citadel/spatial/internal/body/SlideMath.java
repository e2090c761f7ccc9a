package citadel.spatial.internal.body;

import citadel.map.Vec3;

/** Vector arithmetic that sliding needs. */
final class SlideMath {
    private SlideMath() {}

    /** Removes a vector's part along a unit direction. Removing the up axis leaves its part in plan. */
    static Vec3 without(Vec3 vector, Vec3 direction) {
        return vector.minus(direction.times(vector.dot(direction)));
    }

    /** Removes the part of a vector that goes into a surface. */
    static Vec3 clip(Vec3 vector, Vec3 normal) {
        return vector.dot(normal) < 0 ? without(vector, normal) : vector;
    }

    /** The part of a vector that runs along both of two surfaces. */
    static Vec3 alongCrease(Vec3 vector, Vec3 normal, Vec3 otherNormal) {
        Vec3 crease = unit(normal.cross(otherNormal));
        return crease.times(vector.dot(crease));
    }

    /** Returns the vector at unit length, or zero if it has no length. */
    static Vec3 unit(Vec3 vector) {
        double length = vector.length();
        return length > 1e-100 ? vector.times(1 / length) : Vec3.ZERO;
    }

    static Vec3 capped(Vec3 vector, double longest) {
        double length = vector.length();
        return length > longest ? vector.times(longest / length) : vector;
    }

    static boolean isZero(Vec3 vector) {
        return vector.dot(vector) == 0;
    }
}
