package citadel.engine.outbound;

import citadel.api.HttpException;
import citadel.api.WebRequest;
import citadel.api.WebResponse;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** Carries requests, over a network or to a test's fake. Its methods are called on rooms' threads, and must not block. */
public interface HttpTransport {
    /** For a game that is only being tried out, or that may call no URL. */
    HttpTransport OFFLINE = new HttpTransport() {
        @Override
        public CompletableFuture<WebResponse> send(WebRequest request) {
            return CompletableFuture.failedFuture(
                    new HttpException(HttpException.Kind.UNREACHABLE, "only a running server sends HTTP requests"));
        }

        @Override
        public Runnable schedule(Duration delay, Runnable task) {
            return () -> {};
        }
    };

    /** Sends a request once. The result fails with an {@link HttpException}. Cancelling it abandons the request. */
    CompletableFuture<WebResponse> send(WebRequest request);

    /** Runs a short task later by the game's clock, on any thread. Returns what cancels it. */
    Runnable schedule(Duration delay, Runnable task);
}
