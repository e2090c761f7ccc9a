package citadel.server.script.lua;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.luaj.vm2.LuaTable;

class PlainValueTest {
    @TempDir
    Path directory;

    private PlainValue copy(String body) {
        return PlainValue.copyOf(new Sandbox(directory, "function make() " + body + " end")
                .start()
                .result("make"));
    }

    @Test
    void eachStateGetsItsOwnCopy() {
        PlainValue value = copy("""
                return setmetatable({1, nil, '\\xff', id = 76561198000000001, [true] = {0.5}, none = json.object()}, {__index = print})
                """);
        Sandbox reader = new Sandbox(directory, """
                function look(t)
                  print(#t, t[3]:byte(), t.id, t[true][1], json.encode(t.none), getmetatable(t))
                  t[true][1], t.id = 'changed', nil
                end
                """).start();

        reader.result("look", value.toLua());
        reader.result("look", value.toLua());

        assertThat(reader.printed()).isEqualTo("3\t255\t76561198000000001\t0.5\t{}\tnil\n".repeat(2));
    }

    @Test
    void aLaterChangeToTheOriginalDoesNotShow() {
        LuaTable inner = Lua.list(Lua.integer(1));
        PlainValue value = PlainValue.copyOf(Lua.list(inner, inner));

        inner.rawset(1, Lua.integer(2));

        assertThat(value.toLua().rawget(2).rawget(1).toint()).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            return {players = {{}, {think = print}}}                => cannot copy a function at 'players[2].think'
            local t = {a = {}} t.a.up = t return t                  => cannot copy a table that contains itself at 'a.up'
            return {set = {[{}] = true}}                            => cannot copy a table used as a key at 'set'
            local t for i = 1, 101 do t = {t} end return t          => cannot copy tables nested more than 100 deep
            local t = {} for i = 1, 60 do t = {t, t} end return t   => cannot copy a value of more than 16 MiB
            """)
    void saysWhatCannotBeCopied(String body, String message) {
        assertThatThrownBy(() -> copy(body)).isInstanceOf(ScriptError.class).hasMessageStartingWith(message);
    }
}
