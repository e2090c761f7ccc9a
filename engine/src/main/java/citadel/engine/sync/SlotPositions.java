package citadel.engine.sync;

import citadel.engine.world.WorldState;
import citadel.map.Agent;
import citadel.map.Marker;
import citadel.map.Vec3;
import citadel.spatial.Overlay;
import citadel.spatial.nav.Navigator;
import java.util.List;
import java.util.Objects;
import java.util.Random;

/** Where the avatar of a player slot appears. */
final class SlotPositions {
    private static final double SPACING_METERS = 3;

    private SlotPositions() {}

    /** The protocol's place for the slot if one can stand there, or else a spawn marker, or else walkable ground. */
    static Vec3 ofSlot(WorldState world, int slot) {
        Vec3 usual = new Vec3((slot - 1) * SPACING_METERS * world.frame().unitsPerMeter(), 0, 0);
        Overlay overlay = world.overlay();
        if (overlay == null) {
            return usual;
        }
        Navigator navigator = overlay.navigator(Agent.DEFAULT_NAME);
        List<Marker> spawns =
                overlay.level().map().markers().stream().filter(Marker::isSpawn).toList();
        // The generator is seeded, so that a slot starts at the same place in every run.
        Vec3 mainGround = navigator == null ? null : navigator.randomPoint(new Random(slot));
        if (navigator == null || mainGround == null) {
            return spawns.isEmpty()
                    ? usual
                    : spawns.get((slot - 1) % spawns.size()).position();
        }
        Vec3 offset = Objects.requireNonNull(navigator.nearestPoint(usual)).minus(usual);

        boolean walkable = Math.abs(offset.dot(world.up()))
                        <= world.defaultAgent().climb() / 2
                && offset.without(world.up()).length() <= world.defaultAgent().radius() / 10;
        if (walkable && navigator.isReachable(usual, mainGround)) {
            return usual;
        }
        return spawns.isEmpty()
                ? mainGround
                : Objects.requireNonNull(navigator.nearestPoint(
                        spawns.get((slot - 1) % spawns.size()).position()));
    }
}
