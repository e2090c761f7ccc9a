package citadel.lua.vm;

import static citadel.lua.vm.Unboxed.PENDING;
import static citadel.lua.vm.Values.isNil;
import static org.luaj.vm2.LuaValue.NIL;

import java.util.Arrays;
import org.luaj.vm2.LuaFunction;
import org.luaj.vm2.LuaValue;

/** How generated code and Java call functions. */
@SuppressWarnings("ReferenceEquality") // The machine compares its values by identity.
final class Dispatch {
    /** Calls that nest deeper on the Java stack move it to the heap. This many fit in a stack of 256 KB. */
    static final int MAX_JAVA_DEPTH = 80;

    /** Spreads a last argument that is a {@link Tuple}, and follows {@code __call}. */
    private static final Code INDIRECT = (state, function, depth, count, a, aNumber, b, bNumber, c, cNumber, rest) -> {
        Args args = new Args(state, function, depth, count, a, aNumber, b, bNumber, c, cNumber, rest);
        return call(state, function, depth, Tuple.flatten(state, args.from(1)).values);
    };

    private Dispatch() {}

    static Code codeOf(LuaValue function) {
        if (function instanceof Closure closure) {
            return closure.code.entry;
        }
        return function instanceof Builtin builtin ? builtin : INDIRECT;
    }

    /** As {@link #codeOf}, for a call whose last argument is a list. */
    static Code codeForList(LuaValue function, LuaValue last) {
        return last instanceof Tuple ? INDIRECT : codeOf(function);
    }

    /** Calls any value with boxed arguments. Returns as {@link Code#call} does. */
    static LuaValue call(LuaState state, LuaValue function, int depth, LuaValue... arguments) {
        if (!(function instanceof LuaFunction)) {
            return callMetamethod(state, function, depth, arguments);
        }
        int count = arguments.length;
        LuaValue a = count > 0 ? arguments[0] : NIL;
        LuaValue b = count > 1 ? arguments[1] : NIL;
        LuaValue c = count > 2 ? arguments[2] : NIL;
        LuaValue[] rest = count > Code.DIRECT_ARGUMENTS
                ? Arrays.copyOfRange(arguments, Code.DIRECT_ARGUMENTS, count)
                : Tuple.NO_VALUES;
        return codeOf(function)
                .call(
                        state,
                        function,
                        depth,
                        count,
                        Unboxed.valueOf(a),
                        Unboxed.numberOf(a),
                        Unboxed.valueOf(b),
                        Unboxed.numberOf(b),
                        Unboxed.valueOf(c),
                        Unboxed.numberOf(c),
                        rest);
    }

    /** Follows {@code __call} to a function. Each value on the way goes in front of the arguments. */
    private static LuaValue callMetamethod(LuaState state, LuaValue start, int depth, LuaValue[] arguments) {
        int hops = 0;
        LuaValue function = start;
        while (!(function instanceof LuaFunction)) {
            LuaValue handler = state.operators.metamethod(function, Metamethod.CALL);
            if (isNil(handler)) {
                return state.stack.fail(ScriptError.notCallable(state.operators.typeName(function)));
            }
            if (++hops > Operators.MAX_CHAIN) {
                return state.stack.fail(new ScriptError("'__call' chain too long; possible loop"));
            }
            function = handler;
        }
        LuaValue[] all = new LuaValue[hops + arguments.length];
        System.arraycopy(arguments, 0, all, hops, arguments.length);
        all[hops - 1] = start;
        for (int i = hops - 2; i >= 0; i--) {
            all[i] = state.operators.metamethod(all[i + 1], Metamethod.CALL);
        }
        state.limiter.charge(all.length);
        return call(state, function, depth, all);
    }

    /** Whether the frame that made a tail call must be kept, because an error or a Java function may ask where it was. */
    static boolean needsCaller(LuaValue results, LuaValue function) {
        return results == PENDING
                && !(function instanceof Closure || (function instanceof Table table && Metamethod.CALL.isIn(table)));
    }

    /** The boxed value of an argument after the third. */
    static LuaValue restArgument(LuaValue[] rest, int index) {
        return index < rest.length ? rest[index] : NIL;
    }

    /** The value of {@code ...} in a function that has so many named parameters. */
    static LuaValue varargs(
            LuaState state,
            Closure function,
            int count,
            LuaValue a,
            long aNumber,
            LuaValue b,
            long bNumber,
            LuaValue c,
            long cNumber,
            LuaValue[] rest) {
        Args args = new Args(state, function, 0, count, a, aNumber, b, bNumber, c, cNumber, rest);
        return new Tuple(args.from(function.code.prototype.parameters() + 1));
    }

    /** Does {@link Op#POLL} in a loop: whether the function has to leave the Java stack, to be stopped or measured. */
    static boolean mustPause(LuaState state) {
        return state.limiter.mustPause(1);
    }

    /** The same at the start of a function. */
    static boolean mustPauseAtEntry(LuaState state, int depth) {
        return depth > MAX_JAVA_DEPTH || state.limiter.mustPause(1);
    }
}
