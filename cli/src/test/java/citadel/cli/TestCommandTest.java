package citadel.cli;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.fixtures.Corpus;
import citadel.fixtures.Pages;
import citadel.testing.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What {@code citadel test} runs, prints and exits with. */
class TestCommandTest {
    private static final String GAME = """
            local rules = require("rules")
            citadel.on_rpc("fail", function() local text = rules.fail() return text end)
            citadel.on_rpc("loop", function() while true do end end)
            citadel.on_rpc("count", function()
              citadel.store.set("n", (citadel.store.get("n") or 0) + 1)
              return citadel.store.get("n")
            end)
            citadel.on_rpc("roll", function()
              return citadel.json.encode{math.random(1 << 40), citadel.random_point(), citadel.now()}
            end)
            citadel.on_match_ended(function(match) assert(match.name ~= "cursed", "a bad end") end)
            """;

    @TempDir
    Path folder;

    private TestProject project;

    @BeforeEach
    void writeGame() throws IOException {
        project = new TestProject(folder)
                .write("game/main.lua", GAME)
                .write(
                        "game/rules.lua",
                        "local rules = {LIVES = 3}\nfunction rules.fail() error('boom') end\nreturn rules");
    }

    @Test
    void eachTestHasItsOwnServerAndVariablesAndFilesRunInOrder() throws IOException {
        String tests = """
                local runs = 0
                for _, name in ipairs{"first", "second"} do
                  test(name, function(server)
                    runs = runs + 1
                    local player = server:connect()
                    expect.equal({runs, player.id, player:rpc("count"), os.clock()}, {1, 1, "1", 0})
                    expect.equal(require("rules").LIVES, 3)
                  end)
                end
                """;
        project.write("tests/b/más pruebas.LUA", "\uFEFF" + tests.replace("\n", "\r\n"))
                .write("tests/a.lua", tests)
                .write("tests/_helper.lua", "error('skipped')")
                .write("tests/.git/x.lua", "error('skipped')")
                .write("tests/notes.txt", "skipped");

        assertThat(project.run().succeeded().out()).isEqualTo("""
                tests/a.lua
                  ok    first
                  ok    second
                tests/b/más pruebas.LUA
                  ok    first
                  ok    second
                4 passed, 0 failed
                """);
        assertThat(project.runPath("tests/a.lua", "--only", "sec").succeeded().out())
                .isEqualTo("tests/a.lua\n  ok    second\n1 passed, 0 failed\n");
    }

