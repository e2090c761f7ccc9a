package citadel.lua;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.api.PlainValue;
import citadel.engine.maps.MapCatalog;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DatabaseCallsTest {
    private static final String RUN = """
            db = citadel.db
            function keys(entries)
              local names = {}
              for i, entry in ipairs(entries) do names[i] = entry.key .. "=" .. tostring(entry.value) end
              return table.concat(names, ",")
            end
            citadel.on_rpc("run", function(ctx, code)
              local results = table.pack(select(2, pcall(load(code, "=code"))))
              for i = 1, results.n do results[i] = tostring(results[i]) end
              return table.concat(results, " / ")
            end)
            """;

    @RegisterExtension
    final ScriptedEngine server = new ScriptedEngine().script(RUN);

    private ScriptedEngine.Client client;

    private String run(String code) {
        if (client == null) {
            client = server.start().guest();
            client.enter("vault");
        }
        return client.rpc("run", code);
    }

    private PlainValue stored(String key) {
        return server.kit().db().get(key);
    }

    @Test
    void valuesComeBackAsTheyWerePut() {
        assertThat(run("""
                db.put("k", {math.maxinteger, 5.0, "\\0\\255", flag = false})
                local v = db.get("k")
                return v[1], v[2], v[3] == "\\0\\255", v.flag, db.get("other")
                """)).isEqualTo("9223372036854775807 / 5.0 / true / false / nil");
        assertThat(run("db.put(5.0, false) return db.get('5'), db.add('n', 2), db.add('n', 0.5)"))
                .isEqualTo("false / 2 / 2.5");
        assertThat(run("db.delete('k') return db.get('k')")).isEqualTo("nil");
    }

    @Test
    void listAndTopGiveEntries() {
        run("for i, name in ipairs{'b', 'c', 'a'} do db.put('w:' .. name, i) end");

        assertThat(run("local page, after = db.list('w:', {limit = 2}) return keys(page), after"))
                .isEqualTo("w:a=3,w:b=1 / w:b");
        assertThat(run("local page, after = db.list('w:', {after = 'w:b'}) return keys(page), after"))
                .isEqualTo("w:c=2 / nil");
        assertThat(run("return keys(db.top('w:', 2))")).isEqualTo("w:a=3,w:c=2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            return v + 1                  | 11                                                            | 11
            return false                  | false                                                         | false
            return nil                    | nil / nil                                                     | 10
            return nil, 'too poor'        | nil / too poor                                                | 10
            return false, 'too poor'      | nil / too poor                                                | 10
            return db.DELETE              | function:                                                     | nil
            v = v + 1                     | code:1: db.update failed: its function returned nothing       | 10
            error('no')                   | code:1: no                                                    | 10
            return print                  | code:1: db.update failed: cannot copy a function              | 10
            return {db.DELETE}            | code:1: db.update failed: cannot copy a function              | 10
            return ('x'):rep(1 << 20)     | code:1: db.update failed: a value may take 1 MiB; nothing was | 10
            return db.get('other')        | code:1: the function of db.update cannot wait                 | 10
            citadel.wait(1)               | code:1: the function of db.update cannot wait                 | 10
            """)
    void whatTheFunctionDoesDecidesWhatAnUpdateWrites(String body, String result, String value) {
        run("db.put('k', 10)");

        assertThat(run("local v, why = db.update('k', function(v) " + body + " end) return v, why"))
                .startsWith(result);
        assertThat(stored("k")).hasToString(value);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            v.a, v.b = v.a - 3, 3 return v     | 7 / 3                            | 7   | 3
            v.a = 0 return v                   | 0 / nil                          | 0   | nil
            return {a = db.DELETE, b = v.a}    | nil / 10                         | nil | 10
            v.b = 1 return nil, 'no deal'      | no deal                          | 10  | nil
            v.a, v.b = nil, 1 return v         | gave no value for 'a'            | 10  | nil
            v.b, v.c = 1, 1 return v           | 'c', which is not one of its     | 10  | nil
            return 1, 2                        | must return a table              | 10  | nil
            """)
    void anUpdateOfSeveralKeysWritesAllOrNothing(String body, String result, String a, String b) {
        run("db.put('a', 10)");

        assertThat(run("local v, why = db.update({'a', 'b'}, function(v) " + body + " end)"
                        + " if v then return v.a, v.b end return why"))
                .contains(result);
        assertThat(stored("a")).hasToString(a);
        assertThat(stored("b")).hasToString(b);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            db.get()                       | #1 to 'get' (string expected, got no value)
            db.get('')                     | #1 to 'get' (a key cannot be empty)
            db.get('\\255')                | #1 to 'get' (text is not valid UTF-8)
            db.delete(('k'):rep(1025))     | #1 to 'delete' (a key may have 1024 bytes)
            db.put('k')                    | #2 to 'put' (a value cannot be nil; to remove a key, use delete)
            db.put('k', ('x'):rep(1 << 20))| #2 to 'put' (a value may take 1 MiB)
            db.add('k', 1 / 0)             | #2 to 'add' (finite number expected
            db.update('k')                 | #2 to 'update' (function expected
            db.update({}, print)           | #1 to 'update' (an update takes from 1 to 32 keys)
            db.update({'a', 'a'}, print)   | #1 to 'update' (an update cannot have the same key twice)
            db.update({a = 1}, print)      | #1 to 'update' (a key, or a list of keys, expected)
            db.update({'\\255'}, print)    | #1 to 'update' (a key must be a string of valid UTF-8)
            db.list('', {cursor = 'a'})    | #2 to 'list' (unknown field 'cursor'
            db.list('', {limit = 1001})    | #2 to 'list' (limit must be an integer from 1 to 1000
            db.top('', 0)                  | #2 to 'top' (integer from 1 to 1000 expected
            """)
    void aWrongArgumentIsNamed(String code, String error) {
        assertThat(run(code)).startsWith("code:1: bad argument " + error);
    }

    @Test
    void aFailureIsRaisedAtTheCallAndSaysWhetherItMayHaveWritten() {
        run("db.put('k', 1)");

        server.kit().db().fail();
        assertThat(run("\nlocal v = db.get('k')\nreturn 'taken for missing'"))
                .isEqualTo("code:2: db.get failed: the test has stopped the database; nothing was written");
        server.kit().db().failAfterWriting();
        assertThat(run("db.update('k', function(v) return v + 1 end)")).endsWith("; the write may have happened");
        server.kit().db().recover();
        assertThat(run("return db.get('k')")).isEqualTo("2");
    }

    @Test
    void anErrorOfTheFunctionKeepsItsValueAndCallsWorkInCoroutines() {
        assertThat(run("""
                local ok, problem = pcall(db.update, "k", function() error({code = 7}) end)
                local sum = coroutine.wrap(function() return db.add("n", 2) end)()
                return problem.code, sum, select("#", db.put("k", 1))
                """)).isEqualTo("7 / 2 / 0");
    }

    @Test
    void aFunctionThatRunsOutOfTimeWritesNothingAndTheHookGoesOn() {
        server.set("runtime.deadline_ms", 300);

        assertThat(run("db.update('k', function() while true do end end)")).contains("exceeded", "nothing was written");
        assertThat(run("return db.add('k', 1)")).isEqualTo("1");
    }

    @Test
    void whenTwoRoomsRaceTheLosersFunctionRunsAgainOnTheNewValue() {
        String update = "citadel.task(db.update, 'k', function(v) print(v) return (v or 0) + 1 end)";
        run("");
        server.kit().db().pause();
        run(update);
        server.guest().rpc("run", update);

        server.kit().db().recover();
        server.kit().settle();

        assertThat(server.printed()).containsExactly("nil", "nil", "1");
        assertThat(stored("k").asLong()).isEqualTo(2);
        assertThat(server.metric("citadel_db_retries_total")).isEqualTo(1);
    }

    @Test
    void theFunctionsMessagesAreNotSent() {
        assertThat(run("return db.update('k', function() citadel.broadcast(100, 'x') return 1 end)"))
                .isEqualTo("1");
        assertThat(server.kit().warnings()).singleElement().asString().contains("may run again");
    }

    @Test
    void ticksGoOnWhileACallWaitsAndCancellingItsTaskDoesNotStopIt() {
        run("citadel.on_tick(function() ticks = (ticks or 0) + 1 end)");
        server.kit().db().pause();
        run("""
                first = citadel.task(function() db.put("k", 1) print("resumed") end)
                second = citadel.task(function() db.update("k", function(v) return v + 1 end) print("resumed") end)
                """);
        server.kit().advance(Duration.ofSeconds(1));

        assertThat(run("return ticks, citadel.cancel(first), citadel.cancel(second)"))
                .isEqualTo("20 / true / true");
        server.kit().db().recover();
        server.kit().settle();

        assertThat(stored("k").asLong()).isEqualTo(2);
        assertThat(server.printed()).isEmpty();
    }

    @Test
    void updatesInTheLastHooksOfARoomAndOfTheLobbyFinish() {
        server.script(RUN + """
                local function count(key) db.update(key, function(n) return (n or 0) + 1 end) end
                citadel.on_match_leave(function() count("saves") count("saves") end)
                citadel.on_match_ended(function() count("saves") count("ends") end)
                citadel.on_leave(function() count("logouts") end)
                """);
        run("");
        server.guest();
        server.kit().db().pause();
        client.close();
        server.kit().advance(Duration.ofSeconds(1));

        server.kit().db().recover();
        server.stop();

        assertThat(Stream.of("saves", "ends", "logouts").map(key -> stored(key).asLong()))
                .containsExactly(3L, 1L, 2L);
        assertThat(server.kit().errors()).isEmpty();
    }

    @Test
    void aRoomWithTooManyUnfinishedCallsIsRefusedAndOthersAreNot() {
        run("");
        server.kit().db().pause();

        run("for i = 1, 17 do citadel.task(function() print(pcall(db.put, 'k', ('x'):rep(1000000))) end) end");
        assertThat(server.printed()).singleElement().asString().contains("16 MiB of values; nothing was written");
        server.guest().rpc("run", "citadel.task(db.put, 'lobby', ('x'):rep(1000000))");
        server.kit().db().recover();
        server.kit().settle();

        assertThat(server.kit().db().keys("")).containsExactly("k", "lobby");
        assertThat(server.refusals("database_calls")).isEqualTo(1);
    }

    @Test
    void evalHasAnEmptyDatabaseOfItsOwn(@TempDir Path folder) throws Exception {
        String job = "citadel.task(function() print(citadel.db.add('n', 1)) end) print(pcall(citadel.db.get, 'n'))";

        assertThat(Scripts.run(folder, job, MapCatalog.of(), null, 1))
                .satisfiesExactly(
                        line -> assertThat(line).contains("top-level code cannot wait"),
                        line -> assertThat(line).isEqualTo("1"));
    }
}
