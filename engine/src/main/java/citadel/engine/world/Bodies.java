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
public final class Bodies implements World.Listener {
    private final World world;
    private final Map<Actor, Embodiment> bodies = new LinkedHashMap<>();
    private @Nullable Collision collision;

    /** The world is still being built, so this only keeps it. */
    Bodies(World world) {
        this.world = world;
    }

    public BodyOptions defaults() {
        return BodyOptions.defaultFor(collision());
    }

    /** Gives a script's actor a fresh body, centred on its position, and takes that out of the floor at once. */
    public void attach(Actor actor, BodyOptions options) {
        Overlay overlay = world.overlay();
        Embodiment body = new Embodiment(actor, collision(), options, overlay == null ? null : overlay.layered());
        bodies.put(actor, body);
        Shape shape = options.shape();
        actor.setShape(shape.radius(), 2 * shape.halfHeight(), shape.halfHeight());
        if (actor.driver() == Actor.Driver.COAST) {
            actor.setDriver(Actor.Driver.BODY);
        }
        body.comeFree();
    }

    /** The actor keeps its position and velocity. */
    public void detach(Actor actor) {
        if (bodies.remove(actor) != null) {
            actor.setShape(actor.traits().radius(), actor.traits().height(), 0);
            if (actor.driver() == Actor.Driver.BODY) {
                actor.setDriver(Actor.Driver.COAST);
            }
        }
    }

    /** Null if the actor has none. */
    public @Nullable Body of(Actor actor) {
        Embodiment embodiment = bodies.get(actor);
        return embodiment == null ? null : embodiment.body;
    }

    /** Does nothing to an actor that its body is not moving. */
    public void push(Actor actor, Vec3 impulse) {
        Embodiment body = bodies.get(actor);
        if (body != null && actor.driver() == Actor.Driver.BODY) {
            body.push(impulse);
        }
    }

    /** Hands an actor that the crowd has done with to its body, or else lets it coast. */
    void takeBack(Actor actor) {
        if (actor.driver() == Actor.Driver.CROWD) {
            actor.setDriver(bodies.containsKey(actor) ? Actor.Driver.BODY : Actor.Driver.COAST);
        }
    }

    void step(double seconds) {
        bodies.forEach((actor, body) -> {
            if (actor.driver() == Actor.Driver.BODY) {
                body.step(seconds);
            }
        });
    }

    @Override
    public void teleported(Actor actor) {
        Embodiment body = bodies.get(actor);
        if (body != null) {
            body.place();
        }
    }

    @Override
    public void despawned(Actor actor) {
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
