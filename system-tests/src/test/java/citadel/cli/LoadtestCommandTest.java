package citadel.cli;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.engine.maps.MapCatalog;
import citadel.fixtures.Corpus;
import citadel.fixtures.Integration;
import citadel.server.catalog.CatalogLoader;
import citadel.system.TestCluster;
import citadel.system.TestServer;
import citadel.testing.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Small loads. Whether ticks are on time depends on the machine, so only a hook that must overrun is judged on that. */
class LoadtestCommandTest {
    @RegisterExtension
    final TestServer server = new TestServer();

    @RegisterExtension
    final TestCluster cluster = new TestCluster();

    @TempDir
    Path folder;

    @BeforeEach
    void copyTheMap() throws IOException {
        Files.createDirectory(folder.resolve("maps"));
        Files.copy(Corpus.projectRoot().resolve("maps/courtyard.tmx"), folder.resolve("maps/courtyard.tmx"));
        Files.writeString(folder.resolve("citadel.toml"), "runtime.cache_dir = '" + folder.resolve("cache") + "'");
    }

    @Test
    @Integration
    void theManualsCommandStartsAServerAndReplacesItsRooms() throws IOException {
        String example = Files.readAllLines(Corpus.page("loadtest.md")).stream()
                .filter(line -> line.startsWith("./citadel loadtest "))
                .findFirst()
                .orElseThrow();
        long processes = ProcessHandle.current().children().count();

        Outcome run = loadtest(example.substring("./citadel loadtest ".length()).split(" "));

        assertThat(run.out())
                .contains("RPC round trip", "Message to the room", "Between snapshots", "Tick's work")
                .containsPattern("Reliable +[1-9][0-9,]+ due, 0 lost")
                .containsPattern("Ticks +[1-9]")
                .containsPattern("Rooms +[1-9]\\d* opened")
                .contains(", 0 refused")
                // More than the 4 players can account for: the NPCs walk.
                .containsPattern("each updating (9|1[0-4])\\.\\d objects");
        assertThat(ProcessHandle.current().children().count()).isEqualTo(processes);
    }

    @Test
    void aMessageThatTheGameSwallowsCountsAsLost() {
        start(ownGame() + """
                citadel.on_message(200, function(ctx, body)
                  local seat, number = string.unpack(">I4I4", body)
                  if seat ~= 0 or number ~= 0 then citadel.broadcast(200, body) end
                end)
                """);

        Outcome run = againstTheServer("--rooms", "2", "--seconds", "3");

        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.out()).contains("6 reliable messages were lost");
    }

    @Test
    void idleGuestsGetTheirAvatarsBeforeTheRoomsFill() {
        start(ownGame() + """
                citadel.on_tick(function(dt, room)
                  if not room then citadel.store.set("avatars", #citadel.actors_near({0, 0, 0}, 1)) end
                end)
                citadel.on_rpc("loadtest.ping", function() print(citadel.store.get("avatars")) return "" end)
                """);

        Outcome run = againstTheServer("--rooms", "1", "--seconds", "1", "--guests", "200");

        assertThat(run.out()).contains("200 guests have avatars", " 0 lost");
        assertThat(server.printed()).contains("200");
    }

    @Test
    void ticksThatOverrunFailTheRun() {
        server.set("runtime.tick_deadline_ms", 120);
        start(ownGame() + "citadel.on_tick(function(dt, room) while room do end end)");

        Outcome run = againstTheServer("--rooms", "1", "--seconds", "2");

        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.out()).containsPattern("did not hold: (9\\d|10\\d)\\.\\d+% of ticks were late");
    }

    @Test
    void anotherGameIsPlayedFromWhereItPlacesThePlayers() {
        start("""
                citadel.on_room_create(function() return {map = "courtyard"} end)
                citadel.on_match_join(function(match, ctx)
                  citadel.place_player(ctx.sender, citadel.markers{type = "spawn"}[1].position)
                end)
                citadel.on_room_join(function() return true end)
                """);

        assertThat(againstTheServer("--rooms", "2", "--seconds", "2").out())
                .contains(" 0 lost", ", 0 refused", "RPC round trip")
                .doesNotContain("Message to the room");
    }

    @Test
    @Integration
    void playersAreDealtOutAmongTheNodesOfAClusterAndItsMetersAreSummed() {
        MapCatalog maps = CatalogLoader.load(folder.resolve("maps"), folder.resolve("cache"));
        String game = ownGame() + "citadel.on_join(function() print('in') end)";
        cluster.lease(2000).each(node -> node.maps(maps).script(game)).start(2);
        List<String> flags = new ArrayList<>(List.of("--rooms", "6", "--warm-up", "0", "--seconds", "2"));
        for (TestServer node : cluster.nodes()) {
            flags.addAll(List.of("--url", node.webSocketUri().toString()));
            flags.addAll(
                    List.of("--http", "http://127.0.0.1:" + node.httpAddress().getPort()));
        }

        assertThat(loadtest(flags.toArray(String[]::new)).out())
                .containsPattern(" 6 rooms +24 connections")
                .containsPattern("Reliable +[1-9][0-9,]* due, 0 lost")
                .contains(", 0 refused");
        assertThat(cluster.nodes())
                .allSatisfy(node -> assertThat(node.printed()).hasSize(12));
    }

    @Test
    void aRefusalStopsTheRunAtOnce() {
        server.set("limits.rooms", 1);
        start(ownGame());

        Outcome run = againstTheServer("--rooms", "2", "--seconds", "600");

        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.err()).contains("cannot fill the rooms", "room refused");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --rooms 0                 | 2 | --rooms must be from 1
            --url http://127.0.0.1:1  | 2 | --url must be ws://
            --http http://127.0.0.1:1 | 2 | --http goes with --url
            --map moon                | 1 | choose from courtyard
            """)
    void badFlagsAreNamed(String flags, int exitCode, String message) {
        Outcome run = loadtest(flags.split(" "));

        assertThat(run.exitCode()).isEqualTo(exitCode);
        assertThat(run.err()).contains(message);
    }

    private void start(String script) {
        server.maps(CatalogLoader.load(folder.resolve("maps"), folder.resolve("cache")))
                .script(script)
                .start();
    }

    private static String ownGame() {
        return CommandRunner.run("loadtest", "--print-game").succeeded().out();
    }

    private Outcome againstTheServer(String... flags) {
        List<String> all = new ArrayList<>(List.of(flags));
        all.addAll(List.of("--warm-up", "0", "--url", server.webSocketUri().toString()));
        all.addAll(List.of("--http", "http://127.0.0.1:" + server.httpAddress().getPort()));
        return loadtest(all.toArray(String[]::new));
    }

    private Outcome loadtest(String... flags) {
        List<Object> all = new ArrayList<>(List.of("loadtest", "--config", folder.resolve("citadel.toml")));
        all.addAll(List.of("--maps-dir", folder.resolve("maps")));
        all.addAll(List.of(flags));
        return CommandRunner.run(all.toArray());
    }
}
