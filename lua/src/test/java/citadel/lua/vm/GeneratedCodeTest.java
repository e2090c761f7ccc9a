package citadel.lua.vm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.management.ThreadMXBean;
import java.lang.management.ClassLoadingMXBean;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.Label;

class GeneratedCodeTest {
    /** HotSpot's HugeMethodLimit. A larger method is only ever interpreted, some fifty times slower. */
    private static final int LARGEST_COMPILED_METHOD = 8000;

    @TempDir
    Path directory;

    /** In each statement, {@code @} and {@code $} stand for two of many variables. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "@ = $",
                "@ = $ % @",
                "@ = not $",
                "@.x = $.y",
                "@[$] = $[@]",
                "if @ < $ then @ = $ end",
                "if @ then goto done end",
                "@, $ = @($, @, $, @, $, @, $, @)",
                "@ = {$, @, x = $}",
                "@ = $ .. @ .. $ .. @",
                "for i = @, $, @ do end",
                "for k, v in @ do end",
                "do local c <close> = @ end",
                "if @ then return $, @, $ end"
            })
    void noMethodIsTooLargeToBeOptimised(String statement) {
        for (String capture : List.of("", "local function f() return " + variables(", ") + " end ")) {
            StringBuilder source =
                    new StringBuilder("local " + variables(", ") + " = ... " + capture + "while true do ");
            for (int i = 0; i < 300; i++) {
                source.append(statement.replace("@", "v" + i % 150).replace("$", "v" + (i * 7 + 1) % 150))
                        .append(' ');
            }
            FunctionCode main = Sandbox.compile(directory, source + "end ::done::").main;
            int[] starts = Segments.starts(main.prototype.code());

            for (int i = 1; i < starts.length; i++) {
                ClassAssembler out = new SegmentWriter(main, starts[i - 1], starts[i], starts[i - 1]).write();
                Label end = new Label();
                out.code.visitLabel(end);

                assertThat(end.getOffset()).as("segment %d", i).isLessThan(LARGEST_COMPILED_METHOD);
            }
        }
    }

    private static String variables(String separator) {
        return IntStream.range(0, 150).mapToObj(i -> "v" + i).collect(Collectors.joining(separator));
    }

    @Test
    void aLongScriptDoesNotGetAClassForEachOfItsLines() {
        LuaProgram program = Sandbox.compile(
                directory,
                "local sum, v = 0, setmetatable({}, {__add = function(_, n) return n end})\n"
                        + "sum = sum + (v + 2)\n".repeat(2000)
                        + "for i = 1, 100 do sum = sum + (v + i) end print(sum)");
        ClassLoadingMXBean classes = ManagementFactory.getClassLoadingMXBean();
        // This loads the classes of the machine itself.
        runOnce();
        long before = classes.getTotalLoadedClassCount();

        Sandbox sandbox = new Sandbox(program, Sandbox.pool(Sandbox.STATE_BYTES)).start();

        assertThat(classes.getTotalLoadedClassCount() - before).isLessThan(1000);
        assertThat(sandbox.printed()).isEqualTo("9050\n");
    }

    @Test
    void aTableOfConstantsIsBuiltOnceHoweverOftenItsFunctionPausesBeforeIt() {
        String data = "local data = {" + "{1},".repeat(20_000) + "}";

        assertThat(bytesAllocatedBy("collectgarbage() ".repeat(10) + data)).isLessThan(2 * bytesAllocatedBy(data));
    }

    private long bytesAllocatedBy(String source) {
        Sandbox sandbox = new Sandbox(directory, source);
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        sandbox.start();
        return threads.getCurrentThreadAllocatedBytes() - before;
    }

    @Test
    void theClassesOfAScriptAreUnloadedWithIt() {
        WeakReference<Class<?>> generated = runOnce();

        await().until(() -> {
            System.gc();
            return generated.get() == null;
        });
    }

    private WeakReference<Class<?>> runOnce() {
        LuaProgram program = Sandbox.compile(directory, "local t = {x = 1} return t.x + 1");
        new Sandbox(program, Sandbox.pool(Sandbox.STATE_BYTES)).start().state.close();
        assertThat(program.main.entry.getClass().getName()).contains("Generated");
        return new WeakReference<>(program.main.entry.getClass());
    }
}
