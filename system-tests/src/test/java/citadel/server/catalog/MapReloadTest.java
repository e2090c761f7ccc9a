package citadel.server.catalog;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import citadel.engine.maps.LoadedMap;
import citadel.system.TestServer;
import citadel.testing.Received;
import citadel.testing.TestClient;
import citadel.testing.TestLevels;
import citadel.testing.Wire;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Maps that change under a real server, seen over real sockets. A version is known by the height of its floor. */
class MapReloadTest {
    private static final String GAME = """
            citadel.on_room_create(function(ctx, name) return name:match("^[^:]*") end)
            local function height(hit) return hit and math.floor(hit.point[2] + 0.5) or "none" end
            citadel.on_rpc("own", function() return height(citadel.ground_height({2, 50, 2}, 99)) end)
            citadel.on_rpc("named", function(ctx, map) return height(citadel.ground_height(map, {2, 50, 2}, 99)) end)
            citadel.on_rpc("names", function() return table.concat(citadel.map_names(), ",") end)
            citadel.on_rpc("work", function()
              local y = citadel.ground_height({2, 50, 2}, 99).point[2]
              citadel.on_volume_enter(function() end)
              citadel.add_obstacle{center = {5, y + 1, 5}, size = {1, 2, 1}}
              citadel.add_link{from = {1, y, 1}, to = {9, y, 1}, cost = 0.1}
              citadel.walk_to(citadel.spawn_actor{position = {1, y, 2}}, {9, y, 9})
              return tostring(#citadel.find_path({1, y, 1}, {9, y, 9}) > 0 and citadel.random_point() ~= nil)
            end)
            local ticks = 0
            citadel.on_tick(function() ticks = ticks + 1 end)
            citadel.on_rpc("ticks", function() return ticks end)
            """;

    @RegisterExtension
    final TestServer server = new TestServer();

    private final Map<String, List<TestClient>> players = new HashMap<>();
    private Path maps;

    @BeforeEach
    void writeMaps(@TempDir Path root) throws IOException {
        maps = Files.createDirectory(root.resolve("maps"));
        save("arena", 1);
        save("other", 1);
        server.script(GAME).mapsFolder(maps, root.resolve("cache"));
    }

    @Test
    void aRoomKeepsItsVersionWhichIsFreedWithItsLastRoom() throws IOException {
        server.start();
        List<List<String>> announced = new CopyOnWriteArrayList<>();
        server.catalog().onChange(catalog -> announced.add(catalog.names()));
        List<WeakReference<Object>> old = partsOf("arena");
        TestClient lobby = server.guest();
        TestClient first = playerIn("arena:1");
        TestClient second = playerIn("arena:2");
        TestClient bystander = playerIn("other");
        for (TestClient client : List.of(first, second)) {
            assertThat(ask(client, "work", "")).isEqualTo("true");
        }
        assertThat(ask(bystander, "named", "arena")).isEqualTo("1");

        save("arena", 2);
        soon().until(() -> ask(lobby, "named", "arena").equals("2"));
        assertThat(ask(playerIn("arena:3"), "own", "")).isEqualTo("2");
        assertThat(ask(bystander, "named", "arena")).isEqualTo("2");
        assertThat(ask(first, "own", "")).isEqualTo("1");
        assertThat(ask(first, "named", "arena")).isEqualTo("1");
        assertThat(ask(playerIn("arena:1"), "own", "")).as("a late joiner").isEqualTo("1");
        assertThat(server.metric("citadel_map_versions")).isEqualTo(3);
        assertThat(server.metric("citadel_bakes_total"))
                .as("the first two are alike")
                .isEqualTo(2);
        assertThat(server.metric("citadel_bake_seconds_total")).isPositive();

        Files.delete(maps.resolve("arena.obj"));
        soon().until(() -> ask(lobby, "names", "").equals("other"));
        assertThat(ask(second, "names", "")).isEqualTo("arena,other");
        assertThat(ask(second, "named", "arena")).isEqualTo("1");
        assertThat(server.metric("citadel_maps")).isEqualTo(1);
        assertThat(server.metric("citadel_map_reloads_total{result=\"ok\"}")).isEqualTo(2);
        assertThat(announced).containsExactly(List.of("arena", "other"), List.of("other"));

        emptyRoom("arena:1");
        System.gc();
        assertThat(old).allMatch(part -> part.get() != null);
        emptyRoom("arena:2");
        soon().until(() -> {
            System.gc();
            return old.stream().allMatch(part -> part.get() == null) && server.metric("citadel_map_versions") == 2;
        });
        assertThat(ask(bystander, "own", "")).isEqualTo("1");
    }

