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

/** A player's actor, and the checks that stand between it and its client. In map units and seconds. */
final class Avatar {
    /** How long after a teleport or a resume a client may still be reporting from the old place. */
    private static final double IN_FLIGHT_SECONDS = 1;

    // How far above the ground a reported point is, in heights.
    private static final double HIGHEST_FEET = 0.15;
    private static final double LOWEST_CENTER = 0.3;
    private static final double HIGHEST_CENTER = 0.7;

    final WorldActor actor;
    final Replica replica;
    final int epoch;
    final MoveValidator check;
    final InputQueue inputs = new InputQueue();
    final Corrections corrections = new Corrections();

    /** Whether kind 9 moves it. */
    boolean predicted;
    /** Whether kind 20 moves it. */
    boolean relayed;
    /** Where it came in from the lobby, for as long as a kind 16 meant for this room may still choose another place. */
    @Nullable
    Vec3 provisionalAt;

    private final WorldState world;
    private PlayerLimits limits;
    /** The newest epoch that an input for this avatar has quoted, or 0. */
    private long quotedEpoch;

    private boolean seenAtCenter;
    private boolean seenAtFeet;
    private @Nullable Vec3 placedAt;
    /** The client's last report from before it heard of a teleport. */
    private @Nullable Vec3 staleReport;

    private double staleUntil;
    /** Infinite from a resume until the first move after it. */
    private double excusedUntil = Double.NEGATIVE_INFINITY;

    Avatar(WorldState world, Replica replica, int epoch, MoveValidator check, PlayerLimits limits) {
        this.world = world;
        this.actor = replica.actor;
        this.replica = replica;
        this.epoch = epoch;
        this.check = check;
        this.limits = limits;
    }

    PlayerLimits limits() {
        return limits;
    }

    void setLimits(PlayerLimits limits) {
        this.limits = limits;
        check.setLimits(Avatars.moveLimits(limits));
        reshape();
    }

    /**
     * Whether an input's epoch will do. Some clients ignore kind 11 and quote their first for good; others take the new
     * one, and may or may not start counting again. So for a later avatar the count goes on from where the client is.
     */
    boolean admit(SyncRequest.Input input) {
        if (input.epoch() < Math.max(1, quotedEpoch) || input.epoch() > epoch) {
            return false;
        }
        if (input.epoch() > quotedEpoch && epoch > 1) {
            inputs.resumeAt(input.seq());
        }
        quotedEpoch = input.epoch();
        return true;
    }

    /** Moves the actor if the move is allowed. */
    MoveVerdict move(Vec3 position, double now) {
        excusedUntil = Math.min(excusedUntil, now + IN_FLIGHT_SECONDS);
        MoveVerdict verdict = MoveVerdict.ACCEPTED;
        if (limits.checks()) {
            verdict = check.check(position, now);
        } else {
            check.place(position, now);
        }
        if (verdict.isAccepted()) {
            actor.moveTo(check.position());
        }
        return verdict;
    }

    /** A velocity or a move, less what is not the client's to say. */
    Vec3 clientsPart(Vec3 vector) {
        return check.takesHeightFromClient() ? vector : new Vec3(vector.x(), 0, vector.z());
    }

    /** How far apart two positions are, as far as the client's word goes. */
    double gap(Vec3 one, Vec3 other) {
        return clientsPart(one.minus(other)).length();
    }

    void resumed() {
        inputs.expectGap();
        excusedUntil = Double.POSITIVE_INFINITY;
    }

    /** Whether a refused move may be the honest result of playing on while the connection was down. */
    boolean isExcused(MoveVerdict verdict, double now) {
        return verdict != MoveVerdict.INVALID && now <= excusedUntil;
    }

    /** The actor has been put somewhere by the server. */
    void teleported(double now) {
        expectStale(staleReport == null || now > staleUntil ? check.position() : staleReport, now);
        placedAt = actor.position();
        provisionalAt = null;
        check.place(actor.position(), now);
    }

    /** Says that the client, until it hears otherwise, believes itself to be there. */
    void expectStale(Vec3 position, double now) {
        staleReport = position;
        staleUntil = now + IN_FLIGHT_SECONDS;
    }

    /** Whether a report was sent before the client heard of a teleport: it carries on from the old place. */
    boolean isStale(Vec3 reported, double now) {
        if (staleReport != null && now <= staleUntil && gap(reported, staleReport) < gap(reported, actor.position())) {
            staleReport = reported;
            return true;
        }
        staleReport = null;
        return false;
    }

    /** Learns from a point that the client chose whether it reports its feet. Feet in mid-jump look like a centre. */
    void learnOrigin(Vec3 reported) {
        Overlay overlay = world.overlay();
        if (seenAtFeet || overlay == null || (placedAt != null && placedAt.distanceTo(reported) < actor.height())) {
            return;
        }
        Hit ground = overlay.collision().groundBelow(reported, HIGHEST_CENTER * actor.height());
        if (ground != null) {
            seenAtFeet = ground.distance() <= HIGHEST_FEET * actor.height();
            seenAtCenter |= ground.distance() >= LOWEST_CENTER * actor.height();
            reshape();
        }
    }

    private void reshape() {
        boolean center = switch (limits.origin()) {
            case AUTO -> seenAtCenter && !seenAtFeet;
            case FEET -> false;
            case CENTER -> true;
        };
        double height = limits.height();
        actor.setShape(limits.radius(), height, center && check.takesHeightFromClient() ? height / 2 : 0);
    }
}
