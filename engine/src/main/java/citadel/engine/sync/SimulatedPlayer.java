package citadel.engine.sync;

import citadel.engine.wire.BodyFrames;
import citadel.engine.wire.SyncRequest;
import citadel.engine.world.WorldActor;
import citadel.engine.world.WorldState;
import citadel.map.Marker.Rotation;
import citadel.map.Vec3;
import citadel.spatial.Overlay;
import citadel.spatial.collision.Hit;
import citadel.spatial.movement.PlayerBody;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The body that moves one avatar in simulated mode. Lengths are in map units, and times in seconds. */
final class SimulatedPlayer {
    /** A player with no facing of its own turns to the way that it walks, above this speed in radii a second. */
    private static final double TURNING_SPEED = 0.1;

    /** In body heights. */
    private static final double FARTHEST_GROUND = 1e5;

    private final WorldState world;
    private final WireSpace space;
    private final Avatar avatar;
    private final WorldActor actor;
    private final PlayerBody body;
    private final StepAllowance allowance;

    /** What is left of the inputs' time after their whole steps, in steps. */
    private double remainder;
    /** Whether an input has asked for a jump, and no step has run since. */
    private boolean jumping;

    private int teleports;
    /** Where its feet were placed, or near where they last stood since then. */
    private Vec3 safePlace;
    /** Whether it has stood since it was last placed. */
    private boolean hasStood;

    SimulatedPlayer(
            WorldState world, WireSpace space, Avatar avatar, PlayerBody.Settings settings, StepAllowance allowance) {
        this.world = world;
        this.space = space;
        this.avatar = avatar;
        actor = avatar.actor;
        body = new PlayerBody(world.rules(), world.markers(), settings, actor.feet(), actor.id());
        this.allowance = allowance;
        world.platforms().addRider(actor, body);
        safePlace = body.feet();
        // Until now its velocity was whatever the client claimed.
        body.push(actor.velocity().without(world.up()).capped(settings.speed()));
        moveActor();
    }

    void setSettings(PlayerBody.Settings settings) {
        body.setSettings(settings);
        moveActor();
    }

    /** Runs the whole steps that an input covers. Those for which there has been no time are dropped. */
    void apply(SyncRequest.Input input, double now) {
        catchUp(now);
        avatar.provisionalAt = null;
        Vec3 wanted = input.velocity().isFinite() ? space.fromWire(input.velocity()) : Vec3.ZERO;
        double step = world.stepSeconds();
        double seconds =
                input.seconds() > 0 ? Math.min(input.seconds(), Math.max(AvatarMovement.LONGEST_INPUT, step)) : 0;
        remainder += seconds / step;
        long steps = Math.round(remainder);
        remainder -= steps;
        jumping |= input.jump();
        for (long i = 0; i < steps && allowance.take(now); i++) {
            step(wanted, jumping);
            jumping = false;
        }
        if (steps > 0 && body.isSupported()) {
            allowance.forgetLostTime(now, avatar.limits().lag());
        }
        if (Double.isFinite(input.facing())) {
            actor.setRotation(Rotation.ofYaw(world.frame().up(), input.facing()));
        } else {
            actor.turn(world.frame().up(), TURNING_SPEED * actor.radius(), seconds);
        }
    }

    /** Steps a player whose client is silent or too far behind, with no intent. */
    void catchUp(double now) {
        for (int steps = allowance.takeOverdue(now, avatar.limits().lag()); steps > 0; steps--) {
            step(Vec3.ZERO, false);
            jumping = false;
        }
    }

    void push(Vec3 impulse) {
        body.push(impulse);
        moveActor();
    }

    /** Call this when the server has put the actor somewhere else. */
    void teleported() {
        teleports++;
        body.place(actor.feet(), actor.velocity());
        safePlace = body.feet();
        hasStood = false;
        moveActor();
    }

    /**
     * Where the actor goes if its fall is cut short: to the ground below, or else back to where it last stood. The
     * nearest ground would not do, since a player could steer towards a place that it cannot reach.
     */
    Vec3 landingPlace() {
        return positionFor(body.isSupported() ? body.feet() : Objects.requireNonNullElse(groundBelow(), safePlace));
    }

    byte[] stateFrame(long tick) {
        return BodyFrames.state(avatar.epoch, avatar.inputs.applied(), tick, teleports, body);
    }

    private void step(Vec3 wanted, boolean jump) {
        body.step(wanted, jump, world.stepSeconds());
        Vec3 feet = body.feet();
        Vec3 inside = space.confine(feet);
        if (!inside.equals(feet)) {
            // It has fallen off the map, unless it has only been thrown too high.
            if (hasStood && !body.isSupported() && inside.minus(feet).dot(world.up()) >= 0) {
                world.teleport(actor, avatar.validator.startFor(positionFor(safePlace)), Vec3.ZERO);
                return;
            }
            body.place(inside, Vec3.ZERO);
        } else if (body.body().isGrounded()
                && (!hasStood || feet.distanceTo(safePlace) > actor.height())
                // A body that stands on the very edge would fall again if it were put there.
                && groundBelow() != null) {
            safePlace = feet;
            hasStood = true;
        }
        moveActor();
    }

    /** Returns null if there is none, or if it is too steep to stand on. */
    private @Nullable Vec3 groundBelow() {
        Overlay overlay = world.overlay();
        Hit ground = overlay == null
                ? null
                : overlay.collision().groundBelow(body.body().position(), FARTHEST_GROUND * actor.height());
        double leastUp = Math.cos(Math.toRadians(world.defaultAgent().slope()));
        return ground != null && ground.normal().dot(world.up()) >= leastUp ? ground.point() : null;
    }

    private Vec3 positionFor(Vec3 feet) {
        return feet.plus(world.up().times(actor.lift()));
    }

    private void moveActor() {
        actor.moveTo(positionFor(body.feet()));
        actor.setVelocity(body.body().velocity());
    }
}
