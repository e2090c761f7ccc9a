package citadel.engine.sync;

import citadel.api.PlayerLimits;
import citadel.engine.wire.SyncRequest;
import citadel.engine.world.WorldActor;
import citadel.engine.world.WorldState;
import citadel.map.Vec3;
import citadel.spatial.Overlay;
import citadel.spatial.collision.Hit;
import citadel.spatial.movement.MoveValidator;
import citadel.spatial.movement.MoveVerdict;
import org.jspecify.annotations.Nullable;

/** A player's actor, and the checks on what its client asks. Lengths are in map units, and times in seconds. */
final class Avatar {
    /** How long after a teleport or a resume a client may still be reporting from the old place. */
    private static final double IN_FLIGHT_SECONDS = 1;

    /** The least time between two {@code correction} messages. */
    private static final double CORRECTION_SECONDS = 0.1;

    /** How long an impulse raises the cap on an input's velocity, once the client knows of it. */
    private static final double IMPULSE_SECONDS = 5;

    // The heights above the ground at which a reported point counts as the feet or the centre, in body heights.
    private static final double HIGHEST_FEET = 0.15;
    private static final double LOWEST_CENTER = 0.3;
    private static final double HIGHEST_CENTER = 0.7;

    final WorldActor actor;
    final ActorReplica replica;
    final int epoch;
    final MoveValidator validator;
    final InputQueue inputs = new InputQueue();

    /** Whether {@code inputs} messages move it. */
    boolean predicted;
    /** Whether {@code move} messages move it. */
    boolean relayed;
    /** Whether the client must be sent a {@code correction}, as soon as one may be sent. */
    boolean owesCorrection;

    /** Where it came in from the lobby. While this is set, an {@code announce} may still choose another place. */
    @Nullable
    Vec3 provisionalAt;

    /** Null unless the server moves it. */
    @Nullable
    SimulatedPlayer simulated;
    /** Whether its {@code body_settings} may differ from those that were last sent. */
    boolean owesBodySettings;

    byte @Nullable [] bodySettingsSent;

    private final WorldState world;
    private PlayerLimits limits;
    /** The newest epoch that an input for this avatar has carried, or 0. */
    private long newestInputEpoch;

    private boolean seenAtCenter;
    private boolean seenAtFeet;
    private @Nullable Vec3 placedAt;
    /** The client's last report from before it learned of a teleport. */
    private @Nullable Vec3 staleReport;

    private double impulseSpeed;
    private double impulseAt;
    private double staleUntil;
    private double correctedAt = Double.NEGATIVE_INFINITY;
    /** Refused moves are not reported until this time. It is infinite from a resume until the first move after it. */
    private double excusedUntil = Double.NEGATIVE_INFINITY;

    Avatar(WorldState world, ActorReplica replica, int epoch, MoveValidator validator, PlayerLimits limits) {
        this.world = world;
        this.actor = replica.actor;
        this.replica = replica;
        this.epoch = epoch;
        this.validator = validator;
        this.limits = limits;
        world.platforms().addReporter(actor, validator);
    }

    PlayerLimits limits() {
        return limits;
    }

    void setLimits(PlayerLimits limits) {
        boolean modeChanges = limits.movement() != this.limits.movement();
        Vec3 feet = actor.feet();
        this.limits = limits;
        validator.setLimits(Avatars.moveLimits(limits));
        reshape();
        if (modeChanges) {
            // Its origin may differ between the modes.
            actor.moveTo(feet.plus(world.up().times(actor.lift())));
        }
    }

    /**
     * Whether an input's epoch is acceptable. Some clients ignore {@code assignment} and always send their first epoch.
     * Others take the new one, and may or may not restart their input numbers. So for a later avatar, the numbering
     * continues from whatever the client sends.
     */
    boolean admit(SyncRequest.Input input) {
        if (input.epoch() < Math.max(1, newestInputEpoch) || input.epoch() > epoch) {
            return false;
        }
        if (input.epoch() > newestInputEpoch && epoch > 1) {
            inputs.resumeAt(input.seq());
        }
        newestInputEpoch = input.epoch();
        return true;
    }

    /**
     * Moves the actor if the move is allowed. A refusal may move it too, as when it should have fallen by now.
     *
     * @param step whether the server has reckoned the position from the actor's own
     */
    MoveVerdict move(Vec3 position, boolean step, double now) {
        excusedUntil = Math.min(excusedUntil, now + IN_FLIGHT_SECONDS);
        MoveVerdict verdict = MoveVerdict.ACCEPTED;
        if (limits.checks()) {
            verdict = step ? validator.checkStep(position, now) : validator.check(position, now);
        } else {
            validator.place(position, now);
        }
        actor.moveTo(validator.position());
        return verdict;
    }

