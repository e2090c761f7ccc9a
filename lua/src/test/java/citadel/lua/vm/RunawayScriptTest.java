package citadel.lua.vm;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.api.PlainValue;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.luaj.vm2.LuaValue;

/** In each case the state must still answer afterwards. A guard that does not work shows as a timeout of the test. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RunawayScriptTest {
    private static final Budget SHORT = Budget.of(Duration.ofMillis(10));
    private static final long LIMIT = 4 << 20;

    @TempDir
    Path directory;

    private Sandbox withHook(String body, MemoryPool pool) {
        String source = "function ping() return ('pong'):upper() end\nfunction hook(...) " + body + " end";
        return new Sandbox(Sandbox.compile(directory, source), pool).start();
    }

    private Sandbox withHook(String body) {
        return withHook(body, Sandbox.pool(LIMIT));
    }

    private static Outcome.Failed assertStopped(Sandbox sandbox, Budget budget, Outcome.Kind kind) {
        Outcome.Failed failed = Sandbox.failure(sandbox.call(budget, "hook"));
        assertThat(failed.kind()).as(failed.message()).isEqualTo(kind);
        assertThat(failed.message()).startsWith("main.lua:2: ");
        assertThat(Lua.text(sandbox.result("ping"))).isEqualTo("PONG");
        return failed;
    }

    /** How many calls succeed before one runs out of memory. */
    private static int callsUntilOutOfMemory(Sandbox sandbox, Supplier<LuaValue> argument) {
        for (int calls = 0; calls < 1_000_000; calls++) {
            if (sandbox.call(Budget.NONE, "hook", argument.get()) instanceof Outcome.Failed failed) {
                assertThat(failed.message()).startsWith("main.lua:2: out of memory");
                return calls;
            }
        }
        throw new AssertionError("never ran out of memory");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "while true do end",
                "repeat until false",
                "::again:: goto again",
                "for i = 1, math.huge do end",
                "for _ in type, 1 do end",
                "return hook()",
                "while true do pcall(function() while true do end end) end",
                "xpcall(error, function() while true do end end)",
                "local function f(n) if n > 0 then pcall(f, n - 1) pcall(f, n - 1) end end f(100)",
                "table.sort({1, 2}, function() while true do end end)",
                "table.move({}, 1, 1e15, 2)",
                "table.insert(setmetatable({}, {__len = function() return 1e15 end}), 1, 1)",
                "table.concat(setmetatable({}, {__index = function() return '' end}), '', 1, 1e15)",
                "local s = ('a'):rep(2000); s:find('.-.-.-.-b')",
                "local s = 'a' .. (' '):rep(1e6) .. 'a'; s:match('^%s*(.-)%s*$')",
                "local s = ('a'):rep(2e6); s:find(('a'):rep(1e6) .. 'b', 1, true)",
                "local s = ('('):rep(2e6); s:gsub('%b()', '')",
                "local a, b = ('a'):rep(1e6), ('a'):rep(1e6) while a == b do end",
                "while true do collectgarbage() end",
                "coroutine.wrap(function() while true do end end)()",
                "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
                "for _ in coroutine.wrap(function() while true do coroutine.yield(1) end end) do end",
                "local c <close> = setmetatable({}, {__close = function() while true do end end})",
                "local c <close> = setmetatable({}, {__close = function() while true do end end}) error()",
                "local c <close> = setmetatable({}, {__close = function() while true do end end}) while true do end",
                "coroutine.wrap(function() local c <close> = setmetatable({}, {__close = function() ::a:: goto a end}) error() end)()",
                "load('\\nwhile true do end', '=main.lua')()",
                "while true do load('return 1') end",
                "load(function() return ' ' end)",
                "local t = setmetatable({}, {__add = function(t) return t end}) while true do t = t + 1 end"
            })
    void stopsALoop(String body) {
        assertThat(assertStopped(withHook(body), SHORT, Outcome.Kind.TIMED_OUT).message())
                .endsWith("handler exceeded its time budget of 10 ms");
    }

    @ParameterizedTest
    @ValueSource(strings = {"for _ in pairs(t) do end", "next(t, 1)"})
    void stopsALoopOverAnEmptiedTableInTime(String traversal) {
        Sandbox sandbox = withHook(
                "while true do turns = turns + 1 " + traversal + " end end "
                        + "function prepare() t, turns = {('x'):rep(9e5):byte(1, -1)}, 0 for i = 2, #t - 1 do t[i] = nil end",
                Sandbox.pool(Sandbox.STATE_BYTES));
        sandbox.result("prepare");

        assertStopped(sandbox, Budget.of(Duration.ofMillis(1)), Outcome.Kind.TIMED_OUT);

        // No machine passes over 900,000 holes in less than a twentieth of a millisecond.
        assertThat(sandbox.state.globals().rawget("turns").toint()).isLessThan(200);
    }

    @ParameterizedTest
    @ValueSource(strings = {"do end ", "::a:: "})
    void stopsLoadingALongTextThatHasNoInstructions(String statement) {
        Sandbox sandbox = withHook("load(text)", Sandbox.pool(Sandbox.STATE_BYTES));
        sandbox.state.globals().rawset("text", Lua.string(statement.repeat(2_000_000)));

        assertStopped(sandbox, Budget.of(Duration.ofMillis(1)), Outcome.Kind.TIMED_OUT);
    }

    @Test
    void anErrorObjectThatLoopsWhenPrintedIsStoppedToo() {
        String body = "error(setmetatable({}, {__tostring = function() while true do end end}))";

        assertStopped(withHook(body), SHORT, Outcome.Kind.ERROR);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "hook()",
                "hook(1, ...)",
                "local t = setmetatable({}, {__index = function(t, k) return t[k] + 1 end}) return t.x",
                "string.gsub('a', '.', hook)",
                "table.sort({1, 2}, hook)",
                "tostring(setmetatable({}, {__tostring = hook}))",
                "local c <close> = setmetatable({}, {__close = hook})"
            })
    void stopsRecursion(String body) {
        assertThat(assertStopped(
                                withHook(body, Sandbox.pool(Sandbox.STATE_BYTES)),
                                Budget.NONE,
                                Outcome.Kind.STACK_OVERFLOW)
                        .traceback())
                .hasSize(21)
                .anyMatch(line -> line.endsWith("more calls)"));
    }

    @Test
    void aJavaStackOverflowEndsOnlyTheCall() {
        Sandbox sandbox = withHook("pcall(host)");
        Lua.define(sandbox.state.globals(), "host", args -> {
            throw new StackOverflowError();
        });

        assertStopped(sandbox, Budget.NONE, Outcome.Kind.STACK_OVERFLOW);
    }

    @Test
    void aRecursiveFloodFillOfALargeGridRunsEvenOnASmallThreadStack() throws Exception {
        Sandbox sandbox = withHook("""
                local seen = {}
                local function fill(x, y)
                  if x < 1 or y < 1 or x > 256 or y > 256 or seen[y * 1000 + x] then return 0 end
                  seen[y * 1000 + x] = true
                  return 1 + fill(x + 1, y) + fill(x - 1, y) + fill(x, y + 1) + fill(x, y - 1)
                end
                return fill(1, 1)
                """, Sandbox.pool(Sandbox.STATE_BYTES));
        FutureTask<LuaValue> filled = new FutureTask<>(() -> sandbox.result("hook"));

        new Thread(null, filled, "small stack", 256 << 10).start();

        assertThat(filled.get().toint()).isEqualTo(256 * 256);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "local t = {} while true do t[#t + 1] = {} end",
                "local t = {} for i = 1, math.huge do t[-i] = true end",
                "local t = {} for i = 1, math.huge do t[i] = 'name' .. i end",
                "local s = 'x' while true do s = s .. s end",
                "local s = 'x' while true do pcall(function() s = s .. s end) end",
                "local f while true do local g = f f = function() return g end end",
                "local t while true do t = setmetatable({}, t) end",
                "local t = {} for i = 1, math.huge do t[i] = ('x'):rep(1e5):gmatch('.') end",
                "local weak = setmetatable({}, {__mode = 'k'}) for i = 1, math.huge do weak[i] = {} end",
                "local function f() local s = ('x'):rep(1e5) f() end f()",
                "local s = ('x'):rep(2e9)",
                "local s = ('x'):rep(1e4) s:gsub('.', s)",
                "local t, s = {}, ('x'):rep(1e5) for i = 1, 1e4 do t[i] = s end table.concat(t)",
                "string.pack('c2000000000', '')",
                "local s = ('x'):rep(1e6) .. '!' local function f() s:gsub('!', f) end f()",
                "string.match(('x'):rep(1e6), ('('):rep(30) .. '.*' .. (')'):rep(30) .. '.')",
                "table.sort(setmetatable({}, {__len = function() return 2e9 end}))",
                "json.decode('[' .. ('{},'):rep(3e5) .. '1]')",
                "hoard = {} while true do hoard[#hoard + 1] = {} end",
                "local t = {} for i = 1, math.huge do t[i] = i / 2 end",
                "local t = {} for i = 1, math.huge do t[i] = coroutine.create(print) end",
                "local t = {} for i = 1, math.huge do t[i] = coroutine.wrap(function(s) coroutine.yield() end) t[i](('x'):rep(1e4)) end",
                "local t = {} for i = 1, math.huge do t[i] = coroutine.create(function(s) error() end) coroutine.resume(t[i], ('x'):rep(1e4)) end",
                "local function f() local s = ('x'):rep(1e5) coroutine.wrap(f)() end f()",
                "local function f() return {('x'):rep(1e4)}, f() end f()",
                "local function f(...) f(('x'):rep(1e4), ...) end f()",
                "local s = ('x'):rep(1e4) local function f(n) return n > 0 and {f(n - 1), s .. n} end f(1e4)",
                "local function f() local s = ('x'):rep(5e4) tostring(setmetatable({}, {__tostring = f})) end f()",
                "local c <close> = setmetatable({}, {__close = function() local t while true do t = {t} end end})",
                "local t = {} for i = 1, math.huge do t[i] = load('return {1, 2, 3}') end",
                "load(('x = y '):rep(3e5))"
            })
    void stopsAHookThatEatsMemoryWithNoDeadline(String body) {
        assertThat(assertStopped(withHook(body), Budget.NONE, Outcome.Kind.OUT_OF_MEMORY)
                        .message())
                .endsWith("a script may hold 4 MiB");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "for i = 1, 1e5 do local path = {} for j = 1, 10 do path[j] = {i, j, 0.5} end end",
                "local s = '' for i = 1, 1e4 do s = s .. 'some text ' end",
                "local t, s = {}, ('x'):rep(1e6) for i = 1, 1e4 do t[i] = s end collectgarbage()",
                "local grid = {} for i = 1, 2e5 do grid[i] = math.huge end collectgarbage()",
                "local q = {} for i = 1, 2e6 do q[i] = i; q[i - 10] = nil end",
                "local set = {} for i = 1, 1e3 do local key = {('x'):rep(1e5)} set[key] = 1 set[key] = nil end",
                "local cache = setmetatable({}, {__mode = 'v'}) for i = 1, 1e4 do cache[i] = {('x'):rep(1e4)} end",
                "local t = {} for i = 1, 100 do t[i] = ('x'):rep(1e6):sub(1, 10) end",
                "for i = 1, 1e3 do coroutine.wrap(function(s) coroutine.yield() end)(('x'):rep(1e5)) end",
                "do local s = ('x'):rep(3e6) end local s = ('y'):rep(3e6)",
                "for i = 1, 1e3 do load('return ' .. i)() end"
            })
    void garbageDoesNotCount(String body) {
        assertThat(withHook(body).call(Budget.NONE, "hook")).isInstanceOf(Outcome.Returned.class);
    }

    @Test
    void stopsSlowGrowthOverManyCalls() {
        Sandbox sandbox = withHook("log = log or {} log[#log + 1] = ...");

        int calls = callsUntilOutOfMemory(sandbox, () -> Lua.string(new byte[1000]));

        assertThat(calls * 1000L).isBetween(LIMIT * 3 / 4, LIMIT * 5 / 4);
    }

    @Test
    void countsWhatOnlyTheHostHolds() {
        Sandbox sandbox = withHook("local body = ... keep(function() return body end)");
        List<LuaValue> kept = new ArrayList<>();
        Lua.define(sandbox.state.globals(), "keep", args -> LuaValue.valueOf(kept.add(args.function(1))));
        sandbox.state.addRoots(kept::forEach);
        PlainValue stored = PlainValues.fromLua(Lua.string(new byte[10_000]));

        int calls = callsUntilOutOfMemory(sandbox, () -> PlainValues.toLua(stored));

        assertThat(calls * 10_000L).isBetween(LIMIT * 3 / 4, LIMIT * 5 / 4);
    }

    @Test
    void aStateThatKeepsGrowingThroughFailuresIsNoLongerRun() {
        Sandbox sandbox = withHook("while true do hoard = {hoard} end");
        int failures = 0;

        for (; !sandbox.state.isExhausted() && failures < 100; failures++) {
            Sandbox.failure(sandbox.call(Budget.NONE, "hook"));
        }

        assertThat(failures).isBetween(5, 50);
        assertThat(Sandbox.failure(sandbox.call(Budget.NONE, "ping")).message()).contains("no longer run");
    }

    @Test
    void manyStatesThatAllLeakSlowlyStayNearTheirPool() {
        long total = 32 << 20;
        MemoryPool pool = new MemoryPool(total, total, all -> {});
        List<Sandbox> running = new ArrayList<>();
        for (int i = 0; i < 20; i++) {
            running.add(withHook("log = log or {} log[#log + 1] = ...", pool));
        }
        long mostHeld = 0;

        for (int tick = 1; tick < 1000 && !running.isEmpty(); tick++) {
            mostHeld = Math.max(mostHeld, running.size() * 10_000L * tick);
            running.forEach(sandbox -> sandbox.call(Budget.NONE, "hook", Lua.string(new byte[10_000])));
            running.stream().filter(sandbox -> sandbox.state.isExhausted()).forEach(sandbox -> sandbox.state.close());
            running.removeIf(sandbox -> sandbox.state.isExhausted());
        }

        assertThat(mostHeld).isBetween(total, total * 3 / 2);
    }

    @Test
    void statesTogetherStayNearTheirPoolAndClosingOneMakesRoom() {
        MemoryPool pool = new MemoryPool(LIMIT, 2 * LIMIT, total -> {});
        String hold = "local s = ('x'):rep(3e6) collectgarbage() held = s";
        Sandbox first = withHook(hold, pool);
        Sandbox second = withHook(hold, pool);
        Sandbox third = withHook(hold, pool);
        first.result("hook");
        second.result("hook");

        assertThat(assertStopped(third, Budget.NONE, Outcome.Kind.OUT_OF_MEMORY).message())
                .contains("limits.total_script_memory_bytes");
        first.state.close();
        assertThat(third.call(Budget.NONE, "hook")).isInstanceOf(Outcome.Returned.class);
    }
}
