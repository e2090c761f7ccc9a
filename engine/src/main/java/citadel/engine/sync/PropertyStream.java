package citadel.engine.sync;

import citadel.engine.wire.PropertyWriter;
import citadel.engine.wire.SyncRequest;
import citadel.engine.world.PropertyTable;
import citadel.engine.world.PropertyTable.Revision;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Sends one client the properties that it may know of. Nothing is queued: it remembers which revisions the client has,
 * and sends the difference. A client that is behind therefore skips values, and its rate is bounded however much changes.
 */
final class PropertyStream {
    /** This is also the burst. */
    static final int BYTES_PER_SECOND = 64 << 10;

    private final SyncMember member;
    /** What the client has, by object id. Clients that are up to date share the lists. */
    private final Map<Integer, List<Revision>> sent = new HashMap<>();

    /** In bytes. It may be overdrawn, because the changes of one object are never split. */
    private double allowance = BYTES_PER_SECOND;

    private double refilledAt;
    /** The place among the actors at which the last round ran out of allowance. The next starts there, so none starves. */
    private int resumeAt;

    PropertyStream(SyncMember member) {
        this.member = member;
    }

    /**
     * Sends the changes that the rate and the connection allow.
     *
     * @param replicas those of the member's group
     * @param now in seconds
     * @return false if some may be left
     */
    boolean sendChanges(@Nullable PropertyTable room, List<ActorReplica> replicas, double now) {
        if (member.session.isCongested()) {
            return false;
        }
        allowance = Math.min(BYTES_PER_SECOND, allowance + BYTES_PER_SECOND * (now - refilledAt));
        refilledAt = now;
        PropertyWriter out = new PropertyWriter();
        int places = replicas.size() + 1;
        int left = places;
        for (; left > 0 && out.size() < allowance; left--) {
            resumeAt %= places;
            if (resumeAt == 0) {
                update(PropertyWriter.ROOM, isWatching() ? room : null, false, out);
            } else {
                update(replicas.get(resumeAt - 1), out);
            }
            resumeAt++;
        }
        resumeAt = left == 0 ? 0 : resumeAt;
        send(out);
        return left == 0;
    }

    /** Sends the last values of an actor that is being despawned, if the rate allows, and has the client forget it. */
    void despawned(ActorReplica replica) {
        if (replica.actor.propertiesOrNull() != null) {
            PropertyWriter out = new PropertyWriter();
            if (allowance > 0) {
                update(replica, out);
            }
            update(replica.actor.id(), null, false, out);
            send(out);
        }
    }

    /** Has a leaving client forget everything. If its join fails, it comes back to the lobby with no other sign. */
    void departed() {
        PropertyWriter out = new PropertyWriter();
        sent.keySet().forEach(out::forget);
        send(out);
    }

    private void update(ActorReplica replica, PropertyWriter out) {
        PropertyTable table = replica.actor.propertiesOrNull();
        if (table != null) {
            update(replica.actor.id(), isWatching() && member.sees(replica) ? table : null, member.owns(replica), out);
        }
    }

    /** @param table null if the client may know nothing of the object */
    @SuppressWarnings("ReferenceEquality") // The list is the same object until the table changes.
    private void update(int id, @Nullable PropertyTable table, boolean isOwner, PropertyWriter out) {
        if (table == null) {
            if (sent.remove(id) != null) {
                out.forget(id);
            }
            return;
        }
        List<Revision> wanted = table.revisions(isOwner);
        List<Revision> held = sent.getOrDefault(id, List.of());
        // A client must not learn from a later "forget" that the object had properties for its owner.
        if (held == wanted || (held.isEmpty() && wanted.isEmpty())) {
            return;
        }
        int next = 0;
        for (Revision revision : wanted) {
            while (next < held.size() && held.get(next).key().compareTo(revision.key()) < 0) {
                out.remove(id, held.get(next++).key());
            }
            Revision old = next < held.size() && held.get(next).key().equals(revision.key()) ? held.get(next++) : null;
            if (!revision.equals(old)) {
                out.set(id, revision.key(), table.encoded(revision.key()));
            }
        }
        held.subList(next, held.size()).forEach(gone -> out.remove(id, gone.key()));
        sent.put(id, wanted);
    }

    private boolean isWatching() {
        return member.watches(SyncRequest.Watch.PROPERTIES);
    }

    private void send(PropertyWriter out) {
        if (out.size() > 0) {
            allowance -= out.size();
            member.send(out.frame());
        }
    }
}
