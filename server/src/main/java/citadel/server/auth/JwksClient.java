package citadel.server.auth;

import citadel.api.ArgumentException;
import citadel.api.HttpException;
import citadel.api.WebRequest;
import citadel.api.WebResponse;
import citadel.server.config.ConfigException;
import citadel.server.outbound.JdkTransport;
import com.nimbusds.jose.jwk.JWKSet;
import java.net.URI;
import java.time.Duration;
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

    private final JdkTransport http = new JdkTransport(Jwks.MAX_BYTES);
    private final URI url;
    private final Duration timeout;

    JwksClient(URI url, Duration timeout) {
        this.url = url;
        this.timeout = timeout;
    }

    /** Blocks for up to the timeout. It follows no redirect. */
    JWKSet fetch() throws ConfigException {
        CompletableFuture<WebResponse> answer = send();
        try {
            WebResponse response = answer.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
            if (response.status() != 200) {
                throw failure("the issuer answered with status " + response.status() + "; check the URL");
            }
            return Jwks.parse(response.body(), SETTING);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof HttpException known) {
                throw known.kind() == HttpException.Kind.TOO_LARGE
                        ? Jwks.tooLarge(SETTING)
                        : failure(String.valueOf(known.getMessage()));
            }
            throw failure(e.toString());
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

    private CompletableFuture<WebResponse> send() throws ConfigException {
        try {
            return http.send(WebRequest.get(url.toASCIIString()));
        } catch (ArgumentException e) {
            throw failure(e.problem());
        }
    }

    private static ConfigException failure(String cause) {
        return new ConfigException(SETTING + " cannot be fetched: " + cause);
    }
}
