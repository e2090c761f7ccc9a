package citadel.engine.room;

import citadel.api.RoomSpec;
import citadel.engine.session.JoinRequest;
import citadel.engine.session.Session;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Counts one room's seats, and decides who may take one. For that room's strand.
 *
 * <p>A seat is taken by a member, <i>granted</i> to a session that is on its way in, or <i>reserved</i> for a user that
 * the spec names.
 */
final class Seats {
    /** During a drain, how long a room may have been empty. It is enough for a transfer that is under way. */
    static final Duration MAX_EMPTY_IN_DRAIN = Duration.ofSeconds(5);

    private final Map<Long, Session> members;
    private final IntPredicate hasMemoryFor;
    private final long reservedUntilNanos;

    /** The reserved users that have not entered and are not on their way in. */
    private final Set<String> awaitedUsers;

    /** Each session on its way in, and whether it has taken its user's reserved seat. */
    private final Map<Session, Boolean> granted = new HashMap<>();

    /** Whether the room has no creator, and waits for a first player whoever that is. */
    private boolean awaitsAnyone;

    /** When the last member left, or else when the room was made. */
    private long emptySinceNanos;

    /** @param hasMemoryFor whether the world can hold that many players */
    Seats(RoomSpec spec, Map<Long, Session> members, IntPredicate hasMemoryFor, long nowNanos) {
        this.members = members;
        this.hasMemoryFor = hasMemoryFor;
        reservedUntilNanos = nowNanos + spec.reserveTime().toNanos();
        emptySinceNanos = nowNanos;
        awaitedUsers = new HashSet<>(spec.reserved());
    }

    /** Why a client may not create a room of this spec, in which it would have the first seat. Null if it may. */
    static @Nullable JoinRefusal refusalOfCreator(RoomSpec spec, Session creator) {
        if (!spec.open() || (spec.reservedOnly() && !isReservedUser(spec, creator))) {
            return JoinRefusal.ROOM_NOT_OPEN;
        }
        return isReservedUser(spec, creator) || fits(spec, spec.reserved().size() + 1) ? null : JoinRefusal.ROOM_FULL;
    }

    /** Whether the session must not learn that the room exists. Ids count from 1, so anyone could try them all. */
    static boolean isHiddenFrom(RoomSpec spec, Session session, JoinRequest request) {
        return !spec.listed()
                && request instanceof JoinRequest.ById
                && !request.isTransfer()
                && !isReservedUser(spec, session);
    }

    /** Why the session gets no seat, or null if there is one for it. */
    @Nullable
    JoinRefusal refusal(RoomSpec spec, Session session, JoinRequest request) {
        boolean isOpen = spec.open() && (!spec.reservedOnly() || isReservedUser(spec, session));
        if (!isOpen && !request.isTransfer()) {
            return JoinRefusal.ROOM_NOT_OPEN;
        }
        // If more seats are reserved than there are, they go to the reserved users who come first.
        int players = members.size() + granted.size() + (awaitedUsers.contains(session.userId()) ? 0 : reserved()) + 1;
        return fits(spec, players) && hasMemoryFor.test(players) ? null : JoinRefusal.ROOM_FULL;
    }

    void grant(Session session) {
        granted.put(session, awaitedUsers.remove(session.userId()));
    }

    /** The session has used its granted seat to become a member. */
    void entered(Session session) {
        granted.remove(session);
        awaitsAnyone = false;
        // Its user may have a seat reserved again, if another of the user's sessions failed on its way in.
        awaitedUsers.remove(session.userId());
    }

    void left(long nowNanos) {
        emptySinceNanos = nowNanos;
    }

    /** Takes back a granted seat. If it was a reserved one, it is reserved again. */
    void takeBack(Session session) {
        String user = session.userId();
        if (Boolean.TRUE.equals(granted.remove(session))
                && user != null
                && members.values().stream().noneMatch(member -> user.equals(member.userId()))) {
            awaitedUsers.add(user);
        }
    }

    /** Frees the reserved seats if their time is up, and returns whether there were any. */
    boolean expire(long nowNanos) {
        boolean expires = !awaitedUsers.isEmpty() && isReserveTimeUp(nowNanos);
        if (expires) {
            awaitedUsers.clear();
        }
        return expires;
    }

    /** Makes the room wait for its first player for as long as seats are reserved. */
    void awaitAnyone() {
        awaitsAnyone = true;
    }

    /** Whether an empty room should stay. */
    boolean awaitsPlayers(long nowNanos, boolean draining) {
        boolean holdsUpDrain = draining && nowNanos - emptySinceNanos >= MAX_EMPTY_IN_DRAIN.toNanos();
        return (awaitsAnyone || !awaitedUsers.isEmpty()) && !isReserveTimeUp(nowNanos) && !holdsUpDrain;
    }

    private boolean isReserveTimeUp(long nowNanos) {
        return nowNanos - reservedUntilNanos >= 0;
    }

    RoomInfo describe(long roomId, String name, RoomSpec spec) {
        return new RoomInfo(
                roomId,
                name,
                spec.map(),
                spec.mode(),
                members.size(),
                spec.maxPlayers(),
                spec.listed(),
                spec.open() && !spec.reservedOnly(),
                reserved() + granted.size(),
                spec.metadata());
    }

    private int reserved() {
        return awaitedUsers.size();
    }

    /** Whether nobody is in the room or on the way in. */
    boolean isEmpty() {
        return members.isEmpty() && granted.isEmpty();
    }

    private static boolean fits(RoomSpec spec, int players) {
        return spec.maxPlayers() == 0 || players <= spec.maxPlayers();
    }

    private static boolean isReservedUser(RoomSpec spec, Session session) {
        return session.userId() != null && spec.reserved().contains(session.userId());
    }
}
