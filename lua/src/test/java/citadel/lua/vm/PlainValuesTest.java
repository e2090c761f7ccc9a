package citadel.lua.vm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.api.PlainValue;
import java.nio.file.Path;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.luaj.vm2.LuaTable;

class PlainValuesTest {
    @TempDir
    Path directory;

    private PlainValue copy(String body) {
        return PlainValues.fromLua(new Sandbox(directory, "function make() " + body + " end")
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

        reader.result("look", PlainValues.toLua(value));
        reader.result("look", PlainValues.toLua(value));

        assertThat(reader.printed()).isEqualTo("3\t255\t76561198000000001\t0.5\t{}\tnil\n".repeat(2));
    }

    @Test
    void aLaterChangeToTheOriginalDoesNotShow() {
        LuaTable inner = Lua.list(Lua.integer(1));
        PlainValue value = PlainValues.fromLua(Lua.list(inner, inner));

        inner.rawset(1, Lua.integer(2));

        assertThat(PlainValues.toLua(value).rawget(2).rawget(1).toint()).isEqualTo(1);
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

    @Test
    void bytesKeepEveryKindOfValue() {
        PlainValue value = copy("""
                return {1, nil, '\\0\\xff', id = 76561198000000001, [true] = {0.1, -1 / 0, 0 / 0, 1e300, false},
                  [2.5] = math.mininteger, object = json.object(), array = json.array()}
                """);
        Sandbox reader = new Sandbox(directory, """
                function look(t)
                  local n = t[true]
                  print(#t, t[3] == '\\0\\xff', t.id, t[2.5], json.encode{t.object, t.array})
                  print(n[1] == 0.1, n[2] == -math.huge, n[3] ~= n[3], n[4] == 1e300, n[5])
                end
                """).start();

        PlainValue read = PlainValue.fromBytes(value.toBytes());
        reader.result("look", PlainValues.toLua(read));

        assertThat(reader.printed())
                .isEqualTo(
                        "3\ttrue\t76561198000000001\t-9223372036854775808\t[{},[]]\ntrue\ttrue\ttrue\ttrue\tfalse\n");
        assertThat(read.sizeBytes()).isEqualTo(value.sizeBytes());
    }

    @Test
    void theBytesThatRedisKeepsDoNotChange() {
        assertThat(copy("return {7, a = 0.5}").toBytes())
                .asHexString()
                .isEqualTo("5400000001" + "690000000000000007" + "730000000161" + "643FE0000000000000" + "6E");
    }

    @Test
    void theDeepestValueCanBeReadAndNoDeeperOne() {
        byte[] deepest = copy("local t for i = 1, 100 do t = {t} end return t").toBytes();
        byte[] deeper = HexFormat.of().parseHex("5400000001".repeat(100_000));

        assertThat(PlainValue.fromBytes(deepest).toBytes()).isEqualTo(deepest);
        assertThatThrownBy(() -> PlainValue.fromBytes(deeper)).hasMessageEndingWith("nested too deep");
    }
}
