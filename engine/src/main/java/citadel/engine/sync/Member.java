package citadel.engine.sync;

import citadel.api.Interest;
import citadel.api.PlayerLimits;
import citadel.api.WorldListener;
import citadel.engine.session.Session;
import citadel.engine.world.WorldActor;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One client's stay in one place. */
final class Member {
    private static final double MOVES_PER_SECOND = 500;
    private static final double MOVE_BURST = 1000;

    final Session session;
    final Client client;
    /**
     * Events that wait for the client's next frame, since only then may a hook have its {@code ctx}. Until that frame
     * there can be no more than its {@link InputQueue} held.
     */
    final Queue<Consumer<WorldListener>> untold = new ArrayDeque<>(1);

    /** False while the script's join hook runs, when the client must not yet be sent anything. */
    boolean welcomed;
    /** Until it announces an avatar, it is told only of the script's actors that are younger than this. */
    long lastSerialBeforeWelcome;

    @Nullable
    Avatar avatar;
    /** Where the avatar must appear, whatever the client says. */
    @Nullable
    Whereabouts start;
    /** Null for the room's. */
    @Nullable
    PlayerLimits limits;
    /** Null for the room's. */
    @Nullable
    Interest interest;
    /** Null until it subscribes or announces an avatar. */
    @Nullable
    Group group;
    /** Null while it sees everything. */
    @Nullable
    Sight sight;

    private double movesLeft = MOVE_BURST;
    private double movesCountedAt;

    Member(Session session, double now) {
        this.session = session;
        this.client = Client.of(session);
        this.movesCountedAt = now;
    }

    @Nullable
    WorldActor actor() {
        return avatar == null ? null : avatar.actor;
    }

    boolean owns(Replica replica) {
        return replica.actor.owner() == session.id();
    }

    boolean sees(Replica replica) {
        return sight == null || owns(replica) || sight.holds(replica);
    }

    /** Whether the client has been sent a kind 17 or 18 for the actor, and no kind 19 since. */
    boolean knows(Replica replica) {
        if (!welcomed || !replica.announced || !sees(replica)) {
            return false;
        }
        return (avatar != null && avatar.replica.announced)
                || (!replica.actor.isPlayer() && replica.serial > lastSerialBeforeWelcome);
    }

    /** Charges work, counted in moves, to the client's rate. False if that is used up. */
    boolean afford(int moves, double now) {
        movesLeft = Math.min(MOVE_BURST, movesLeft + (now - movesCountedAt) * MOVES_PER_SECOND);
        movesCountedAt = now;
        if (movesLeft < moves) {
            return false;
        }
        movesLeft -= moves;
        return true;
    }

    void send(byte[] frame) {
        session.send(frame, true);
    }
}
