package citadel.lua.vm;

import static citadel.lua.vm.Values.isNil;
import static org.luaj.vm2.LuaValue.NIL;

import citadel.api.PlainValue;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaFunction;
import org.luaj.vm2.LuaInteger;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/**
 * The arguments of one call to a {@link HostFunction}, numbered from 1 and valid until it returns.
 *
 * <p>As in Lua, numbers and numeric strings convert to each other. Nothing is rounded or cut: a value that does not fit
 * raises {@code bad argument #2 to 'name' (why)}.
 */
public final class Args {
    final LuaState state;
    private final LuaValue function;
    private final int depth;
    private final int count;

    // The arguments, as Code.call takes them.
    private final LuaValue a;
    private final long aNumber;
    private final LuaValue b;
    private final long bNumber;
    private final LuaValue c;
    private final long cNumber;
    private final LuaValue[] rest;

    Args(
            LuaState state,
            LuaValue function,
            int depth,
            int count,
            LuaValue a,
            long aNumber,
            LuaValue b,
            long bNumber,
            LuaValue c,
            long cNumber,
            LuaValue[] rest) {
        this.state = state;
        this.function = function;
        this.depth = depth;
        this.count = count;
        this.a = a;
        this.aNumber = aNumber;
        this.b = b;
        this.bNumber = bNumber;
        this.c = c;
        this.cNumber = cNumber;
        this.rest = rest;
    }

    public int count() {
        return count;
    }

    /** The argument as it is, or nil if there are fewer. */
    public LuaValue get(int position) {
        return switch (position) {
            case 1 -> Unboxed.box(a, aNumber);
            case 2 -> Unboxed.box(b, bNumber);
            case 3 -> Unboxed.box(c, cNumber);
            default -> Dispatch.restArgument(rest, position - Code.DIRECT_ARGUMENTS - 1);
        };
    }

    /** Whether the argument is present and not nil. */
    public boolean has(int position) {
        return !isNil(get(position));
    }

    /** True for a string only, not for a number that would convert to one. */
    public boolean isString(int position) {
        return get(position) instanceof LuaString;
    }

    /** Any value, nil included, as long as it was passed. */
    public LuaValue any(int position) {
        if (position > count) {
            throw error(position, "value expected");
        }
        return get(position);
    }

    /** False for nil, false and an absent argument. */
    public boolean flag(int position) {
        return get(position).toboolean();
    }

    public double number(int position) {
        return numeric(position).todouble();
    }

    /** A number that is neither infinite nor NaN. */
    public double finite(int position) {
        double value = number(position);
        if (!Double.isFinite(value)) {
            throw error(position, "finite number expected, got " + Lua.text(get(position)));
        }
        return value;
    }

    public long integer(int position) {
        if (get(position) instanceof LuaInteger small) {
            return small.v;
        }
        LuaValue number = numeric(position);
        if (!Numbers.isWhole(number)) {
            throw error(position, "number has no integer representation");
        }
        return number.tolong();
    }

    /** An integer from {@code min} to {@code max}, both included. */
    public int integer(int position, int min, int max) {
        long value = integer(position);
        if (value < min || value > max) {
            throw error(position, "integer from " + min + " to " + max + " expected, got " + value);
        }
        return (int) value;
    }

    public long integerOr(int position, long fallback) {
        return has(position) ? integer(position) : fallback;
    }

    public LuaString string(int position) {
        LuaValue value = get(position);
        if (!Strings.isStringOrNumber(value)) {
            throw typeError(position, "string");
        }
        return Strings.display(value);
    }

    /** A string that identifies something, such as a key. Here {@code 5.0} is the same as {@code 5}. */
    public LuaString name(int position) {
        return get(position) instanceof LuaNumber number
                ? Strings.display(Lua.integerIfWhole(number))
                : scannedString(position);
    }

    /** A copy of a string's bytes. */
    public byte[] bytes(int position) {
        return Lua.bytes(scannedString(position));
    }

    /** A {@link #name} that must be valid UTF-8. For text that only goes to a log, {@link Lua#text} is more forgiving. */
    public String text(int position) {
        String text = Strings.decode(name(position));
        if (text == null) {
            throw error(position, "text is not valid UTF-8");
        }
        return text;
    }

    public LuaTable table(int position) {
        if (get(position) instanceof LuaTable table) {
            return table;
        }
        throw typeError(position, "table");
    }

    public LuaFunction function(int position) {
        if (get(position) instanceof LuaFunction function) {
            return function;
        }
        throw typeError(position, "function");
    }

