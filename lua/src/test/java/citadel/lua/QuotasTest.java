package citadel.lua;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.lua.ScriptedEngine.Client;
import citadel.map.Vec3;
import citadel.testing.Kinds;
import citadel.testing.Moves;
import citadel.testing.SyncClient;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The keys of {@code [limits]} that bind a script, each with its count. */
class QuotasTest {
    private static final String TRY = """
            citadel.on_rpc("try", function(ctx, name) return tostring(select(2, pcall(_G[name]))) end)
            """;

    @RegisterExtension
    final ScriptedEngine engine = new ScriptedEngine();

    private Client enter(String room) {
        Client client = engine.guest();
        client.enter(room);
        return client;
    }

    @Test
    void actorsAndAvatarsShareOneLimit() {
        engine.set("limits.actors_per_room", 3).script(TRY + """
                function spawn() last = citadel.spawn_actor{} return "spawned" end
                function despawn() return citadel.despawn_actor(last) end
                function count() return #citadel.actors_near({0, 0, 0}, 1e9) end
                """).start();
        SyncClient first = new SyncClient(engine.guest()).enter("a").announce(0, Vec3.ZERO);
        assertThat(List.of(first.rpc("try", "spawn"), first.rpc("try", "spawn")))
                .containsOnly("spawned");
        assertThat(first.rpc("try", "spawn")).contains("a room may have 3 actors", "limits.actors_per_room");

        SyncClient second = new SyncClient(engine.guest()).enter("a");
        second.connection.send(Moves.presence(0, Vec3.ZERO));
        assertThat(second.rpc("try", "count")).isEqualTo("3");
        assertThat(engine.refusals("actors_per_room")).isEqualTo(2);
        assertThat(new SyncClient(enter("b")).rpc("try", "spawn")).isEqualTo("spawned");

        first.rpc("try", "despawn");
        assertThat(second.announce(0, Vec3.ZERO).rpc("try", "count")).isEqualTo("3");
    }

    @Test
    void avatarsAreLimitedWithNoScriptToo() {
        engine.set("limits.actors_per_room", 1).start();
        new SyncClient(engine.guest()).enter("a").announce(0, Vec3.ZERO);

        enter("a").send(Moves.presence(0, Vec3.ZERO)).failingRpc("no spawn came first", "");

        assertThat(engine.refusals("actors_per_room")).isEqualTo(1);
    }

    @Test
    void obstaclesAndLinksAreLimited() {
        engine.maps(SampleMaps.ALL)
                .set("limits.obstacles_per_room", 1)
                .script(TRY + """
                function block() return citadel.add_obstacle{center = {1, 1, 1}, size = {1, 1, 1}} end
                function link() return citadel.add_link{from = {5, 0, 9}, to = {7, 0, 9}} end
                """)
                .start();
        Client client = enter("tower");

        assertThat(client.rpc("try", "block")).containsOnlyDigits();
        assertThat(client.rpc("try", "block")).contains("may have 1 obstacles", "limits.obstacles_per_room");
        assertThat(client.rpc("try", "link")).containsOnlyDigits();
        assertThat(client.rpc("try", "link")).contains("may have 1 links");
        assertThat(engine.refusals("obstacles_per_room")).isEqualTo(2);
    }

    @Test
    void theStoreIsLimitedOverAllRooms() {
        engine.set("limits.store_bytes", 15_000).script(TRY + """
                function first() citadel.store.set("first", ("x"):rep(10000)) return "stored" end
                function second() citadel.store.set("second", ("x"):rep(10000)) return "stored" end
                function clear() citadel.store.set("first", nil) return "" end
                """).start();
        assertThat(enter("a").rpc("try", "first")).isEqualTo("stored");
        Client other = enter("b");

        assertThat(other.rpc("try", "second")).contains("the store is full at 15000 bytes", "limits.store_bytes");
        assertThat(engine.refusals("store_bytes")).isEqualTo(1);
        assertThat(engine.metric("citadel_store_bytes")).isBetween(10_000.0, 11_000.0);
        other.rpc("try", "clear");
        assertThat(other.rpc("try", "second")).isEqualTo("stored");
    }

