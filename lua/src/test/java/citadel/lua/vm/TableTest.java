package citadel.lua.vm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.luaj.vm2.LuaValue.NIL;

import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

class TableTest {
    @ParameterizedTest
    @ValueSource(ints = {8, 100, 2000})
    void behavesAsAMapWithAValidBorder(int keyRange) {
        Random random = new Random(keyRange);
        Table table = new Table();
        Map<LuaValue, LuaValue> model = new HashMap<>();
        for (int step = 0; step < 100_000; step++) {
            // Phases that mostly fill and mostly empty drive keys between the list and the entries.
            boolean remove = random.nextInt(10) < (step / 5000 % 2 == 0 ? 1 : 9);
            int n = random.nextInt(keyRange) - 1;
            LuaValue key = switch (random.nextInt(8)) {
                case 0 -> Lua.string("x".repeat(n % 2 == 0 ? 0 : 100) + n);
                case 1 -> Lua.number(n + 0.5);
                case 2 -> Lua.integer(Long.MAX_VALUE - n - 1);
                case 3 -> Lua.integer(table.rawlen() + 1L);
                default ->
                    remove ? Lua.integer(random.nextInt(Math.max(table.rawlen(), keyRange)) + 1L) : Lua.integer(n);
            };
            LuaValue value = remove ? null : Lua.integer(step);
            model.compute(key, (unused, old) -> value);
            table.rawset(key, remove ? NIL : value);

            assertThat(table.rawget(key).raweq(model.getOrDefault(key, NIL))).isTrue();
            assertThat(model.containsKey(Lua.integer(table.rawlen() + 1L))).isFalse();
            assertThat(table.rawlen() == 0 || model.containsKey(Lua.integer(table.rawlen())))
                    .isTrue();
            if (step % 997 == 0) {
                traverseWhileRemoving(table, model, random);
            }
        }
    }

    private static void traverseWhileRemoving(Table table, Map<LuaValue, LuaValue> model, Random random) {
        Map<LuaValue, LuaValue> expected = new HashMap<>(model);
        for (Varargs pair = table.next(NIL); !pair.arg1().isnil(); pair = table.next(pair.arg1())) {
            assertThat(pair.arg(2)).isEqualTo(expected.remove(pair.arg1()));
            if (random.nextInt(4) == 0) {
                table.rawset(pair.arg1(), NIL);
                model.remove(pair.arg1());
            }
        }
        assertThat(expected).isEmpty();
    }

    @Test
    void aQueueKeepsItsItemsAndStaysSmall() {
        Table queue = new Table();
        for (int tail = 1; tail <= 100_000; tail++) {
            queue.rawset(tail, Lua.integer(tail));
            if (tail > 10) {
                assertThat(queue.rawget(tail - 10).toint()).isEqualTo(tail - 10);
                queue.rawset(tail - 10, NIL);
            }
        }

        assertThat(queue.ownBytes()).isLessThan(1000);
    }
}
