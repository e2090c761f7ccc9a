package citadel.engine.world;

import citadel.map.Vec3;
import citadel.spatial.Overlay;
import citadel.spatial.body.Body;
import citadel.spatial.body.BodyOptions;
import citadel.spatial.collision.Collision;
import citadel.spatial.collision.Shape;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Moves the actors that have a physics body. While the crowd walks such an actor, its body only follows. */
public final class Bodies implements WorldState.Listener {
    private final WorldState world;
    private final Map<WorldActor, Embodiment> bodies = new LinkedHashMap<>();
    private @Nullable Collision collision;

    /** The world is still being built, so this only keeps it. */
    Bodies(WorldState world) {
        this.world = world;
    }

    public BodyOptions defaults() {
        return BodyOptions.defaultFor(collision());
    }

    /** Gives a script's actor a fresh body, centred on its position, and takes that out of the floor at once. */
    public void attach(WorldActor actor, BodyOptions options) {
        Overlay overlay = world.overlay();
        Embodiment body = new Embodiment(actor, collision(), options, overlay == null ? null : overlay.layered());
        bodies.put(actor, body);
        Shape shape = options.shape();
        actor.setShape(shape.radius(), 2 * shape.halfHeight(), shape.halfHeight());
        if (actor.driver() == WorldActor.Driver.COAST) {
            actor.setDriver(WorldActor.Driver.BODY);
        }
        body.comeFree();
    }

    /** The actor keeps its position and velocity. */
    public void detach(WorldActor actor) {
        if (bodies.remove(actor) != null) {
            actor.setShape(actor.traits().radius(), actor.traits().height(), 0);
            if (actor.driver() == WorldActor.Driver.BODY) {
                actor.setDriver(WorldActor.Driver.COAST);
            }
        }
    }

    /** Null if the actor has none. */
    public @Nullable Body of(WorldActor actor) {
        Embodiment embodiment = bodies.get(actor);
        return embodiment == null ? null : embodiment.body;
    }

    /** Does nothing to an actor that its body is not moving. */
    public void push(WorldActor actor, Vec3 impulse) {
        Embodiment body = bodies.get(actor);
        if (body != null && actor.driver() == WorldActor.Driver.BODY) {
            body.push(impulse);
        }
    }

    /** Hands an actor that the crowd has done with to its body, or else lets it coast. */
    void takeBack(WorldActor actor) {
        if (actor.driver() == WorldActor.Driver.CROWD) {
            actor.setDriver(bodies.containsKey(actor) ? WorldActor.Driver.BODY : WorldActor.Driver.COAST);
        }
    }

    void step(double seconds) {
        bodies.forEach((actor, body) -> {
            if (actor.driver() == WorldActor.Driver.BODY) {
                body.step(seconds);
            }
        });
    }

    @Override
    public void teleported(WorldActor actor) {
        Embodiment body = bodies.get(actor);
        if (body != null) {
            body.place();
        }
    }

    @Override
    public void despawned(WorldActor actor) {
        bodies.remove(actor);
    }

    private Collision collision() {
        if (collision == null) {
            Overlay overlay = world.overlay();
            collision = overlay == null ? Collision.ofNothing(world.frame()) : overlay.collision();
        }
        return collision;
    }
}
