package citadel.engine.room;

import citadel.api.RoomLogic.EndReason;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Stops the rooms in up to three phases: {@link #drain}, in a cluster {@link #drainForwarded}, and {@link #stop}. Thread-safe, except for {@link
 * #update}.
 */
public final class ShutdownSequence {
    private static final Logger LOG = LoggerFactory.getLogger(ShutdownSequence.class);
    private static final long STALL_SECONDS = 30;

    private final RoomManager manager;
    private final CompletableFuture<Void> drained = new CompletableFuture<>();
    private final CompletableFuture<Void> forwardedDrained = new CompletableFuture<>();
    private final CompletableFuture<Void> stopped = new CompletableFuture<>();
    private volatile long drainEndNanos;
    private volatile boolean draining;
    private volatile boolean stopping;
    /** Used only on the lobby's strand. */
    private boolean linksClosed;

    /** Used only on the lobby's strand. */
    private boolean lobbyEnded;

    ShutdownSequence(RoomManager manager) {
        this.manager = manager;
    }

    /**
     * Refuses new rooms from now on, and tells the game how long the open ones have. The result completes when no room is
     * left or the time is up. A later call can only bring that forward.
     */
    public synchronized CompletableFuture<Void> drain(Duration time) {
        if (!draining) {
            drainEndNanos = manager.nanoTime() + time.toNanos();
            draining = true;
            manager.lobby().post(() -> {
                manager.registry().all().forEach(room -> room.post(room::notifyDrain));
                update();
                manager.lobby().logic().onDrain(drainTimeLeft());
            });
        }
        return limit(drained, time, "rooms", manager.roomCount(), "waiting for rooms to end");
    }

    /** Call it after {@link #drain}. It completes when no client plays in another node's room, or the time is up. */
    public CompletableFuture<Void> drainForwarded(Duration time) {
        manager.lobby().post(this::update);
        int players = manager.router().forwardedCount();
        return limit(forwardedDrained, time, "players", players, "waiting for forwarded players to leave");
    }

    /** Ends every room and then every session. The result completes when the lobby has then finished its work. */
    public CompletableFuture<Void> stop() {
        manager.lobby().post(() -> {
            stopping = true;
            manager.lobby().logic().stop();
            manager.registry().all().forEach(room -> room.post(() -> room.close(EndReason.SERVER_CLOSED)));
            manager.router().stop();
            manager.matchRequests.postPoll();
            update();
        });
        return stopped;
    }

    /** Calls {@link #stop} and blocks. Each hook has its own deadline, so it waits for as long as things keep ending. */
    public void awaitStop() {
        CompletableFuture<Void> done = stop();
        int leftBefore;
        do {
            leftBefore = roomsAndSessions();
            try {
                done.copy().orTimeout(STALL_SECONDS, TimeUnit.SECONDS).join();
                return;
            } catch (CompletionException e) {
                LOG.atInfo().addKeyValue("rooms", manager.roomCount()).log("still waiting for end hooks");
            }
        } while (roomsAndSessions() < leftBefore);
        LOG.warn("stopping although some hooks have not run: no room or session has ended for {} s", STALL_SECONDS);
    }

    private int roomsAndSessions() {
        return manager.roomCount() + manager.sessionCount();
    }

    /** Whether {@link #stop} has taken effect. */
    public boolean isStopping() {
        return stopping;
    }

    /** Whether either {@link #drain} or {@link #stop} has taken effect. */
    public boolean refusesNewRooms() {
        return draining || stopping;
    }

    /** Completes the phases that have nothing left to wait for. Call it on the lobby's strand when something has ended. */
    public void update() {
        boolean hasNoRooms = manager.factory().usedSlots() == 0;
        boolean forwardsNobody = manager.router().forwardedCount() == 0;
        if (hasNoRooms && refusesNewRooms()) {
            drained.complete(null);
        }
        // If the time of the drain is up, there may still be rooms.
        if (drained.isDone() && forwardsNobody) {
            forwardedDrained.complete(null);
        }
        if (stopping
                && !linksClosed
                && hasNoRooms
                && forwardsNobody
                && manager.router().remoteSessionCount() == 0) {
            linksClosed = true;
            manager.sessions.byId().values().forEach(session -> session.closeLink(JoinRefusal.STOPPING.text));
        }
        if (linksClosed && !lobbyEnded && manager.sessions.byId().isEmpty()) {
            lobbyEnded = true;
            var unused = manager.lobby().logic().finish().thenRun(() -> stopped.complete(null));
        }
    }

    /** Whether the lobby has run its last hook. For the lobby's strand. */
    boolean hasLobbyEnded() {
        return lobbyEnded;
    }

    boolean isDraining() {
        return draining;
    }

    Duration drainTimeLeft() {
        return Duration.ofNanos(Math.max(0, drainEndNanos - manager.nanoTime()));
    }

    /** Gives a phase its time, and logs what it waits for. */
    private static CompletableFuture<Void> limit(
            CompletableFuture<Void> phase, Duration time, String key, int count, String message) {
        if (count > 0 && !time.isZero() && !phase.isDone()) {
            LOG.atInfo()
                    .addKeyValue(key, count)
                    .addKeyValue("drain_ms", time.toMillis())
                    .log(message);
        }
        return phase.completeOnTimeout(null, time.toNanos(), TimeUnit.NANOSECONDS);
    }
}
