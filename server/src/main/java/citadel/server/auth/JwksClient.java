package citadel.server.auth;

import citadel.server.config.ConfigException;
import com.nimbusds.jose.jwk.JWKSet;
import java.io.ByteArrayOutputStream;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Downloads an issuer's key set. Nimbus's own client is not used, because it limits the time of each read but not of
 * the whole download. No message shows the URL, whose query could hold a secret.
 */
final class JwksClient {
    static final String SETTING = "transport.auth.jwt.jwks_url";
    static final Duration TIMEOUT = Duration.ofSeconds(10);

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final HttpRequest request;
    private final Duration timeout;

    JwksClient(URI url, Duration timeout) {
        this.request = HttpRequest.newBuilder(url).build();
        this.timeout = timeout;
    }

    /** Blocks for up to the timeout. It follows no redirect. */
    JWKSet fetch() throws ConfigException {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        CompletableFuture<HttpResponse<Void>> answer =
                http.sendAsync(request, HttpResponse.BodyHandlers.ofByteArrayConsumer(part -> append(part, body)));
        try {
            int status = answer.get(timeout.toMillis(), TimeUnit.MILLISECONDS).statusCode();
            if (status != 200) {
                throw failure("the issuer answered with status " + status + "; check the URL");
            }
            return Jwks.parse(body.toByteArray(), SETTING);
        } catch (ExecutionException e) {
            if (body.size() > Jwks.MAX_BYTES) {
                throw Jwks.tooLarge(SETTING);
            }
            throw failure(
                    e.getCause() instanceof ConnectException
                            ? "the host is unknown or takes no connection"
                            : String.valueOf(e.getCause()));
        } catch (TimeoutException e) {
            throw failure("the issuer took more than " + timeout.toMillis() + " ms");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw failure("interrupted");
        } finally {
            // Closes the connection, unless the answer is complete.
            answer.cancel(true);
        }
    }

    private static void append(Optional<byte[]> part, ByteArrayOutputStream body) {
        part.ifPresent(body::writeBytes);
        if (body.size() > Jwks.MAX_BYTES) {
            throw new IllegalStateException("too large");
        }
    }

    private static ConfigException failure(String cause) {
        return new ConfigException(SETTING + " cannot be fetched: " + cause);
    }
}