    /** Returns true if the actor has fallen or been pushed while its client was silent, which the client must be told. */
    boolean advance(double now) {
        if (!limits.checks() || !validator.advance(now)) {
            return false;
        }
        actor.moveTo(validator.position());
        actor.setVelocity(Vec3.ZERO);
        return true;
    }

    /** Lets the client's moves show an impulse. */
    void allowImpulse(Vec3 velocity, double now) {
        validator.impulse(velocity, now);
        impulseSpeed = impulseSpeed(now) + velocity.length();
        impulseAt = now;
    }

    /** How far recent impulses raise the cap on an input's velocity. The move is still checked. */
    double impulseSpeed(double now) {
        return now - impulseAt <= limits.lag() + IMPULSE_SECONDS ? impulseSpeed : 0;
    }

    /** Returns the part of a velocity or a move that the client controls, which may exclude the height. */
    Vec3 clientsPart(Vec3 vector) {
        return validator.takesHeightFromClient() ? vector : new Vec3(vector.x(), 0, vector.z());
    }

    /** The distance between two positions, along the axes that the client controls. */
    double gap(Vec3 one, Vec3 other) {
        return clientsPart(one.minus(other)).length();
    }

    /** Whether a correction must be sent now. If so, it counts as sent. */
    boolean takeDueCorrection(double now) {
        if (!owesCorrection || now - correctedAt < CORRECTION_SECONDS) {
            return false;
        }
        owesCorrection = false;
        correctedAt = now;
        return true;
    }

    void resumed() {
        inputs.expectGap();
        excusedUntil = Double.POSITIVE_INFINITY;
    }

    /** Whether a refused move may be the honest result of playing on while the connection was down. */
    boolean isExcused(MoveVerdict verdict, double now) {
        return verdict != MoveVerdict.INVALID && now <= excusedUntil;
    }

    /** Call this when the server has put the actor somewhere else. */
    void teleported(double now) {
        expectStale(staleReport == null || now > staleUntil ? validator.position() : staleReport, now);
        placedAt = actor.position();
        provisionalAt = null;
        // In a teleport on the spot, as at a change of mode, the velocity is not one that game logic has given.
        boolean thrown = !actor.velocity().isZero() && !actor.position().equals(validator.position());
        validator.place(actor.position(), now);
        if (thrown) {
            validator.impulse(actor.velocity(), now);
        }
    }

    /** Notes that the client still believes itself to be at this position, until it hears otherwise. */
    void expectStale(Vec3 position, double now) {
        staleReport = position;
        staleUntil = now + IN_FLIGHT_SECONDS;
    }

    /** Whether a report continues from the old place, and so was sent before the client learned of a teleport. */
    boolean isStale(Vec3 reported, double now) {
        if (staleReport != null && now <= staleUntil && gap(reported, staleReport) < gap(reported, actor.position())) {
            staleReport = reported;
            return true;
        }
        staleReport = null;
        return false;
    }

    /**
     * Uses a reported point to learn whether the client reports its feet or its centre. Feet in mid-jump look like a
     * centre, so one report on the ground settles it.
     */
    void learnOrigin(Vec3 reported) {
        Overlay overlay = world.overlay();
        if (seenAtFeet || overlay == null || (placedAt != null && placedAt.distanceTo(reported) < actor.height())) {
            return;
        }
        Hit ground = overlay.collision().groundBelow(reported, HIGHEST_CENTER * actor.height());
        if (ground != null) {
            // A moving obstacle may have risen to a lagging client's centre.
            seenAtFeet =
                    ground.distance() <= HIGHEST_FEET * actor.height() && (ground.obstacle() == 0 || !seenAtCenter);
            seenAtCenter |= ground.distance() >= LOWEST_CENTER * actor.height();
            reshape();
        }
    }

    private void reshape() {
        boolean center = switch (limits.origin()) {
            case AUTO -> seenAtCenter && !seenAtFeet && limits.movement() == PlayerLimits.Movement.REPORTED;
            case FEET -> false;
            case CENTER -> true;
        };
        double height = limits.height();
        actor.setShape(limits.radius(), height, center && validator.takesHeightFromClient() ? height / 2 : 0);
        validator.setAvatar(actor.id(), actor.lift(), limits.origin() != PlayerLimits.Origin.AUTO);
    }
}
