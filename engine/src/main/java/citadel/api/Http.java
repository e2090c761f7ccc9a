package citadel.api;

import java.util.concurrent.CompletableFuture;

/**
 * Sends HTTP requests to the URLs that {@code runtime.http_allow} lists. It follows no redirect and keeps no cookie.
 *
 * <pre>{@code
 * WebRequest post = WebRequest.post("https://api.example.com/v1/results", json)
 *         .withHeader("Authorization", "Bearer " + room.secret("api_key"));
 * room.whenDone(room.http().request(post), response -> log.info("status {}", response.status()));
 * }</pre>
 */
@FunctionalInterface
public interface Http {
    /**
     * Starts a request, and returns at once. Any status is a response. If there is no response, the future fails with
     * an {@link HttpException}. Cancelling the future does not stop the request.
     */
    CompletableFuture<WebResponse> request(WebRequest request);
}
