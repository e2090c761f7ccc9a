package citadel.cluster.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import citadel.cluster.LoggedLines;
import citadel.cluster.TestSettings;
import citadel.engine.metrics.Metrics;
import citadel.fixtures.Integration;
import citadel.server.config.ClusterSettings;
import citadel.server.config.ConfigException;
import citadel.server.config.Settings;
import citadel.testing.OpenSsl;
import citadel.testing.TestRedis;
import io.lettuce.core.RedisCommandTimeoutException;
import java.nio.channels.ClosedChannelException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class RedisTest {
    private static final RedisScript COUNT =
            new RedisScript("return {redis.call('INCR', KEYS[1]), ARGV[1], false, {7}}");

    @RegisterExtension
    final LoggedLines log = new LoggedLines();

    @Test
    @Integration
    void closesWithoutAComplaint() throws Exception {
        try (TestRedis server = TestRedis.start();
                Redis redis = new Redis(TestSettings.of(server.url(), "game", 100), new Metrics())) {
            for (int i = 0; i < 20; i++) {
                redis.connect();
            }
        }
        assertThat(log.lines()).isEmpty();
    }

    @Test
    @Integration
    void runsScriptsUnderTheClustersNameAndComesBackAfterARestart() throws Exception {
        try (TestRedis server = TestRedis.start();
                Redis redis = new Redis(TestSettings.of(server.url(), "game", 600), new Metrics())) {
            RedisConnection connection = redis.connect();
            List<byte[]> keys = List.of(redis.key("n"));

            connection.run(COUNT, keys, "").join();
            ScriptReply reply = connection.run(COUNT, keys, "é").join();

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
    @Integration
    void boundsWhatWaitsForAFrozenRedisAndSendsNothingTwice() throws Exception {
        try (TestRedis server = TestRedis.start();
                Redis redis = new Redis(TestSettings.of(server.url(), "game", 2000), new Metrics())) {
            RedisConnection connection = redis.connect();
            byte[] key = "n".getBytes(UTF_8);
            server.pause();

            List<CompletableFuture<Long>> sent = Stream.generate(() -> connection.call(on -> on.incr(key)))
                    .limit(RedisConnection.MAX_PENDING + 1)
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

    /** Netty fails a write in this way, with no message, if the socket closes just before it. */
    @Test
    void saysThatTheConnectionWasLostWhenAWriteFindsItClosed() {
        assertThat(RedisFailure.of(new CompletionException(new ClosedChannelException())))
                .hasMessage("the connection was lost");
    }

    @Test
    @Integration
    void saysWhyItCannotConnectWithoutShowingThePassword() throws Exception {
        String address;
        try (TestRedis server = TestRedis.start("--requirepass", "p@ss+w/rd%")) {
            address = "127.0.0.1:" + server.port();
            connect("redis://:p@ss+w/rd%25@" + address + "/3");
            connect("redis://default:p%40ss%2Bw%2Frd%25@" + address);

            assertThatThrownBy(() -> connect("redis://:hunter2@" + address))
                    .hasMessageStartingWith("cannot use Redis at redis://" + address + ": it refuses the user or the")
                    .hasMessageNotContaining("hunter2");
            assertThatThrownBy(() -> connect("redis://" + address)).hasMessageContaining("it needs a password");
        }
        assertThatThrownBy(() -> connect("redis://" + address))
                .hasMessageContainingAll("Connection refused", "cluster.redis_url");
        try (Redis redis = new Redis(TestSettings.of("rediss://" + address, "game", 6000), new Metrics())) {
            assertThat(redis.unusable(new RedisCommandTimeoutException()))
                    .hasMessageContainingAll("does not answer over TLS", "use redis://");
        }
    }

    @Test
    @Integration
    void aScriptHearsOfLostDataEvenIfItsCallWasAlreadyOnItsWay() throws Exception {
        RedisScript stale = new RedisScript("return {may_be_stale and 1 or 0}");
        try (TestRedis server = TestRedis.start();
                Redis redis = new Redis(TestSettings.of(server.url(), "game", 60_000), new Metrics())) {
            RedisConnection connection = redis.connect();
            List<byte[]> keys = List.of(redis.key("n"));
            assertThat(connection.run(stale, keys).join().number(0)).isOne();
            assertThat(connection.run(stale, keys).join().number(0)).isZero();
            byte[] calls = server.command("KEYS", "game:calls:*").getBytes(UTF_8);

            server.pause();
            var lost = connection.run(stale, keys);
            var undoing = connection.call(on -> on.decr(calls));
            var following = connection.run(stale, keys);
            server.resume();

            CompletableFuture.allOf(lost, undoing).join();
            assertThatThrownBy(following::join).hasMessageContaining("it has lost its latest writes");
            ScriptReply next = await().ignoreExceptions()
                    .until(() -> connection.run(stale, keys).join(), reply -> true);
            assertThat(next.number(0)).isOne();
        }
    }

    @Test
    @Integration
    void speaksTlsWithAPrivateAuthorityAndAClientCertificate(@TempDir Path folder) throws Exception {
        OpenSsl openSsl = new OpenSsl(folder).identity("ca", OpenSsl.EC).identity("stranger", OpenSsl.EC);
        for (String name : List.of("redis", "node")) {
            openSsl.identity(name, OpenSsl.EC + " -CA ca.crt -CAkey ca.key");
        }
        String ca = "ca_file = " + openSsl.toml("ca.crt") + "\n";
        String identity = "certificate_file = %s\nprivate_key_file = %s\n"
                .formatted(openSsl.toml("node.crt"), openSsl.toml("node.key"));
        try (TestRedis server = TestRedis.start(
                "--tls-cert-file", folder + "/redis.crt",
                "--tls-key-file", folder + "/redis.key",
                "--tls-ca-cert-file", folder + "/ca.crt")) {
            int port = TestRedis.freePort();
            assertThat(server.command("CONFIG", "SET", "tls-port", "" + port)).isEqualTo("OK");
            String address = "127.0.0.1:" + port;

            assertThatThrownBy(() -> connect(tls(address, identity))).hasMessageContainingAll("TLS failed", "ca_file");
            assertThatThrownBy(() -> connect(tls(address, ca))).hasMessageContaining("needs certificate_file");
            assertThatThrownBy(() -> connect(tls(address, ca.replace("ca.crt", "stranger.crt") + identity)))
                    .hasMessageContaining("TLS failed");
            assertThatThrownBy(() -> connect(tls("localhost:" + port, ca + identity)))
                    .hasMessageContaining("TLS failed");
            assertThatThrownBy(() -> connect(tls(address, ca.replace("ca.crt", "ca.key") + identity)))
                    .hasMessageContaining("(cluster.redis_tls.ca_file) holds no certificate");

            try (Redis redis = new Redis(tls(address, ca + identity), new Metrics())) {
                RedisConnection connection = redis.connect();
                assertThat(connection.call(on -> on.ping()).join()).isEqualTo("PONG");

                // Redis stops trusting the old certificate, and the node gets a new one.
                server.command("CONFIG", "SET", "tls-ca-cert-file", folder + "/stranger.crt");
                openSsl.identity("node", OpenSsl.EC + " -CA stranger.crt -CAkey stranger.key");
                assertThat(server.command("CLIENT", "KILL", "USER", "node")).isEqualTo("1");
                await().ignoreExceptions()
                        .until(() -> connection.call(on -> on.ping()).join().equals("PONG"));
            }
        }
    }

    private static ClusterSettings tls(String address, String keys) throws ConfigException {
        return Settings.parse("[cluster]\nredis_url = 'rediss://%s@%s'\n[cluster.redis_tls]\n%s"
                        .formatted(TestRedis.LOGIN, address, keys))
                .cluster();
    }

    private static void connect(String url) throws RedisFailure {
        connect(TestSettings.of(url, "game", 6000));
    }

    private static void connect(ClusterSettings settings) throws RedisFailure {
        try (Redis redis = new Redis(settings, new Metrics())) {
            redis.connect();
        }
    }
}
