package citadel.spatial.internal.body;

import citadel.map.Vec3;
import citadel.spatial.collision.MarkerIndex;
import citadel.spatial.internal.collision.LevelCollision;
import citadel.spatial.movement.MoveLimits;
import citadel.spatial.nav.Navigator;

/** Makes move checks with the default limits, for tests that have a collision and no level. */
final class Validators {
    private Validators() {}

    static CollisionMoveValidator on(LevelCollision collision, Navigator navigator, Vec3 position, double now) {
        return new CollisionMoveValidator(
                collision,
                navigator,
                new MarkerIndex(collision.map()),
                MoveLimits.defaultFor(collision),
                position,
                now);
    }
}
