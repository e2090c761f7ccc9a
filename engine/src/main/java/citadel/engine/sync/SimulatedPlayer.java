package citadel.engine.sync;

import citadel.engine.wire.BodyFrames;
import citadel.engine.wire.SyncRequest;
import citadel.engine.world.WorldActor;
import citadel.engine.world.WorldState;
import citadel.map.Marker.Rotation;
import citadel.map.Vec3;
import citadel.spatial.movement.PlayerBody;

/** The body that moves one avatar in simulated mode. Lengths are in map units, and times in seconds. */
final class SimulatedPlayer {
    private static final double LONGEST_INPUT = 0.1;

    /** A player with no facing of its own turns to the way that it walks, above this speed in radii a second. */
    private static final double TURNING_SPEED = 0.1;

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

    SimulatedPlayer(
            WorldState world, WireSpace space, Avatar avatar, PlayerBody.Settings settings, StepAllowance allowance) {
        this.world = world;
        this.space = space;
        this.avatar = avatar;
        actor = avatar.actor;
        body = new PlayerBody(world.rules(), world.markers(), settings, actor.feet(), actor.id());
        this.allowance = allowance;
        world.platforms().addRider(actor, body);
        body.push(actor.velocity());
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
        double seconds = input.seconds() > 0 ? Math.min(input.seconds(), Math.max(LONGEST_INPUT, step)) : 0;
        remainder += seconds / step;
        long steps = Math.round(remainder);
        remainder -= steps;
        jumping |= input.jump();
        for (long i = 0; i < steps && allowance.take(now); i++) {
            step(wanted, jumping);
            jumping = false;
        }
        if (steps > 0 && body.body().isGrounded()) {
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
        moveActor();
    }

    byte[] stateFrame(long tick) {
        return BodyFrames.state(avatar.epoch, avatar.inputs.applied(), tick, teleports, body);
    }

    private void step(Vec3 wanted, boolean jump) {
        body.step(wanted, jump, world.stepSeconds());
        Vec3 feet = body.feet();
        Vec3 inside = space.confine(feet);
        if (!inside.equals(feet)) {
            body.place(inside, Vec3.ZERO);
        }
        moveActor();
    }

    private void moveActor() {
        actor.moveTo(body.feet().plus(world.up().times(actor.lift())));
        actor.setVelocity(body.body().velocity());
    }
}
