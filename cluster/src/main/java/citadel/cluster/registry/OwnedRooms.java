package citadel.cluster.registry;

import citadel.cluster.redis.ScriptReply;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The registered rooms of this node. All but {@link #open} and {@link #release} run on the registry's thread. */
final class OwnedRooms {
    private static final Logger LOG = LoggerFactory.getLogger(OwnedRooms.class);
    private static final int ROOMS_PER_CALL = 200;

    private final Lease lease;
    private final Map<Long, RoomRegistration> byRoom = new HashMap<>();
    /** The claims under way. Opening or releasing a room waits for them, because a later claim would undo it. */
    private CompletableFuture<Void> claims = CompletableFuture.completedFuture(null);

    OwnedRooms(Lease lease) {
        this.lease = lease;
    }

    /** Call it only while the lease is settled. */
    CompletableFuture<RoomRegistration> take(String name, long roomId) {
        return lease.call("take", name, roomId).thenApply(reply -> {
            if (!reply.text(0).equals("ok")) {
                throw new ClusterUnavailableException("the room's name was not kept for it; try again");
            }
            RoomRegistration registration = new RoomRegistration(name, roomId, lease, this);
            byRoom.put(roomId, registration);
            return registration;
        });
    }

    void open(RoomRegistration registration) {
        afterClaims(() -> {
            // If the term has not begun, its claims will report the room as open.
            if (lease.stage() != Lease.Stage.BEGIN) {
                lease.callAndForget("open", registration.name, registration.roomId);
            }
        });
    }

    void release(RoomRegistration registration) {
        afterClaims(() -> {
            if (byRoom.remove(registration.roomId) != null) {
                lease.callAndForget("free", registration.name, registration.roomId);
            }
        });
    }

    /** Claims every room. If the outcome is {@code binding}, those that are refused lose their names. */
    CompletableFuture<Void> claimAll(boolean binding) {
        List<RoomRegistration> all = List.copyOf(byRoom.values());
        List<CompletableFuture<?>> calls = new ArrayList<>();
        for (int from = 0; from < all.size(); from += ROOMS_PER_CALL) {
            Object[] rooms = all.subList(from, Math.min(all.size(), from + ROOMS_PER_CALL)).stream()
                    .flatMap(room -> Stream.of(
                            room.roomId, room.opened() ? "open" : "taken", room.hasLostName() ? "" : room.name))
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
        lease.thread.execute(() -> {
            if (claims.isDone()) {
                action.run();
            } else {
                var unused = claims.whenComplete((nothing, error) -> afterClaims(action));
            }
        });
    }

    private void loseNames(ScriptReply roomIds) {
        for (int i = 0; i < roomIds.size(); i++) {
            RoomRegistration registration = byRoom.get(roomIds.number(i));
            if (registration != null) {
                LOG.atWarn()
                        .addKeyValue("room_id", registration.roomId)
                        .addKeyValue("name", registration.name)
                        .log("another room has taken this one's name, so it plays on without one");
                registration.loseName();
            }
        }
    }
}
