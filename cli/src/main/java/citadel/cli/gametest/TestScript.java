package citadel.cli.gametest;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.lua.vm.Args;
import citadel.lua.vm.Budget;
import citadel.lua.vm.Lua;
import citadel.lua.vm.LuaProgram;
import citadel.lua.vm.LuaState;
import citadel.lua.vm.MemoryPool;
import citadel.lua.vm.Outcome;
import citadel.lua.vm.ScriptError;
import citadel.testkit.TestEngine;
import citadel.testkit.TestEngineBuilder;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** The Lua state in which one test file runs, to list its tests or to run one of them. */
final class TestScript implements AutoCloseable {
    private static final int MAX_TESTS = 10_000;
    private static final long MAX_MEMORY_BYTES = 256L << 20;

    private static final String PRELUDE_NAME = "(test kit)";
    private static final Pattern IN_PRELUDE = Pattern.compile(Pattern.quote(PRELUDE_NAME) + ":\\d+: ");

    /** The calls that run another function of the state, which a Java function cannot do. */
    private static final String PRELUDE = """
            local server, player, expect, json, set_place, test, on_http = ...
            local error, pcall, select, tostring, type, find = error, pcall, select, tostring, type, string.find
            local clock, encode, decode = os.clock, json.encode, json.decode

            function _ENV.test(...)
              set_place(select(2, pcall(error, "", 3)))
              test(...)
            end

            function server:advance_until(condition, seconds)
              if type(condition) ~= "function" or type(seconds or 0) ~= "number" then
                error("write server:advance_until(function() ... end, seconds)")
              end
              seconds = seconds or 10
              local last = clock() + seconds - 1e-9
              while true do
                local result = condition()
                if result then return result end
                if clock() >= last then error("the condition did not hold within " .. seconds .. " s of game time") end
                self:tick()
              end
            end

            function player:call(method, request)
              if type(self) ~= "table" then error("write player:call(...), with a colon") end
              local reply = self:rpc(method, request == nil and "" or encode(request))
              local ok, value = pcall(decode, reply)
              if not ok then error("the reply of " .. method .. " is not JSON; read it with rpc") end
              return value
            end

            function expect.error(f, text)
              if type(f) ~= "function" or type(text) ~= "string" then
                error("write expect.error(function() ... end, text)")
              end
              local ok, problem = pcall(f)
              if ok then error("expected an error with '" .. text .. "' in it, but there was none") end
              if not find(tostring(problem), text, 1, true) then
                error("expected an error with '" .. text .. "' in it, got: " .. tostring(problem))
              end
            end

            return function(f, request)
              local response = f(request)
              if type(response) ~= "table" then error("the fake backend must return a table, such as {status = 200}") end
              on_http(response)
            end
            """;

    private final SourcePaths paths;
    private final Set<String> listedSecrets;
    private final Budget budget;
    private final LuaState lua;
    private final LuaTable expect = Expectations.table();
    private final LuaTable json = Lua.json();
    private final PlayerMethods players;
    private final ServerMethods server;
    private final Map<String, TestCase> cases = new LinkedHashMap<>();
    private final LuaBackend backend = new LuaBackend(this::askBackend);
    private LuaValue backendCaller = LuaValue.NIL;
    private boolean isInTest;
    private String place = "";
    private Instant startTime = TestEngine.START_TIME;
    /** Null during the top-level code. */
    private @Nullable TestEngine engine;
    /** Starts the test's server at a given time. */
    private @Nullable Function<Instant, TestEngine> starter;
    /** The game's time on the servers before this one. */
    private Duration beforeRestart = Duration.ZERO;

    TestScript(
            LuaProgram program,
            SourcePaths paths,
            SourcePaths gamePaths,
            TestRunner.Options options,
            Set<String> listedSecrets,
            Consumer<String> output) {
        this.paths = paths;
        this.listedSecrets = listedSecrets;
        budget = Budget.of(options.timeout());
        MemoryPool memory =
                new MemoryPool(MAX_MEMORY_BYTES, Runtime.getRuntime().maxMemory() / 3, total -> {});
        // Apart from the game's generator, so that a test's own random numbers do not change the game's.
        SplittableRandom seeds = new SplittableRandom(options.seed()).split();
        lua = new LuaState(program, memory, new LuaState.Host() {
            @Override
            public void print(byte[] line) {
                output.accept(new String(line, UTF_8));
            }

            @Override
            public Instant now() {
                return startTime.plus(elapsed());
            }

            @Override
            public long nanoTime() {
                return elapsed().toNanos();
            }

            @Override
            public long randomSeed() {
                return seeds.nextLong();
            }
        });
        lua.addRoots(visitor -> cases.values().forEach(test -> visitor.accept(test.body())));
        lua.addRoots(visitor -> cases.values().forEach(test -> visitor.accept(test.onHttp())));
        lua.addRoots(visitor -> List.of(backend.handler, backendCaller).forEach(visitor));
        players = new PlayerMethods(gamePaths);
        server = new ServerMethods(players, backend, gamePaths);
        /*lua-topic tests storage.md#testing The database */
        /*lua server:restart
         * Stops the server, and starts a new one. Time passes if the game's end hooks wait. Only the database and the time
         * carry over, so connect the players again.
         */
        server.type.define("restart", (stopped, args) -> restart(stopped));
    }

