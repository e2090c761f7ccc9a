package citadel.cluster.registry;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import citadel.cluster.redis.ScriptReply;
import citadel.cluster.registry.NameLookup.Reservation;
import citadel.cluster.registry.NameLookup.RoomAddress;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Looks up names and rooms in Redis, and retries while the answer is about to change. Runs on the registry's thread.
 */
final class RoomLookups {
    private static final long FIRST_PAUSE_NANOS = 4_000_000;
    private static final int TRIES_PER_LEASE = 24;
    /** A new JVM can take this long to create its first room, however short the lease is. */
    private static final long MIN_WAIT_NANOS = 5_000_000_000L;

    private final Lease lease;
    private final NodeTable nodes;
    private final LeaseRenewer renewer;
    private final IdPool ids;

    RoomLookups(Lease lease, NodeTable nodes, LeaseRenewer renewer, IdPool ids) {
        this.lease = lease;
        this.nodes = nodes;
        this.renewer = renewer;
        this.ids = ids;
    }

    CompletableFuture<NameLookup> reserve(String name) {
        return new Search("reserve", name).start().thenApply(Optional::orElseThrow);
    }

    CompletableFuture<Optional<RoomAddress>> find(String field) {
        return new Search("find", field).start().thenApply(found -> found.map(RoomAddress.class::cast));
    }

    /** Completes once this node has settled. Another node may leave the quiet period first and place a room here. */
    CompletableFuture<?> settled() {
        return new Search(null, "").start();
    }

    private final class Search {
        private final @Nullable String operation;
        private final String subject;
        private final CompletableFuture<Optional<NameLookup>> result = new CompletableFuture<>();
        private final long giveUpAtNanos = System.nanoTime() + Math.max(MIN_WAIT_NANOS, 2 * lease.length.toNanos());
        private long pauseNanos = FIRST_PAUSE_NANOS;

        Search(@Nullable String operation, String subject) {
            this.operation = operation;
            this.subject = subject;
        }

        CompletableFuture<Optional<NameLookup>> start() {
            ask();
            return result;
        }

        private void ask() {
            if (lease.problem() != null) {
                result.completeExceptionally(new ClusterUnavailableException(ClusterUnavailableException.NO_REDIS));
            } else if (lease.stage() != Lease.Stage.SETTLED) {
                askLater(ClusterUnavailableException.CLAIMING);
            } else if (operation == null) {
                result.complete(Optional.empty());
            } else {
                var unused = lease.call(operation, subject)
                        .thenAccept(this::read)
                        .exceptionally(error -> {
                            askLater(ClusterUnavailableException.reason(error));
                            return null;
                        });
            }
        }

        private void read(ScriptReply reply) {
            switch (reply.text(0)) {
                case "free" -> result.complete(Optional.empty());
                case "reserved" -> reserved(reply.number(1));
                case "held" -> held(reply.text(1), reply.number(2));
                case "opening" -> askLater("the room is still being created; try again");
                default -> askLater("the room's node does not answer; try again later");
            }
        }

        private void reserved(long roomId) {
            ids.seenRoom.accumulate(roomId);
            result.complete(Optional.of(new Reservation(
                    roomId, () -> lease.thread.execute(() -> lease.callAndForget("cancel", subject, roomId)))));
        }

        private void held(String nodeId, long roomId) {
            ClusterNode node = nodes.find(nodeId);
            if (node == null) {
                var unused = renewer.soon();
                askLater("the room's node cannot be reached; try again later");
            } else {
                result.complete(Optional.of(new RoomAddress(node, roomId)));
            }
        }

        private void askLater(String reason) {
            if (System.nanoTime() - giveUpAtNanos > 0) {
                result.completeExceptionally(new ClusterUnavailableException(reason));
                return;
            }
            var unused = lease.thread.schedule(this::ask, pauseNanos, NANOSECONDS);
            pauseNanos = Math.min(2 * pauseNanos, lease.length.toNanos() / TRIES_PER_LEASE);
        }
    }
}