    @Test
    void aRoomThatLeaksALittleEachTickIsClosedAndItsNeighbourCarriesOn() {
        engine.set("limits.script_memory_bytes", 1 << 20)
                .set("runtime.tick_hz", 200)
                .script("""
                local kept = {}
                citadel.on_match_tick(function(match)
                  if match.name == "leaky" then kept[#kept + 1] = ("x"):rep(10000) end
                end)
                citadel.on_rpc("ping", function() return "pong" end)
                """)
                .start();
        Client healthy = enter("healthy");

        enter("leaky").expect(Kinds.ROOM_CLOSED);

        assertThat(healthy.rpc("ping", "")).isEqualTo("pong");
        assertThat(engine.refusals("script_memory_bytes")).isPositive();
        assertThat(engine.log()).contains("a script may hold 1 MiB");
    }

    @ParameterizedTest
    @CsvSource({"false, citadel.state, kept", "true, citadel.state, kept", "false, ctx.data, nil"})
    void aLobbyThatLeaksStartsAgainAndKeepsItsConnections(boolean hotReload, String hoard, String note) {
        engine.set("limits.script_memory_bytes", 1 << 20)
                .reloadPoll(hotReload ? Duration.ofSeconds(1) : null)
                .script("""
                citadel.spawn_actor{}
                citadel.on_rpc("leak", function(ctx)
                  ctx.data.note = "kept"
                  local hoard = %s
                  citadel.every(0.001, function() for i = 1, 20 do hoard[#hoard + 1] = ("x"):rep(10000) end end)
                  return ""
                end)
                citadel.on_rpc("look", function(ctx)
                  return tostring(ctx.data.note) .. " " .. #citadel.actors_near({0, 0, 0}, 1) .. " " .. #citadel.state
                end)
                """.formatted(hoard))
                .set("runtime.tick_hz", 200)
                .start();
        Client client = engine.guest();
        client.rpc("leak", "");

        engine.await(() -> engine.log().contains("the lobby's script starts again"));

        assertThat(new SyncClient(client).rpc("look", "")).isEqualTo(note + " 1 0");
    }

    @Test
    void roomsTogetherAreHeldToTheTotal() {
        engine.set("limits.total_script_memory_bytes", 8 << 20).script("""
                citadel.on_rpc("hold", function() local s = ("x"):rep(5e6) collectgarbage() held = s return "" end)
                """).start();
        enter("a").rpc("hold", "");

        enter("b").failingRpc("hold", "");

        assertThat(engine.refusals("total_script_memory_bytes")).isEqualTo(1);
        assertThat(engine.metric("citadel_script_memory_bytes")).isBetween(5e6, 6e6);
    }

    @Test
    void aTalkativeRoomIsCutShortAndTheOthersAreStillHeard() {
        engine.set("limits.script_log_bytes_per_second", 100).script("""
                citadel.on_rpc("print", function() for i = 1, 500 do print(("p"):rep(1000)) end return "" end)
                citadel.on_rpc("log", function() for i = 1, 500 do citadel.log(("l"):rep(1000)) end return "" end)
                """).start();

        enter("a").rpc("print", "");
        enter("b").rpc("log", "");

        // Each room's burst is half of 256 s at 100 bytes a second.
        long logged = engine.log().lines().filter(line -> line.contains("llll")).count();
        assertThat(engine.printed()).hasSizeBetween(11, 13);
        assertThat(logged).isBetween(11L, 13L);
        assertThat(engine.refusals("script_log_bytes_per_second"))
                .isEqualTo(1000.0 - logged - engine.printed().size());
        assertThat(engine.log()).containsOnlyOnce("lines are dropped");
    }

    @Test
    void errorsAndQueriesAreCountedAndWhatStrangersCauseIsLoggedOnce() {
        engine.maps(SampleMaps.ALL).script("""
                citadel.on_rpc("fail", function(ctx, text) error(text) end)
                citadel.on_rpc("ask", function()
                  citadel.find_path("tower", {5, 0, 9}, {7, 0, 9})
                  citadel.raycast("towr", {5, 1, 9}, {0, -2, 0})
                  return ""
                end)
                """).start();
        for (int i = 0; i < 5; i++) {
            Client client = enter("nowhere" + i);
            client.failingRpc("fail", "boom" + i);
            client.rpc("ask", "");
        }

        assertThat(engine.metric("citadel_script_errors_total")).isEqualTo(5);
        assertThat(engine.metric("citadel_queries_total{kind=\"find_path\"}")).isEqualTo(5);
        assertThat(engine.metric("citadel_queries_total{kind=\"sweep\"}")).isZero();
        assertThat(engine.log())
                .containsOnlyOnce("boom")
                .containsOnlyOnce("query names an unknown map")
                .containsOnlyOnce("no matching .map");
    }
}
