package citadel.lua.vm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.luaj.vm2.LuaValue.NIL;

import citadel.fixtures.Corpus;
import citadel.fixtures.Integration;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.luaj.vm2.LuaValue;

/** Runs the tests of Lua 5.4.4 from the corpus, but for the lines in {@code suite-skips.csv}. */
@Integration
class LuaSuiteTest {
    private static final Path RESOURCES = Corpus.projectRoot().resolve("lua/src/test/resources/citadel/lua/vm");

    /** These two are modules that other files require, and print nothing. */
    private static final List<String> MODULES = List.of("bwcoercion", "tracegc");

    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "bitwise",
                "bwcoercion",
                "calls",
                "closure",
                "constructs",
                "coroutine",
                "errors",
                "events",
                "goto",
                "literals",
                "locals",
                "math",
                "nextvar",
                "pm",
                "sort",
                "strings",
                "tpack",
                "tracegc",
                "utf8",
                "vararg"
            })
    void passes(String name) throws Exception {
        for (String module : MODULES) {
            copyWithoutSkippedLines(module);
        }
        Sandbox sandbox =
                new Sandbox(LuaProgram.load(copyWithoutSkippedLines(name)), Sandbox.pool(Sandbox.STATE_BYTES));
        Closure setup =
                Closure.ofChunk(LuaProgram.load(RESOURCES.resolve("suite-setup.lua")).main, sandbox.state.globals());
        LuaValue upvalueId = Lua.function("upvalueid", args -> {
            Cell[] cells = ((Closure) args.function(1)).upvalues;
            return args.integer(2) <= cells.length
                    ? Lua.string(Strings.address(cells[(int) args.integer(2) - 1]))
                    : NIL;
        });
        assertThat(sandbox.state.call(Budget.NONE, setup, upvalueId)).isInstanceOf(Outcome.Returned.class);

        Outcome outcome = sandbox.state.runMain(Budget.NONE);

        assertThat(outcome).as("%s", outcome).isInstanceOf(Outcome.Returned.class);
        if (!MODULES.contains(name)) {
            assertThat(sandbox.printed().strip()).endsWithIgnoringCase("ok");
        }
    }

    private Path copyWithoutSkippedLines(String name) throws IOException {
        String[] lines = Files.readString(Corpus.require("lua/" + name + ".lua"), ISO_8859_1)
                .split("\n", -1);
        for (String row : Files.readAllLines(RESOURCES.resolve("suite-skips.csv"))) {
            if (row.startsWith(name + ",")) {
                for (String range : row.split(",", -1)[1].strip().split(" ", -1)) {
                    String[] ends = range.split("-", -1);
                    Arrays.fill(lines, Integer.parseInt(ends[0]) - 1, Integer.parseInt(ends[ends.length - 1]), "");
                }
            }
        }
        return Files.writeString(directory.resolve(name + ".lua"), String.join("\n", lines), ISO_8859_1);
    }
}
