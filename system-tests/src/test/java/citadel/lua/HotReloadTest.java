package citadel.lua;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import citadel.engine.maps.LoadedMap;
import citadel.fixtures.Corpus;
import citadel.server.catalog.CatalogLoader;
import citadel.spatial.Level;
import citadel.system.TestServer;
import citadel.testing.Kinds;
import citadel.testing.LuaExamples;
import citadel.testing.SampleGame;
import citadel.testing.TestClient;
import citadel.testing.TestLevels;
import citadel.testing.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.List;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Scripts that are edited under a real server. */
class HotReloadTest {
    private static final String RUN = "citadel.on_rpc('version', function() return VERSION end)\n";

    @RegisterExtension
    final TestServer server = new TestServer();

    @BeforeEach
    void turnOn() {
        server.set("runtime.hot_reload", true)
                .set("runtime.hot_reload_poll_ms", 20)
                .set("transport.transform_sync.enabled", false)
                .maps(new LoadedMap("yard", Level.withoutNavigation(TestLevels.yard())));
    }

    @Test
    void aGoodEditTakesOverBetweenTicksAndNoTickMixesVersions() {
        String main = """
                local part = require("parts.part")
                local function note(version) table.insert(citadel.state.calls, version) end
                citadel.state.calls = citadel.state.calls or {}
                citadel.every(0, function() note(VERSION) end)
                citadel.on_match_created(function() citadel.every(0, function() note(VERSION) end) end)
                citadel.on_match_tick(function() note(part) end)
                citadel.on_tick(function() note(VERSION .. " ") end)
                citadel.on_rpc("calls", function() return table.concat(citadel.state.calls) end)
                """;
        assertThat(server.scriptsFolder().resolve("parts").toFile().mkdir()).isTrue();
        server.script(version(1, main)).scriptFile("parts/part.lua", "return 1").start();
        TestClient lobby = server.guest();
        TestClient player = playerIn("yard");
        soon().until(() -> player.rpc("calls", "").contains("1111 "));

        server.script(version(2, main)).scriptFile("parts/part.lua", "return 2");
        soon().until(() ->
                player.rpc("calls", "").endsWith("2 ") && lobby.rpc("calls", "").endsWith("2 "));
        assertThat(player.rpc("calls", "")).matches("(1+ )+(222 )+");
        assertThat(server.log()).contains("the reload ended timers that hooks had set");

        server.scriptFile("parts/part.lua", "return 3");
        soon().until(() -> player.rpc("calls", "").endsWith("232 "));
        assertThat(playerIn("later").rpc("version", "")).isEqualTo("2");
        assertThat(server.metric("citadel_script_reloads_total{result=\"ok\"}")).isEqualTo(2);
    }

    @Test
    void propertiesOutliveAReload() throws IOException {
        String main = """
                citadel.set_property("room", "version", VERSION)
                citadel.on_match_created(function() citadel.set_property("room", "first", VERSION) end)
                citadel.on_rpc("both", function()
                  return citadel.property("room", "first") .. " " .. citadel.property("room", "version")
                end)
                """;
        server.script(version(1, main)).start();
        TestClient player = playerIn("yard");

        save("main.lua", version(2, main));
        soon().until(() -> player.rpc("version", "").equals("2"));
        assertThat(player.rpc("both", "")).isEqualTo("1 2");
    }

    @Test
    void eachVersionGetsItsOwnWarningOfAVariableThatOnlyTheLobbyChanges() throws IOException {
        String main = """
                citadel.on_join(function(ctx) newest = ctx.sender end)
                citadel.on_match_tick(function() return newest end)
                """;
        server.script(version(1, main)).start();
        TestClient player = playerIn("yard");
        assertThat(logged("main.lua:3: on_join changes only the lobby's copy")).isEqualTo(1);

        save("main.lua", version(2, "\n" + main));
        soon().until(() -> player.rpc("version", "").equals("2") && logged("main.lua:4: on_join changes") == 1);
        assertThat(logged("the lobby's copy")).isEqualTo(2);
    }

