package citadel.lua.vm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.luaj.vm2.LuaValue;

/** Calls that a host function suspends. */
class SuspendTest {
    @TempDir
    Path directory;

    private Sandbox sandbox;

    private void load(String source) {
        sandbox = new Sandbox(Sandbox.compile(directory, source), Sandbox.pool(4 << 20));
        Lua.define(sandbox.state.globals(), "wait", args -> args.suspend(Lua.text(args.get(1))));
        sandbox.start();
    }

    private Outcome start() {
        return sandbox.state.start(Budget.NONE, sandbox.state.globals().rawget("hook"));
    }

    private Outcome resume(Outcome suspended, LuaValue... results) {
        return sandbox.state.resume(Budget.NONE, ((Outcome.Suspended) suspended).call(), results);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "return wait('why')",
                "return select(2, pcall(wait, 'why'))",
                "return setmetatable({}, {__index = function(_, key) return wait(key) end}).why",
                "for answer in wait, 'why' do return answer end",
                "return coroutine.wrap(function() coroutine.yield(coroutine.wrap(wait)('why')) end)()",
                "local function down(n) return n == 0 and wait('why') or down(n - 1) + 0 end return down(500)"
            })
    void goesOnWithTheResultsThatItIsGiven(String body) {
        load("function hook() " + body + " end");

        Outcome suspended = start();

        assertThat(((Outcome.Suspended) suspended).request()).isEqualTo("why");
        assertThat(resume(suspended, Lua.integer(42))).isEqualTo(new Outcome.Returned(List.of(Lua.integer(42))));
        assertThatThrownBy(() -> resume(suspended)).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void aCoroutineThatWaitsCannotBeResumedOrClosedByAnotherCall() {
        load("""
                function hook() waiter = coroutine.create(wait) print(coroutine.resume(waiter)) end
                function meddle() print(coroutine.status(waiter), coroutine.resume(waiter), (pcall(coroutine.close, waiter))) end
                """);

        Outcome suspended = start();
        sandbox.result("meddle");
        resume(suspended, Lua.string("done"));

        assertThat(sandbox.printed()).isEqualTo("normal\tfalse\tfalse\ntrue\tdone\n");
    }

    @Test
    void resumingACoroutineThatWaitsSaysThatItDoes() {
        load("""
                function hook() waiter = coroutine.wrap(function() wait() end) waiter() end
                function meddle() waiter() end
                """);
        start();

        assertThat(Sandbox.failure(sandbox.call(Budget.NONE, "meddle")).message())
                .endsWith("cannot resume non-suspended coroutine (it is part of a hook or task that is waiting)");
    }

    @Test
    void cancellingClosesTheVariablesOfEveryCoroutineInnermostFirst() {
        load("""
                local function guard(name) return setmetatable({}, {__close = function(_, why) print(name, why) end}) end
                function hook()
                  local outer <close> = guard("outer")
                  pcall(coroutine.wrap(function()
                    local inner <close> = guard("inner")
                    wait()
                  end))
                  print("went on")
                end
                """);

        Outcome cancelled = sandbox.state.cancel(Budget.NONE, ((Outcome.Suspended) start()).call());

        assertThat(cancelled).isEqualTo(new Outcome.Returned(List.of()));
        assertThat(sandbox.printed()).isEqualTo("inner\tnil\nouter\tnil\n");
    }

    @Test
    void saysWhereItCannotWait() {
        load("function hook() table.sort({1, 2}, wait) end function plain() wait() end");

        assertThat(Sandbox.failure(start()).message()).contains("cannot wait inside a function that the library calls");
        assertThat(Sandbox.failure(sandbox.call(Budget.NONE, "plain")).message())
                .contains("cannot wait here");
    }

    @Test
    void whatWaitingCallsHoldCountsAsMemory() {
        load("function hook() local held = ('x'):rep(5e5) wait() end");
        List<LuaValue> waiting = new ArrayList<>();
        sandbox.state.addRoots(waiting::forEach);

        Outcome outcome = start();
        for (; outcome instanceof Outcome.Suspended suspended && waiting.size() < 100; outcome = start()) {
            waiting.add(suspended.call());
        }

        assertThat(Sandbox.failure(outcome).kind()).isEqualTo(Outcome.Kind.OUT_OF_MEMORY);
        assertThat(waiting).hasSizeBetween(6, 9);
    }
}
