package citadel.map;

/** A point or a displacement. */
public record Vec3(double x, double y, double z) {
    public static final Vec3 ZERO = new Vec3(0, 0, 0);

    public Vec3 plus(Vec3 other) {
        return new Vec3(x + other.x, y + other.y, z + other.z);
    }

    public Vec3 minus(Vec3 other) {
        return new Vec3(x - other.x, y - other.y, z - other.z);
    }

    public Vec3 times(double factor) {
        return new Vec3(x * factor, y * factor, z * factor);
    }

    public double dot(Vec3 other) {
        return x * other.x + y * other.y + z * other.z;
    }

    public Vec3 cross(Vec3 other) {
        return new Vec3(y * other.z - z * other.y, z * other.x - x * other.z, x * other.y - y * other.x);
    }

    public double length() {
        return Math.sqrt(dot(this));
    }

    public double distanceTo(Vec3 other) {
        return minus(other).length();
    }

    /** This vector less its part along a unit direction. Without the up axis, what is left is its part in plan. */
    public Vec3 without(Vec3 direction) {
        return minus(direction.times(dot(direction)));
    }

    /** This vector at unit length, or zero if it has no length. */
    public Vec3 unit() {
        double length = length();
        return length > 1e-100 ? times(1 / length) : ZERO;
    }

    /** This vector, shortened if it is longer than that. */
    public Vec3 capped(double longest) {
        double length = length();
        return length > longest ? times(longest / length) : this;
    }

    /** The point that lies a fraction of the way to another. */
    public Vec3 lerp(Vec3 to, double fraction) {
        return plus(to.minus(this).times(fraction));
    }

    public boolean isZero() {
        return dot(this) == 0;
    }

    public boolean isFinite() {
        return Double.isFinite(x) && Double.isFinite(y) && Double.isFinite(z);
    }
}