    /** Runs the top-level code, and gives the tests that it has declared. */
    List<TestCase> declare() throws TestFailure {
        defineGlobals();
        check(lua.runMain(budget));
        return List.copyOf(cases.values());
    }

    /** Gives a server the backend and the secrets of this state's test of the same name, and returns that test. */
    TestCase prepare(TestCase listed, TestEngineBuilder builder) throws TestFailure {
        TestCase test = cases.get(listed.name());
        if (test == null) {
            throw new TestFailure("the file declared other tests when it ran again");
        }
        startTime = test.time();
        place = test.place();
        backend.handler = test.onHttp();
        builder.backend(backend).db(test.database());
        test.secrets().forEach(builder::secret);
        return test;
    }

    /** Starts the test's server. Whoever calls this closes {@link #server} afterwards. */
    void startServer(Function<Instant, TestEngine> start) {
        starter = start;
        engine = start.apply(startTime);
    }

    /** The server since the last restart. */
    TestEngine server() {
        return Objects.requireNonNull(engine);
    }

    private LuaValue restart(TestEngine stopped) {
        stopped.close();
        Duration stoppedAt = elapsed();
        // The new server may call the fake backend as it starts, when the stopped one's clock still counts.
        engine = Objects.requireNonNull(starter).apply(startTime.plus(stoppedAt));
        beforeRestart = stoppedAt;
        server.type.replace(stopped, server());
        server().settle();
        return LuaValue.NONE;
    }

    void run(TestCase test) throws TestFailure {
        isInTest = true;
        Outcome outcome = lua.call(budget, test.body(), server.type.wrap(server()));
        isInTest = false;
        check(outcome);
    }

    /** The game also sends requests while it starts and stops, when no code of the test is running. */
    private void askBackend(LuaValue handler, LuaValue request) {
        if (isInTest) {
            lua.callBack(backendCaller, handler, request);
            return;
        }
        try {
            check(lua.call(budget, backendCaller, handler, request));
        } catch (TestFailure e) {
            throw new AssertionError(e.getMessage(), e);
        }
    }

    @Override
    public void close() {
        lua.close();
    }

    private void defineGlobals() throws TestFailure {
        /*lua-topic tests ../guide/testing.md#write-a-test Tests */
        /*lua test
         * Declares a test. The function gets a server of its own, and the test passes if it returns.
         * @param name string
         * @param f fun(server: citadel.TestServer)
         * @overload fun(name: string, options: citadel.TestOptions, f: fun(server: citadel.TestServer))
         */
        LuaValue addTest = Lua.function("test", this::addTest);
        LuaValue setPlace = Lua.function("test", args -> {
            place = Lua.text(args.get(1));
            return LuaValue.NONE;
        });
        LuaValue load = lua.globals().rawget(Lua.string("load"));
        LuaValue prelude = check(lua.call(Budget.NONE, load, Lua.string(PRELUDE), Lua.string("=" + PRELUDE_NAME)));
        LuaValue onHttp = Lua.function("on_http", backend::takeAnswer);
        backendCaller = check(lua.call(
                Budget.NONE,
                prelude,
                server.type.methods,
                players.type.methods,
                expect,
                json,
                setPlace,
                addTest,
                onHttp));
        lua.globals().rawset(Lua.string("expect"), expect);

        LuaTable metatable = Lua.table();
        Lua.define(metatable, "__index", args -> {
            throw new ScriptError("a test runs outside the game, so it has citadel.json but no citadel."
                    + Lua.text(args.get(2)) + "; act through the server and its players");
        });
        LuaTable citadel = Lua.table();
        citadel.rawset(Lua.string("json"), json);
        citadel.setmetatable(metatable);
        lua.globals().rawset(Lua.string("citadel"), citadel);
    }

    private LuaValue addTest(Args args) {
        TestCase test = TestCase.read(args, place, listedSecrets);
        if (engine != null) {
            throw new ScriptError("a test cannot be declared inside another");
        }
        if (cases.containsKey(test.name())) {
            throw new ScriptError("this file already has a test named '" + test.name() + "'");
        }
        if (cases.size() == MAX_TESTS) {
            throw new ScriptError("a file may have " + MAX_TESTS + " tests");
        }
        cases.put(test.name(), test);
        return LuaValue.NONE;
    }

    private Duration elapsed() {
        return engine == null ? Duration.ZERO : beforeRestart.plus(engine.elapsed());
    }

    private LuaValue check(Outcome outcome) throws TestFailure {
        if (!(outcome instanceof Outcome.Failed failed)) {
            return ((Outcome.Returned) outcome).first();
        }
        if (failed.cause() != null) {
            throw new IllegalStateException(failed.message(), failed.cause());
        }
        List<String> calls = Lua.scriptCalls(failed.traceback()).stream()
                .filter(call -> !call.startsWith(PRELUDE_NAME))
                .toList();
        String message = failed.message();
        if (message.startsWith(PRELUDE_NAME)) {
            // The mistake is in the test that called it. After a tail call, only the test's first line is known.
            message = (calls.isEmpty() ? place : calls.get(0).replaceFirst("(:\\d+: ).*", "$1")) + message;
        }
        message = IN_PRELUDE.matcher(message).replaceAll("");
        if (failed.kind() == Outcome.Kind.TIMED_OUT) {
            message = message.replace("handler exceeded", "the test exceeded");
        }
        throw new TestFailure(paths.describe(message, calls));
    }
}
