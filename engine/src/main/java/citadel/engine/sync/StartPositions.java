package citadel.engine.sync;

import citadel.engine.world.WorldState;
import citadel.map.Agent;
import citadel.map.Marker;
import citadel.map.Vec3;
import citadel.spatial.Overlay;
import citadel.spatial.collision.Hit;
import citadel.spatial.movement.MoveValidator;
import citadel.spatial.nav.Navigator;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Where players appear if the game has not placed them. */
final class StartPositions {
    private static final double SLOT_SPACING_METERS = 3;

    private StartPositions() {}

    /** The first of the spawn markers at which the fewest of the members have started. Null if the map has none. */
    static @Nullable Marker chooseMarker(WorldState world, Collection<SyncMember> members, SyncMember newcomer) {
        List<Marker> markers = world.markers().playerSpawns();
        if (markers.isEmpty()) {
            return null;
        }
        int[] users = new int[markers.size()];
        members.stream().filter(member -> member.spawnIndex >= 0).forEach(member -> users[member.spawnIndex]++);
        int best = 0;
        for (int i = 1; i < users.length; i++) {
            best = users[i] < users[best] ? i : best;
        }
        newcomer.spawnIndex = best;
        return markers.get(best);
    }

    /**
     * Whether a player who left from there can be put back on the ground below. Otherwise it would come back at the
     * nearest walkable point, which it could choose by falling under the level.
     */
    static boolean isAboveGround(WorldState world, Vec3 left, MoveValidator validator) {
        Vec3 shift = validator.startFor(left).minus(validator.freePlaceNear(left));
        Agent agent = world.defaultAgent();
        return shift.dot(world.up()) <= agent.climb()
                && shift.without(world.up()).length() <= 2 * agent.radius();
    }

    /** Where the feet go for a point that may float or be in a wall. */
    static Vec3 feetNear(WorldState world, Vec3 point, MoveValidator validator) {
        Vec3 start = validator.startFor(point);
        Overlay overlay = world.overlay();
        if (overlay == null || !validator.takesHeightFromClient()) {
            return world.rules().footing(start, true);
        }
        // The validator accepts a point at waist height, since a client may report its centre.
        double height = world.defaultAgent().height();
        Hit ground = overlay.collision().groundBelow(start, height);
        return ground == null || ground.distance() < height / 1000 ? start : validator.freePlaceNear(ground.point());
    }

    /** On a map with no spawn marker: the protocol's place for a slot if one can stand there, or else walkable ground. */
    static Vec3 ofSlot(WorldState world, int slot) {
        Vec3 usual = new Vec3((slot - 1) * SLOT_SPACING_METERS * world.frame().unitsPerMeter(), 0, 0);
        Overlay overlay = world.overlay();
        Navigator navigator = overlay == null ? null : overlay.navigator(Agent.DEFAULT_NAME);
        // The generator is seeded, so that a slot starts at the same place in every run.
        Vec3 mainGround = navigator == null ? null : navigator.randomPoint(new Random(slot));
        if (navigator == null || mainGround == null) {
            return usual;
        }
        Vec3 offset = Objects.requireNonNull(navigator.nearestPoint(usual)).minus(usual);
        Agent agent = world.defaultAgent();
        boolean walkable = Math.abs(offset.dot(world.up())) <= agent.climb() / 2
                && offset.without(world.up()).length() <= agent.radius() / 10;
        return walkable && navigator.isReachable(usual, mainGround) ? usual : mainGround;
    }
}
