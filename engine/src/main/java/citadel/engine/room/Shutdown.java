package citadel.engine.room;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The waits of a server that stops. They block the calling thread. */
public final class Shutdown {
    private static final Logger LOG = LoggerFactory.getLogger(Shutdown.class);
    private static final long PATIENCE_SECONDS = 30;

    private Shutdown() {}

    /** Returns when the last room has ended by itself, or the time is up. */
    public static void drain(Lobby lobby, Duration time) {
        CompletableFuture<Void> drained = lobby.drain(time);
        if (lobby.roomCount() > 0 && !time.isZero() && !drained.isDone()) {
            LOG.atInfo()
                    .addKeyValue("rooms", lobby.roomCount())
                    .addKeyValue("drain_ms", time.toMillis())
                    .log("waiting for rooms to end");
        }
        drained.join();
    }

    /** After {@link #drain}: returns when no client plays in another node's room through this one, or the time is up. */
    public static void drainForwarded(Lobby lobby, Duration time) {
        CompletableFuture<Void> drained = lobby.drainForwarded(time);
        if (lobby.forwardedCount() > 0 && !time.isZero() && !drained.isDone()) {
            LOG.atInfo()
                    .addKeyValue("players", lobby.forwardedCount())
                    .addKeyValue("drain_ms", time.toMillis())
                    .log("waiting for forwarded players to leave");
        }
        drained.join();
    }

    /** Ends every room and connection. Each hook has its deadline, so the wait goes on while rooms keep ending. */
    public static void finish(Lobby lobby) {
        CompletableFuture<Void> gone = lobby.shutDown();
        int roomsBefore;
        do {
            roomsBefore = lobby.roomCount();
            try {
                gone.copy().orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS).join();
                return;
            } catch (CompletionException e) {
                LOG.atInfo().addKeyValue("rooms", lobby.roomCount()).log("still waiting for end hooks");
            }
        } while (lobby.roomCount() < roomsBefore);
        LOG.warn("stopping although some hooks have not run: no room has ended for {} s", PATIENCE_SECONDS);
    }
}
