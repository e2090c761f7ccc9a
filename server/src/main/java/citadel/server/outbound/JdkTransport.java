package citadel.server.outbound;

import citadel.api.HttpException;
import citadel.api.HttpException.Kind;
import citadel.api.WebRequest;
import citadel.api.WebResponse;
import citadel.engine.outbound.HttpTransport;
import citadel.server.config.Version;
import java.net.ConnectException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.channels.UnresolvedAddressException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/**
 * Sends requests with the JDK's client, which by default follows no redirect, keeps no cookie, and repeats only a GET or
 * a HEAD whose connection turns out to be closed. The client's own timeout does not cover a body, so the caller cancels
 * a request that takes too long. There is nothing to close: threads start on first use, and end when idle. Thread-safe.
 */
public final class JdkTransport implements HttpTransport {
    private static final long IDLE_SECONDS = 10;

    /** Runs the timers, and hands requests to the client, which looks names up on threads of its own. */
    private final ScheduledThreadPoolExecutor thread = new ScheduledThreadPoolExecutor(1, task -> {
        Thread made = new Thread(task, "citadel-http-out");
        made.setDaemon(true);
        return made;
    });

    /** For that thread only. Making it loads TLS and the trusted certificates, which takes long. */
    private @Nullable HttpClient client;

    private final int maxBodyBytes;

    /** @param maxBodyBytes for each response */
    public JdkTransport(int maxBodyBytes) {
        this.maxBodyBytes = maxBodyBytes;
        thread.setRemoveOnCancelPolicy(true);
        thread.setKeepAliveTime(IDLE_SECONDS, TimeUnit.SECONDS);
        thread.allowCoreThreadTimeOut(true);
    }

    @Override
    public CompletableFuture<WebResponse> send(WebRequest request) {
        CompletableFuture<WebResponse> result = new CompletableFuture<>();
        thread.execute(() -> {
            try {
                start(request, result);
            } catch (RuntimeException | Error e) {
                result.completeExceptionally(describe(e));
            }
        });
        return result;
    }

    @Override
    public Runnable schedule(Duration delay, Runnable task) {
        ScheduledFuture<?> timer = thread.schedule(task, delay.toNanos(), TimeUnit.NANOSECONDS);
        return () -> timer.cancel(false);
    }

    private void start(WebRequest request, CompletableFuture<WebResponse> result) {
        if (client == null) {
            // With HTTP/2 the client would ask plain HTTP servers to upgrade, which some of them get wrong.
            client =
                    HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        }
        if (result.isDone()) {
            return;
        }
        HttpRequest.Builder builder = HttpRequest.newBuilder(request.url())
                .method(request.method(), HttpRequest.BodyPublishers.ofByteArray(request.body()))
                .header("user-agent", "citadel/" + Version.current());
        request.headers().forEach(builder::setHeader);
        CompletableFuture<HttpResponse<byte[]>> exchange =
                client.sendAsync(builder.build(), head -> new LimitedBody(maxBodyBytes, result));
        var unused = exchange.whenComplete((response, failure) -> {
            if (failure != null) {
                result.completeExceptionally(describe(failure));
            } else {
                Map<String, String> headers = new HashMap<>();
                response.headers().map().forEach((name, values) -> headers.put(name, String.join(", ", values)));
                result.complete(WebResponse.of(response.statusCode(), headers, response.body()));
            }
        });
        // This closes the connection, unless the response is complete.
        var unusedToo = result.whenComplete((response, failure) -> exchange.cancel(true));
    }

    /** The client's own messages are left out where they could quote what a backend has echoed. */
    private static HttpException describe(Throwable failure) {
        boolean isRefused = false;
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof UnresolvedAddressException) {
                return new HttpException(Kind.UNREACHABLE, "the host is unknown");
            } else if (cause instanceof SSLHandshakeException) {
                return new HttpException(Kind.UNREACHABLE, "the TLS handshake failed: " + cause.getMessage());
            }
            isRefused |= cause instanceof ConnectException;
        }
        Throwable cause = failure.getCause() != null ? failure.getCause() : failure;
        if (cause instanceof SSLException) {
            return new HttpException(Kind.BROKEN, "TLS failed; check that the port serves https");
        }
        return isRefused
                ? new HttpException(Kind.UNREACHABLE, "the host takes no connection")
                : new HttpException(
                        Kind.BROKEN,
                        "the connection ended early, or the response is not valid ("
                                + cause.getClass().getSimpleName() + ")");
    }
}