    @Test
    void failuresGiveFileAndLineAndTheRestStillRun() throws IOException {
        project.write("tests/_check.lua", "return {lives = function(n)\n  expect.equal(n, 3, 'lives')\nend}")
                .write("tests/a.lua", "test('a', function()\n  local x = = 1\nend)")
                .write("tests/b.lua", """
                        test("in a helper", function()
                          require("_check").lives(2)
                        end)
                        test("in the game", function(server)
                          server:connect():rpc("fail")
                        end)
                        test("at the end", function(server) server:connect():join("cursed") end)
                        test("goes on\\27[0m", function(server)
                          local player = server:connect()
                          expect.error(function() player:rpc("fail") end, "rules.lua:2: boom")
                          print(player:rpc("count"), "\\27[2J")
                        end)
                        """)
                .write("tests/c.lua", "return {}");

        Outcome outcome = project.run();

        assertThat(outcome.exitCode()).isEqualTo(1);
        assertThat(outcome.out().replaceAll("(?m)(called from \\S+:\\d+):.*", "$1"))
                .isEqualTo("""
                tests/a.lua
                  FAIL  the file does not load
                        tests/a.lua:2: unexpected symbol near '='
                tests/b.lua
                  FAIL  in a helper
                        tests/_check.lua:2: lives: expected 3, got 2
                          called from tests/b.lua:2
                  FAIL  in the game
                        tests/b.lua:5: the game failed in on_rpc(fail):
                          game/rules.lua:2: boom
                            called from game/main.lua:2
                  FAIL  at the end
                        when the server stopped, the game failed in on_match_ended:
                          game/main.lua:11: a bad end
                      | 1  \\u001b[2J
                  ok    goes on\\u001b[0m
                tests/c.lua
                  FAIL  the file does not load
                        tests/c.lua: it never calls test(...); if it is a helper module, begin its name with _
                1 passed, 5 failed
                """);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            while true do pcall(function() while true do end end) end | tests/t.lua:1: the test exceeded its time budget
            server:advance(1e9)                                       | tests/t.lua:1: the test has run for more than 200 ms
            pcall(server.advance, server, 1e9)                        | the test has run for more than 200 ms
            server:connect():rpc("loop")                              | game/main.lua:3: handler exceeded its time budget
            """)
    void aTestThatWouldNeverEndFails(String body, String error) throws IOException {
        project.write("tests/t.lua", "test('t', function(server) " + body + " end)");

        Outcome outcome = project.run("--timeout", "0.2");

        assertThat(outcome.out()).contains(error);
        assertThat(outcome.exitCode()).isEqualTo(1);
    }

    @Test
    void aTestFileMayHaveTheNameOfTheModuleThatItTests() throws IOException {
        project.write("tests/_shared.lua", "return 3").write("tests/más/rules.lua", """
                local rules = require("rules")
                test("lives", function() expect.equal(rules.LIVES, require("_shared")) end)

                test("fails", function() rules.fail() end)
                """);

        assertThat(project.run().out())
                .contains("ok    lives", " game/rules.lua:2: boom\n", "called from tests/más/rules.lua:4:");
    }

    @Test
    void noErrorOfTheGameGoesUnreported() throws IOException {
        project.write("game/main.lua", """
                citadel.on_tick(function() error("expected") end)
                citadel.after(0.01, function() error("not expected") end)
                citadel.after(0.01, function() error("nor this") end)
                """).write("tests/t.lua", """
                test("t", function(server) expect.error(function() server:tick() end, "expected") end)
                """);
        assertThat(project.run().out()).contains("FAIL  t", "game/main.lua:3: nor this");

        project.write("game/main.lua", "citadel.task(function() error('early') end)");
        assertThat(project.run().out()).contains("when the server started, the game failed in task:");
    }

    @Test
    void aWarningIsShownOnceAndAnExpectedErrorIsNotLogged() throws IOException {
        project.write("game/main.lua", GAME + "citadel.on_message(21, print)").write("tests/t.lua", """
                test("a", function(server) expect.error(function() server:connect():rpc("fail") end, "boom") end)
                test("b", function() end)
                """);

        Outcome outcome = project.withYard().run().succeeded();

        assertThat(outcome.out()).isEqualTo("""
                tests/t.lua
                      ! warning in on_message(21): kind 21 is reserved, so this hook will never run; use 100 and up
                  ok    a
                  ok    b
                2 passed, 0 failed
                """);
        assertThat(outcome.err()).isEmpty();
    }

    @Test
    void havingNothingToRunIsAFailure() throws IOException {
        assertThat(project.run().failedWith(1)).contains("no tests found", "no file or folder");
        project.write("tests/_helper.lua", "");
        assertThat(project.run().failedWith(1)).contains("no tests found", "has no test file");
        project.write("tests/t.lua", "test('t', function() end)");
        assertThat(project.run("--only", "other").failedWith(1)).contains("no test has \"other\" in its name");
        assertThat(project.run("--timeout", "0").failedWith(2)).contains("--timeout must be");
    }

    @Test
    void aWrongDeclarationFailsItsFile() throws IOException {
        project.write("tests/a.lua", "test('t', expect.error)\ntest('t', print)")
                .write("tests/b.lua", "test('t', {sed = 1}, print)")
                .write("tests/c.lua", "test('t', print, {seed = 1})");

        assertThat(project.run().out())
                .contains("tests/a.lua:2: this file already has a test named 't'")
                .contains("tests/b.lua:1: bad argument #2 to 'test' (unknown field 'sed'")
                .contains("tests/c.lua:1: bad argument #3 to 'test' (the options go before the function)")
                .endsWith("0 passed, 3 failed\n");
    }

    @Test
    void aGameThatDoesNotLoadIsAFailure() throws IOException {
        project.write("tests/t.lua", "test('t', function() end)").write("game/main.lua", "\nerror('no start')");
        assertThat(project.run().out()).contains("FAIL  t", "game/main.lua:2: no start");

        project.write("maps/broken.tmx", "<map");
        assertThat(project.run().failedWith(1)).contains("broken.tmx");

        project.write("game/main.lua", "\n\nif");
        assertThat(project.run().failedWith(1)).contains("error: game/main.lua:3:");

        Files.delete(folder.resolve("game/main.lua"));
        assertThat(project.run().failedWith(1)).contains("has no main.lua");
    }

    @Test
    void aRunRepeatsUntilItsSeedChanges() throws IOException {
        project.withYard().write("tests/t.lua", """
                local function roll(server) print(server:connect():join("yard"):rpc("roll")) end
                test("by the run's seed", function(server) roll(server) print(math.random(1 << 40)) end)
                test("by its own", {seed = 5, time = 86400.5}, roll)
                """);

        List<String> first = project.run().succeeded().out().lines().toList();
        List<String> other =
                project.run("--seed", "1").succeeded().out().lines().toList();

        assertThat(project.run().out().lines()).isEqualTo(first);
        assertThat(first.get(1)).endsWith(",1893456000]").isNotEqualTo(other.get(1));
        assertThat(first.get(2)).isNotEqualTo(other.get(2));
        assertThat(first.get(4)).endsWith(",86400.5]").isEqualTo(other.get(4));
    }

    @Test
    void theSamplesTestsTheGuidesAndTheOneFromInitPass() throws IOException {
        Path game = folder.resolve("new");
        Commands.run("init", game).succeeded();
        TestProject sample = new TestProject(game);
        List<String> examples = Pages.examples("testing", "lua");
        assertThat(sample.run().succeeded().out()).contains("tests/game.lua", "1 passed");

        sample.write("tests/scores.lua", examples.get(0).replace("= 1}", "= 2}"));
        assertThat(sample.runPath("tests/scores.lua").out())
                .isEqualTo(Pages.examples("testing", "text").get(0));
        sample.write("tests/scores.lua", examples.get(0));
        assertThat("$ ./citadel test tests/scores.lua\n"
                        + sample.runPath("tests/scores.lua").out())
                .isEqualTo(Pages.examples("testing", "console").get(0));

        sample.write("tests/scores.lua", String.join("\n", examples));
        Outcome all = sample.run(Corpus.projectRoot().resolve("tests").toString());
        assertThat(all.out())
                .contains("coins.lua", "guards.lua", "the year ends")
                .endsWith(" 0 failed\n");
    }

    @Test
    void theAnnotationsNameExactlyTheCallsThatATestHas() throws IOException {
        project.write("tests/t.lua", """
                test("t", function(server)
                  local player = server:connect()
                  local objects = {server = server, player = player, request = player:start_rpc("count")}
                  for type, object in pairs(objects) do
                    for name in pairs(getmetatable(object).__index) do print(type .. ":" .. name) end
                  end
                  for name in pairs(expect) do print("expect." .. name) end
                  print("test")
                end)
                """);
        String annotations = Files.readString(
                Corpus.projectRoot().resolve("cli/src/main/resources/citadel/starter/types/tests.lua"));

        assertThat(matches("\\| (.*)", project.run().succeeded().out()))
                .containsExactlyInAnyOrderElementsOf(matches("(?m)^function ([^(]+)", annotations));
    }

    private static List<String> matches(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
