package citadel.engine.world;

import citadel.spatial.Overlay;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Set;

/** The actors of one world that block players and bodies. It keeps the collision up to date with them. */
public final class BlockingActors implements WorldState.Listener {
    private final Overlay overlay;
    private final Set<WorldActor> actors = new LinkedHashSet<>();

    BlockingActors(Overlay overlay) {
        this.overlay = overlay;
    }

    public void set(WorldActor actor, boolean solid) {
        if (solid) {
            actors.add(actor);
            update(actor);
        } else if (actors.remove(actor)) {
            overlay.removeSolidActor(actor.id());
        }
    }

    public boolean contains(WorldActor actor) {
        return !actors.isEmpty() && actors.contains(actor);
    }

    /** A live view. */
    public Collection<WorldActor> actors() {
        return Collections.unmodifiableSet(actors);
    }

    @Override
    public void despawned(WorldActor actor) {
        set(actor, false);
    }

    /** Call it when an actor has moved or changed its shape. */
    void update(WorldActor actor) {
        if (contains(actor)) {
            overlay.putSolidActor(actor.id(), actor.center(), actor.radius(), actor.height());
        }
    }
}
