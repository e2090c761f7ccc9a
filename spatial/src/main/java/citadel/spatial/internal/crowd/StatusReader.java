package citadel.spatial.internal.crowd;

import citadel.map.Vec3;
import citadel.spatial.internal.mesh.MeshPoint;
import citadel.spatial.internal.nav.Terrain;
import citadel.spatial.movement.WalkerStatus;
import citadel.spatial.movement.WalkerStatus.State;
import java.util.ArrayList;
import java.util.List;

/** Reads what a walker is doing, for display. */
final class StatusReader {
    /** Finding each corner may visit every remaining portal, so this limit gives a very long route fewer corners. */
    private static final int MAX_PORTAL_VISITS = 16_384;

    private StatusReader() {}

    /** Call this on the crowd's thread. It makes no search, and leaves the route as it is. */
    static WalkerStatus of(Walker walker, int maxCorners) {
        State state = stateOf(walker);
        WalkOrder order = walker.order;
        return new WalkerStatus(
                state,
                state == State.IDLE ? null : order.goal,
                order.leader == null ? 0 : order.leader.id,
                walker.isUnderWay() && state != State.BURIED ? corners(walker, maxCorners) : List.of());
    }

    private static State stateOf(Walker walker) {
        // This also brings the route up to date with the room's obstacles.
        if (walker.isBuried()) {
            return State.BURIED;
        }
        if (walker.crossing != null) {
            return State.ON_LINK;
        }
        if (!walker.order.active) {
            return walker.order.failureReported ? State.UNREACHABLE : State.IDLE;
        }
        if (!walker.route.exists) {
            return State.PLANNING;
        }
        return walker.progress.isStuck() ? State.STUCK : State.WALKING;
    }

    private static List<Vec3> corners(Walker walker, int max) {
        CrowdMesh ground = walker.ground;
        WalkerRoute lookAhead = walker.route.lookAhead();
        MeshPoint place = new MeshPoint();
        place.set(walker.place);
        List<Vec3> corners = new ArrayList<>();
        if (walker.crossing != null && max > 0) {
            corners.add(toMap(ground.terrain, place));
        }
        for (int visits = 0; corners.size() < max && visits < MAX_PORTAL_VISITS; visits += lookAhead.portalCount()) {
            lookAhead.aim(ground.mesh, place);
            WalkerRoute.Link link = lookAhead.link;
            if (!lookAhead.aimsAtStop) {
                lookAhead.skipToAim(ground.mesh, place);
            } else if (link == null) {
                corners.add(toMap(ground.terrain, lookAhead.end));
                break;
            } else {
                corners.add(toMap(ground.terrain, link.from()));
                lookAhead.pass(link);
                place.set(link.to());
            }
            corners.add(toMap(ground.terrain, place));
        }
        return corners.size() > max ? corners.subList(0, max) : corners;
    }

    private static Vec3 toMap(Terrain terrain, MeshPoint place) {
        return terrain.frame().toMap(place.x, terrain.height(place.polygon, place.x, place.z), place.z);
    }
}
