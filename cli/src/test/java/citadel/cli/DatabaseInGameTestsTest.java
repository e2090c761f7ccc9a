package citadel.cli;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.fixtures.Integration;
import citadel.fixtures.Pages;
import citadel.testing.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DatabaseInGameTestsTest {
    @TempDir
    Path folder;

    private Outcome run(String game, String tests) throws IOException {
        return new TestProject(folder)
                .settings("data_dir = '" + folder.resolve("storage") + "'")
                .write("game/main.lua", game)
                .write("tests/t.lua", tests)
                .run();
    }

    private void assertPasses(String game, String tests) throws IOException {
        Outcome outcome = run(game, tests);
        assertThat(outcome.exitCode()).as(outcome.out() + outcome.err()).isZero();
    }

    @Test
    void theManualsExamplesWork() throws IOException {
        List<String> examples = Pages.examples("storage", "lua");
        int last = examples.size() - 1;

        assertPasses(String.join("\n", examples.subList(0, last)), examples.get(last) + """
                test("the rest", function(server)
                  local ann = server:connect("ann")
                  server:db_put("wins:bob", 5)
                  expect.equal(ann:call("win"), {wins = 1, best = {{key = "wins:bob", value = 5}, {key = "wins:ann", value = 1}}})
                  expect.equal(ann:rpc("buy_sword"), "not enough gold")
                  expect.equal(ann:rpc("give_sword", "bob"), "you have no sword")
                  expect.equal(server:db_keys("bag:"), {})
                  for i = 1, 250 do server:db_put("bag:" .. i, {gold = i}) end
                  expect.equal(ann:rpc("all_gold"), "31375")

                  server:db_state("paused")
                  local request = ann:start_rpc("daily_gold")
                  server:advance(1)
                  expect.equal(request:done(), false)
                  server:db_state("uncertain")
                  expect.equal(request:wait(), "your gold may be on its way")
                  server:db_state("up")
                  expect.equal(ann:rpc("daily_gold"), "paid")
                  expect.equal(server:db_get("gold:ann"), 200)
                end)
                """);
    }

    @Test
    void aRestartKeepsOnlyTheDatabaseAndTheTimeAndNeitherATestNorACheckMakesAFile() throws IOException {
        assertPasses("""
                citadel.task(function() citadel.db.add("states", 1) end)
                citadel.on_match_ended(function() citadel.db.put("ended", citadel.now()) end)
                citadel.on_rpc("now", function() return tostring(citadel.now()) end)
                """, """
                test("restart", {time = 1000, db = {states = 10}}, function(server)
                  local before = server:connect()
                  before:join("arena")
                  server:store_set("k", 1)
                  server:advance(5)
                  server:restart()
                  expect.equal(server:db_get("states"), 13)
                  expect.equal(server:db_get("ended"), 1005)
                  expect.equal(server:store_get("k"), nil)
                  expect.equal(server:connect():rpc("now"), "1005.0")
                  expect.equal(os.time(), 1005)
                  expect.error(function() before:rpc("now") end, "")
                end)
                test("fresh", function(server) expect.equal(server:db_get("states"), 1) end)
                """);
        Commands.run("check", "--config", folder.resolve("citadel.toml")).succeeded();

        assertThat(folder.resolve("storage")).doesNotExist();
    }

    @Test
    void aRestartWaitsForHooksThatAreSavingAndTheEndOfATestGivesUpOnThem() throws IOException {
        assertPasses("""
                citadel.on_match_ended(function()
                  repeat citadel.wait(3) until pcall(citadel.db.put, "ended", true)
                end)
                citadel.on_leave(function() citadel.db.put("left", true) end)
                """, """
                test("restart", {time = 1000}, function(server)
                  server:connect():join("arena")
                  server:restart()
                  expect.equal(server:db_keys(), {"ended", "left"})
                  expect.equal(os.time(), 1003)
                end)
                """);
        assertPasses("""
                citadel.on_match_ended(function()
                  repeat citadel.wait(3) until pcall(citadel.db.put, "ended", true)
                end)
                """, """
                test("ends in an outage", function(server)
                  server:connect():join("arena")
                  server:db_state("down")
                end)
                """);
    }

    @Test
    @Integration
    void aLoopThatTriesAgainWithoutWaitingFailsItsTest() throws IOException {
        Outcome outcome = run("citadel.on_join(function() repeat until pcall(citadel.db.add, 'n', 1) end)", """
                test("outage", function(server)
                  server:db_state("down")
                  server:connect()
                end)
                """);

        assertThat(outcome.out()).contains("200000 database calls while no time passed", "0 passed, 1 failed");
    }

    @Test
    void mistakesInATestAreNamed() throws IOException {
        assertThat(run("", "test('t', {db = {'a'}}, print)").out()).contains("db must be a table of values by key");
        assertThat(run("", "test('t', {db = 5}, print)").out()).contains("db must be a table of values by key");
        assertThat(run("", "test('t', function(server) server:db_state('off') end)")
                        .out())
                .contains("\"up\", \"down\", \"uncertain\" or \"paused\" expected");
    }
}
