package citadel.engine.sync;

import java.util.Map;
import java.util.TreeMap;

/**
 * Clients that have subscribed or announced an avatar, and are told of one another's avatars. A room is one group. The
 * lobby cannot refuse a client, so it has many small ones, and its cost is in proportion to their number.
 */
final class Group {
    /** By participant. */
    final Map<Long, Member> members = new TreeMap<>();
    /** By id. */
    final Map<Integer, Replica> avatars = new TreeMap<>();

    /** The world's tick when an avatar or a member last did something. */
    long activeTick;
    /** The world's tick at its last round of snapshots. */
    long sentTick;
}
