package citadel.spatial.internal.crowd;

import citadel.map.Vec3;
import org.jspecify.annotations.Nullable;

/** An upright cylinder in a crowd. */
public abstract sealed class CrowdMember permits PassiveMember, Walker {
    /** The gap that members like to keep, as a share of the smaller radius. It leaves room to give way. */
    private static final double MARGIN = 0.5;
    /** A head may reach the floor above, so only this share of the height counts. */
    private static final double SOLID_HEIGHT = 0.8;

    public final long id;

    final Steering crowd;
    final double radius;
    final double height;

    double x;
    double y;
    double z;
    double velocityX;
    double velocityZ;
    boolean removed;

    long cell;

    @Nullable
    CrowdMember previousInBucket;

    @Nullable
    CrowdMember nextInBucket;

    CrowdMember(Steering crowd, long id, double radius, double height) {
        this.crowd = crowd;
        this.id = id;
        this.radius = radius;
        this.height = height;
    }

    final Vec3 feet() {
        return crowd.up.vector(x, y, z);
    }

    final void setFeet(Vec3 feet) {
        x = feet.x();
        y = crowd.up.heightOf(feet);
        z = crowd.up.depthOf(feet);
        crowd.grid.update(this);
    }

    boolean isSolid() {
        return true;
    }

    final boolean sharesStoreyWith(CrowdMember other) {
        return y < other.y + SOLID_HEIGHT * other.height && other.y < y + SOLID_HEIGHT * height;
    }

    final double distanceTo(double otherX, double otherZ) {
        return length(otherX - x, otherZ - z);
    }

    final double margin(CrowdMember other) {
        return MARGIN * Math.min(radius, other.radius);
    }

    /** The distance between centres at which the two begin to crowd each other. */
    final double spacing(CrowdMember other) {
        return radius + other.radius + margin(other);
    }

    static double length(double x, double z) {
        return Math.sqrt(x * x + z * z);
    }
}
