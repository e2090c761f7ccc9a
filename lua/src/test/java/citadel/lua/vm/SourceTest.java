package citadel.lua.vm;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
            x = 7 // 2             => the operator '//' is not supported: write math.floor(a / b), or -- for a comment
            x = a & 1              => the operator '&' is not supported: write bit32.band(a, b)
            x = a | 1              => the operator '|' is not supported: write bit32.bor(a, b)
            x = ~a                 => the operator '~' is not supported: write bit32.bxor(a, b) or bit32.bnot(a)
            x = 1 << 4             => the operator '<<' is not supported: write bit32.lshift(a, n)
            x = a >> 4             => the operator '>>' is not supported: write bit32.rshift(a, n)
            if a != b then end     => the operator '!=' is not supported: write ~=
            local n <const> = 1    => '<const>' is not supported: remove it
            local a, f < close >=1 => '<close>' is not supported: remove it, and clean up after a pcall
            x = '\\d'              => invalid escape sequence '\\d': write \\\\ for a backslash, and % to escape in a pattern
            x = '\\256'            => decimal escape too large
            x = '\\xg0'            => '\\x' takes two hexadecimal digits
            x = '\\u{80000000}'    => '\\u' takes a hexadecimal code point in braces, up to 7FFFFFFF
            x = 'open              => unfinished string
            x = [=[ ]]             => unfinished long string (starting at line 3)
            x = 3..2               => malformed number near '3..2'
            x = “a”                => unexpected byte 0xE2: outside strings and comments, Lua source is ASCII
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
        assertThat(loadError("local a\n".repeat(201).getBytes(UTF_8)))
                .startsWith("main.lua:20")
                .contains("200 local variables");
        assertThat(loadError(("x = " + "(".repeat(100_000)).getBytes(UTF_8)))
                .contains("main.lua:1: chunk has too many syntax levels");
        assertThat(loadError(("a" + ",a".repeat(100_000) + " = 1").getBytes(UTF_8)))
                .startsWith("main.lua:1: past a limit of the compiler (too many variables in one assignment)");
        assertThat(loadError("\nfor a in 1, 2, 3, 4 do end".getBytes(UTF_8)))
                .startsWith("main.lua:2: past a limit of the compiler (3 values after 'in')");
        String constants = IntStream.range(0, 263_000).mapToObj(i -> i + ".5").collect(Collectors.joining(","));
        assertThat(loadError(("x = {" + constants + "}").getBytes(UTF_8))).contains("(262143 constants in a function)");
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
        Files.writeString(directory.resolve("broken.lua"), "\n\nx = 1 // 2");
        Files.createSymbolicLink(
                directory.resolve("linked.lua"), Files.writeString(elsewhere.resolve("x.lua"), "return 1"));

        assertThat(failure("pcall(require, 'a') require('a')"))
                .isEqualTo("b.lua:2: modules require each other in a cycle: a -> b -> a");
        assertThat(failure("require('broken')")).startsWith("broken.lua:3: the operator '//'");
        assertThat(failure("require('linked')"))
                .isEqualTo("main.lua:1: module 'linked' is a link out of the scripts directory");
        assertThat(failure("require('x.y')"))
                .isEqualTo("main.lua:1: module 'x.y' not found: the scripts directory has no x/y.lua");
    }
}
