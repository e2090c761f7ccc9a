package citadel.lua;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import citadel.fixtures.Integration;
import citadel.system.TestCluster;
import citadel.system.TestServer;
import citadel.testing.Kinds;
import citadel.testing.LuaExamples;
import citadel.testing.TestClient;
import citadel.testing.Wire;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** docs/reference/cluster-scripts.md, with its examples, on two servers and a real Redis. */
@Integration
class ClusterScriptsTest {
    private static final String HARNESS = """
            store, ticks, seen = citadel.store, 0, ""
            motd_at_start = store.get("motd")
            citadel.on_room_create(function(ctx, name) return {mode = "test", listed = name ~= "list secret"} end)
            citadel.on_match_tick(function()
              ticks = ticks + 1
              if busy then store.set("tick", ticks) end
            end)
            local function rpc(name, f) citadel.on_rpc(name, function(ctx, text) return tostring((f(text, ctx))) end) end
            rpc("global", function(name) return _G[name] end)
            rpc("get", function(key) return store.get(key) end)
            rpc("set", function(key) return store.set(key, "set") end)
            rpc("add", function(key) return store.add(key, 7, function(sum) print(key, sum) end) end)
            rpc("broadcast", function(text) return citadel.broadcast(103, text) end)
            rpc("get busy", function()
              busy, ticks = true, 0
              store.set("\\0\\255", {"\\255\\0"})
              for i = 1, 3 do store.add("quarters" .. i % 2, 0.25, function(sum) seen = seen .. sum .. " " end) end
              return store.get("quarters1")
            end)
            rpc("rest", function() busy = false return store.get("tick") end)
            rpc("has bytes", function() return store.get("\\0\\255")[1] == "\\255\\0" end)
            rpc("aim", function(_, ctx)
              citadel.raycast_actors({0, 0, 0}, {1, 0, 0}, {as_seen_by = ctx.sender})
              return ctx.sender > 2^32 and ctx.room_id
            end)
            """;

    @RegisterExtension
    static final TestCluster CLUSTER = new TestCluster().shared();

    private static String script;

    @BeforeAll
    static void start() throws IOException {
        script = HARNESS
                + String.join("", LuaExamples.in(Files.readString(Path.of("../docs/reference/cluster-scripts.md"))));
        CLUSTER.each(node -> node.script(script)).start(2);
    }

    @Test
    void oneOfTwoRacersGetsTheDragon() {
        List<TestClient> racers = List.of(guest(0), guest(1));
        racers.forEach(racer -> racer.send(Wire.frame(100, new byte[0])));

        assertThat(racers)
                .map(racer -> racer.expect(101).text())
                .containsExactlyInAnyOrder("the dragon is yours", "too late");
    }

    @Test
    void aNoticeReachesTheLobbyOfEachNodeThoughABroadcastDoesNot() {
        TestClient here = guest(0);
        TestClient there = guest(1);
        guest(0).rpc("broadcast", "this node");
        guest(0).rpc("announce", "everyone");

        assertThat(here.expect(103).text()).isEqualTo("this node");
        assertThat(here.expect(102).text()).isEqualTo("everyone");
        assertThat(there.expect(102).text()).isEqualTo("everyone");
    }

    @Test
    void aNewNodeHasTheStoreAtItsTopLevelAndItsReloadWritesOnlyOnce() {
        TestClient first = guest(0);
        assertThat(first.rpc("motd", "changed")).isEqualTo("changed");
        TestClient second = guest(1);
        eventually(() -> assertThat(second.rpc("motd", "")).isEqualTo("changed"));

        CLUSTER.start(1, (index, node) -> node.set("runtime.hot_reload", true).set("runtime.hot_reload_poll_ms", 20));
        TestServer late = CLUSTER.node(2);
        TestClient third = late.guest();
        assertThat(third.rpc("global", "motd_at_start")).isEqualTo("changed");

        CLUSTER.redis().pause();
        try {
            third.rpc("add", "old callback");
            late.script(script + "store.add('reloads', 1, function(sum) print('reloads', sum) end) edited = true");
            eventually(() -> assertThat(third.rpc("global", "edited")).isEqualTo("true"));
        } finally {
            CLUSTER.redis().resume();
        }
        eventually(() -> assertThat(late.printed()).containsExactly("old callback\t7", "reloads\t1"));

        third.rpc("set", "last words");
        late.stop();
        eventually(() -> assertThat(first.rpc("get", "last words")).isEqualTo("set"));
        assertThat(first.rpc("get", "reloads")).isEqualTo("1");
        awaitLeases();
    }

    @Test
    void ticksGoOnWhileRedisIsPaused() {
        TestClient player = guest(0);
        player.enter("paused");
        TestClient watcher = guest(1);

        CLUSTER.redis().pause();
        try {
            assertThat(player.rpc("get busy", "")).isEqualTo("0.5");
            assertThat(player.rpc("has bytes", "")).isEqualTo("true");
            eventually(() ->
                    assertThat(Long.parseLong(player.rpc("global", "ticks"))).isGreaterThan(8));
            assertThat(player.rpc("global", "seen")).isEmpty();
        } finally {
            CLUSTER.redis().resume();
        }

        eventually(() -> assertThat(player.rpc("global", "seen")).isEqualTo("0.25 0.25 0.5 "));
        String lastTick = player.rpc("rest", "");
        eventually(() -> assertThat(watcher.rpc("get", "tick")).isEqualTo(lastTick));
        assertThat(watcher.rpc("has bytes", "")).isEqualTo("true");
        awaitLeases();
    }

    @Test
    void theListCoversBothNodesInPagesAndHidesPrivateRooms() throws IOException {
        TestClient leaver = guest(0);
        guest(0).enter("list secret");
        List<Long> ids = List.of(leaver.enter("list a"), guest(1).enter("list b"), guest(0).enter("list c"));

        for (TestClient client : List.of(guest(0), guest(1))) {
            eventually(() -> assertThat(list(client, "").findValuesAsText("name"))
                    .containsExactly("list a", "list b", "list c"));
            JsonNode page = list(client, ", \"limit\": 1, \"after\": " + ids.get(0));
            assertThat(page.findValuesAsText("id")).containsExactly("" + ids.get(1));
            assertThat(page.get("next").asLong()).isEqualTo(ids.get(1));
        }
        leaver.send(Wire.leave()).expect(Kinds.LEAVE);
        for (TestClient client : List.of(guest(0), guest(1))) {
            eventually(
                    () -> assertThat(list(client, "").findValuesAsText("name")).containsExactly("list b", "list c"));
        }
    }

    @Test
    void largeIdsWorkInCallsThatTakeOne() {
        TestClient player = guest(0);
        long room = player.enter("ids");

        assertThat(room).isGreaterThan(1L << 32);
        assertThat(player.rpc("aim", "")).isEqualTo("" + room);
    }

    private static JsonNode list(TestClient client, String more) throws IOException {
        return new ObjectMapper().readTree(client.rpc("citadel.rooms", "{\"name_prefix\": \"list\"" + more + "}"));
    }

    private static void awaitLeases() {
        eventually(() -> assertThat(List.of(CLUSTER.node(0), CLUSTER.node(1)))
                .allMatch(node -> node.registry().admits()));
    }

    private static TestClient guest(int node) {
        return CLUSTER.node(node).guest();
    }

    private static void eventually(ThrowingRunnable check) {
        Awaitility.await().pollDelay(Duration.ZERO).atMost(30, SECONDS).untilAsserted(check);
    }
}
