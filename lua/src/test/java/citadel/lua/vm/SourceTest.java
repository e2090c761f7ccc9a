package citadel.lua.vm;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SourceTest {
    @TempDir
    Path directory;

    @TempDir
    Path elsewhere;

    private String loadError(byte[] source) throws IOException {
        Path file = Files.write(directory.resolve("main.lua"), source);
        return catchThrowableOfType(LoadException.class, () -> LuaProgram.load(file))
                .getMessage();
    }

    private String failure(String source) {
        return Sandbox.failure(new Sandbox(directory, source).state.runMain(Budget.NONE))
                .message();
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            if a != b then end     => unexpected symbol (Lua writes ~=) near '!='
            local n <const> n = 1  => attempt to assign to const variable 'n'
            goto nowhere           => no visible label 'nowhere' for <goto> at line 3
            x = '\\d'              => invalid escape sequence (write \\\\ for a backslash, and % to escape in a pattern) near ''\\d'
            x = '\\256'            => decimal escape too large near ''\\256''
            x = 'open              => unfinished string near <eof>
            x = [=[ ]]             => unfinished long string (starting at line 3) near <eof>
            x = 3..2               => malformed number near '3..2'
            x = “a”                => unexpected symbol (outside strings and comments, Lua source is ASCII) near '<\\226>'
            print 5                => syntax error near '5'
            x = = 'é'              => unexpected symbol near '='
            x = 1 'é'              => unexpected symbol near ''é''
            if x print(x) end      => 'then' expected near 'print'
            for i = 1, 2 do        => 'end' expected near <eof>
            """)
    void saysWhatIsWrongAndWhere(String line, String message) throws IOException {
        assertThat(loadError(("--[[ // & \n ]] local fine = '// & \\\\d'\n" + line).getBytes(UTF_8)))
                .isEqualTo("main.lua:3: " + message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void takesABomAShebangAndAnyLineBreak(String lineBreak) {
        String source = "\uFEFF#!/usr/bin/env lua\nlocal s = [[\na\nb]] .. 'c\\\nd' -- é\nerror(s)\n";

        assertThat(failure(source.replace("\n", lineBreak))).isEqualTo("main.lua:6: a\nbc\nd");
    }

    @Test
    void refusesFilesThatAreNotSource() throws IOException {
        assertThat(loadError("print(1)".getBytes(UTF_16))).endsWith("the file is UTF-16: save it as UTF-8");
        assertThat(loadError("\033LuaR\0".getBytes(UTF_8))).endsWith("only source code is run");
        assertThat(loadError(new byte[(16 << 20) + 1])).startsWith("main.lua: larger than 16 MiB");
        assertThatThrownBy(() -> LuaProgram.load(directory.resolve("absent.lua")))
                .hasMessageEndingWith("absent.lua: no such file");
    }

    @Test
    void namesTheLineAtWhichACompilerLimitIsPassed() throws IOException {
        assertThat(loadError("local a\n".repeat(300).getBytes(UTF_8)))
                .startsWith("main.lua:202: too many local variables (limit is 200)");
        assertThat(loadError(("x = " + "(".repeat(100_000)).getBytes(UTF_8)))
                .startsWith("main.lua:1: too many syntax levels (limit is 200)");
        for (String list : List.of("a" + ",a".repeat(100_000) + " = 1", "f(1" + ",1".repeat(100_000) + ")")) {
            assertThat(loadError(list.getBytes(UTF_8)))
                    .startsWith("main.lua:1: function or expression needs too many registers");
        }
    }

    @Test
    void compilesALargeTableOfData() {
        String items = IntStream.rangeClosed(1, 60_000).mapToObj(i -> i + ".5").collect(Collectors.joining(","));

        assertThat(failure("local t = {" + items + "} assert(#t == 60000 and t[59999] == 59999.5) t.a.b = 1"))
                .isEqualTo("main.lua:1: attempt to index a nil value (field 'a')");
    }

    @Test
    void aModuleRunsOnceInEachStateAndIsReadOnce() throws IOException {
        Path module = Files.createDirectory(directory.resolve("ai")).resolve("patrol.lua");
        Files.writeString(module, "runs = (runs or 0) + 1 return {name = ...}");
        Files.writeString(directory.resolve("empty.lua"), "");
        LuaProgram program = Sandbox.compile(
                directory,
                "print(require('ai.patrol') == require('ai.patrol'), require('ai.patrol').name, runs, require('empty'))");
        MemoryPool pool = Sandbox.pool(Sandbox.STATE_BYTES);

        String first = new Sandbox(program, pool).start().printed();
        Files.delete(module);

        assertThat(new Sandbox(program, pool).start().printed())
                .isEqualTo(first)
                .isEqualTo("true\tai.patrol\t1\ttrue\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "../x", "a/b", "a..b", ".a", "a.", "a-b", "a\\0"})
    void refusesABadModuleName(String name) {
        assertThat(failure("require('" + name + "')")).contains("is no module name");
    }

    @Test
    void explainsAModuleThatCannotRun() throws IOException {
        Files.writeString(directory.resolve("a.lua"), "require('b')");
        Files.writeString(directory.resolve("b.lua"), "\nrequire('a')");
        Files.writeString(directory.resolve("broken.lua"), "\n\nx = 1 != 2");
        Files.createSymbolicLink(
                directory.resolve("linked.lua"), Files.writeString(elsewhere.resolve("x.lua"), "return 1"));

        assertThat(failure("pcall(require, 'a') require('a')"))
                .isEqualTo("b.lua:2: modules require each other in a cycle: a -> b -> a");
        assertThat(failure("require('broken')")).startsWith("broken.lua:3: unexpected symbol");
        assertThat(failure("require('linked')"))
                .isEqualTo("main.lua:1: module 'linked' is a link out of the scripts directory");
        assertThat(failure("require('x.y')"))
                .isEqualTo("main.lua:1: module 'x.y' not found: the scripts directory has no x/y.lua");
    }
}
