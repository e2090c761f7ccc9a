package citadel.lua.vm;

import static citadel.lua.vm.Unboxed.FLOAT;

import citadel.lua.compiler.Op;
import org.luaj.vm2.LuaValue;

/**
 * Lua's arithmetic on {@linkplain Unboxed unboxed} numbers. Generated code calls the small methods by name, and the JVM
 * inlines them.
 */
@SuppressWarnings("ReferenceEquality") // The machine compares its values by identity.
final class Arithmetic {
    private Arithmetic() {}

    /** The result for two boxed numbers. Those of a bitwise operation must be whole. */
    static LuaValue apply(Op op, LuaValue a, LuaValue b) {
        boolean integers = Numbers.isInteger(a) && Numbers.isInteger(b) && op != Op.DIV && op != Op.POW;
        return integers || isBitwise(op)
                ? Numbers.of(onIntegers(op, a.tolong(), b.tolong()))
                : new FloatValue(onFloats(op, a.todouble(), b.todouble()));
    }

    static boolean isBitwise(Op op) {
        return switch (op) {
            case BAND, BOR, BXOR, SHL, SHR, BNOT -> true;
            default -> false;
        };
    }

    private static long onIntegers(Op op, long a, long b) {
        if (b == 0 && (op == Op.MOD || op == Op.IDIV)) {
            throw new ScriptError(op == Op.MOD ? "attempt to perform 'n%0'" : "attempt to divide by zero");
        }
        return switch (op) {
            case ADD -> a + b;
            case SUB -> a - b;
            case MUL -> a * b;
            case MOD -> moduloIntegers(a, b);
            case IDIV -> floorDivideIntegers(a, b);
            case UNM -> -a;
            case BAND -> a & b;
            case BOR -> a | b;
            case BXOR -> a ^ b;
            case SHL -> shiftLeft(a, b);
            case SHR -> shiftRight(a, b);
            case BNOT -> complement(a);
            default -> throw new IllegalArgumentException(op.name());
        };
    }

    private static double onFloats(Op op, double a, double b) {
        return switch (op) {
            case ADD -> a + b;
            case SUB -> a - b;
            case MUL -> a * b;
            case DIV -> a / b;
            case MOD -> moduloFloats(a, b);
            case IDIV -> floorDivideFloats(a, b);
            case POW -> power(a, b);
            case UNM -> -a;
            default -> throw new IllegalArgumentException(op.name());
        };
    }

    static double toDouble(LuaValue value, long number) {
        return value == FLOAT ? Double.longBitsToDouble(number) : (double) number;
    }

    static long moduloIntegers(long a, long b) {
        return Math.floorMod(a, b);
    }

    static long floorDivideIntegers(long a, long b) {
        return Math.floorDiv(a, b);
    }

    static long shiftLeft(long bits, long distance) {
        if (distance <= -Long.SIZE || distance >= Long.SIZE) {
            return 0;
        }
        return distance >= 0 ? bits << distance : bits >>> -distance;
    }

    static long shiftRight(long bits, long distance) {
        return shiftLeft(bits, -distance);
    }

    static long complement(long bits) {
        return ~bits;
    }

    static double moduloFloats(double a, double b) {
        double remainder = a % b;
        return (remainder > 0 ? b < 0 : remainder < 0 && b > 0) ? remainder + b : remainder;
    }

    static double floorDivideFloats(double a, double b) {
        return Math.floor(a / b);
    }

    static double power(double base, double exponent) {
        if (exponent == 2) {
            return base * base;
        }
        // C gives 1 for these, and Java NaN.
        return base == 1 || (base == -1 && Double.isInfinite(exponent)) ? 1 : Math.pow(base, exponent);
    }
}
