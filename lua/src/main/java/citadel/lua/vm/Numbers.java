package citadel.lua.vm;

import org.luaj.vm2.LuaDouble;
import org.luaj.vm2.LuaInteger;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaValue;

/**
 * Arithmetic on values that are known to be numbers.
 *
 * <p>There is one number type. A whole number within 64 bits is an integer, and {@code + - * %} on integers are exact.
 * A result past 64 bits becomes a float; it cannot wrap as in Lua 5.4, since {@code 1e10 * 1e10} is integers too.
 */
final class Numbers {
    /** Below this, the double result of an operation on whole numbers is exact. */
    private static final double EXACT_LIMIT = 0x1p53;

    private static final double INTEGER_LIMIT = 0x1p63;

    private Numbers() {}

    static LuaValue of(long value) {
        if (value == (int) value) {
            return LuaInteger.valueOf((int) value);
        }
        double rounded = (double) value;
        return rounded < INTEGER_LIMIT && (long) rounded == value ? LuaDouble.valueOf(rounded) : new WideInteger(value);
    }

    static boolean isInteger(LuaValue value) {
        if (value instanceof LuaDouble) {
            double d = value.todouble();
            return d == Math.rint(d) && d >= -INTEGER_LIMIT && d < INTEGER_LIMIT;
        }
        return value instanceof LuaNumber;
    }

    static LuaValue add(LuaValue a, LuaValue b) {
        if (a instanceof LuaInteger x && b instanceof LuaInteger y) {
            return of((long) x.v + y.v);
        }
        double result = a.todouble() + b.todouble();
        if (needsIntegers(a, b, result)) {
            long sum = a.tolong() + b.tolong();
            if (((a.tolong() ^ sum) & (b.tolong() ^ sum)) >= 0) {
                return of(sum);
            }
            return overflowed(result);
        }
        return LuaDouble.valueOf(result);
    }

    static LuaValue subtract(LuaValue a, LuaValue b) {
        if (a instanceof LuaInteger x && b instanceof LuaInteger y) {
            return of((long) x.v - y.v);
        }
        double result = a.todouble() - b.todouble();
        if (needsIntegers(a, b, result)) {
            long difference = a.tolong() - b.tolong();
            if (((a.tolong() ^ b.tolong()) & (a.tolong() ^ difference)) >= 0) {
                return of(difference);
            }
            return overflowed(result);
        }
        return LuaDouble.valueOf(result);
    }

    static LuaValue multiply(LuaValue a, LuaValue b) {
        if (a instanceof LuaInteger x && b instanceof LuaInteger y) {
            return of((long) x.v * y.v);
        }
        double result = a.todouble() * b.todouble();
        if (needsIntegers(a, b, result)) {
            long low = a.tolong() * b.tolong();
            if (Math.multiplyHigh(a.tolong(), b.tolong()) == low >> 63) {
                return of(low);
            }
            return overflowed(result);
        }
        return LuaDouble.valueOf(result);
    }

    private static boolean needsIntegers(LuaValue a, LuaValue b, double result) {
        return (Math.abs(result) >= EXACT_LIMIT || eitherWide(a, b)) && isInteger(a) && isInteger(b);
    }

    /** A result that is out of range must not round back to the lowest integer and pass for exact. */
    private static LuaValue overflowed(double result) {
        return LuaDouble.valueOf(result == -INTEGER_LIMIT ? Math.nextDown(result) : result);
    }

    private static boolean eitherWide(LuaValue a, LuaValue b) {
        return a instanceof WideInteger || b instanceof WideInteger;
    }

    static LuaValue modulo(LuaValue a, LuaValue b) {
        if (a instanceof LuaInteger x && b instanceof LuaInteger y && y.v != 0) {
            return LuaInteger.valueOf(Math.floorMod(x.v, y.v));
        }
        if (isInteger(a) && isInteger(b)) {
            if (b.tolong() == 0) {
                throw new ScriptError("attempt to perform 'n%0'");
            }
            return of(Math.floorMod(a.tolong(), b.tolong()));
        }
        double divisor = b.todouble();
        double remainder = floatRemainder(a, b);
        return LuaDouble.valueOf(remainder != 0 && (remainder < 0) != (divisor < 0) ? remainder + divisor : remainder);
    }

    /** Refuses the usual last step of a hash or generator that relied on 64-bit wrap-around and has lost its low bits. */
    static double floatRemainder(LuaValue a, LuaValue b) {
        double dividend = a.todouble();
        if (Math.abs(dividend) >= INTEGER_LIMIT
                && Double.isFinite(dividend)
                && !isInteger(a)
                && isInteger(b)
                && Math.abs(b.todouble()) > 1) {
            throw new ScriptError("the remainder of " + Lua.text(a)
                    + " would not be exact: integers end at 2^63 and do not wrap, so reduce the operands first");
        }
        return dividend % b.todouble();
    }

    static LuaValue power(LuaValue a, LuaValue b) {
        double base = a.todouble();
        double exponent = b.todouble();
        // C gives 1 for these, and Java NaN.
        boolean one = base == 1 || (base == -1 && Double.isInfinite(exponent));
        return LuaDouble.valueOf(one ? 1 : Math.pow(base, exponent));
    }

    static boolean less(LuaValue a, LuaValue b) {
        if (a instanceof LuaInteger x && b instanceof LuaInteger y) {
            return x.v < y.v;
        }
        double x = a.todouble();
        double y = b.todouble();
        return (x == y && eitherWide(a, b)) ? breakTie(a, b) < 0 : x < y;
    }

    static boolean lessOrEqual(LuaValue a, LuaValue b) {
        if (a instanceof LuaInteger x && b instanceof LuaInteger y) {
            return x.v <= y.v;
        }
        double x = a.todouble();
        double y = b.todouble();
        return (x == y && eitherWide(a, b)) ? breakTie(a, b) <= 0 : x <= y;
    }

    /** Orders two numbers that round to the same double. If one is no integer, it is 2^63. */
    private static int breakTie(LuaValue a, LuaValue b) {
        return isInteger(a) && isInteger(b) ? Long.compare(a.tolong(), b.tolong()) : isInteger(a) ? -1 : 1;
    }
}
