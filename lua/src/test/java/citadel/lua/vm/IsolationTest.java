package citadel.lua.vm;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IsolationTest {
    private final MemoryPool pool = Sandbox.pool(Sandbox.STATE_BYTES);

    @TempDir
    Path directory;

    @Test
    void aScriptSeesOnlyTheseGlobals() {
        String names = new Sandbox(directory, "for name in pairs(_G) do print(name) end")
                .start()
                .printed();

        assertThat(names.lines())
                .containsExactlyInAnyOrder(
                        ("_G _VERSION assert bit32 collectgarbage coroutine error getmetatable ipairs json load math next os "
                                        + "pairs pcall print rawequal rawget rawlen rawset require select setmetatable string table "
                                        + "tonumber tostring type utf8 xpcall")
                                .split(" "));
    }

    @Test
    void oneStatesChangesDoNotShowInAnother() {
        LuaProgram program = Sandbox.compile(directory, """
                function spoil()
                  shared, string.upper, math.pi, json.encode = 1, nil, 3, nil
                  getmetatable('').__add = function() return 'spoilt' end
                  assert(not pcall(setmetatable, print, {}) and not pcall(function() print.x = 1 end))
                end
                function look() print(shared, ('a'):upper(), math.pi > 3, json.encode(1), (pcall(function() return 'a' + 1 end))) end
                """);
        Sandbox victim = new Sandbox(program, pool).start();

        new Sandbox(program, pool).start().result("spoil");
        victim.result("look");

        assertThat(victim.printed()).isEqualTo("nil\tA\ttrue\t1\tfalse\n");
    }

    /** LuaJ keeps recent short strings in one unguarded static cache. */
    @Test
    void statesOnManyThreadsGetTheirOwnResults() {
        LuaProgram program = Sandbox.compile(directory, """
                function sum(id)
                  local t, total = {}, 0
                  for i = 1, 20000 do t[id .. ':' .. i] = i end
                  for i = 1, 20000 do total = total + t[('%d:%d'):format(id, i)] end
                  return total + id
                end
                """);

        List<Long> sums = IntStream.range(0, 8)
                .parallel()
                .mapToObj(id -> new Sandbox(program, pool)
                                .start()
                                .result("sum", Lua.integer(id))
                                .tolong()
                        - id)
                .toList();

        assertThat(sums).hasSize(8).containsOnly(20_000L * 20_001 / 2);
    }

    @Test
    void aNewStateTakesLessThan16Kilobytes() {
        LuaProgram program = Sandbox.compile(directory, "");
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        new Sandbox(program, pool).state.close();

        long before = threads.getCurrentThreadAllocatedBytes();
        new Sandbox(program, pool).state.close();

        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(16_000);
    }
}
