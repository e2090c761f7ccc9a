package citadel.engine.sync;

import citadel.api.PlayerLimits;
import citadel.engine.wire.BodyFrames;
import citadel.engine.wire.SyncRequest;
import citadel.engine.world.WorldState;
import citadel.spatial.Overlay;
import citadel.spatial.movement.MoveLimits;
import citadel.spatial.movement.PlayerBody;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.DoubleSupplier;

/**
 * Gives a room's simulated players their bodies, and tells the clients that ask what they need to run the same body: its
 * settings, its state and the level's geometry.
 */
final class SimulatedPlayers {
    /** The pieces of geometry that one session may fetch in a second. */
    static final int PIECES_PER_SECOND = 64;

    /** Enough for four of the largest levels. Without it, a client could have megabytes a second sent for ever. */
    static final int PIECES_PER_TEN_MINUTES = 4000;

    private final ReplicationGraph graph;
    private final WorldState world;
    private final int stepsPerSnapshot;
    private final DoubleSupplier clock;
    /** By participant. They outlast their players for a while, so that leaving and coming back gains no time. */
    private final Map<Long, StepAllowance> allowances = new HashMap<>();

    private long lastRound = -1;

    /** @param clock in seconds */
    SimulatedPlayers(ReplicationGraph graph, int stepsPerSnapshot, DoubleSupplier clock) {
        this.graph = graph;
        this.world = graph.world;
        this.stepsPerSnapshot = stepsPerSnapshot;
        this.clock = clock;
    }

    /** Call this when an avatar has been given limits. They may change its mode. */
    void limitsChanged(SyncMember member, Avatar avatar) {
        SimulatedPlayer player = avatar.simulated;
        avatar.owesBodySettings = true;
        if (avatar.limits().movement() == PlayerLimits.Movement.SIMULATED) {
            avatar.owesCorrection = false;
            if (player == null) {
                avatar.inputs.expectGap();
                avatar.simulated =
                        new SimulatedPlayer(world, graph.space, avatar, settingsOf(avatar), allowanceFor(avatar));
            } else {
                player.setSettings(settingsOf(avatar));
            }
        } else if (player != null) {
            avatar.simulated = null;
            world.platforms().removeRider(avatar.actor);
            // A client that is told of its mode sends no more inputs, and those on their way are not meant as moves.
            avatar.predicted = !avatar.relayed || !member.watches(SyncRequest.Watch.BODY);
            // The client must know its mode before it hears where to go on from.
            sendSettings(member, avatar);
            world.teleport(avatar.actor, avatar.actor.position(), avatar.actor.velocity());
        }
    }

    /** Sends {@code body_settings}, if the client has asked for them and they have changed. */
    void sendSettings(SyncMember member, Avatar avatar) {
        if (!member.welcomed || !member.watches(SyncRequest.Watch.BODY)) {
            return;
        }
        avatar.owesBodySettings = false;
        Overlay overlay = world.overlay();
        BodyFrames.Mode mode = avatar.simulated != null
                ? BodyFrames.Mode.INTENT
                : avatar.relayed ? BodyFrames.Mode.POSITIONS : BodyFrames.Mode.INPUTS;
        byte[] frame = new BodyFrames.Settings(
                        mode,
                        overlay == null ? null : overlay.level().map(),
                        world.frame(),
                        world.defaultAgent(),
                        settingsOf(avatar),
                        avatar.limits().origin() == PlayerLimits.Origin.CENTER && avatar.actor.lift() > 0,
                        geometry().id,
                        avatar.simulated == null ? 0 : geometry().pieceCount())
                .frame(avatar.actor.id(), avatar.epoch);
        if (!Arrays.equals(frame, avatar.bodySettingsSent)) {
            avatar.bodySettingsSent = frame;
            member.send(frame);
        }
    }

    /** Answers a {@code geometry}. A level is given only to those whom the game has made simulated players. */
    void sendGeometry(SyncMember member, long piece, long nowNanos) {
        if (member.avatar != null
                && member.avatar.simulated != null
                && piece < geometry().pieceCount()
                && member.session.quota.take("geometry", PIECES_PER_SECOND, Duration.ofSeconds(1), nowNanos)
                && member.session.quota.take("levels", PIECES_PER_TEN_MINUTES, Duration.ofMinutes(10), nowNanos)) {
            // As reliable frames, the pieces would crowd out those that a resume needs. The client asks again instead.
            member.session.send(geometry().frame((int) piece), false);
        }
    }

    /** Sends what is due. Call it after the snapshots. */
    void publish() {
        long round = world.tick() / stepsPerSnapshot;
        for (SyncMember member : graph.members.values()) {
            Avatar avatar = member.avatar;
            if (avatar == null || !member.welcomed) {
                continue;
            }
            if (avatar.owesBodySettings) {
                sendSettings(member, avatar);
            }
            if (avatar.simulated == null) {
                continue;
            }
            if (!avatar.actor.velocity().isZero()) {
                // It may be moving with no frame from its client.
                graph.markActive(member.group);
            }
            if (!avatar.predicted) {
                avatar.predicted = true;
                Avatars.sendAssignment(member, avatar);
            }
            SnapshotStream stream = member.client.stream;
            if (round != lastRound && member.watches(SyncRequest.Watch.BODY)) {
                long tick = stream == null ? world.tick() : stream.wireTick(world.tick());
                member.session.send(avatar.simulated.stateFrame(tick), false);
            }
        }
        lastRound = round;
    }

    private StepAllowance allowanceFor(Avatar avatar) {
        double now = clock.getAsDouble();
        allowances.values().removeIf(old -> old.isStale(now));
        StepAllowance allowance = allowances.computeIfAbsent(
                avatar.actor.owner(),
                first -> new StepAllowance(world.stepSeconds(), stepsPerSnapshot * world.stepSeconds()));
        allowance.start(now, avatar.limits().lag());
        return allowance;
    }

    private LevelGeometry geometry() {
        Overlay overlay = world.overlay();
        return overlay == null ? LevelGeometry.EMPTY : LevelGeometry.of(overlay.level());
    }

    private PlayerBody.Settings settingsOf(Avatar avatar) {
        PlayerLimits limits = avatar.limits();
        double fastest = Double.isFinite(limits.speed()) ? PlayerBody.MAX_SPEED : MoveLimits.DEFAULT_SPEED;
        return new PlayerBody.Settings(
                limits.radius(),
                limits.height(),
                Math.min(limits.speed(), fastest * world.frame().unitsPerMeter()),
                limits.jump(),
                limits.gravity(),
                limits.airJumps(),
                // With no map there is nothing to stand on.
                limits.fly() || world.overlay() == null,
                limits.surf());
    }
}
