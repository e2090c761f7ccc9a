package citadel.cli.gametest;

import citadel.lua.vm.Lua;
import citadel.lua.vm.ScriptError;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** Compares two Lua values by their contents, and says where they first differ. No Lua code runs. */
final class Comparison {
    private static final int MAX_DEPTH = 200;

    /** Numbers by size, and then strings. Other keys stay in the table's order. */
    private static final Comparator<LuaValue> KEY_ORDER = Comparator.comparingDouble(
                    (LuaValue key) -> Lua.isNumber(key) ? key.todouble() : Double.POSITIVE_INFINITY)
            .thenComparing(key -> key instanceof LuaString ? Lua.text(key) : "");

    private record Difference(String path, LuaValue actual, LuaValue expected) {}

    private final double tolerance;
    /** The pairs of tables that are being compared or were found equal, so that cycles end. */
    private final IdentityHashMap<LuaTable, Set<LuaTable>> visited = new IdentityHashMap<>();

    private Comparison(double tolerance) {
        this.tolerance = tolerance;
    }

    static boolean isEqual(LuaValue actual, LuaValue expected) {
        return new Comparison(0).compare(actual, expected, 0) == null;
    }

    /** The failure's message, or null if the values are equal. */
    static @Nullable String exact(LuaValue actual, LuaValue expected) {
        return within(actual, expected, 0);
    }

    /** As {@link #exact}, where each number may be off by the tolerance. */
    static @Nullable String within(LuaValue actual, LuaValue expected, double tolerance) {
        Difference found = new Comparison(tolerance).compare(actual, expected, 0);
        if (found == null) {
            return null;
        }
        String values = "expected " + ValueText.of(found.expected)
                + (tolerance > 0 && Lua.isNumber(found.expected) ? " within " + ValueText.number(tolerance) : "")
                + ", got " + ValueText.of(found.actual);
        if (found.path.isEmpty()) {
            return values
                    + (found.actual instanceof LuaString one && found.expected instanceof LuaString other
                            ? whereStringsDiffer(one, other)
                            : "");
        }
        return "at " + found.path + ": " + values + "\n  expected: " + ValueText.of(expected) + "\n  got:      "
                + ValueText.of(actual);
    }

    static List<LuaValue> keysOf(LuaTable table) {
        List<LuaValue> keys = new ArrayList<>();
        for (LuaValue key = table.next(LuaValue.NIL).arg1();
                !key.isnil();
                key = table.next(key).arg1()) {
            keys.add(key);
        }
        keys.sort(KEY_ORDER);
        return keys;
    }

    /** Long strings are shown cut short, which may hide the difference. */
    private static String whereStringsDiffer(LuaString actual, LuaString expected) {
        if (Math.min(actual.length(), expected.length()) < ValueText.MAX_CHARS / 4) {
            return "";
        }
        return "; they first differ at byte " + (Arrays.mismatch(Lua.bytes(actual), Lua.bytes(expected)) + 1);
    }

    private @Nullable Difference compare(LuaValue actual, LuaValue expected, int depth) {
        if (actual instanceof LuaTable one && expected instanceof LuaTable other) {
            return compareTables(one, other, depth);
        }
        boolean same = (actual.type() == expected.type() && actual.raweq(expected)) || isNear(actual, expected);
        return same ? null : new Difference("", actual, expected);
    }

    /** Never true without a tolerance, because different integers can round to one float. */
    private boolean isNear(LuaValue actual, LuaValue expected) {
        return tolerance > 0
                && Lua.isNumber(actual)
                && Lua.isNumber(expected)
                && Math.abs(actual.todouble() - expected.todouble()) <= tolerance;
    }

    private @Nullable Difference compareTables(LuaTable actual, LuaTable expected, int depth) {
        if (!visited.computeIfAbsent(actual, table -> Collections.newSetFromMap(new IdentityHashMap<>(2)))
                .add(expected)) {
            return null;
        }
        if (depth == MAX_DEPTH) {
            throw new ScriptError("cannot compare tables that are nested more than " + MAX_DEPTH + " deep");
        }
        List<LuaValue> keys = keysOf(expected);
        keysOf(actual).stream().filter(key -> expected.rawget(key).isnil()).forEach(keys::add);
        for (LuaValue key : keys) {
            Difference inner = compare(actual.rawget(key), expected.rawget(key), depth + 1);
            if (inner != null) {
                String step = ValueText.key(key);
                return new Difference(
                        (step.startsWith("[") ? step : "." + step) + inner.path, inner.actual, inner.expected);
            }
        }
        return null;
    }
}
