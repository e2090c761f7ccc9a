package citadel.lua;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.api.GameException;
import citadel.api.runtime.ScriptHost;
import citadel.engine.logic.GameHost;
import citadel.engine.maps.MapCatalog;
import citadel.engine.settings.EngineSettings;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The calls that need no client, in simulated time. */
class EvaluationTest {
    @TempDir
    Path directory;

    private final ScriptHost host = GameHost.offline(EngineSettings.defaults(), MapCatalog.of());

    @Test
    void aScriptAndJavaCodeShareTheStoresKeysAndValues() throws Exception {
        host.store().set("règles", Map.of("maps", List.of(), "rounds", 3.0));

        assertThat(run("""
                        print(citadel.json.encode(citadel.store.get("règles")))
                        citadel.store.set("réponse", {"a", "b", ratio = 0.5})
                        """, 0)).containsExactly("{\"maps\":[],\"rounds\":3}");
        assertThat(host.store().get("réponse").toJava()).isEqualTo(Map.of(1L, "a", 2L, "b", "ratio", 0.5));
    }

    @Test
    void timersFireOnTheTickOfTheirTimeAndInItsOrder() throws Exception {
        assertThat(run("""
                        local done = 0
                        citadel.on_tick(function() done = done + 1 end)
                        local function say(word) return function() print(word .. (done + 1)) end end
                        citadel.after(1, say("second"))
                        citadel.after(0.11, say("late"))
                        citadel.after(0.101, say("early"))
                        citadel.after(-3, say("overdue"))
                        citadel.after(1e300, say("never"))
                        citadel.every(0.33, say("beat"))
                        local doomed
                        citadel.after(0.2, function() print(citadel.cancel(doomed), citadel.cancel(doomed)) end)
                        doomed = citadel.after(0.2, say("cancelled"))
                        """, 27))
                .containsExactly(
                        "overdue1",
                        "early3",
                        "late3",
                        "true\tfalse",
                        "beat7",
                        "beat14",
                        "beat20",
                        "second20",
                        "beat27");
    }

    @Test
    void anErrorInAHelperNamesItsCaller() {
        assertThatThrownBy(() -> run("local function f(t) return t.x end\n\nprint(f(nil))", 0))
                .hasMessageStartingWith("job.lua:1: ")
                .hasMessageContaining("job.lua:3");
    }

    @Test
    void noTimerFiresTwiceInOneTick() throws Exception {
        assertThat(run("""
                        local chained, zero, short = 0, 0, 0
                        local function again() chained = chained + 1 citadel.after(0, again) end
                        citadel.after(0, again)
                        citadel.every(0, function() zero = zero + 1 end)
                        citadel.every(0.001, function() short = short + 1 end)
                        citadel.on_match_tick(function(match)
                          if match.tick == 5 then print(chained, zero, short) end
                        end)
                        """, 5)).containsExactly("5\t5\t5");
    }

    @Test
    void theStoreHoldsCopiesAndCallsBackAfterTheHook() throws Exception {
        assertThat(run("""
                        local store, original = citadel.store, {list = {1, 2}}
                        store.set("\\xff", original)
                        original.list[1] = 9
                        store.set("off", false)
                        print(store.get("\\xff").list[1], store.get("\\xfe"), store.get("off"))
                        store.set("\\xff", nil)
                        store.add(7, 2, print)
                        store.add("7", -0.5, function(sum) store.add(7, sum, print) end)
                        print(store.get("\\xff"))
                        """, 0)).containsExactly("1\tnil\tfalse", "nil", "2", "3.0");
    }

    @Test
    void theRoomCanChangeItselfButReachesNoOther() throws Exception {
        assertThat(run("""
                        citadel.on_room_create(function() return {max_players = 4} end)
                        citadel.on_room_message(print)
                        citadel.on_match_created(function(match)
                          citadel.set_room{open = false}
                          citadel.send_to_room(match.name, "never arrives")
                          print(match.open, match.max_players, citadel.create_room("other"))
                        end)
                        """, 1)).containsExactly("false\t4\tnil\tno other room can be made without a server");
    }

    @Test
    void aFullStoreRefusesMoreUntilKeysAreRemoved() throws Exception {
        assertThat(run("""
                        local value, count = ("x"):rep(1000000), 0
                        while pcall(citadel.store.set, count + 1, value) do count = count + 1 end
                        print(count, citadel.store.get(count + 1), (pcall(citadel.store.set, 1, value)))
                        citadel.store.set(1, nil)
                        print((pcall(citadel.store.set, count + 1, value)))
                        """, 0)).containsExactly((64 << 20) / 1_000_000 + "\tnil\ttrue", "true");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
                    citadel.on_input(print)                      | citadel.on_input is a call of the Rust Citadel
                    citadel.on_tick('f')                         | function expected, got string
                    citadel.on_message(65536, print)             | from 0 to 65535
                    citadel.on_rpc('citadel.rooms', print)       | reserved
                    for i = 0, 1000 do citadel.on_rpc(i, print) end | 1000 RPC methods
                    citadel.send(1, 1.5, '')                     | no integer representation
                    citadel.send(1, 1, {})                       | string expected, got table
                    citadel.broadcast(1, ('x'):rep(65537))       | 65536 bytes, not 65537
                    for i = 1, 65 do citadel.broadcast(1, ('x'):rep(65536)) end | 4 MiB
                    citadel.after(0/0, print)                    | finite number expected
                    citadel.store.set('k', {f = print})          | function
                    citadel.store.set(('k'):rep(1025), 1)        | 1024 bytes
                    citadel.store.set('k', ('x'):rep(1048577))   | 1 MiB
                    citadel.store.set('k', '1') citadel.store.add('k', 1) | cannot add to a stored string
                    for i = 0, 10000 do citadel.store.add('k', 1, print) end | 10000 store.add callbacks
                    citadel.after(0, function() error('in a timer') end) | in a timer
                    """)
    void aMistakeIsNamedWithItsLine(String line, String expected) {
        assertThatThrownBy(() -> run("\n" + line, 1))
                .isInstanceOf(GameException.class)
                .hasMessageStartingWith("job.lua:2: ")
                .hasMessageContaining(expected);
    }

    private List<String> run(String source, int ticks) throws IOException, GameException {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        LuaGame.Options options = LuaGame.Options.of(directory).withOutput(new PrintStream(output, true, UTF_8));
        new Evaluation(Files.writeString(directory.resolve("job.lua"), source), options).run(host, null, ticks);
        return output.toString(UTF_8).lines().toList();
    }
}
