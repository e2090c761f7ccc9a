package citadel.server.cluster.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import citadel.server.logging.CapturedLog;
import citadel.server.logging.LogFormat;
import citadel.server.testing.OpenSsl;
import citadel.server.testing.TestRedis;
import io.lettuce.core.RedisCommandTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class RedisTest {
    private static final Script COUNT = new Script("return {redis.call('INCR', KEYS[1]), ARGV[1], false, {7}}");

    @RegisterExtension
    final CapturedLog log = new CapturedLog();

    @Test
    void closesWithoutAComplaint() throws Exception {
        try (TestRedis server = TestRedis.start();
                Redis redis = new Redis(server.settings("game", 100))) {
            for (int i = 0; i < 20; i++) {
                redis.connect();
            }
        }
        assertThat(log.lines()).isEmpty();
    }

    @Test
    void runsScriptsUnderTheClustersNameAndComesBackAfterARestart() throws Exception {
        try (TestRedis server = TestRedis.start();
                Redis redis = new Redis(server.settings("game", 600))) {
            Connection connection = redis.connect();
            List<byte[]> keys = List.of(redis.key("n"));

            connection.run(COUNT, keys, "").join();
            Reply reply = connection.run(COUNT, keys, "é").join();

            assertThat(List.of(
                            reply.number(0),
                            reply.text(1),
                            reply.isNil(2),
                            reply.list(3).number(0)))
                    .isEqualTo(List.of(2L, "é", true, 7L));
            assertThat(server.command("GET", "game:n")).isEqualTo("2");
            assertThat(redis.localAddress().getHostAddress()).isEqualTo("127.0.0.1");

            server.restartEmpty();
            await().pollInterval(Duration.ofMillis(10))
                    .ignoreExceptions()
                    .until(() -> connection.run(COUNT, keys, "").join().number(0) == 1);
        }
    }

    @Test
    void boundsWhatWaitsForAFrozenRedisAndSendsNothingTwice() throws Exception {
        try (TestRedis server = TestRedis.start();
                Redis redis = new Redis(server.settings("game", 2000))) {
            Connection connection = redis.connect();
            byte[] key = "n".getBytes(UTF_8);
            server.pause();

            List<CompletableFuture<Long>> sent = Stream.generate(() -> connection.call(on -> on.incr(key)))
                    .limit(Connection.MAX_PENDING + 1)
                    .toList();
            List<Boolean> mayHaveRun = sent.stream()
                    .map(each -> each.handle(
                                    (value, error) -> RedisFailure.of(error).mayHaveRun())
                            .join())
                    .toList();
            server.resume();

            assertThat(mayHaveRun).startsWith(true).endsWith(false);
            await().ignoreExceptions()
                    .until(() -> connection.call(on -> on.incr(key)).join() > 0);
            assertThat(Long.parseLong(server.command("GET", "n")))
                    .isLessThanOrEqualTo(mayHaveRun.stream().filter(ran -> ran).count() + 1);
        }
    }

    @Test
    void saysWhyItCannotConnectWithoutShowingThePassword() throws Exception {
        String address;
        try (TestRedis server = TestRedis.start("--requirepass", "p@ss+w/rd%")) {
            log.setUp("trace,io.lettuce=trace", LogFormat.PRETTY);
            address = "127.0.0.1:" + server.port();
            connect("redis://:p@ss+w/rd%25@" + address + "/3");
            connect("redis://default:p%40ss%2Bw%2Frd%25@" + address);

            assertThatThrownBy(() -> connect("redis://:hunter2@" + address))
                    .hasMessageStartingWith("cannot use Redis at redis://" + address + ": it refuses the user or the")
                    .hasMessageNotContaining("hunter2");
            assertThatThrownBy(() -> connect("redis://" + address)).hasMessageContaining("it needs a password");
        }
        assertThat(log.text()).contains("AUTH").doesNotContain("hunter2");
        assertThatThrownBy(() -> connect("redis://" + address))
                .hasMessageContainingAll("Connection refused", "cluster.redis_url");
        try (Redis redis = new Redis(TestRedis.settings("rediss://" + address, "game", 6000))) {
            assertThat(redis.unusable(new RedisCommandTimeoutException()))
                    .hasMessageContainingAll("does not answer over TLS", "use redis://");
        }
    }

    @Test
    void speaksTlsOnlyToARedisThatTheJvmTrusts(@TempDir Path folder) throws Exception {
        new OpenSsl(folder).identity("redis", OpenSsl.EC);
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        try (var in = Files.newInputStream(folder.resolve("redis.crt"));
                var out = Files.newOutputStream(folder.resolve("trust.jks"))) {
            store.setCertificateEntry(
                    "redis", CertificateFactory.getInstance("X.509").generateCertificate(in));
            store.store(out, new char[0]);
        }
        try (TestRedis server = TestRedis.start(
                "--tls-cert-file",
                folder + "/redis.crt",
                "--tls-key-file",
                folder + "/redis.key",
                "--tls-auth-clients",
                "no")) {
            int port = TestRedis.freePort();
            assertThat(server.command("CONFIG", "SET", "tls-port", "" + port)).isEqualTo("OK");

            assertThatThrownBy(() -> connect("rediss://127.0.0.1:" + port)).hasMessageContaining("TLS failed");
            System.setProperty("javax.net.ssl.trustStore", folder + "/trust.jks");
            connect("rediss://127.0.0.1:" + port);
            assertThatThrownBy(() -> connect("rediss://localhost:" + port)).hasMessageContaining("TLS failed");
        } finally {
            System.clearProperty("javax.net.ssl.trustStore");
        }
    }

    private static void connect(String url) throws RedisFailure {
        try (Redis redis = new Redis(TestRedis.settings(url, "game", 6000))) {
            redis.connect();
        }
    }
}