    /** A copy that may cross states. */
    public PlainValue plain(int position) {
        try {
            PlainValue copy = PlainValues.fromLua(get(position));
            state.limiter.work(copy.sizeBytes());
            return copy;
        } catch (ScriptError e) {
            state.limiter.pollSoon();
            throw error(position, e.getMessage());
        }
    }

    /** The calling state's generator, which {@code math.randomseed} sets. */
    public RandomGenerator random() {
        return state.random;
    }

    /**
     * Suspends the whole call that {@link LuaState#start} began, with any coroutines that it is in. Return what this
     * returns. The function's results are those that the call is resumed with.
     *
     * @param request what the host gets in {@link Outcome.Suspended}
     * @throws ScriptError if the call cannot wait here
     */
    public Varargs suspend(Object request) {
        if (!state.mayWait) {
            throw new ScriptError("cannot wait here; start a task with citadel.task");
        }
        if (state.stack.reentries > 0) {
            throw new ScriptError("cannot wait inside a function that the library calls, as table.sort and require do; "
                    + "wait before that call, or start a task with citadel.task");
        }
        return onStack(args -> {
            state.stack.request = request;
            return NIL;
        });
    }

    /**
     * Lets a call that has {@linkplain #suspend suspended} raise an error when it is resumed. Return what this returns.
     * The call must be resumed with {@code true} and its results, with {@code false} and a message, which gains the
     * caller's file and line, or with nil and a value to raise as it is.
     */
    public Varargs raiseOnFailure(Varargs suspended) {
        return state.stack.then(suspended.arg1(), true, results -> {
            LuaValue[] values = Unboxed.all(state, results);
            if (!values[0].toboolean()) {
                throw values[0].isnil() ? ScriptError.raised(values[1], 0) : new ScriptError(Lua.text(values[1]));
            }
            return new Tuple(Arrays.copyOfRange(values, 1, values.length));
        });
    }

    /** Call it before changing anything, if {@link #cancel} may follow. The function may be started again here. */
    public void prepareToCallLua() {
        state.stack.requireComplete();
    }

    /** As {@link LuaState#cancel}, as a part of the running call. Returns the error of a {@code __close}, or null. */
    public @Nullable LuaValue cancel(SuspendedCall other) {
        Coroutine running = state.stack.current;
        state.stack.current = other.take();
        List<LuaValue> toClose = CoroutineSwitch.abandonAll(state.stack);
        state.stack.current = running;
        return ProtectedFrame.closeAll(state, toClose, null);
    }

    /** The error to throw for an argument that the host refuses. */
    public ScriptError error(int position, String why) {
        return ScriptError.badArgument(functionName(), position, why);
    }

    /** The error to throw for an argument of the wrong type. */
    public ScriptError typeError(int position, String expected) {
        String actual = position > count ? "no value" : state.operators.typeName(get(position));
        return error(position, expected + " expected, got " + actual);
    }

    /** A string that is about to be read from end to end. */
    LuaString scannedString(int position) {
        LuaString string = string(position);
        state.limiter.touch(string);
        return string;
    }

    /** A number value, which unlike a double keeps all 64 bits of an integer. */
    LuaValue numeric(int position) {
        LuaValue value = get(position);
        LuaValue number = value instanceof LuaNumber ? value : state.operators.toNumber(value);
        if (isNil(number)) {
            throw typeError(position, "number");
        }
        return number;
    }

    /** The arguments from {@code first} on. */
    LuaValue[] from(int first) {
        state.limiter.charge(count >> 2);
        LuaValue[] values = new LuaValue[Math.max(count - first + 1, 0)];
        for (int i = 0; i < values.length; i++) {
            values[i] = get(first + i);
        }
        return values;
    }

    /** The same as one boxed value, or else as a {@link Tuple}. */
    LuaValue listFrom(int first) {
        return count == first ? get(first) : count < first ? Tuple.EMPTY : new Tuple(from(first));
    }

    String functionName() {
        return ((LuaFunction) function).name();
    }

    /** Has a body run with these arguments once every caller is on the heap. Return what this returns. */
    LuaValue onStack(HostFunction body) {
        return state.stack.capture(new JavaFrame(this, body));
    }

    /** Calls a function that may yield. Returns as {@link Code#call} does. */
    LuaValue invoke(LuaValue callee, LuaValue... arguments) {
        return state.stack.invoke(depth + 1, callee, arguments);
    }
}
