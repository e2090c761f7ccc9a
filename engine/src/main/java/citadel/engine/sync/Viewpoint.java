package citadel.engine.sync;

import citadel.api.Interest;
import citadel.engine.world.WorldActor;
import citadel.map.Vec3;
import citadel.spatial.collision.Visibility;
import org.jspecify.annotations.Nullable;

/** Where one client looks from at this moment, and the test of whether it can see an actor from there. */
final class Viewpoint {
    private static final double EYE_HEIGHTS = 0.9;
    /** How many radii beside a body the test looks, so that an actor is sent just before it comes around a corner. */
    private static final double LEAN = 2;

    private final ReplicationGraph graph;
    private final Visibility visibility;
    private final boolean needsLineOfSight;
    private final Vec3 up;
    private final double distance;
    private final Vec3 position;
    private final Vec3 eye;
    private final double lean;

    private Viewpoint(ReplicationGraph graph, Interest interest, Vec3 position, @Nullable WorldActor viewer) {
        this.graph = graph;
        this.visibility = graph.world.rules().visibility();
        this.needsLineOfSight = interest.lineOfSight();
        this.up = graph.world.up();
        this.distance = interest.distance();
        this.position = position;
        this.lean = viewer == null ? 0 : LEAN * viewer.radius();
        if (viewer == null || !interest.lineOfSight()) {
            eye = position;
        } else {
            Vec3 standing = viewer.feet().plus(up.times(EYE_HEIGHTS * viewer.height()));
            // The eye goes only as high as is clear, because a crouching player's head would be in the ceiling.
            eye = towards(towards(graph.anchorOf(viewer), viewer.center()), standing);
        }
    }

    /** Null if there is nowhere to look from. */
    static @Nullable Viewpoint of(ReplicationGraph graph, Interest interest, @Nullable WorldActor avatar) {
        if (interest.fromPoint() != null) {
            return new Viewpoint(graph, interest, interest.fromPoint(), null);
        }
        WorldActor viewer = interest.fromActor() == 0 ? avatar : graph.world.actor(interest.fromActor());
        return viewer == null ? null : new Viewpoint(graph, interest, viewer.position(), viewer);
    }

    boolean sees(WorldActor target) {
        if (target.position().distanceTo(position) > distance) {
            return false;
        }
        Vec3 center = target.center();
        if (!needsLineOfSight || visibility.canSee(eye, center)) {
            return true;
        }
        Vec3 anchor = graph.anchorOf(target);
        if (!anchor.equals(center) && visibility.canSee(eye, anchor)) {
            return true;
        }
        Vec3 toTip = up.times(0.48 * target.height());
        if (isClearVia(center.plus(toTip), center) || isClearVia(center.minus(toTip), center)) {
            return true;
        }
        Vec3 across = center.minus(eye).cross(up);
        double length = across.length();
        if (length == 0) {
            return false;
        }
        Vec3 shoulder = across.times(LEAN * target.radius() / length);
        Vec3 peek = across.times(lean / length);
        return isClearVia(center.plus(shoulder), center)
                || isClearVia(center.minus(shoulder), center)
                || isClearVia(eye.plus(peek), center)
                || isClearVia(eye.minus(peek), center);
    }

    /** Both legs are tested. Otherwise a point that pokes through a thin wall would give away what is behind it. */
    private boolean isClearVia(Vec3 point, Vec3 center) {
        return visibility.canLookFrom(eye, point) && visibility.canSee(point, center);
    }

    private Vec3 towards(Vec3 from, Vec3 wanted) {
        return visibility.canLookFrom(from, wanted) ? wanted : from;
    }
}
