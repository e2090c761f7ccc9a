package citadel.spatial.internal.crowd;

import citadel.map.Vec3;

/** A member that walkers avoid and can follow, but that the crowd never moves, such as a player. */
public final class PassiveMember extends CrowdMember {
    /** A member that is slower than this counts as standing still. In radii a second. */
    private static final double STILL = 0.1;

    /** Whether the velocity needs another {@link #moveTo} before the next step, even to the same position. */
    boolean needsUpdate;

    private long seen;

    PassiveMember(Steering crowd, long id, double radius, double height) {
        super(crowd, id, radius, height);
    }

    /** The velocity is computed from successive positions, because the one that a client reports may be stale. */
    public void moveTo(Vec3 feet) {
        double oldX = x;
        double oldZ = z;
        setFeet(feet);
        if (crowd.now == seen + 1) {
            // The velocity is averaged, because a client may report less often than the crowd steps.
            velocityX = (velocityX + (x - oldX) / Steering.STEP) / 2;
            velocityZ = (velocityZ + (z - oldZ) / Steering.STEP) / 2;
        }
        if (crowd.now > seen + 1 || length(velocityX, velocityZ) < STILL * radius) {
            velocityX = 0;
            velocityZ = 0;
        }
        seen = crowd.now;
        needsUpdate = x != oldX || z != oldZ || Following.isMoving(this);
    }
}
