package citadel.lua.vm;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.api.PlainValue;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A cluster's ids go up to 2^53. */
class LargeIdTest {
    @ParameterizedTest
    @ValueSource(longs = {1L << 31, 1_000_000_000_000_000L, 1_798_707_300_123_457L, (1L << 53) - 1})
    void anIdStaysExact(long id, @TempDir Path directory) {
        Sandbox sandbox = new Sandbox(directory, """
                function show(id, before)
                  local set = {[before] = "before", [id] = "this"}
                  print(id, tostring(id), "" .. id, ("%d"):format(id), table.concat{id}, json.encode(id))
                  print(json.encode{[id] = true}, set[before], set[tonumber(tostring(id))], set[json.decode("" .. id)])
                  print(math.type(id), string.unpack(">I8", string.pack(">I8", id)) == id)
                end
                """).start();

        sandbox.result(
                "show",
                PlainValues.toLua(PlainValue.fromBytes(
                        PlainValues.fromLua(Lua.integer(id)).toBytes())),
                Lua.integer(id - 1));

        assertThat(sandbox.printed().lines())
                .containsExactly(
                        (id + "\t").repeat(5) + id, "{\"" + id + "\":true}\tbefore\tthis\tthis", "integer\ttrue");
    }
}
