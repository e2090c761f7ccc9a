package citadel.engine.room;

import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** The lobby or a room as its logic sees it. For use on that place's strand only. */
public interface Scope {
    /** In ascending order of id. The lobby's members are all connections, in a room or not. */
    Collection<Session> members();

    @Nullable
    Session member(long id);

    /** Says that the logic ran out of time, so that its next turns can be kept away from well-behaved rooms. */
    void reportOverrun();

    /** Counts a player's move that was not allowed. */
    default void reportRefusedMove() {}

    /** Counts a position that was not relayed, because of the limit on their rate. */
    default void reportDroppedPosition() {}

    /** The time that worlds go by. It moves in whole beats of the ticker, so a wake's jitter changes no count of steps. */
    long worldNanos();

    /** Says whether the stage has anything to do when a snapshot is due but no tick. */
    void wakeBetweenTicks(boolean wanted);

    default void broadcast(byte[] frame, boolean reliable, @Nullable Session except) {
        for (Session member : members()) {
            if (member != except) {
                member.send(frame, reliable);
            }
        }
    }
}
