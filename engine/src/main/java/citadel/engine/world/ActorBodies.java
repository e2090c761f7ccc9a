package citadel.engine.world;

import citadel.map.Vec3;
import citadel.spatial.collision.Shape;
import citadel.spatial.movement.Body;
import citadel.spatial.movement.BodyOptions;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Moves the actors that have a physics body. While a crowd steers such an actor, its body only follows. */
public final class ActorBodies implements WorldState.Listener {
    private final WorldState world;
    private final Map<WorldActor, Body> bodies = new LinkedHashMap<>();

    /** The world is still being constructed, so it must not be used here. */
    ActorBodies(WorldState world) {
        this.world = world;
    }

    public BodyOptions defaults() {
        return world.rules().defaultBody();
    }

    /** Gives a server actor a new body that is centred on its position, and takes that out of the floor at once. */
    public void attach(WorldActor actor, BodyOptions options) {
        world.platforms().settle();
        Body body = world.rules().newBody(options, actor.position(), actor.feet(), actor.velocity(), actor.id());
        bodies.put(actor, body);
        Shape shape = options.shape();
        actor.setShape(shape.radius(), 2 * shape.halfHeight(), shape.halfHeight());
        if (actor.driver() == WorldActor.Driver.COAST) {
            actor.setDriver(WorldActor.Driver.BODY);
        }
        body.depenetrate();
        actor.moveTo(body.position());
    }

    /** Removes the actor's body, if it has one. The actor keeps its position and velocity. */
    public void detach(WorldActor actor) {
        if (bodies.remove(actor) != null) {
            actor.setShape(actor.traits().radius(), actor.traits().height(), 0);
            if (actor.driver() == WorldActor.Driver.BODY) {
                actor.setDriver(WorldActor.Driver.COAST);
            }
        }
    }

    /** Returns null if the actor has no body. */
    public @Nullable Body of(WorldActor actor) {
        return bodies.get(actor);
    }

    /** As {@link #of}, with the body where a crowd has left the actor. */
    @Nullable
    Body caughtUp(WorldActor actor) {
        Body body = bodies.get(actor);
        if (body != null) {
            catchUp(body, actor);
        }
        return body;
    }

    /** Applies an impulse. It does nothing unless the body is what moves the actor. */
    public void push(WorldActor actor, Vec3 impulse) {
        Body body = bodies.get(actor);
        if (body != null && actor.driver() == WorldActor.Driver.BODY) {
            catchUp(body, actor);
            body.addVelocity(impulse);
            actor.setVelocity(body.velocity());
        }
    }

    void step(double seconds) {
        bodies.forEach((actor, body) -> {
            if (actor.driver() == WorldActor.Driver.BODY) {
                catchUp(body, actor);
                if (!body.isResting()) {
                    body.step(seconds);
                    actor.moveTo(body.position());
                    actor.setVelocity(body.velocity());
                }
            }
        });
    }

    @Override
    public void teleported(WorldActor actor) {
        Body body = bodies.get(actor);
        if (body != null) {
            body.place(actor.position(), actor.velocity());
        }
    }

    @Override
    public void despawned(WorldActor actor) {
        bodies.remove(actor);
    }

    /** Puts the body where a crowd has left the actor. */
    private static void catchUp(Body body, WorldActor actor) {
        if (!body.position().equals(actor.position()) || !body.velocity().equals(actor.velocity())) {
            body.place(actor.position(), actor.velocity());
        }
    }
}
