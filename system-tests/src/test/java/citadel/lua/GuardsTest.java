package citadel.lua;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import citadel.engine.maps.MapCatalog;
import citadel.server.catalog.CatalogLoader;
import citadel.system.TestClient;
import citadel.system.TestServer;
import citadel.testing.Kinds;
import citadel.testing.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A hook that decides what a client may do refuses when it fails. */
class GuardsTest {
    private static final String FAILED = "game script failed to create the room";

    @RegisterExtension
    final TestServer server = new TestServer();

    @Test
    void noRoomIsMadeUnlessOnRoomCreateClearlyAllowsIt() {
        Map<String, String> logByResult = Map.of(
                "error('oops')", "oops",
                "(function() while true do end end)()", "time budget",
                "('x'):rep(1e9)", "out of memory",
                "{open = false, max_players = -1}", "max_players must be",
                "{opne = false}", "unknown field",
                "{open = 0}", "open must be true or false",
                "{listed = 'false'}", "listed must be true or false",
                "setmetatable({}, {__index = {open = false}})", "metatable",
                "{bridge_mode = 'authoritative'}", "unknown field",
                "403", "not a number");
        List<String> results = List.copyOf(logByResult.keySet());
        StringBuilder script = new StringBuilder("citadel.on_room_create(function(ctx, name)\n");
        results.forEach(result ->
                script.append("if name == '%d' then return %s end\n".formatted(results.indexOf(result), result)));
        script.append("if name == 'no' then return false end end)");
        TestClient client = server.set("runtime.deadline_ms", 300)
                .script(script.toString())
                .start()
                .guest();

        for (int i = 0; i < results.size(); i++) {
            assertThat(client.send(Wire.create("" + i)).next().refusal())
                    .as(results.get(i))
                    .isEqualTo(FAILED);
        }
        assertThat(client.send(Wire.create("no")).next().refusal()).isEqualTo("room is closed");

        assertThat(server.log()).contains(logByResult.values());
        assertThat(server.metric("citadel_rooms")).isZero();
        assertThat(server.guest().send(Wire.join(1)).next().refusal()).isEqualTo("no such room");
        assertThat(client.enter("nil gives the defaults")).isEqualTo(1);
    }

    @Test
    void aLobbyThatCannotStartAgainRefusesRoomsUntilItCan() {
        server.set("limits.script_memory_bytes", 1 << 20)
                .set("runtime.tick_hz", 200)
                .script("""
                citadel.on_rpc("mend", function() citadel.store.set("broken", nil) return "" end)
                assert(not citadel.store.get("broken"), "cannot start")
                citadel.on_room_create(function(ctx, name) return name == "allowed" end)
                citadel.on_rpc("leak", function()
                  citadel.store.set("broken", true)
                  local kept = {}
                  citadel.every(0.001, function() for i = 1, 20 do kept[#kept + 1] = ("x"):rep(10000) end end)
                  return ""
                end)
                """);
        TestClient client = server.start().guest();
        client.rpc("leak", "");
        await().until(() -> server.log().contains("cannot start"));

        assertThat(client.send(Wire.create("forbidden")).next().refusal()).isEqualTo(FAILED);

        client.rpc("mend", "");
        await().until(() -> client.send(Wire.create("allowed")).next().kind() == Kinds.JOINED);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void noRoomIsMadeWithoutWallsOnALevelThatFailedToLoad(boolean scripted, @TempDir Path maps, @TempDir Path cache)
            throws IOException {
        Files.writeString(maps.resolve("keep.tmj"), "{");
        server.maps(CatalogLoader.load(maps, cache)).script("").set("runtime.enabled", scripted);
        TestClient client = server.start().guest();

        assertThat(client.send(Wire.create("keep")).next().refusal())
                .isEqualTo("the server has not loaded the room's map");
        client.enter("a level that only the clients have");
    }

    @Test
    void norOnOneThatIsStillBeingCopiedIn(@TempDir Path maps, @TempDir Path cache) throws IOException {
        server.mapsFolder(maps, cache).start();
        MapCatalog before = server.catalog().current();
        Files.createFile(maps.resolve("keep.obj"));
        await().until(() -> server.catalog().current() != before);

        assertThat(server.guest().send(Wire.create("keep")).next().refusal())
                .isEqualTo("the server has not loaded the room's map");
    }

    @Test
    void aLongValueDoesNotPushAFlagOutOfCtxData() {
        server.script("""
                citadel.on_rpc("name", function(ctx, length)
                  ctx.data.name = ("x"):rep(tonumber(length))
                  ctx.data.banned = true
                  return ""
                end)
                citadel.on_room_join(function(ctx) return not ctx.data.banned end)
                """);
        server.start().guest().enter("a");

        for (int spare = 0; spare <= 240; spare += 30) {
            TestClient stranger = server.guest();
            stranger.rpc("name", "" + ((1 << 20) - spare));
            assertThat(stranger.send(Wire.create("a")).next().refusal()).isEqualTo("join refused");
        }
    }
}
