package citadel.lua;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import citadel.fixtures.Corpus;
import citadel.testing.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LobbyWriteWarningTest {
    private static final String GHOSTS = """
            local players = {}
            citadel.on_leave(function(ctx) players[ctx.sender] = nil end)
            citadel.on_message(100, function(ctx) players[ctx.sender] = true end)
            citadel.on_rpc("count", function() return #players end)
            """;

    @RegisterExtension
    final ScriptedEngine engine = new ScriptedEngine();

    /** Each begins with a line {@code -- title}, or {@code -- title: variable} if a warning is due. */
    static Stream<Named<String>> scripts() throws IOException {
        try (var file = LobbyWriteWarningTest.class.getResourceAsStream("lobby-writes.txt")) {
            return Stream.of(new String(file.readAllBytes(), UTF_8).split("\n\n"))
                    .map(script -> Named.of(script.lines().findFirst().orElseThrow(), script));
        }
    }

    @ParameterizedTest
    @MethodSource("scripts")
    void warnsOfTheVariableOrOfNothing(String script) {
        var client = engine.script(script).start().guest();
        client.enter("room");
        client.send(Wire.frame(100));
        engine.await(() -> engine.nanoTime() > 300_000_000);

        String[] title = script.lines().findFirst().orElseThrow().split(": ", -1);
        assertThat(engine.log()).doesNotContain("ERROR");
        if (title.length == 1) {
            assertThat(warnings()).isEmpty();
        } else {
            assertThat(warnings()).singleElement().asString().contains("copy of '" + title[1] + "'");
        }
    }

    @Test
    void waitsUntilTheHookThatReadsRunsInARoom() {
        var client = engine.script(GHOSTS).start().guest();
        client.rpc("count", "");
        client.enter("room");
        assertThat(warnings()).isEmpty();

        client.rpc("count", "");
        assertThat(warnings())
                .singleElement()
                .asString()
                .contains("main.lua:2: on_leave changes only the lobby's copy of 'players', but a room that reaches"
                        + " main.lua:4 in on_rpc(count) reads its own copy; use on_match_leave, or share the data"
                        + " through ctx.data or citadel.store");
    }

    @Test
    void aTickHookIsReportedAtTheStartOnlyIfTheScriptHasRoomHooks() {
        engine.script(GHOSTS + """
                citadel.on_room_create(function() end)
                citadel.on_tick(function() return next(players) end)
                """).start();

        assertThat(warnings()).singleElement().asString().contains("in on_tick reads");
    }

    @Test
    void aGameThatStaysInTheLobbyIsLeftAlone() {
        var client = engine.script(GHOSTS + "citadel.on_tick(function() return next(players) end)")
                .start()
                .guest();
        client.rpc("count", "");
        engine.tick();

        assertThat(warnings()).isEmpty();
    }

    @Test
    void namesTheModuleAndWarnsOnceForAllRooms() {
        String main = """
                local roster = require("roster")
                citadel.on_join(function(ctx) roster.add() end)
                citadel.on_match_tick(function() roster.count() end)
                """;
        engine.script(main).scriptFile("roster.lua", """
                local count = 0
                return {add = function() count = count + 1 end, count = function() return count end}
                """).start();
        engine.guest().enter("first");
        engine.guest().enter("second");
        engine.tick();
        assertThat(warnings()).singleElement().asString().contains("roster.lua:2: on_join", "use on_match_join");
    }

    @Test
    void givesUpOnAScriptThatWouldTakeLongToFollow() {
        StringBuilder script = new StringBuilder(GHOSTS).append("local function step() ");
        script.append("players.x = players.y ".repeat(2000)).append("end\n");
        script.append("for i = 1, 900 do citadel.on_rpc('m' .. i, step) end\n");
        script.append("citadel.on_match_tick(function() return #players end)");

        engine.script(script.toString()).start();

        assertThat(warnings()).isEmpty();
    }

    @Test
    void aHugeStringDoesNotUseUpTheTime() {
        engine.script(GHOSTS + "citadel.on_match_tick(function() if next(players) then local key = '"
                        + "x".repeat(4_000_000) + "' " + "players[key] = 1\n".repeat(3000) + "end end)")
                .start();

        assertThat(warnings()).singleElement().asString().contains("'players'");
    }

    @Test
    void theSampleGameGetsNoWarning() throws IOException {
        try (Stream<Path> files = Files.list(Corpus.projectRoot().resolve("game"))) {
            for (Path file : files.toList()) {
                engine.scriptFile(file.getFileName().toString(), Files.readString(file));
            }
        }
        engine.maps(SampleMaps.ALL).start().guest().enter("courtyard");
        engine.tick();

        assertThat(warnings()).isEmpty();
    }

    private List<String> warnings() {
        return engine.log()
                .lines()
                .filter(line -> line.contains("the lobby's copy"))
                .toList();
    }
}
