package citadel.engine.sync;

import citadel.api.Interest;
import citadel.engine.world.WorldActor;
import citadel.map.Vec3;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The actors that one client with a limited {@link Interest} may know of. */
final class VisibleSet {
    /**
     * An actor that goes out of view stays visible only this near to where it was seen, so a teleport gives nothing
     * away. In body heights.
     */
    private static final double LINGER_REACH = 2;

    private record Sighting(Vec3 position, long lingersUntil) {}

    private final Map<ActorReplica, Sighting> sightings = new HashMap<>();

    boolean holds(ActorReplica replica) {
        return sightings.containsKey(replica);
    }

    void forget(ActorReplica replica) {
        sightings.remove(replica);
    }

    /**
     * Tests again whether an actor is visible. One that is out of view is kept for some ticks, so that it does not
     * flicker at a corner.
     */
    void update(ActorReplica replica, @Nullable Viewpoint viewpoint, long tick, long lingerTicks) {
        WorldActor actor = replica.actor;
        if (viewpoint != null && viewpoint.sees(actor)) {
            sightings.put(replica, new Sighting(actor.position(), tick + lingerTicks));
            return;
        }
        Sighting last = sightings.get(replica);
        if (last != null
                && (tick > last.lingersUntil
                        || last.position.distanceTo(actor.position()) > LINGER_REACH * actor.height())) {
            forget(replica);
        }
    }
}
