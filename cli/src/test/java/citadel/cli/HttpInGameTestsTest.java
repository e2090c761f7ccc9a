package citadel.cli;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.fixtures.Pages;
import citadel.testing.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code citadel.http} and {@code citadel.secret}, as {@code citadel test} runs them with the manual's settings. */
class HttpInGameTestsTest {
    private static final String RUN = """
            URL = "https://api.example.com/v1/"
            citadel.on_rpc("run", function(ctx, code)
              local results = table.pack(select(2, pcall(load(code))))
              for i = 1, results.n do results[i] = tostring(results[i]) end
              return table.concat(results, "|")
            end)
            """;

    @TempDir
    Path folder;

    private TestProject project;

    @BeforeEach
    void useTheManualsSettings() throws IOException {
        project = new TestProject(folder)
                .settings(Pages.examples("http-requests", "toml").get(0).replace("[runtime]\n", ""));
    }

    private Outcome run(String game, String tests) throws IOException {
        return project.write("game/main.lua", game).write("tests/t.lua", tests).run();
    }

    private void assertPasses(String game, String tests) throws IOException {
        Outcome outcome = run(game, tests);
        assertThat(outcome.exitCode()).as(outcome.out() + outcome.err()).isZero();
    }

    @Test
    void theManualsExamplesPassAndACheckNeedsNoSecret() throws IOException {
        List<String> examples = Pages.examples("http-requests", "lua");

        assertPasses(examples.get(0) + "citadel.secret('api_key')", examples.get(1));
        assertThat(Commands.run("check", "--config", folder.resolve("citadel.toml"))
                        .exitCode())
                .isZero();
    }

    @Test
    void requestsAndResponsesHaveTheirFields() throws IOException {
        assertPasses(RUN, """
                test("fields", function(server)
                  local ann, seen = server:connect():join("a"), nil
                  expect.equal(ann:rpc("run", "return citadel.http.request{url = URL}"),
                    "nil|GET https://api.example.com: the test has not called server:on_http")
                  server:on_http(function(request)
                    seen = request
                    return {status = 404, headers = {ETag = "7"}, body = "\\0\\255"}
                  end)
                  expect.equal(ann:rpc("run", [[
                    local r = citadel.http.request{url = URL .. "a?b=" .. citadel.http.escape("é /~"), body = "\\254", headers = {N = 5}}
                    return r.status, r.headers.etag, r.body, citadel.secret("api_key")
                  ]]), "404|7|\\0\\255|test-api_key")
                  expect.equal(seen, {method = "POST", url = "https://api.example.com/v1/a?b=%C3%A9%20%2F~", path = "/v1/a",
                    headers = {n = "5"}, body = "\\254"})
                  expect.equal(ann:rpc("run", "return citadel.http.request{url = URL .. '../admin'}"),
                    "nil|GET https://api.example.com: runtime.http_allow does not allow this URL")
                  server:on_http(function() return {error = "down"} end)
                  expect.equal(ann:rpc("run", "return citadel.http.request{url = URL}"), "nil|GET https://api.example.com: down")
                end)
                """);
    }

    @Test
    void wrongArgumentsRaise() throws IOException {
        assertPasses(RUN, """
                test("errors", function(server)
                  local ann = server:connect()
                  local function raises(call, text)
                    local message = ann:rpc("run", "citadel." .. call)
                    expect.error(function() error(message) end, text)
                  end
                  raises("http.request{}", "the url is missing")
                  raises("http.request{url = URL, header = {}}", "unknown field 'header'")
                  raises("http.request{url = 'api.example.com'}", "must begin with http://")
                  raises("http.request{url = URL .. 'a b'}", "not valid at character 29")
                  raises("http.request{url = URL .. 'é'}", "must be ASCII")
                  raises("http.request{url = URL .. ('a'):rep(9000)}", "8192 characters")
                  raises("http.request{url = URL, method = 'CONNECT'}", "the method must be one of")
                  raises("http.request{url = URL, method = 'get', body = 'x'}", "a GET request has no body")
                  raises("http.request{url = URL, body = {}}", "use citadel.json.encode")
                  raises("http.request{url = URL, body = ('x'):rep(2^20 + 1)}", "1048576 bytes")
                  raises("http.request{url = URL, headers = {'A: b'}}", "a table of strings")
                  raises("http.request{url = URL, headers = {Host = 'a'}}", "only the server may set the header host")
                  raises("http.request{url = URL, headers = {a = ('x'):rep(9000), b = ('x'):rep(9000)}}", "16384 bytes in all")
                  raises("http.request{url = URL, timeout = 0}", "from 0.001 to 30 seconds")
                  raises("http.request{url = URL, timeout = 5000}", "from 0.001 to 30 seconds")
                  raises("http.fetch(URL)", "use citadel.http.request")
                  raises("secret('PATH')", "runtime.secrets has no such secret; it has api_key")
                end)
                """);
    }

    @Test
    void theFakeAlsoAnswersWhileTheGameStartsAndStops() throws IOException {
        Outcome outcome = run("""
                local function post(path) return citadel.http.request{url = "https://api.example.com/v1/" .. path, body = ""} end
                citadel.task(function() print(post("start").body) end)
                citadel.on_leave(function() print(post("leave").body) end)
                """, """
                test("whole life", {on_http = function(request) return {body = "got " .. request.path} end}, function(server)
                  server:connect()
                end)
                test("late failure", {on_http = function(request) assert(request.path == "/v1/start", "too late") return {} end}, function(server)
                  server:connect()
                end)
                """);

        assertThat(outcome.out())
                .contains("got /v1/start", "got /v1/leave", "tests/t.lua:4: too late", "1 passed, 1 failed");
    }

    @Test
    void theFakeSeesTheRightTimeWhileTheGameStartsAgain() throws IOException {
        assertPasses("citadel.task(citadel.http.request, {url = 'https://api.example.com/v1/start'})", """
                local times = {}
                local function note() table.insert(times, os.time()) return {} end
                test("restart", {time = 1000, on_http = note}, function(server)
                  server:advance(5)
                  server:restart()
                  expect.equal(times, {1000, 1005})
                end)
                """);
    }

    @Test
    void aMistakeInTheFakeFailsItsTestAtItsLine() throws IOException {
        Outcome outcome = run(RUN, """
                local function with(fake)
                  return function(server)
                    server:on_http(function() return fake(server) end)
                    server:connect():rpc("run", "citadel.http.request{url = URL}")
                  end
                end
                test("a", with(function() expect.equal(1, 2) end))
                test("b", with(function() end))
                test("c", with(function() return {code = 200} end))
                test("d", with(function(server) server:tick() end))
                """);

        assertThat(outcome.out())
                .contains(
                        "tests/t.lua:7: expected",
                        "must return a table",
                        "unknown field 'code'",
                        "may not call the server",
                        "4 failed");
        assertThat(run(RUN, "test('a', {secrets = {other = 'x'}}, function() end)")
                        .out())
                .contains("runtime.secrets does not list 'other'");
    }
}
