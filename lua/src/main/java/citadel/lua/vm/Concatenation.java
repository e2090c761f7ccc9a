package citadel.lua.vm;

import static citadel.lua.vm.Unboxed.PENDING;

import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;

/** The operator {@code ..}, on boxed values. */
final class Concatenation {
    private Concatenation() {}

    /** For generated code. It gives {@link Unboxed#PENDING} for a metamethod, an error, or a result that is large. */
    static LuaValue joinSmall(LuaState state, LuaValue[] parts) {
        long length = toStrings(parts, 0, parts.length);
        if (length < 0 || length >= CallLimiter.LARGE_ALLOCATION) {
            return PENDING;
        }
        state.limiter.charge(parts.length + length / CallLimiter.BYTES_PER_STEP);
        return copy(parts, 0, parts.length, new byte[(int) length]);
    }

    /** Joins the parts before {@code end}, from the right, overwriting them as it goes. A metamethod may yield. */
    static LuaValue join(LuaState state, LuaValue[] parts, int end) {
        int start = end;
        while (start > 0 && Strings.isStringOrNumber(parts[start - 1])) {
            start--;
        }
        if (end - start > 1) {
            parts[start] = copy(parts, start, end, state.limiter.allocate(toStrings(parts, start, end)));
        }
        int last = Math.min(start, end - 1);
        if (last == 0) {
            return parts[0];
        }
        return state.stack.then(state.operators.concatenate(parts[last - 1], parts[last]), false, results -> {
            parts[last - 1] = Unboxed.first(state, results);
            return join(state, parts, last);
        });
    }

    static LuaString of(LuaString first, LuaString second) {
        return copy(new LuaValue[] {first, second}, 0, 2, new byte[first.m_length + second.m_length]);
    }

    /** Turns numbers into strings, and gives the total length, or -1 if a part is neither. */
    private static long toStrings(LuaValue[] parts, int start, int end) {
        long length = 0;
        for (int i = start; i < end; i++) {
            if (parts[i] instanceof LuaNumber) {
                parts[i] = Strings.display(parts[i]);
            }
            if (!(parts[i] instanceof LuaString part)) {
                return -1;
            }
            length += part.m_length;
        }
        return length;
    }

    private static LuaString copy(LuaValue[] parts, int start, int end, byte[] bytes) {
        int filled = 0;
        for (int i = start; i < end; i++) {
            LuaString part = (LuaString) parts[i];
            part.copyInto(0, bytes, filled, part.m_length);
            filled += part.m_length;
        }
        return LuaString.valueUsing(bytes);
    }
}
