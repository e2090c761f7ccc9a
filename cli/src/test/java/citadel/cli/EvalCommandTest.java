package citadel.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EvalCommandTest {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();
    private String settings = "";

    @TempDir
    Path directory;

    @Test
    void runsTheStepsOfOneRoomOnceAndInOrder() throws IOException {
        Files.writeString(directory.resolve("helper.lua"), "return 'tôp'");
        int code = eval("""
                print(require("helper"))
                citadel.log("to the log")
                citadel.on_room_create(function(ctx, name)
                  print("create", name, ctx.sender)
                  return {map = "Keep", data = {seed = 5}}
                end)
                citadel.on_match_created(function(match)
                  print("created", match.map, match.data.seed)
                  for i = 1, 2e6 do local _ = {} end
                end)
                citadel.on_match_tick(function(match) print("match tick", match.tick) end)
                citadel.on_tick(function(dt, room_id) citadel.broadcast(1, "x") print("tick", dt, room_id) end)
                """, "--room", "arena", "--ticks", "2");

        assertThat(err.toString(UTF_8)).contains("to the log");
        assertThat(out.toString(UTF_8).lines())
                .containsExactly(
                        "tôp",
                        "create\tarena\t0",
                        "created\tKeep\t5",
                        "match tick\t1",
                        "tick\t0.05\t1",
                        "match tick\t2",
                        "tick\t0.05\t1");
        assertThat(code).isZero();
    }

    @Test
    void theFirstErrorEndsTheRunWithCodeOne() throws IOException {
        assertThat(eval("citadel.on_tick(function()\n print('tick') error('boom') end)", "--ticks", "9"))
                .isEqualTo(1);
        assertThat(out.toString(UTF_8).lines()).containsExactly("tick");
        assertThat(err.toString(UTF_8)).containsOnlyOnce("job.lua:2: boom").doesNotContain("Exception");
    }

    @Test
    void aSyntaxErrorIsAFailureAndANegativeCountAUsageError() throws IOException {
        assertThat(eval("x = = 1")).isEqualTo(1);
        assertThat(err.toString(UTF_8)).contains("error: job.lua:1:");
        assertThat(eval("", "--ticks", "-1")).isEqualTo(2);
    }

    @Test
    void theSettingsOfAServersPortsDoNotStopItButAMisspeltKeyDoes() throws IOException {
        settings = """
                transport.auth.require_auth = true
                http = { bind = '0.0.0.0:7350', token = 'sixteen-characters' }
                """;
        assertThat(eval("print('ran')")).as(err.toString(UTF_8)).isZero();
        assertThat(out.toString(UTF_8).lines()).containsExactly("ran");

        settings = "limits.actors_per_room = 0\nlimit.rooms = 1\n";
        assertThat(eval("")).isEqualTo(1);
        assertThat(err.toString(UTF_8)).contains("limits.actors_per_room is 0", "unknown table limit");
    }

    @Test
    void modulesComeFromBesideTheFileAndThenFromTheScriptsFolder() throws IOException {
        Path game = Files.createDirectory(directory.resolve("game"));
        Files.writeString(game.resolve("rules.lua"), "return 'rules with ' .. require('dice')");
        Files.writeString(game.resolve("dice.lua"), "return 'real dice'");
        Files.writeString(directory.resolve("dice.lua"), "return 'fixed dice'");

        assertThat(eval("print((require('rules')))", "--scripts-dir", game.toString()))
                .as(err.toString(UTF_8))
                .isZero();
        assertThat(out.toString(UTF_8).lines()).containsExactly("rules with fixed dice");
    }

    private int eval(String source, String... flags) throws IOException {
        Path script = Files.writeString(directory.resolve("job.lua"), source);
        // A deadline that the server would hold the hooks to, and eval must not.
        Path config = Files.writeString(
                directory.resolve("citadel.toml"),
                settings + "runtime = { deadline_ms = 1, cache_dir = '%s' }".formatted(directory.resolve("cache")));
        List<String> arguments = new ArrayList<>(
                List.of("eval", script.toString(), "--config", config.toString(), "--maps-dir", directory.toString()));
        arguments.addAll(List.of(flags));
        PrintStream realOut = System.out;
        PrintStream realErr = System.err;
        System.setOut(new PrintStream(out, true, UTF_8));
        System.setErr(new PrintStream(err, true, UTF_8));
        try {
            return Main.run(
                    new PrintWriter(out, true, UTF_8),
                    new PrintWriter(err, true, UTF_8),
                    arguments.toArray(String[]::new));
        } finally {
            System.setOut(realOut);
            System.setErr(realErr);
        }
    }
}
