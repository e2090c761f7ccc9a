package citadel.cluster.registry;

import citadel.cluster.redis.ScriptReply;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The rooms of this node. It belongs to the registry's thread, but for {@link #open} and {@link #release}. */
final class OwnedRooms {
    private static final Logger LOG = LoggerFactory.getLogger(OwnedRooms.class);
    private static final int ROOMS_PER_CALL = 200;

    private final Lease lease;
    private final Executor thread;
    private final Map<Long, RoomRegistration> byRoom = new HashMap<>();
    /** The latest claims. A room's opening or end waits for them, since they would undo it if it overtook them. */
    private CompletableFuture<Void> claims = CompletableFuture.completedFuture(null);

    OwnedRooms(Lease lease, Executor thread) {
        this.lease = lease;
        this.thread = thread;
    }

    /** Only while the lease is settled. */
    CompletableFuture<RoomRegistration> take(String name, long roomId) {
        return lease.call("take", name, roomId).thenApply(reply -> {
            if (!reply.text(0).equals("ok")) {
                throw new ClusterUnavailableException("the room's name was not kept for it; try again");
            }
            RoomRegistration holding = new RoomRegistration(name, roomId, lease, this);
            byRoom.put(roomId, holding);
            return holding;
        });
    }

    void open(RoomRegistration holding) {
        afterClaims(() -> {
            // A term that has not begun will claim the room as open.
            if (lease.stage() != Lease.Stage.BEGIN) {
                lease.tell("open", holding.name, holding.roomId);
            }
        });
    }

    void release(RoomRegistration holding) {
        afterClaims(() -> {
            if (byRoom.remove(holding.roomId) != null) {
                lease.tell("free", holding.name, holding.roomId);
            }
        });
    }

    /** Claims every room. If the outcome is {@code binding}, those that are refused lose their names. */
    CompletableFuture<Void> claimAll(boolean binding) {
        List<RoomRegistration> all = List.copyOf(byRoom.values());
        List<CompletableFuture<?>> calls = new ArrayList<>();
        for (int from = 0; from < all.size(); from += ROOMS_PER_CALL) {
            Object[] rooms = all.subList(from, Math.min(all.size(), from + ROOMS_PER_CALL)).stream()
                    .flatMap(room ->
                            Stream.of(room.roomId, room.opened() ? "open" : "taken", room.hasName() ? room.name : ""))
                    .toArray();
            calls.add(lease.call("claim", rooms).thenAccept(reply -> {
                if (binding) {
                    loseNames(reply.list(1));
                }
            }));
        }
        claims = CompletableFuture.allOf(calls.toArray(CompletableFuture[]::new));
        return claims;
    }

    private void afterClaims(Runnable action) {
        thread.execute(() -> {
            if (claims.isDone()) {
                action.run();
            } else {
                var unused = claims.whenComplete((nothing, error) -> afterClaims(action));
            }
        });
    }

    private void loseNames(ScriptReply roomIds) {
        for (int i = 0; i < roomIds.size(); i++) {
            RoomRegistration holding = byRoom.get(roomIds.number(i));
            if (holding != null) {
                LOG.atWarn()
                        .addKeyValue("room_id", holding.roomId)
                        .addKeyValue("name", holding.name)
                        .log("another room has taken this one's name, so it plays on without one");
                holding.loseName();
            }
        }
    }
}
