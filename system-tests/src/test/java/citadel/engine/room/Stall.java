package citadel.engine.room;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/** Keeps a thread busy until it is closed, as a long hook or a pause would. */
public final class Stall implements AutoCloseable {
    private final CompletableFuture<Void> over = new CompletableFuture<>();

    /** Returns once the thread is held. */
    public Stall(Executor thread) {
        CompletableFuture<Void> begun = new CompletableFuture<>();
        thread.execute(() -> {
            begun.complete(null);
            over.join();
        });
        begun.orTimeout(30, TimeUnit.SECONDS).join();
    }

    public static Stall ofRoom(Lobby lobby, long roomId) {
        return new Stall(lobby.rooms.withId(roomId).strand::post);
    }

    @Override
    public void close() {
        over.complete(null);
    }
}
