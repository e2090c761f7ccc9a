package citadel.lua.vm;

import static citadel.lua.vm.Values.isNil;
import static org.luaj.vm2.LuaValue.NIL;

import org.luaj.vm2.LuaInteger;
import org.luaj.vm2.LuaValue;

/** The steps of {@code for} loops. Each has three hidden registers from {@code slot}, then its visible variables. */
final class Loops {
    private final CallStack stack;
    private final Operators operators;
    private final CallLimiter limiter;

    Loops(CallStack stack, Operators operators, CallLimiter limiter) {
        this.stack = stack;
        this.operators = operators;
        this.limiter = limiter;
    }

    /** Checks start, limit and step, and says whether the body runs at all. */
    boolean startCounting(int slot) {
        LuaValue[] values = stack.values;
        values[slot + 1] = number(values[slot + 1], "limit");
        values[slot + 2] = number(values[slot + 2], "step");
        values[slot] = number(values[slot], "initial value");
        if (values[slot + 2].todouble() == 0) {
            throw new ScriptError("'for' step is zero");
        }
        return enterIfWithinLimit(slot, values[slot]);
    }

    /** Advances the counter, and says whether the body runs again. */
    boolean count(int slot) {
        limiter.step(1);
        LuaValue[] values = stack.values;
        if (values[slot] instanceof LuaInteger counter
                && values[slot + 1] instanceof LuaInteger limit
                && values[slot + 2] instanceof LuaInteger step) {
            long next = (long) counter.v + step.v;
            if (step.v > 0 ? next > limit.v : next < limit.v) {
                return false;
            }
            values[slot] = LuaInteger.valueOf((int) next);
            values[slot + 3] = values[slot];
            return true;
        }
        LuaValue next = Numbers.add(values[slot], values[slot + 2]);
        // At the end of the integers a step no longer changes the counter.
        return !next.raweq(values[slot]) && enterIfWithinLimit(slot, next);
    }

    private boolean enterIfWithinLimit(int slot, LuaValue counter) {
        LuaValue[] values = stack.values;
        LuaValue limit = values[slot + 1];
        values[slot] = counter;
        values[slot + 3] = counter;
        return values[slot + 2].todouble() > 0
                ? Numbers.lessOrEqual(counter, limit)
                : Numbers.lessOrEqual(limit, counter);
    }

    private LuaValue number(LuaValue value, String role) {
        LuaValue number = operators.toNumber(value);
        if (isNil(number)) {
            throw new ScriptError("bad 'for' " + role + " (number expected, got " + value.typename() + ")");
        }
        return number;
    }

    /**
     * Takes one step of {@code pairs} or {@code ipairs} without a call. For any other iterator, sets up the call and
     * returns false.
     */
    boolean iterateInPlace(int slot, int variableCount) {
        limiter.step(1);
        LuaValue[] values = stack.values;
        LuaValue iterator = values[slot];
        if (variableCount <= 2
                && Values.identical(iterator, BaseLibrary.NEXT)
                && values[slot + 1] instanceof Table table) {
            limiter.touch(values[slot + 2]);
            int position = table.positionAfter(values[slot + 2]);
            values[slot + 3] = position < 0 ? NIL : table.keyAt(position);
            values[slot + 4] = position < 0 ? NIL : table.valueAt(position);
            return true;
        }
        if (variableCount <= 2
                && Values.identical(iterator, BaseLibrary.NEXT_INDEX)
                && values[slot + 2] instanceof LuaInteger last) {
            LuaValue index = Numbers.of(last.v + 1L);
            LuaValue item = operators.index(values[slot + 1], index);
            stack.values[slot + 3] = isNil(item) ? NIL : index;
            stack.values[slot + 4] = item;
            return true;
        }
        System.arraycopy(values, slot, values, slot + 3, 3);
        return false;
    }
}
