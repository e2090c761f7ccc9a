package citadel.cluster.forward;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import citadel.fixtures.Integration;
import citadel.map.Vec3;
import citadel.system.TestCluster;
import citadel.system.TestServer;
import citadel.testing.Kinds;
import citadel.testing.RawHttp;
import citadel.testing.SyncClient;
import citadel.testing.TestClient;
import citadel.testing.Wire;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Integration
class LossTest {
    @RegisterExtension
    final TestCluster cluster = new TestCluster();

    @Test
    void aLostLinkEndsTheRoomForTheVisitorAndTheVisitForTheRoom() {
        cluster.start(2, Nodes::setUp);
        SyncClient host = new SyncClient(cluster.node(1).guest()).enter("m1:a").announce(1, Vec3.ZERO);
        SyncClient visitor = new SyncClient(cluster.node(0).guest()).subscribe().enter("m1:a");
        visitor.announce(1, Vec3.ZERO)
                .awaitSnapshot(snapshot -> snapshot.things().size() == 2);

        cluster.node(1).links().close();

        visitor.await(() -> visitor.kinds.contains(32));
        assertThat(visitor.settle().kinds).endsWith(32, 19, 19, 7);
        assertThat(visitor.mirror.latest().things()).isEmpty();
        assertThat(visitor.enter("m0:b").announce(1, Vec3.ZERO).fresh().things())
                .hasSize(1);
        host.await(() -> host.kinds.contains(19));
        assertThat(cluster.node(1).printed()).containsExactly("left m1:a");
    }

    @Test
    void withoutRedisRoomsPlayOnButAdmitNobody() throws IOException {
        cluster.start(2, Nodes::setUp);
        TestClient visitor = cluster.node(0).guest();
        long room = visitor.enter("m1:a");

        cluster.redis().stop();
        await().until(() -> health(cluster.node(1)).contains("\"state\":\"cut_off\""));

        for (TestServer node : cluster.nodes()) {
            TestClient late = node.guest();
            late.send(Wire.create("m1:a"), Wire.join(room), Wire.create("m0:new"));
            for (int i = 0; i < 3; i++) {
                assertThat(late.next().refusal()).contains("Redis");
            }
        }
        assertThat(visitor.send(Wire.frame(100, "still")).expect(100).text()).isEqualTo("m1:a still");

        cluster.redis().restartEmpty();
        TestClient late = cluster.node(0).guest();
        await().until(() -> late.send(Wire.create("m1:a")).next().kind() == Kinds.JOINED);
        assertThat(late.enter("m1:a")).isEqualTo(room);
        assertThat(health(cluster.node(1))).contains("\"state\":\"ready\"");
    }

    @Test
    void aDrainingNodeHasRoomsPlacedElsewhereAndStopsWithItsLast() throws IOException {
        cluster.start(2, (index, node) -> {
            Nodes.setUp(index, node);
            node.set("cluster.drain_ms", index == 0 ? 30_000 : 0);
        });
        TestServer old = cluster.node(0);
        TestClient visitor = cluster.node(1).guest();
        TestClient forwarded = old.guest();
        visitor.enter("m0:last");
        CompletableFuture<Void> stopped = CompletableFuture.runAsync(old::stop, task -> new Thread(task).start());
        await().until(() -> old.log().contains("waiting for rooms to end"));

        assertThat(health(old)).contains("\"state\":\"draining\"");
        assertThat(forwarded.send(Wire.create("m0:new")).next().refusal()).isEqualTo("server is shutting down");
        assertThat(visitor.send(Wire.create("m0:new")).next().refusal()).startsWith("no node that has the map takes");
        long elsewhere = forwarded.enter("anywhere");
        assertThat(cluster.node(1).metric("citadel_rooms")).isEqualTo(1);
        assertThat(stopped).isNotDone();

        visitor.send(Wire.leave()).expect(Kinds.LEAVE);
        assertThat(forwarded.expect(Kinds.ROOM_CLOSED).id()).isEqualTo(elsewhere);
        assertThat(forwarded.awaitClose()).isEqualTo("1001 server is shutting down");
        stopped.join();
        assertThat(cluster.node(1).printed()).containsExactly("left anywhere");
    }

    private static String health(TestServer node) throws IOException {
        return RawHttp.get(node.httpAddress().getPort(), "/health");
    }
}
