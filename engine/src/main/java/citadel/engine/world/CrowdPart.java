package citadel.engine.world;

import citadel.map.Vec3;
import citadel.spatial.crowd.CrowdMember;
import citadel.spatial.crowd.Walker;
import org.jspecify.annotations.Nullable;

/** An actor's part in its world's crowd. */
final class CrowdPart {
    /** In radii: a body that settles by less than this is still where the crowd left it. */
    private static final double SETTLING = 0.1;

    final WorldActor actor;

    /** A walker from its first order until something else moves it, and otherwise a bystander. */
    @Nullable
    CrowdMember member;
    /** False on a map other than the world's, where it has the size of that map's agent. */
    boolean hasOwnSize = true;

    /** That of its last order. */
    double speed = 1;

    int jumpsShown;

    CrowdPart(WorldActor actor) {
        this.actor = actor;
    }

    /** Whether its body or its velocity has taken the actor from where the crowd left it, or a body has resized it. */
    boolean hasStrayed(Walker walker, Vec3 up) {
        if (actor.driver() == WorldActor.Driver.CROWD || jumpsShown != walker.jumpCount()) {
            return false;
        }
        if (hasOwnSize && actor.radius() != walker.radius()) {
            return true;
        }
        Vec3 offset = actor.feet().minus(walker.position());
        double rise = offset.dot(up);
        double aside = SETTLING * walker.radius();
        return Math.abs(rise) > walker.height() || offset.dot(offset) - rise * rise > aside * aside;
    }
}
