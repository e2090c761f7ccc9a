package citadel.engine.room;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import citadel.api.RpcReply;
import citadel.engine.metrics.Metrics;
import citadel.engine.scheduler.Strand;
import citadel.engine.session.Session;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** The calls of {@code citadel.match} by this node's clients that have had no reply. A session has at most one. */
final class MatchRequests {
    /** The tickets and this node's {@link Matcher} run here. No game code does. */
    final Strand strand;

    private final Topology topology;
    private final RoomManager manager;
    private final AtomicBoolean pollWaiting = new AtomicBoolean();

    /** By participant id. It changes only on the strand. */
    private final Map<Long, MatchTicket> tickets = new ConcurrentSkipListMap<>();

    MatchRequests(RoomManager manager, Topology topology, Metrics metrics) {
        this.manager = manager;
        this.topology = topology;
        strand = manager.newStrand();
        metrics.gauge("citadel.match.waiting", "Clients that wait for citadel.match", tickets::size);
    }

    /** Starts a call, and returns null unless it is refused at once. The caller is on the strand, and holds the session. */
    @Nullable
    RpcReply start(Session session, long requestId, byte[] payload) {
        if (tickets.containsKey(session.id())) {
            return RpcReply.error("you are already waiting for a match; cancel that first");
        }
        MatchQuery query;
        try {
            query = MatchQuery.parse(new String(payload, UTF_8), manager.nameBytes);
        } catch (IllegalArgumentException e) {
            return RpcReply.error(String.valueOf(e.getMessage()));
        }
        MatchTicket ticket = new MatchTicket(manager, session, requestId, query, session.roomId());
        tickets.put(session.id(), ticket);
        ticket.connect();
        return null;
    }

    /** Answers {@code citadel.cancel_match}. The caller is on the strand, and holds the session. */
    RpcReply cancel(Session session) {
        MatchTicket ticket = tickets.get(session.id());
        if (ticket != null) {
            ticket.fail("the request was cancelled");
        }
        return RpcReply.of("{\"cancelled\":" + (ticket != null) + "}");
    }

    /** Ends the call of a held session that is going elsewhere. May be called from any thread. */
    void onOtherJoin(Session session) {
        MatchTicket ticket = tickets.get(session.id());
        if (ticket != null) {
            ticket.withdraw("the request was cancelled by another join");
        }
    }

    MatchChannel.Opener matcher() {
        return requireNonNullElse(topology.matcher(), manager.matcher());
    }

    boolean remove(MatchTicket ticket) {
        return tickets.remove(ticket.session.id(), ticket);
    }

    /** Call it on each tick, and when the server stops. May be called from any thread. */
    void postPoll() {
        if ((!tickets.isEmpty() || manager.matcher().isActive()) && pollWaiting.compareAndSet(false, true)) {
            strand.post(() -> {
                pollWaiting.set(false);
                long now = manager.nanoTime();
                tickets.values().forEach(ticket -> ticket.poll(now));
                manager.matcher().poll(now);
            });
        }
    }
}
