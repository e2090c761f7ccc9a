package citadel.lua.vm;

import static citadel.lua.vm.Unboxed.FLOAT;
import static citadel.lua.vm.Unboxed.INTEGER;
import static citadel.lua.vm.Values.isNil;
import static org.luaj.vm2.LuaValue.NIL;

import citadel.lua.compiler.Instruction;
import citadel.lua.compiler.Operand.Register;
import org.luaj.vm2.LuaValue;

/** The steps of {@code for} loops. Values are {@linkplain Unboxed unboxed}. {@link Op} describes the registers. */
@SuppressWarnings("ReferenceEquality") // The machine compares its values by identity.
final class Loops {
    /** What {@link #advance} gives when there are no more pairs. */
    static final int FINISHED = -1;

    /** What it gives when the iterator has to be called. */
    static final int NEEDS_CALL = -2;

    private Loops() {}

    /** Whether {@link #check} has nothing to do. */
    static boolean isChecked(LuaValue counter, LuaValue limit, LuaValue step, long stepNumber) {
        if (counter == INTEGER) {
            return limit == INTEGER && step == INTEGER && stepNumber != 0;
        }
        return counter == FLOAT
                && Unboxed.isNumber(limit)
                && Unboxed.isNumber(step)
                && Arithmetic.toDouble(step, stepNumber) != 0;
    }

    /** Does {@link Op#FOR_CHECK}. */
    static void check(LuaState state, LuaFrame frame, Instruction loop) {
        boolean integers = Numbers.isInteger(frame.read(loop.input(0))) && Numbers.isInteger(frame.read(loop.input(2)));
        LuaValue limit = number(state, frame.read(loop.input(1)), "limit");
        LuaValue step = number(state, frame.read(loop.input(2)), "step");
        LuaValue counter = number(state, frame.read(loop.input(0)), "initial value");
        if (step.todouble() == 0) {
            throw new ScriptError("'for' step is zero");
        }
        if (!integers) {
            counter = Lua.number(counter.todouble());
        } else if (limit instanceof FloatValue) {
            boolean up = step.tolong() > 0;
            double last = up ? Math.floor(limit.todouble()) : Math.ceil(limit.todouble());
            boolean reachable = up ? last >= -0x1p63 : last < 0x1p63;
            limit = reachable ? Numbers.of((long) last) : LuaValue.ZERO;
            counter = reachable ? counter : step;
        }
        frame.write(loop.input(0), counter);
        frame.write(loop.input(1), limit);
        if (loop.input(2) instanceof Register) {
            frame.write(loop.input(2), step);
        }
    }

    private static LuaValue number(LuaState state, LuaValue value, String role) {
        LuaValue number = state.operators.toNumber(value);
        if (isNil(number)) {
            throw new ScriptError(
                    "bad 'for' " + role + " (number expected, got " + state.operators.typeName(value) + ")");
        }
        return number;
    }

    static boolean enters(LuaValue counter, long at, LuaValue limit, long last, LuaValue step, long by) {
        if (counter == INTEGER) {
            return by > 0 ? at <= last : at >= last;
        }
        double first = Double.longBitsToDouble(at);
        double end = Arithmetic.toDouble(limit, last);
        return !(Arithmetic.toDouble(step, by) > 0 ? end < first : first < end);
    }

    /** Whether an integer loop has another turn. The distances are unsigned, so nothing overflows. */
    static boolean integerContinues(long at, long last, long by) {
        return by > 0
                ? last - at + Long.MIN_VALUE >= by + Long.MIN_VALUE
                : at - last + Long.MIN_VALUE >= Long.MIN_VALUE - by;
    }

    static long floatStep(long at, LuaValue step, long by) {
        return Double.doubleToRawLongBits(Double.longBitsToDouble(at) + Arithmetic.toDouble(step, by));
    }

    static boolean floatContinues(long at, LuaValue limit, long last, LuaValue step, long by) {
        double now = Double.longBitsToDouble(at);
        double end = Arithmetic.toDouble(limit, last);
        return Arithmetic.toDouble(step, by) > 0 ? now <= end : end <= now;
    }

    /**
     * The position of the next pair for {@code pairs} or {@code ipairs}.
     *
     * @param from the position after that of the last pair, or 0 before the first
     */
    static int advance(LuaState state, LuaValue iterator, LuaValue subject, LuaValue control, long index, long from) {
        if (!(subject instanceof Table table)) {
            return NEEDS_CALL;
        }
        if (iterator == BaseLibrary.NEXT) {
            if (from == 0) {
                state.limiter.traverse(table);
            }
            return from > 0 || control == NIL ? table.liveFrom((int) from) : NEEDS_CALL;
        }
        if (iterator != BaseLibrary.NEXT_INDEX || control != INTEGER || index < 0 || index > table.size) {
            return NEEDS_CALL;
        }
        if (index < table.size && table.item((int) index) != NIL) {
            return (int) index;
        }
        return Metamethod.INDEX.isIn(table) ? NEEDS_CALL : FINISHED;
    }

    static LuaValue key(LuaState state, LuaValue table, int position) {
        if (position < Table.ENTRIES) {
            return Unboxed.result(state, position == FINISHED ? NIL : INTEGER, position + 1);
        }
        return Unboxed.results(state, ((Table) table).keyAt(position));
    }

    static LuaValue value(LuaState state, LuaValue subject, int position) {
        Table table = (Table) subject;
        return position == FINISHED ? NIL : Unboxed.result(state, table.valueAt(position), table.numberAt(position));
    }
}
