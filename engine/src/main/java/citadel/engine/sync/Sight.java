package citadel.engine.sync;

import citadel.api.Interest;
import citadel.engine.world.WorldActor;
import citadel.map.Vec3;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The actors that one client with a limited {@link Interest} may know of. */
final class Sight {
    /** A lost actor lingers only this near to where it was seen, so that a teleport gives nothing away. In heights. */
    private static final double LINGER_REACH = 2;

    private record Sighting(Vec3 position, long lingersUntil) {}

    private final Map<Replica, Sighting> sightings = new HashMap<>();

    boolean holds(Replica replica) {
        return sightings.containsKey(replica);
    }

    void forget(Replica replica) {
        sightings.remove(replica);
    }

    /** Looks again. An actor out of view is kept for some ticks, so that it does not flicker past a corner. */
    void update(Replica replica, @Nullable Viewpoint viewpoint, long tick, long lingerTicks) {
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
