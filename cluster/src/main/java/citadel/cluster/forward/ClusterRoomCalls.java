package citadel.cluster.forward;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.failedFuture;

import citadel.api.PlainValue;
import citadel.api.RoomException;
import citadel.api.RoomException.Reason;
import citadel.api.RoomRef;
import citadel.cluster.forward.RoomCallCodec.NodeRequest;
import citadel.cluster.registry.ClusterNode;
import citadel.cluster.registry.ClusterUnavailableException;
import citadel.cluster.registry.NameLookup.RoomAddress;
import citadel.engine.room.LocalRoom;
import citadel.engine.room.NewRoom;
import citadel.engine.room.RoomCall;
import citadel.engine.room.RoomManager;
import citadel.engine.session.JoinRequest;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Takes a call to the node that has its room, and answers the calls of other nodes. Thread-safe, and no method blocks. */
public final class ClusterRoomCalls {
    /** How long an address is used without asking Redis, so that a stream of messages costs one lookup in this time. */
    private static final long ADDRESS_NANOS = TimeUnit.SECONDS.toNanos(1);

    /** Overflow rule: all are forgotten. */
    private static final int MAX_ADDRESSES = 10_000;

    /**
     * Joins wait for Redis in the same queue, so the game's calls may fill only half of it. Overflow rule: a further call
     * fails with {@code BUSY}.
     */
    private static final int MAX_LOOKUPS = 4096;

    private record KnownAddress(RoomAddress address, long foundNanos) {}

    final RoomManager manager;
    final Registrar registrar;
    private final Map<RoomRef, KnownAddress> addresses = new ConcurrentHashMap<>();
    private final Semaphore lookups = new Semaphore(MAX_LOOKUPS);

    ClusterRoomCalls(RoomManager manager, Registrar registrar) {
        this.manager = manager;
        this.registrar = registrar;
    }

    /** The manager's topology must be a {@link Registrar}. */
    public static ClusterRoomCalls of(RoomManager manager) {
        return ((ClusterJoinRouter) manager.router()).calls;
    }

    /** Answers what another node has sent through {@link Registrar#call}. */
    public CompletableFuture<byte[]> answer(byte[] request) {
        return runHere(RoomCallCodec.decodeRequest(request))
                .handle((answer, failure) -> failure == null
                        ? RoomCallCodec.encodeAnswer(answer)
                        : RoomCallCodec.encodeFailure(RoomException.of(failure)));
    }

    CompletableFuture<PlainValue> ask(RoomRef to, RoomCall call) {
        if (isHere(to)) {
            return manager.calls().askHere(to, call);
        }
        String label = to.node();
        if (to.isLobby() && label != null) {
            ClusterNode node = registrar.nodeLabelled(label);
            return node == null
                    ? failedFuture(new RoomException(Reason.NO_SUCH_ROOM, "no such node"))
                    : send(node, new NodeRequest.Ask(0, call));
        }
        KnownAddress known = addresses.get(to);
        if (known == null || manager.nanoTime() - known.foundNanos > ADDRESS_NANOS) {
            return findAndAsk(to, call);
        }
        // If that room has ended, it has done nothing, and a new one may have its name.
        return askAt(known.address, call)
                .exceptionallyCompose(failure -> RoomException.of(failure).reason() == Reason.NO_SUCH_ROOM
                        ? findAndAsk(to, call)
                        : failedFuture(failure));
    }

    CompletableFuture<PlainValue> askAt(RoomAddress address, RoomCall call) {
        return send(address.node(), new NodeRequest.Ask(address.roomId(), call));
    }

    CompletableFuture<PlainValue> send(ClusterNode node, NodeRequest request) {
        if (registrar.isThisNode(node)) {
            return runHere(request);
        }
        return registrar.call(node, RoomCallCodec.encode(request)).handle((answer, failure) -> {
            if (failure != null) {
                throw new RoomException(Reason.UNREACHABLE);
            }
            return RoomCallCodec.decodeAnswer(answer);
        });
    }

    /** Asks Redis, unless too many calls are waiting for it. The result fails as a call does. */
    <T> CompletableFuture<T> lookUp(Supplier<CompletableFuture<T>> lookup) {
        if (!lookups.tryAcquire()) {
            return failedFuture(new RoomException(Reason.BUSY, "too many calls to rooms are waiting for Redis"));
        }
        return registrar.whenServing().thenCompose(none -> lookup.get()).handle((found, failure) -> {
            lookups.release();
            if (failure != null) {
                throw new RoomException(Reason.UNREACHABLE, ClusterUnavailableException.reason(failure));
            }
            return found;
        });
    }

    /** Rooms of one node reach each other even while Redis is down. */
    private boolean isHere(RoomRef to) {
        if (to.isLobby()) {
            return to.node() == null || registrar.label().equals(to.node());
        }
        String name = to.name();
        LocalRoom room = name == null
                ? manager.registry().find(to.id())
                : manager.registry().find(name);
        return room != null && !room.isClosed();
    }

    private CompletableFuture<PlainValue> findAndAsk(RoomRef to, RoomCall call) {
        addresses.remove(to);
        String name = to.name();
        JoinRequest room = name == null ? new JoinRequest.ById(to.id()) : new JoinRequest.ByName(name.getBytes(UTF_8));
        return lookUp(() -> registrar.find(room)).thenCompose(found -> {
            RoomAddress address = found.orElseThrow(() -> new RoomException(Reason.NO_SUCH_ROOM));
            if (addresses.size() >= MAX_ADDRESSES) {
                addresses.clear();
            }
            addresses.put(to, new KnownAddress(address, manager.nanoTime()));
            return askAt(address, call);
        });
    }

    private CompletableFuture<PlainValue> runHere(NodeRequest request) {
        if (request instanceof NodeRequest.Ask ask) {
            return manager.calls()
                    .askHere(ask.roomId() == 0 ? RoomRef.LOBBY : RoomRef.withId(ask.roomId()), ask.call());
        }
        return CompletableFuture.completedFuture((NodeRequest.Open) request)
                .thenComposeAsync(open -> openHere(open.roomId(), open.room()), manager.lobby()::post)
                .thenApply(PlainValue::of);
    }

    /** Runs on the lobby's strand. */
    private CompletableFuture<Long> openHere(long id, NewRoom room) {
        manager.factory().checkSpace(room);
        return manager.factory().openEmpty(id, room, registrar.claimName(room.name(), id));
    }
}
