package citadel.engine.sync;

import java.util.Map;
import java.util.TreeMap;

/**
 * Clients that have subscribed or announced an avatar, and are told of one another's avatars. A room has one group. The
 * lobby cannot refuse a client, so it has many small groups, and its cost grows only linearly with its clients.
 */
final class ReplicationGroup {
    /** By participant. */
    final Map<Long, SyncMember> members = new TreeMap<>();
    /** By id. */
    final Map<Integer, ActorReplica> avatars = new TreeMap<>();

    /** The world's tick when an avatar or a member last did something. */
    long activeTick;
    /** The world's tick at its last round of snapshots. */
    long sentTick;
}
