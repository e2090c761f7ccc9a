package citadel.cli.gametest;

import citadel.lua.bindings.Fields;
import citadel.lua.vm.Args;
import citadel.lua.vm.Lua;
import citadel.testkit.TestDatabase;
import citadel.testkit.TestEngine;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaFunction;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/**
 * One test of a file, with its options.
 *
 * @param place where it was declared, as {@code "file:line: "}
 * @param seed null for the run's
 */
record TestCase(
        String name,
        String place,
        @Nullable Long seed,
        Instant time,
        Map<String, String> secrets,
        LuaValue onHttp,
        TestDatabase database,
        LuaFunction body) {
    /*lua-topic tests ../guide/testing.md#write-a-test Tests */
    /*lua
     * @class (exact) citadel.TestOptions
     * @field seed? integer The seed of the game's random numbers, in place of the one for the whole run.
     * @field time? number The Unix time at which the test begins. By default the start of 1 January 2030.
     * @field db? table<string, any> What `citadel.db` holds when the game starts.
     * @field secrets? table<string, string> Values for secrets that the settings list. Each is otherwise "test-" and its name.
     * @field on_http? fun(request: citadel.TestHttpRequest): citadel.TestHttpResponse As `server:on_http`, but already while the game starts.
     */
    private static final List<String> OPTIONS = List.of("seed", "time", "db", "secrets", "on_http");

    /** The end of the year 9999. */
    private static final long LATEST_TIME = 253_402_300_799L;

    /** Reads the arguments of {@code test}. */
    static TestCase read(Args args, String place, Set<String> listedSecrets) {
        String name = Lua.text(args.string(1));
        if (!args.get(2).istable()) {
            LuaFunction body = args.function(2);
            if (args.has(3)) {
                throw args.error(3, "the options go before the function");
            }
            return new TestCase(
                    name, place, null, TestEngine.START_TIME, Map.of(), LuaValue.NIL, new TestDatabase(), body);
        }
        LuaFunction body = args.function(3);
        Fields options = new Fields(args, 2, OPTIONS);
        if (options.has("seed") && !Lua.isInteger(options.get("seed"))) {
            throw options.error("seed must be an integer");
        }
        if (options.has("on_http") && !options.get("on_http").isfunction()) {
            throw options.error("on_http must be a function");
        }
        return new TestCase(
                name,
                place,
                options.has("seed") ? options.get("seed").tolong() : null,
                time(options),
                options.has("secrets") ? secrets(options, listedSecrets) : Map.of(),
                options.get("on_http"),
                DatabaseMethods.filledFrom(options),
                body);
    }

    private static Instant time(Fields options) {
        double seconds = options.number("time", (double) TestEngine.START_TIME.getEpochSecond());
        if (seconds < 0 || seconds > LATEST_TIME) {
            throw options.error("time must be in seconds, from 1970 to the year 9999");
        }
        return Instant.ofEpochMilli(Math.round(seconds * 1e3));
    }

    private static Map<String, String> secrets(Fields options, Set<String> listedSecrets) {
        if (!(options.get("secrets") instanceof LuaTable given)) {
            throw options.error("secrets must be a table of strings");
        }
        Map<String, String> secrets = new LinkedHashMap<>();
        for (LuaValue key = given.next(LuaValue.NIL).arg1();
                !key.isnil();
                key = given.next(key).arg1()) {
            if (!listedSecrets.contains(Lua.text(key))) {
                throw options.error(
                        "runtime.secrets does not list '" + Lua.text(key) + "', so a server would not have it");
            }
            if (!given.rawget(key).isstring()) {
                throw options.error("secrets must be a table of strings");
            }
            secrets.put(Lua.text(key), Lua.text(given.rawget(key)));
        }
        return secrets;
    }
}