    @Test
    void mapsReplacedUnderLoadLeaveAHealthyRoomRunning() throws IOException {
        server.set("limits.rooms_per_minute", 100_000).start();
        TestClient healthy = playerIn("arena:healthy");
        AtomicBoolean done = new AtomicBoolean();
        List<CompletableFuture<List<Integer>>> churn = Stream.of("a", "b", "c")
                .map(name -> {
                    TestClient client = server.guest();
                    return CompletableFuture.supplyAsync(
                            () -> openRooms(client, name, done), task -> new Thread(task).start());
                })
                .toList();
        try {
            for (int height = 2; height <= 3; height++) {
                Files.writeString(maps.resolve("arena.obj"), "f 1 2\n" + floorAt(height - 1));
                waitWhileHealthy(healthy, "citadel_map_reloads_total{result=\"failed\"}", height - 1);
                assertThat(server.metric("citadel_maps_skipped")).isEqualTo(1);
                save("arena", height);
                waitWhileHealthy(healthy, "citadel_map_reloads_total{result=\"ok\"}", height - 1);
            }
            soon().until(() -> server.metric("citadel_maps_skipped") == 0);
        } finally {
            done.set(true);
        }
        for (CompletableFuture<List<Integer>> heights : churn) {
            assertThat(heights.join()).isSorted().contains(2).endsWith(3);
        }
        assertThat(server.log()).doesNotContain("ERROR");
    }

    @Test
    void theKeyTurnsItOff() throws IOException {
        server.set("runtime.reload_maps", false).start();
        save("arena", 2);
        TestClient lobby = server.guest();
        await().during(Duration.ofSeconds(3))
                .until(() -> ask(lobby, "named", "arena").equals("1"));
    }

    private void waitWhileHealthy(TestClient healthy, String series, int count) {
        long ticks = Long.parseLong(ask(healthy, "ticks", ""));
        soon().until(() -> {
            assertThat(ask(healthy, "own", "")).isEqualTo("1");
            return server.metric(series) == count;
        });
        assertThat(Long.parseLong(ask(healthy, "ticks", ""))).isGreaterThan(ticks);
    }

    /** Returns the height that each room found. The last is opened after {@code done}. */
    private static List<Integer> openRooms(TestClient client, String name, AtomicBoolean done) {
        List<Integer> heights = new ArrayList<>();
        for (boolean last = false; !last; ) {
            last = done.get();
            long id = skipTo(client.send(Wire.create("arena:" + name + heights.size())), 23)
                    .id();
            heights.add(Integer.valueOf(ask(client, "own", "")));
            assertThat(ask(client, "work", "")).isEqualTo("true");
            await().pollDelay(Duration.ZERO)
                    .pollInterval(Duration.ofMillis(20))
                    .until(() -> !ask(client, "ticks", "").equals("0"));
            assertThat(skipTo(client.send(Wire.leave()), 24).id()).isEqualTo(id);
        }
        return heights;
    }

    private List<WeakReference<Object>> partsOf(String name) {
        LoadedMap map = server.catalog().current().find(name);
        return Stream.<Object>of(
                        map,
                        map.markers(),
                        map.level(),
                        map.level().map(),
                        map.level().collision(),
                        map.level().navigator())
                .map(WeakReference::new)
                .toList();
    }

    private TestClient playerIn(String room) {
        TestClient client = server.guest();
        client.enter(room);
        players.computeIfAbsent(room, unused -> new ArrayList<>()).add(client);
        return client;
    }

    /** Its clients stay connected. */
    private void emptyRoom(String room) {
        players.get(room).forEach(client -> skipTo(client.send(Wire.leave()), 24));
    }

    private void save(String map, int height) throws IOException {
        Files.move(
                Files.writeString(maps.resolve(".saving"), floorAt(height)), maps.resolve(map + ".obj"), ATOMIC_MOVE);
    }

    private static String floorAt(int height) {
        return TestLevels.FLOOR_OBJ.replaceAll("(v \\d+) 0", "$1 " + height);
    }

    private static String ask(TestClient client, String method, String payload) {
        Received reply = skipTo(client.send(Wire.rpc(1, method, payload)), 4);
        assertThat(reply.body()[8]).as(reply.textFrom(9)).isZero();
        return reply.textFrom(9);
    }

    /** Passes over the news of actors. */
    private static Received skipTo(TestClient client, int kind) {
        Received frame = client.next();
        return frame.kind() == kind ? frame : skipTo(client, kind);
    }

    private static ConditionFactory soon() {
        return await().atMost(Duration.ofSeconds(60));
    }
}
