package citadel.console.watch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import citadel.fixtures.Blockout;
import citadel.fixtures.Integration;
import citadel.map.Frame;
import citadel.system.ApiClient;
import citadel.system.TestCluster;
import citadel.system.TestServer;
import citadel.testing.SyncClient;
import citadel.testing.TestLevels;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** {@code ~room-ID} in place of a map's name. Each version of the map is a floor of another width. */
class RoomMapTest {
    @RegisterExtension
    final TestServer server = new TestServer();

    @RegisterExtension
    final TestCluster cluster = new TestCluster().lease(3000);

    @TempDir
    Path maps;

    @TempDir
    Path caches;

    private Path saveFloor(int width) throws Exception {
        return TestLevels.write(
                maps.resolve("yard.map"),
                new Blockout().floor(0, 0, width, 5, 0).map("yard").withFrame(Frame.Y_UP_METERS));
    }

    private static JsonNode mapOf(TestServer node, long room) throws Exception {
        return new ApiClient(node).get("/v1/maps/~room-" + room);
    }

    private static void awaitNewest(TestServer node, int width) {
        await().atMost(Duration.ofSeconds(60))
                .until(() -> new ApiClient(node)
                                .get("/v1/maps")
                                .at("/maps/0/bounds_max/0")
                                .asInt()
                        == width);
    }

    @Test
    void aRoomsIdGivesItsVersionUntilItEnds() throws Exception {
        Path file = saveFloor(5);
        server.script("").mapsFolder(maps, caches).start();
        ApiClient api = new ApiClient(server);
        SyncClient player = new SyncClient(server.guest()).enter("yard");
        server.guest().enter("nowhere");
        byte[] geometry = api.download("/v1/maps/yard/geometry.glb");
        assertThat(mapOf(server, 1)).isEqualTo(api.get("/v1/maps/yard"));

        Files.delete(file);
        awaitNewest(server, 0);
        assertThat(api.download("/v1/maps/~room-1/geometry.glb")).isEqualTo(geometry);

        player.leave();
        await().until(() -> api.get("/v1/rooms/1").get("status").asText().equals("ended"));
        for (int room = 1; room <= 3; room++) {
            assertThat(api.error(404, "GET", "/v1/maps/~room-" + room, ""))
                    .isEqualTo("room " + room + " is not open, or has no map");
        }
    }

    @Test
    @Integration
    void everyNodeGivesTheVersionOfARoomThatOneOfThemHolds() throws Exception {
        saveFloor(5);
        cluster.start(2, (index, node) -> node.script("").mapsFolder(maps, caches.resolve("node" + index)));
        long room = cluster.node(0).guest().enter("yard");
        List<TestServer> nodes = cluster.nodes();
        for (TestServer node : nodes) {
            assertThat(mapOf(node, room)).isEqualTo(new ApiClient(node).get("/v1/maps/yard"));
        }

        saveFloor(9);
        for (TestServer node : nodes) {
            awaitNewest(node, 9);
            assertThat(mapOf(node, room).at("/bounds_max/0").asInt()).isEqualTo(5);
            assertThat(mapOf(node, room)).as("with the same revision").isEqualTo(mapOf(node, room));
        }
    }
}
