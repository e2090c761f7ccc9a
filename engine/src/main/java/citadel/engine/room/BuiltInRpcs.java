package citadel.engine.room;

import static java.util.concurrent.CompletableFuture.completedFuture;

import citadel.api.RpcReply;
import citadel.engine.metrics.Metrics;
import citadel.engine.scheduler.Strand;
import citadel.engine.session.Session;
import citadel.engine.wire.Frames;
import citadel.spatial.rate.TokenBucket;
import io.micrometer.core.instrument.Counter;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Answers the RPCs that belong to the server and not to the game. Thread-safe. */
final class BuiltInRpcs {
    private static final String ROOMS = "citadel.rooms";
    private static final String LOCATE = "citadel.locate";
    private static final String RESUMABLE = "citadel.resumable";
    private static final int MAX_REQUEST_BYTES = 4096;
    private static final Rate ROOMS_RATE = new Rate(50, Duration.ofSeconds(5), "list", "room_list_rate");
    private static final Rate LOCATE_RATE = new Rate(20, Duration.ofSeconds(10), "locate", "locate_rate");

    /** How often one session may call a method. */
    private record Rate(int calls, Duration period, String verb, String metric, Session.Attribute<TokenBucket> key) {
        Rate(int calls, Duration period, String verb, String metric) {
            this(calls, period, verb, metric, new Session.Attribute<>(TokenBucket.class));
        }
    }

    private final RoomManager manager;
    private final LimitedMethod rooms;
    private final LimitedMethod locate;

    BuiltInRpcs(RoomManager manager, Metrics metrics) {
        this.manager = manager;
        // The lambdas load their classes, and with them Jackson, at the first call. That keeps start-up fast.
        rooms = new LimitedMethod(
                ROOMS_RATE,
                metrics,
                request -> completedFuture(
                        RoomQuery.answer(request, manager.registry().infoOfAllNodes())));
        locate = new LimitedMethod(LOCATE_RATE, metrics, request -> RoomLocator.answer(request, manager));
    }

    static boolean isBuiltIn(String method) {
        return method.equals(ROOMS) || method.equals(LOCATE) || method.equals(RESUMABLE);
    }

    /** Takes over the caller's hold on the session, answers it, and returns it to its owner. */
    void answer(Session session, long requestId, String method, ByteBuffer payload) {
        switch (method) {
            case ROOMS -> rooms.answer(session, requestId, payload);
            case LOCATE -> locate.answer(session, requestId, payload);
            default -> reply(session, requestId, manager.resumes.optIn(session));
        }
    }

    private static void reply(Session session, long requestId, RpcReply reply) {
        session.send(Frames.rpcReply(requestId, reply), true);
        session.returnToOwner();
    }

    /** Has its own strand, so that any number of calls takes one room's share of the processor and delays no room. */
    private final class LimitedMethod {
        private final Rate rate;
        private final Counter refusals;
        private final Function<byte[], CompletableFuture<RpcReply>> handler;
        private final Strand strand = new Strand(manager.lanes().regular(), manager.errors());

        LimitedMethod(Rate rate, Metrics metrics, Function<byte[], CompletableFuture<RpcReply>> handler) {
            this.rate = rate;
            this.refusals = metrics.refusals(rate.metric());
            this.handler = handler;
        }

        void answer(Session session, long requestId, ByteBuffer payload) {
            manager.lobby().postStep(strand, session, () -> {
                var unused = call(session, payload).thenAccept(reply -> reply(session, requestId, reply));
            });
        }

        private CompletableFuture<RpcReply> call(Session session, ByteBuffer payload) {
            long now = manager.nanoTime();
            TokenBucket calls = session.get(rate.key());
            if (calls == null) {
                calls = session.set(rate.key(), TokenBucket.perPeriod(rate.calls(), rate.period(), now));
            }
            if (!calls.take(1, now)) {
                refusals.increment();
                return completedFuture(RpcReply.error("you " + rate.verb() + " rooms too fast; try again later"));
            }
            if (payload.remaining() > MAX_REQUEST_BYTES) {
                return completedFuture(RpcReply.error("the request is longer than " + MAX_REQUEST_BYTES + " bytes"));
            }
            return handler.apply(Frames.read(payload, payload.remaining()));
        }
    }
}
