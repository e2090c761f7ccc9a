package citadel.cluster.forward;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import citadel.api.RoomException;
import citadel.api.RoomException.Reason;
import citadel.cluster.forward.RoomCallCodec.NodeRequest;
import citadel.cluster.registry.ClusterNode;
import citadel.cluster.registry.NameLookup.Reservation;
import citadel.cluster.registry.NameLookup.RoomAddress;
import citadel.engine.room.NewRoom;
import citadel.engine.room.RoomCall;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The creation of one room that has no creator, through all its tries. Its steps run one after another, on any thread. */
final class CreateAttempt {
    private final ClusterRoomCalls calls;
    private final Registrar registrar;
    private final NewRoom room;
    private final long startNanos;
    private final Set<String> excludedNodes = new HashSet<>();

    /** The ids for which a node gave no answer. It may have opened the room all the same. */
    private final Set<Long> idsInDoubt = new HashSet<>();

    private int retries;

    CreateAttempt(ClusterRoomCalls calls, NewRoom room) {
        this.calls = calls;
        this.room = room;
        registrar = calls.registrar;
        startNanos = calls.manager.nanoTime();
    }

    CompletableFuture<Long> run() {
        return calls.lookUp(() -> registrar.findOrReserve(room.name()))
                .thenCompose(lookup ->
                        lookup instanceof Reservation reserved ? place(reserved, null) : confirm((RoomAddress) lookup));
    }

    /** Redis learns a moment late that a room has ended, so only the room itself can say that it has the name. */
    private CompletableFuture<Long> confirm(RoomAddress holder) {
        return calls.askAt(holder, new RoomCall.Describe())
                .handle((status, failure) -> failure == null || !mayBeGone(RoomException.of(failure)))
                .thenCompose(isRunning -> {
                    if (!isRunning) {
                        return retry();
                    }
                    return idsInDoubt.contains(holder.roomId())
                            ? completedFuture(holder.roomId())
                            : failedFuture(new RoomException(Reason.NAME_TAKEN));
                });
    }

    private static boolean mayBeGone(RoomException failure) {
        return failure.reason() == Reason.NO_SUCH_ROOM || failure.reason() == Reason.UNREACHABLE;
    }

    /** @param refusal what the last node that had no space said */
    private CompletableFuture<Long> place(Reservation reserved, @Nullable RoomException refusal) {
        // Ask this first, because a dead node can be forgotten between the two questions.
        boolean worthWaiting = registrar.anotherMayHost(room.spec().map());
        ClusterNode node = registrar.place(room.name(), room.spec().map(), excludedNodes);
        if (node == null) {
            reserved.cancel();
            if (refusal == null && (worthWaiting || !excludedNodes.isEmpty())) {
                excludedNodes.clear();
                return retry();
            }
            return failedFuture(refusal == null ? new RoomException(Reason.NO_SPACE) : refusal);
        }
        excludedNodes.add(node.id());
        return calls.send(node, new NodeRequest.Open(reserved.roomId(), room))
                .thenApply(opened -> reserved.roomId())
                .exceptionallyCompose(thrown -> {
                    RoomException failure = RoomException.of(thrown);
                    if (failure.reason() == Reason.NO_SPACE) {
                        return place(reserved, failure);
                    }
                    reserved.cancel();
                    if (failure.reason() != Reason.UNREACHABLE) {
                        return failedFuture(failure);
                    }
                    idsInDoubt.add(reserved.roomId());
                    return retry();
                });
    }

    private CompletableFuture<Long> retry() {
        return registrar
                .backOff(retries++, calls.manager.nanoTime() - startNanos)
                .thenCompose(again -> again ? run() : failedFuture(new RoomException(Reason.UNREACHABLE)));
    }
}
