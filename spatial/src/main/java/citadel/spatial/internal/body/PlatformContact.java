package citadel.spatial.internal.body;

import citadel.map.Vec3;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the moving solids near a player may have done to it, at any delay that its client can have.
 *
 * @param support the highest top that it may be standing on
 * @param planSpeed the highest speed in plan of the obstacles that carry or push it
 * @param rise the highest upward speed of those that carry it, and {@code fall} the highest downward one
 */
record PlatformContact(@Nullable Support support, double planSpeed, double rise, double fall) {
    private static final PlatformContact NONE = new PlatformContact(null, 0, 0, 0);

    /** A top counts if it is between two heights, and the core is no further than the rim beyond it. */
    static PlatformContact of(List<SolidTrack> tracks, Vec3 centre, double rim, double lowest, double highest) {
        PlatformContact all = NONE;
        for (SolidTrack track : tracks) {
            Support support = null;
            boolean pushes = false;
            for (int view = 0; view < track.viewCount(); view++) {
                pushes |= !track.isPossible(view);
                if (track.isOver(view, rim) && track.top(view) >= lowest && track.top(view) <= highest) {
                    support = Support.better(support, new Support(track.top(view), true));
                }
            }
            SolidTrack.Speeds speeds = track.isObstacle() && (pushes || support != null)
                    ? track.highestSpeeds(centre)
                    : SolidTrack.Speeds.NONE;
            all = new PlatformContact(
                    Support.better(all.support, support),
                    Math.max(all.planSpeed, speeds.inPlan()),
                    Math.max(all.rise, support == null ? 0 : speeds.rise()),
                    Math.max(all.fall, support == null ? 0 : speeds.fall()));
        }
        return all;
    }
}
