package citadel.spatial.internal.crowd;

import citadel.map.Vec3;

/** One whom walkers go round and can follow, but whom the crowd never moves: a player, for instance. */
public final class PassiveMember extends CrowdMember {
    /** In radii a second. */
    private static final double STILL = 0.1;

    private long seen;
    private boolean stirring;

    PassiveMember(CrowdSimulation crowd, long id, double radius, double height) {
        super(crowd, id, radius, height);
    }

    /** Its velocity is worked out from the places given in successive steps, since a client's own word may be stale. */
    public void moveTo(Vec3 feet) {
        double oldX = x;
        double oldZ = z;
        setFeet(feet);
        if (crowd.now == seen + 1) {
            // Averaged, as a client may report less often than the crowd steps.
            velocityX = (velocityX + (x - oldX) / CrowdSimulation.STEP) / 2;
            velocityZ = (velocityZ + (z - oldZ) / CrowdSimulation.STEP) / 2;
        }
        if (crowd.now > seen + 1 || length(velocityX, velocityZ) < STILL * radius) {
            velocityX = 0;
            velocityZ = 0;
        }
        seen = crowd.now;
        stirring = x != oldX || z != oldZ || Pursuit.isMoving(this);
    }

    /** Whether it must be moved before the next step too, if only to where it is, for its velocity to be right. */
    public boolean isStirring() {
        return stirring;
    }
}