    @Test
    void noBrokenEditReachesARoom() throws IOException {
        String main = version(1, "require('eager') citadel.on_rpc('lazy', function() return require('lazy') end)");
        server.script(main)
                .scriptFile("eager.lua", "")
                .scriptFile("lazy.lua", "return 'old'")
                .start();
        TestClient player = playerIn("yard");
        String next = main.replace("VERSION = 1", "VERSION = 2");

        expectRefusal(1, "main.lua", next + " end", "main.lua:3:");
        expectRefusal(
                2,
                "main.lua",
                next + " citadel.store.set('leak', 1) print('leak') citadel.log('leak') error('boom')",
                "boom");
        expectRefusal(3, "main.lua", next + " if citadel.map_info() then error('only here') end", "(on the map yard)");
        expectRefusal(4, "main.lua", "-- nothing", "sets no hook");
        expectRefusal(5, "main.lua", next + " while true do end", "time budget");
        server.script(next);
        expectRefusal(6, "lazy.lua", "return 'new", "lazy.lua:1:");
        expectRefusal(7, "lazy.lua", "return nil + 1", "arithmetic");
        server.scriptFile("lazy.lua", "return 'new'");
        expectRefusal(8, "eager.lua", "error('eager')", "eager.lua:1: eager");

        for (TestClient client : List.of(player, playerIn("later"), server.guest())) {
            assertThat(client.rpc("version", "")).isEqualTo("1");
            assertThat(client.rpc("lazy", "")).isEqualTo("old");
        }
        assertThat(server.printed()).isEmpty();
        assertThat(server.log()).doesNotContain("leak");
        assertThat(server.log().lines().filter(line -> line.startsWith("ERROR")))
                .hasSize(8);

        server.scriptFile("eager.lua", "")
                .script(next + " citadel.on_rpc('leak', function() return tostring(citadel.store.get('leak')) end)");
        soon().until(() -> player.rpc("version", "").equals("2"));
        assertThat(player.rpc("lazy", "")).isEqualTo("new");
        assertThat(player.rpc("leak", "")).isEqualTo("nil");
    }

    @Test
    void aCopyThatStallsBeforeTheJoinHookAdmitsNoStranger() {
        String hook = "citadel.on_room_join(function(ctx) return false end)\n";
        server.script(version(1, hook)).start();
        TestClient host = playerIn("yard");

        server.script(version(2, ""));
        soon().until(() -> logged("has lost its end") + logged("reloaded the script") > 0);
        assertThat(host.rpc("version", "")).isEqualTo("1");
        server.guest().send(Wire.create("yard")).expect(Kinds.REJECTED);

        server.script(version(2, hook));
        soon().until(() -> host.rpc("version", "").equals("2"));
    }

    @Test
    void aStateInWhichTheEditFailsKeepsTheOldScriptWhole() throws IOException {
        server.script(version(1, """
                        local ticks, here = 0, citadel.spawn_actor{position = {1, 0, 1}}
                        citadel.every(0, function() ticks = ticks + 1 end)
                        citadel.on_match_created(function() citadel.state.inner = {score = 7} end)
                        citadel.on_rpc("ticks", function() return ticks end)
                        citadel.on_rpc("all", function()
                          return citadel.json.encode({citadel.state, citadel.actors_near({1, 0, 1}, 99)[1] == here,
                            #citadel.actors_near({1, 0, 1}, 99), ("a"):upper(), LEAK == nil})
                        end)""")).start();
        TestClient lobby = server.guest();
        TestClient player = playerIn("yard");
        save("main.lua", version(2, """
                if citadel.state.inner then
                  LEAK, citadel.state.inner.score, citadel.state.more, string.upper, citadel.json = 1, 0, 1, nil, nil
                  citadel.spawn_actor{position = {2, 0, 2}}
                  citadel.every(0, function() print("new timer") end)
                  citadel.store.add("n", 1, function() print("new callback") end)
                  citadel.on_rpc("new", function() return "" end)
                  error("not with this state")
                end"""));
        soon().until(() -> server.log().contains("not with this state; the old script stays here"));
        soon().until(() -> lobby.rpc("version", "").equals("2"));

        assertThat(player.rpc("version", "")).isEqualTo("1");
        assertThat(player.rpc("all", "")).isEqualTo("[{\"inner\":{\"score\":7}},true,1,\"A\",true]");
        assertThat(player.failingRpc("new", "")).contains("unknown RPC method");
        String ticks = player.rpc("ticks", "");
        soon().until(() -> !player.rpc("ticks", "").equals(ticks));
        assertThat(server.printed()).isEmpty();
    }

