package citadel.cluster.forward;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import citadel.fixtures.Corpus;
import citadel.fixtures.Integration;
import citadel.server.auth.TokenMinter;
import citadel.server.config.ConfigException;
import citadel.server.config.LoginSettings;
import citadel.server.config.Settings;
import citadel.system.TestCluster;
import citadel.system.TestServer;
import citadel.testing.Kinds;
import citadel.testing.Received;
import citadel.testing.TestClient;
import citadel.testing.TestPostgres;
import citadel.testing.Wire;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The example {@code skill-queue}, on two nodes and PostgreSQL. */
@Integration
class SkillQueueClusterTest {
    private static final String SECRET = "0123456789abcdef0123456789abcdef";

    @RegisterExtension
    final TestCluster cluster = new TestCluster().lease(3000);

    @Test
    void playersOfTwoNodesMeetInOneQueueAndTheirResultIsSaved() throws Exception {
        Path game = Corpus.projectRoot().resolve("examples/skill-queue/game");
        try (TestPostgres postgres = TestPostgres.start();
                Stream<Path> files = Files.list(game)) {
            String url = postgres.newDatabase();
            for (Path file : files.toList()) {
                String source = Files.readString(file);
                String probe = file.endsWith("main.lua")
                        ? "citadel.on_rpc('rating', function(ctx) return require('ratings').of(ctx.user_id) end)"
                        : "";
                cluster.each(node -> node.scriptFile(file.getFileName().toString(), source + probe));
            }
            cluster.each(node -> node.set("storage.url", "'" + url + "'")
                            .set("transport.auth.jwt.secret", "'" + SECRET + "'"))
                    .start(2);
            TestClient ann = logIn(cluster.node(0), "ann");
            TestClient bob = logIn(cluster.node(1), "bob");

            long queue = ann.enter("queue");
            assertThat(bob.enter("queue")).isEqualTo(queue);
            assertThat(skipTo(ann, Kinds.JOINED).id())
                    .isEqualTo(skipTo(bob, Kinds.JOINED).id())
                    .isNotEqualTo(queue);

            bob.close();
            skipTo(ann, Kinds.ROOM_CLOSED);
            await().until(() -> ann.rpc("rating", "").equals("1016"));
        }
    }

    private static TestClient logIn(TestServer node, String user) throws ConfigException {
        LoginSettings settings = Settings.parse("transport.auth.jwt.secret = '" + SECRET + "'")
                .transport()
                .auth()
                .login();
        String token = TokenMinter.mint(settings, null, user, Map.of(), Instant.now(), Duration.ofHours(1));
        TestClient client = node.connect().send(Wire.frame(5, token));
        client.expect(6);
        return client;
    }

    /** Passes over the notice that comes first. */
    private static Received skipTo(TestClient client, int kind) {
        Received frame = client.next();
        return frame.kind() == kind ? frame : client.expect(kind);
    }
}
