package citadel.cluster.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import citadel.fixtures.Integration;
import citadel.system.Resumer;
import citadel.system.TestCluster;
import citadel.system.TestServer;
import citadel.testing.Received;
import citadel.testing.TestClient;
import citadel.testing.Wire;
import java.util.concurrent.CompletionException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Resuming on nodes that know each other only through Redis. */
@Integration
class ClusterResumeTest {
    private static final String ADDRESS = "203.0.113.7";

    @RegisterExtension
    final TestCluster cluster = new TestCluster()
            .each(node -> node.set("limits.trusted_proxies", "['127.0.0.1']")
                    .set("limits.connections_per_address", 1)
                    .script("citadel.on_message(100, function(ctx, body) citadel.broadcast(100, body) end)"));

    @Test
    void aPlayerInAnotherNodesRoomResumesThereWithinTheLimitsOfItsAddress() {
        TestServer owner = cluster.start(1).node(0);
        TestClient mate = owner.guest();
        mate.enter("a");
        TestServer home = cluster.start(1).node(1);
        TestClient player = new TestClient(home.webSocketUri(), ADDRESS).logIn();
        player.enter("a");
        String token = Resumer.optIn(player);
        player.close();
        await().until(() -> home.metric("citadel_suspended_sessions") == 1);
        mate.send(Wire.frame(100, "in the gap"));

        try (TestClient moved = player.successorAt(owner.webSocketUri())) {
            Received answer = moved.send(Resumer.request(1, token)).expect(Resumer.RESUME);
            assertThat(answer.hex()).startsWith("00");
            assertThat(moved.expect(100).text()).isEqualTo("in the gap");
            moved.send(Wire.frame(100, "back"));
            await().until(() -> mate.expect(100).text().equals("back"));
            assertThatThrownBy(() -> new TestClient(owner.webSocketUri(), ADDRESS))
                    .isInstanceOf(CompletionException.class);
            assertThat(owner.refusals("connections_per_address")).isEqualTo(1);

            home.stop();
            assertThat(moved.awaitClose()).startsWith("1001");
            assertThat(Resumer.failure(owner, moved.lastNumber(), answer.textFrom(9)))
                    .isEqualTo("01 4001");
        }
    }
}
