package citadel.engine.world;

import citadel.map.Vec3;
import citadel.spatial.body.Body;
import citadel.spatial.body.BodyOptions;
import citadel.spatial.body.GridFooting;
import citadel.spatial.collision.Collision;
import citadel.spatial.layered.LayeredNavigator;
import org.jspecify.annotations.Nullable;

/** Keeps an actor and its body together. On a layered grid the actor is above its body by the walker's height. */
final class Embodiment {
    final Body body;

    private final WorldActor actor;
    private final @Nullable GridFooting footing;

    /** @param grid null on any other kind of map */
    Embodiment(WorldActor actor, Collision collision, BodyOptions options, @Nullable LayeredNavigator grid) {
        this.actor = actor;
        footing = grid == null ? null : new GridFooting(grid);
        body = new Body(collision, options, findLevel(), actor.velocity());
    }

    void comeFree() {
        body.comeFree();
        show();
    }

    /** Puts the body where the actor is. */
    void place() {
        body.place(findLevel(), actor.velocity());
    }

    void push(Vec3 impulse) {
        catchUp();
        body.addVelocity(impulse);
        actor.setVelocity(body.velocity());
    }

    void step(double seconds) {
        catchUp();
        if (!body.isResting()) {
            body.step(seconds);
            show();
            actor.setVelocity(body.velocity());
        }
    }

    /** Takes over from where the crowd has left the actor. */
    private void catchUp() {
        if (!shown().equals(actor.position()) || !body.velocity().equals(actor.velocity())) {
            place();
        }
    }

    /** Takes the level from the actor's feet, and returns where its body belongs. */
    private Vec3 findLevel() {
        if (footing == null) {
            return actor.position();
        }
        footing.place(actor.feet());
        return actor.position().minus(new Vec3(0, footing.height(), 0));
    }

    private void show() {
        if (footing != null) {
            footing.confine(body);
        }
        actor.moveTo(shown());
    }

    private Vec3 shown() {
        return footing == null ? body.position() : body.position().plus(new Vec3(0, footing.height(), 0));
    }
}