    @Test
    void whatHooksMadeStaysAndWhatTheTopLevelMadeIsReplaced() throws IOException {
        String main = """
                if citadel.map_info() then
                  citadel.spawn_actor{position = {1, 0, 1}}
                  citadel.add_obstacle{center = {VERSION, 1, 2}, size = {0.5, 2, 0.5}}
                end
                citadel.on_room_create(function() return {data = {round = 3}} end)
                citadel.on_match_created(function()
                  GLOBAL = true
                  citadel.state = {npc = citadel.spawn_actor{position = {2, 0, 1}}}
                  citadel.add_obstacle{center = {8, 1, 2}, size = {0.5, 2, 0.5}}
                end)
                citadel.on_match_join(function(match, ctx) ctx.data.name = "ann" end)
                local match
                citadel.on_reload(function(own) match = own end)
                citadel.on_rpc("all", function(ctx)
                  local function blocked(x) return citadel.sphere_overlap({x, 1, 2}, 0.3) end
                  return citadel.json.encode({#citadel.actors_near({1, 0, 1}, 99), citadel.actor(citadel.state.npc) ~= nil,
                    blocked(1), blocked(2), blocked(8), ctx.data.name, match.data.round, GLOBAL == nil})
                end)
                """;
        server.script(version(1, main + "citadel.on_rpc('old', function() return '' end)"))
                .start();
        TestClient player = playerIn("yard");
        save("main.lua", version(2, main));
        soon().until(() -> player.rpc("version", "").equals("2"));

        assertThat(player.rpc("all", "")).isEqualTo("[2,true,false,true,true,\"ann\",3,true]");
        assertThat(player.failingRpc("old", "")).contains("unknown RPC method");
    }

    @Test
    void aTopLevelActorStaysForAsLongAsItsIdIsKept() {
        String main = """
                local state = citadel.state
                state.guard = VERSION < 3 and (state.guard or citadel.spawn_actor{position = {1, 0, 1}})
                citadel.on_rpc("actors", function() return table.concat(citadel.actors_near({1, 0, 1}, 99), ",") end)
                """;
        server.script(version(1, main)).start();
        TestClient player = playerIn("yard");
        String guard = player.rpc("actors", "");
        assertThat(Long.parseLong(guard)).isGreaterThan(1_000_000_000);
        server.script(version(2, main));
        soon().until(() -> player.rpc("version", "").equals("2"));
        assertThat(player.rpc("actors", "")).isEqualTo(guard);
        server.script(version(3, main));
        soon().until(() -> player.rpc("version", "").equals("3"));
        assertThat(player.rpc("actors", "")).isEmpty();
    }

    @Test
    void anEditedDataFileIsAReloadToo(@TempDir Path data) throws IOException {
        Files.writeString(data.resolve("rules.json"), "{\"v\": 1}");
        server.set("runtime.static_data_dir", "'" + data + "'")
                .script("VERSION = citadel.static_data.load_json('rules.json').v\n" + RUN)
                .start();
        TestClient player = playerIn("yard");
        Files.writeString(data.resolve("rules.json"), "{\"v\": 2}");
        soon().until(() -> player.rpc("version", "").equals("2"));
    }

    @Test
    void withHotReloadOffNoEditReachesAnyRoom() {
        server.set("runtime.hot_reload", false)
                .script("citadel.on_rpc('load', function(ctx, name) return require(name) end)")
                .scriptFile("lazy.lua", "return 'old'")
                .start();
        TestClient player = playerIn("yard");
        server.scriptFile("lazy.lua", "return 'new'").scriptFile("added.lua", "return 'new'");
        assertThat(player.rpc("load", "lazy")).isEqualTo("old");
        assertThat(playerIn("later").rpc("load", "lazy")).isEqualTo("old");
        assertThat(player.failingRpc("load", "added")).isNotEmpty();
    }

