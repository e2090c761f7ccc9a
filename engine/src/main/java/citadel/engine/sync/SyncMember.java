package citadel.engine.sync;

import citadel.api.Interest;
import citadel.api.PlayerLimits;
import citadel.engine.session.Session;
import citadel.engine.wire.SyncRequest;
import citadel.engine.world.PropertyTable;
import citadel.engine.world.WorldActor;
import citadel.map.Vec3;
import citadel.spatial.movement.MoveValidator;
import citadel.spatial.rate.TokenBucket;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** One client's replication state in one room. */
final class SyncMember {
    private static final double MOVES_PER_SECOND = 500;
    private static final double MOVE_BURST = 1000;

    /**
     * Where a player who has no avatar will appear.
     *
     * @param placed true if the game chose it, and false if the player left from there
     * @param validator that of its last avatar here, so that leaving and coming back does not refill its speed allowance
     */
    record StartPosition(
            Vec3 position, boolean placed, @Nullable MoveValidator validator) {}

    final Session session;
    final ClientSyncState client;
    /**
     * Events that wait for the client's next frame, because a hook has a sender only while a frame is being handled.
     * There are never more than the {@link InputQueue} held.
     */
    final Queue<Runnable> pendingEvents = new ArrayDeque<>(1);

    /** False while the game's join hook runs, during which the client must not be sent anything. */
    boolean welcomed;
    /** The {@link SyncRequest.Watch} topics that the client has asked for in this room. */
    int topics;

    /** Until the client announces an avatar, it is told only of NPCs that were spawned after this serial number. */
    long lastSerialBeforeWelcome;

    @Nullable
    Avatar avatar;
    /** The spawn marker at which its avatar started, or -1. */
    int spawnIndex = -1;
    /** Where the avatar must appear, whatever the client says. */
    @Nullable
    StartPosition start;
    /** Null if the room's setting applies. */
    @Nullable
    PlayerLimits limits;
    /** Null if the room's setting applies. */
    @Nullable
    Interest interest;
    /** Null until it subscribes or announces an avatar. */
    @Nullable
    ReplicationGroup group;
    /** Null while it sees everything. */
    @Nullable
    VisibleSet visible;
    /** Null until it watches properties. */
    @Nullable
    PropertyStream propertyStream;
    /** What the game has set before there is an avatar to take it. */
    @Nullable
    PropertyTable earlyProperties;

    /** Null until it watches obstacles in a room that has solid actors. */
    @Nullable
    SolidStream solidStream;

    private final TokenBucket moveRate;

    SyncMember(Session session, double now) {
        this.session = session;
        this.client = ClientSyncState.of(session);
        this.moveRate = new TokenBucket(MOVES_PER_SECOND, MOVE_BURST, (long) (now * 1e9));
    }

    @Nullable
    WorldActor actor() {
        return avatar == null ? null : avatar.actor;
    }

    boolean owns(ActorReplica replica) {
        return replica.actor.owner() == session.id();
    }

    boolean sees(ActorReplica replica) {
        return visible == null || owns(replica) || visible.holds(replica);
    }

    /** Whether the client has been told to spawn the actor, and has not been told to despawn it since. */
    boolean knows(ActorReplica replica) {
        if (!welcomed || !replica.announced || !sees(replica)) {
            return false;
        }
        return (avatar != null && avatar.replica.announced)
                || (!replica.actor.isPlayer() && replica.serial > lastSerialBeforeWelcome);
    }

    /** Takes work, counted in moves, from the client's rate limit. Returns false if there is not enough left. */
    boolean tryCharge(int moves, double now) {
        return moveRate.take(moves, (long) (now * 1e9));
    }

    void send(byte[] frame) {
        session.send(frame, true);
    }

    /** @param topic one of the bits of a {@code watch} frame */
    boolean watches(int topic) {
        return (topics & topic) != 0;
    }
}
