package citadel.cli.logging;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.api.Player;
import citadel.api.RoomLogic;
import citadel.engine.logic.GameFault;
import citadel.engine.logic.RoomRunner;
import citadel.lua.LuaGame;
import citadel.server.Citadel;
import citadel.server.logging.LogFormat;
import citadel.testkit.FakePlayer;
import citadel.testkit.TestEngine;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

class SecretsInTheLogTest {
    /** Only the test kit gets this one, so the log's layout does not know it, as in a program with a log of its own. */
    private static final String KEY = "Qx7vB2mK9pLw4ZtR8nYc5HdF";

    private static final String SERVERS_KEY = "Hs4\"Tg6\nUe1Wa0Nb3Vo";

    @RegisterExtension
    final CapturedLog log = new CapturedLog();

    @TempDir
    Path folder;

    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();

    private TestEngine start(String script) throws Exception {
        Files.writeString(folder.resolve("main.lua"), "local key = citadel.secret('key')\n" + script);
        return TestEngine.builder()
                .secret("key", KEY)
                .allowErrors()
                .game(LuaGame.load(LuaGame.Options.of(folder).withOutput(new PrintStream(printed, true, UTF_8))))
                .start();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "citadel.log('a ' .. key)",
                "citadel.log.write('warn', key, key, citadel.json.encode{key = key})",
                "print('\\255', key)",
                "error(key)",
                "error(setmetatable({}, {__tostring = function() return key end}))",
                "require(key)",
                "load('error(1)', '=' .. key)()",
                "assert(load(key .. ' ' .. key))",
                "citadel.http.request{[key] = 1}",
                "citadel.log(select(2, citadel.http.request{url = 'https://' .. key .. '.example'}))",
                "citadel.log(('x'):rep(16384 - 8) .. key)",
                "for n = 1, 40 do print(select(2, pcall(load('error([[a]])', ('x'):rep(n + 10) .. key)))) end",
                "for n = 1, 99 do print(select(2, pcall(citadel.store.set, 'a', {[('x'):rep(n * 3) .. key] = print}))) end",
                "error(('x'):rep(2000 - 20) .. key)"
            })
    void aScriptCannotLogItByAccident(String code) throws Exception {
        try (TestEngine engine = start("citadel.on_message(100, function() " + code + " end)")) {
            engine.connect().send(100, "");

            assertThat(log.text() + printed.toString(UTF_8) + engine.errors())
                    .contains("(hidden")
                    .doesNotContain("Qx7", "7vB", "5HdF");
        }
    }

    @Test
    void norIsItInTheErrorsOfARoomsPage() throws Exception {
        try (TestEngine engine = start("citadel.on_message(100, function() error('bad ' .. key) end)")) {
            FakePlayer ann = engine.connect().join("a");
            ann.send(100, "");

            List<GameFault> shown = engine.inRoom(ann.room().id(), room -> ((RoomRunner) room).recentFaults());
            assertThat(shown.toString()).contains("bad (hidden)").doesNotContain(KEY);
        }
    }

    @Test
    void norCanAScriptThatFailsToStart() {
        assertThatThrownBy(() -> start("error('bad ' .. key)")).hasMessageEndingWith("bad (hidden)");
    }

    @Test
    void norCanTheCauseOfAnExceptionInAJavaHook() {
        RoomLogic logic = new RoomLogic() {
            @Override
            public void onMessage(Player sender, int kind, byte[] body) {
                throw new IllegalStateException("login failed", new IllegalArgumentException(KEY));
            }
        };
        try (TestEngine engine = TestEngine.builder()
                .secret("key", KEY)
                .allowErrors()
                .rooms(room -> logic)
                .start()) {
            FakePlayer ann = engine.connect().join("a");
            ann.send(100, "");
        }

        assertThat(log.text()).contains("login failed").doesNotContain("Qx7");
    }

    @ParameterizedTest
    @EnumSource
    void norCanAnyLoggerOnceAServerHasReadIt(LogFormat format) throws Exception {
        log.setUp("info", format);
        Path file = Files.writeString(folder.resolve("key"), SERVERS_KEY);
        Citadel.builder()
                .httpPort(0)
                .set("transport.websocket.enabled", false)
                .set("runtime.secrets", Map.of("key", Map.of("file", file.toString())))
                .start()
                .close();
        log.clear();
        Logger game = LoggerFactory.getLogger("com.example.Game");

        game.atWarn()
                .addKeyValue(SERVERS_KEY, Map.of("key", SERVERS_KEY))
                .setCause(new IllegalStateException("outer", new IllegalStateException(SERVERS_KEY)))
                .log("sent {}", SERVERS_KEY);
        game.info("x".repeat(LineLayout.MAX_TEXT_CHARS - 3) + SERVERS_KEY);

        assertThat(log.text())
                .contains("sent (hidden)", "{key=(hidden)}", "Exception: (hidden)")
                .doesNotContain("Hs4", "Tg6", "Ue1");
    }
}
