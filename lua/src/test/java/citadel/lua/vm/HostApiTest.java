package citadel.lua.vm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.luaj.vm2.LuaValue.NONE;
import static org.luaj.vm2.LuaValue.varargsOf;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HostApiTest {
    @TempDir
    Path directory;

    private Sandbox with(String source, HostFunction body) {
        Sandbox sandbox = new Sandbox(directory, source);
        Lua.define(sandbox.state.globals(), "host", body);
        return sandbox;
    }

    private Outcome.Failed failureOf(String source, HostFunction body) {
        return Sandbox.failure(with(source, body).state.runMain(Budget.NONE));
    }

    @Test
    void passesArgumentsAndResultsBothWays() {
        Sandbox sandbox = with(
                "function f(a, b) return host(a + 1, b .. '!') end",
                args -> varargsOf(Lua.integer(args.integer(1) * 2), Lua.string(args.text(2) + "😀")));

        Outcome outcome = sandbox.start().call(Budget.NONE, "f", Lua.integer(1L << 60), Lua.string("é😀"));

        assertThat(((Outcome.Returned) outcome).values().stream().map(Lua::text))
                .containsExactly("2305843009213693954", "é😀!😀");
    }

    @Test
    void aFailureHasItsLineAndATraceback() {
        Outcome.Failed failed = failureOf("""
                local game = {}
                function game:step(unit)
                  return unit.position.x
                end
                local function tick() game:step({}) end
                tick()
                """, args -> NONE);

        assertThat(failed.kind()).isEqualTo(Outcome.Kind.ERROR);
        assertThat(failed.message()).isEqualTo("main.lua:3: attempt to index a nil value (field 'position')");
        assertThat(failed.traceback())
                .containsExactly(
                        "main.lua:3: in method 'step'", "main.lua:5: in local 'tick'", "main.lua:6: in main chunk");
    }

    @Test
    void anErrorWithoutAPositionIsGivenOne() {
        assertThat(failureOf("\nerror({code = 7})", args -> NONE).message()).isEqualTo("main.lua:2: {\"code\":7}");
        assertThat(failureOf("\nassert(false, 'no')", args -> NONE).message()).isEqualTo("main.lua:2: no");
        assertThat(failureOf("error(setmetatable({}, {__tostring = function() return 'mine' end}))", args -> NONE)
                        .message())
                .isEqualTo("main.lua:1: mine");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            host(3.7)             | #1 to 'host' (number has no integer representation)
            host(2^32 + 5)        | #1 to 'host' (integer from 0 to 65535 expected, got 4294967301)
            host()                | #1 to 'host' (number expected, got no value)
            host('7', nil)        | #2 to 'host' (number expected, got nil)
            host(7, 1/0)          | #2 to 'host' (finite number expected, got inf)
            host(7, 1, '\\xff')   | #3 to 'host' (text is not valid UTF-8)
            host(7, 1, {})        | #3 to 'host' (string expected, got table)
            """)
    void refusesArgumentsThatDoNotFit(String call, String message) {
        HostFunction strict = args -> Lua.string(args.integer(1, 0, 65535) + args.finite(2) + args.text(3));

        assertThat(failureOf(call, strict).message()).isEqualTo("main.lua:1: bad argument " + message);
    }

    @Test
    void aJavaExceptionPassesThroughPcall() {
        IllegalStateException bug = new IllegalStateException("broken");

        Outcome.Failed failed = failureOf("\nxpcall(function() pcall(host) end, print)", args -> {
            throw bug;
        });

        assertThat(failed.kind()).isEqualTo(Outcome.Kind.HOST_FAULT);
        assertThat(failed.cause()).isSameAs(bug);
        assertThat(failed.message()).startsWith("main.lua:2: ").contains("broken");
    }
}
