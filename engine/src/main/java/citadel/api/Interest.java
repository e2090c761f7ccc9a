package citadel.api;

import citadel.map.Vec3;
import org.jspecify.annotations.Nullable;

/**
 * Which actors a client is told of, besides its own avatar. A hidden actor is in none of its frames, so a wall hack has
 * nothing to show. Start from {@link #EVERYTHING} or {@link #within}, since later versions may add components.
 *
 * <pre>{@code
 * world.setInterest(Interest.within(60).withLineOfSight(true));
 * }</pre>
 *
 * @param distance how far the client sees, in map units; it may be infinite
 * @param lineOfSight whether walls and obstacles hide actors
 * @param fromPoint the point to look from in place of the client's avatar, or null
 * @param fromActor the id of the actor to look from in place of the client's avatar, or 0
 */
public record Interest(
        double distance, boolean lineOfSight, @Nullable Vec3 fromPoint, int fromActor) {
    /** Every actor in the room, which is the default. */
    public static final Interest EVERYTHING = within(Double.POSITIVE_INFINITY);

    /** The actors within a distance of the client's avatar. A client with no avatar sees none. */
    public static Interest within(double distance) {
        return new Interest(distance, false, null, 0);
    }

    /** Sets {@link #lineOfSight()}. It costs about eight rays for each hidden actor in range, per client and snapshot. */
    public Interest withLineOfSight(boolean lineOfSight) {
        return new Interest(distance, lineOfSight, fromPoint, fromActor);
    }

    /** Looks from a fixed point, for a spectator. */
    public Interest from(Vec3 point) {
        return new Interest(distance, lineOfSight, point, 0);
    }

    /** Looks from another actor, for a spectator. */
    public Interest from(Actor actor) {
        return new Interest(distance, lineOfSight, null, actor.id());
    }

    /** Whether the rule hides no actor. */
    public boolean limitsNothing() {
        return distance == Double.POSITIVE_INFINITY && !lineOfSight;
    }
}