    @Test
    void theManualsExampleKeepsItsScoreAndItsTimer() throws IOException {
        String example =
                LuaExamples.in(Files.readString(Corpus.page("reload.md"))).get(0);
        server.script(example).start();
        TestClient player = playerIn("yard");
        assertThat(player.rpc("score", "")).isEqualTo("1");
        save("main.lua", example.replace("POINTS = 1", "POINTS = 10").replace("\"score \"", "\"now \""));
        soon().until(() ->
                player.unread().stream().anyMatch(frame -> frame.text().equals("now 1")));
    }

    @Test
    void theManualsSequenceGoesOnFromItsPhase() throws IOException {
        String example = LuaExamples.in(Files.readString(Corpus.page("reload.md")))
                .get(1)
                .replace("wait(30)", "wait(phase == 1 and 0 or 30)");
        TestClient player = server.script(example).start().guest().send(Wire.create("yard"));
        assertThat(player.expect(100).text()).isEqualTo("phase 1");
        player.expect(Kinds.JOINED);
        assertThat(player.expect(100).text()).isEqualTo("phase 2");
        save("main.lua", example.replace("\"phase \"", "\"stage \""));

        assertThat(player.expect(100).text()).isEqualTo("stage 2");
    }

    @Test
    void theSampleGameKeepsItsGuardsAndItsDoor(@TempDir Path cache) throws IOException {
        String guards = SampleGame.source("guards.lua");
        SampleGame.install(server::scriptFile, """
                citadel.on_rpc("toggle", function()
                  return tostring(doors.toggle_near(citadel.markers{type = "door"}[1].position))
                end)
                citadel.on_rpc("actors", function() return #citadel.actors_near({0, 0, 0}, 9999) end)
                citadel.on_rpc("sight", function() return json.encode(citadel.property(citadel.state.guards[1].id, "sight")) end)
                """);
        server.maps(CatalogLoader.load(Corpus.projectRoot().resolve("maps"), cache))
                .start();
        TestClient player = playerIn("courtyard");
        String intoTheHall = "{\"from\": [480, 0, 100], \"to\": [816, 0, 144]}";
        assertThat(player.rpc("toggle", "")).isEqualTo("true");

        save(
                "guards.lua",
                guards.replace("  local here =", "  print('looked')\n  local here =")
                        .replace("100, 160,", "100, 200,"));
        soon().until(() -> server.printed().contains("looked"));
        assertThat(player.rpc("sight", "")).isEqualTo("200");
        assertThat(player.rpc("actors", "")).isEqualTo("2");
        assertThat(player.rpc("doors", "")).isEqualTo("{\"hall\":\"closed\"}");
        assertThat(player.rpc("path", intoTheHall)).contains("unreachable");
        player.rpc("toggle", "");
        assertThat(player.rpc("path", intoTheHall)).contains("points");
        assertThat(server.log()).doesNotContain("WARN", "ERROR");
    }

    private void expectRefusal(int count, String file, String source, String cause) throws IOException {
        save(file, source);
        soon().until(() -> server.metric("citadel_script_reloads_total{result=\"failed\"}") == count);
        soon().untilAsserted(() -> assertThat(server.log()).contains(cause));
    }

    /** Saves a file, and again if the server asks for that. */
    private void save(String file, String source) throws IOException {
        long waits = logged("waiting in case");
        long loads = logged("reloaded the script") + logged("the old one stays");
        server.scriptFile(file, source);
        soon().until(() -> logged("waiting in case") > waits
                || logged("reloaded the script") + logged("the old one stays") > loads);
        if (logged("waiting in case") > waits) {
            Files.setLastModifiedTime(server.scriptsFolder().resolve(file), FileTime.fromMillis(0));
        }
    }

    private long logged(String text) {
        return server.log().lines().filter(line -> line.contains(text)).count();
    }

    private static String version(int number, String rest) {
        return "VERSION = " + number + "\n" + RUN + rest;
    }

    private TestClient playerIn(String room) {
        TestClient client = server.guest();
        client.enter(room);
        return client;
    }

    private static ConditionFactory soon() {
        return await().atMost(Duration.ofSeconds(60)).pollInterval(Duration.ofMillis(50));
    }
}
