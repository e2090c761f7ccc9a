package citadel.engine.room;

import citadel.api.RpcReply;
import citadel.engine.metrics.Metrics;
import citadel.engine.scheduler.Strand;
import citadel.engine.session.Session;
import citadel.engine.wire.Frames;
import io.micrometer.core.instrument.Counter;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Set;
import java.util.function.Consumer;

/** Answers the RPCs that belong to the server and not to the game. Thread-safe. */
final class BuiltInRpcs {
    private static final String ROOMS = "citadel.rooms";
    private static final String LOCATE = "citadel.locate";
    private static final String RESUMABLE = "citadel.resumable";
    private static final String MATCH = "citadel.match";
    private static final String CANCEL_MATCH = "citadel.cancel_match";
    private static final Set<String> METHODS = Set.of(ROOMS, LOCATE, RESUMABLE, MATCH, CANCEL_MATCH);
    private static final int MAX_REQUEST_BYTES = 4096;

    /**
     * How often one session may call a method. Each method has its own strand, so that any number of calls takes one
     * room's share of the processor and delays no room.
     */
    private record Limit(String verb, int calls, Duration period, Counter refusals, Strand strand) {}

    private final RoomManager manager;
    private final Limit rooms;
    private final Limit locate;
    private final Limit match;

    BuiltInRpcs(RoomManager manager, Metrics metrics) {
        this.manager = manager;
        rooms = new Limit("list", 50, Duration.ofSeconds(5), metrics.refusals("room_list_rate"), manager.newStrand());
        locate = new Limit("locate", 20, Duration.ofSeconds(10), metrics.refusals("locate_rate"), manager.newStrand());
        match = new Limit(
                "ask for", 10, Duration.ofSeconds(10), metrics.refusals("match_rate"), manager.matchRequests.strand);
    }

    static boolean isBuiltIn(String method) {
        return METHODS.contains(method);
    }

    /** Takes over the caller's hold on the session, answers it or starts to, and returns it to its owner. */
    void answer(Session session, long requestId, String method, ByteBuffer payload) {
        Consumer<RpcReply> reply = answer -> {
            session.send(Frames.rpcReply(requestId, answer), true);
            session.returnToOwner();
        };
        // RoomQuery and RoomLocator load Jackson at their first call, which keeps start-up fast.
        switch (method) {
            case ROOMS ->
                post(
                        rooms,
                        session,
                        payload,
                        reply,
                        request -> reply.accept(
                                RoomQuery.answer(request, manager.registry().infoOfAllNodes())));
            case LOCATE -> post(locate, session, payload, reply, request -> locate(session, request, reply));
            case MATCH ->
                post(match, session, payload, reply, request -> {
                    RpcReply refusal = manager.matchRequests.start(session, requestId, request);
                    if (refusal != null) {
                        reply.accept(refusal);
                    } else {
                        session.returnToOwner();
                    }
                });
            case CANCEL_MATCH ->
                manager.lobby()
                        .postStep(match.strand, session, () -> reply.accept(manager.matchRequests.cancel(session)));
            default -> reply.accept(manager.resumes.optIn(session));
        }
    }

    private void locate(Session session, byte[] request, Consumer<RpcReply> reply) {
        manager.lobby()
                .postStepAfter(RoomLocator.answer(request, manager), locate.strand, session, (answer, failure) -> {
                    if (failure != null) {
                        manager.errors().report("a client is told to stay where it is", failure);
                    }
                    reply.accept(failure == null ? answer : RoomLocator.reply(null));
                });
    }

    private void post(
            Limit limit, Session session, ByteBuffer payload, Consumer<RpcReply> reply, Consumer<byte[]> handler) {
        manager.lobby().postStep(limit.strand, session, () -> {
            if (!session.quota.take(limit.verb, limit.calls, limit.period, manager.nanoTime())) {
                limit.refusals.increment();
                reply.accept(RpcReply.error("you " + limit.verb + " rooms too fast; try again later"));
            } else if (payload.remaining() > MAX_REQUEST_BYTES) {
                reply.accept(RpcReply.error("the request is longer than " + MAX_REQUEST_BYTES + " bytes"));
            } else {
                handler.accept(Frames.read(payload, payload.remaining()));
            }
        });
    }
}
