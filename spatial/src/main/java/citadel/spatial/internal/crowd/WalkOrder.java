package citadel.spatial.internal.crowd;

import citadel.map.Vec3;
import citadel.spatial.movement.WalkOptions;
import org.jspecify.annotations.Nullable;

/** What one walker was last told to do, and how far that has got. */
final class WalkOrder {
    /** An order that is given again within this many steps counts as the same one, even if it has been carried out. */
    private static final int REPEAT_STEPS = 20;

    /** Counts the orders, so that events of an earlier one can be dropped. */
    int number;

    WalkOptions options;

    /** For a follower, where the leader was when the route was asked for. */
    @Nullable
    Vec3 goal;

    @Nullable
    CrowdMember leader;

    double distance;
    /** Whether the walker is going anywhere, or waiting for a route. */
    boolean active;
    /** Whether the route ends short of the goal. */
    boolean fallsShort;

    boolean failureReported;
    boolean arrivalReported;
    /** The step and the ground's version at the last search, whatever it found. */
    long searched;

    int searchedVersion;
    long routeFound;

    private long given;

    WalkOrder(WalkOptions options) {
        this.options = options;
    }

    /** Stores the options, and returns whether the order only repeats the current one. */
    boolean isRepeat(boolean sameTarget, WalkOptions newOptions, long now) {
        boolean repeat = sameTarget
                && options.routesLike(newOptions)
                && (active || leader != null || now - given <= REPEAT_STEPS);
        options = newOptions;
        given = now;
        return repeat;
    }

    void replace(@Nullable Vec3 newGoal, @Nullable CrowdMember newLeader, double newDistance) {
        number++;
        goal = newGoal;
        leader = newLeader;
        distance = newDistance;
        failureReported = false;
        arrivalReported = false;
    }
}
