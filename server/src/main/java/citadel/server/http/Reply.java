package citadel.server.http;

import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** What a handler gives: an answer, or work to wait for. */
public sealed interface Reply permits Response, Reply.Deferred {
    /**
     * An answer that needs slow work. No thread waits for it.
     *
     * @param work must end within a bounded time, and may end on any thread
     * @param answer runs on a handler's thread once the work is done or has failed, and may throw {@link HttpError}
     */
    record Deferred(CompletableFuture<?> work, Supplier<Response> answer) implements Reply {}
}
