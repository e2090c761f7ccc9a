package citadel.engine.room;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/** Keeps a thread busy until it is closed, as a long hook or a pause would. */
public final class BlockedThread implements AutoCloseable {
    private final CompletableFuture<Void> over = new CompletableFuture<>();

    /** Returns once the thread is held. */
    public BlockedThread(Executor thread) {
        CompletableFuture<Void> begun = new CompletableFuture<>();
        thread.execute(() -> {
            begun.complete(null);
            over.join();
        });
        begun.orTimeout(30, TimeUnit.SECONDS).join();
    }

    public static BlockedThread ofRoom(RoomManager rooms, long roomId) {
        return new BlockedThread(rooms.registry().find(roomId)::post);
    }

    @Override
    public void close() {
        over.complete(null);
    }
}
