package citadel.server.auth;

import static citadel.server.auth.AuthenticatorTest.base64;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.security.interfaces.ECPublicKey;
import java.security.interfaces.RSAPublicKey;
import java.util.Base64;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.bouncycastle.util.BigIntegers;

/** Serves a key set on loopback. Keys and tokens are made with the JDK alone, and JSON is written with single quotes. */
final class MockIssuer implements AutoCloseable {
    static final SigningKey RSA = SigningKey.generate("RSA", 2048);
    static final SigningKey OTHER_RSA = SigningKey.generate("RSA", 2048);
    static final SigningKey EC = SigningKey.generate("EC", 256);

    private final HttpServer http;
    private final AtomicInteger requests = new AtomicInteger();
    private volatile int status = 200;
    private volatile String body = keySet();
    private volatile CompletableFuture<Void> resumed = CompletableFuture.completedFuture(null);

    MockIssuer() throws IOException {
        http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        http.createContext("/", this::serve);
        http.start();
    }

    static String keySet(String... keys) {
        return ("{'keys':[" + String.join(",", keys) + "]}").replace('\'', '"');
    }

    URI url() {
        return URI.create("http://127.0.0.1:" + http.getAddress().getPort() + "/keys");
    }

    MockIssuer publish(String... keys) {
        return answer(200, keySet(keys));
    }

    MockIssuer answer(int status, String body) {
        this.status = status;
        this.body = body;
        return this;
    }

    /** From now on, an answer is sent but for its end. */
    void stall() {
        resumed = new CompletableFuture<>();
    }

    void resume() {
        resumed.complete(null);
    }

    int requests() {
        return requests.get();
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            requests.incrementAndGet();
            exchange.getResponseHeaders().set("Location", url() + "/moved");
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(body.getBytes(UTF_8));
            exchange.getResponseBody().flush();
            resumed.join();
        }
    }

    @Override
    public void close() {
        resume();
        http.stop(0);
    }

    record SigningKey(KeyPair pair) {
        static SigningKey generate(String kind, int bits) {
            try {
                KeyPairGenerator generator = KeyPairGenerator.getInstance(kind);
                generator.initialize(bits);
                return new SigningKey(generator.generateKeyPair());
            } catch (GeneralSecurityException e) {
                throw new IllegalStateException(e);
            }
        }

        String jwk(String keyId) {
            return jwk(keyId, "'use':'sig'");
        }

        String jwk(String keyId, String members) {
            if (pair.getPublic() instanceof RSAPublicKey rsa) {
                String modulus = base64(BigIntegers.asUnsignedByteArray(rsa.getModulus()));
                return "{'kty':'RSA','kid':'%s','n':'%s','e':'AQAB',%s}".formatted(keyId, modulus, members);
            }
            var point = ((ECPublicKey) pair.getPublic()).getW();
            return "{'kty':'EC','crv':'P-256','kid':'%s','x':'%s','y':'%s',%s}"
                    .formatted(
                            keyId,
                            base64(BigIntegers.asUnsignedByteArray(32, point.getAffineX())),
                            base64(BigIntegers.asUnsignedByteArray(32, point.getAffineY())),
                            members);
        }

        String pem() {
            return "-----BEGIN PUBLIC KEY-----\n"
                    + Base64.getMimeEncoder().encodeToString(pair.getPublic().getEncoded())
                    + "\n-----END PUBLIC KEY-----\n";
        }

        /** The key id may be null. */
        String sign(String keyId, String claims) throws GeneralSecurityException {
            boolean rsa = pair.getPublic() instanceof RSAPublicKey;
            String header = "{'typ':'JWT','alg':'%s'%s}"
                    .formatted(rsa ? "RS256" : "ES256", keyId == null ? "" : ",'kid':'" + keyId + "'");
            String input = encode(header) + "." + encode(claims);
            Signature signature = Signature.getInstance(rsa ? "SHA256withRSA" : "SHA256withECDSAinP1363Format");
            signature.initSign(pair.getPrivate());
            signature.update(input.getBytes(UTF_8));
            return input + "." + base64(signature.sign());
        }

        private static String encode(String json) {
            return base64(json.replace('\'', '"').getBytes(UTF_8));
        }
    }
}
