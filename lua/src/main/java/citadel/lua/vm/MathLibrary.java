package citadel.lua.vm;

import static org.luaj.vm2.LuaValue.NIL;
import static org.luaj.vm2.LuaValue.varargsOf;

import java.util.function.DoubleUnaryOperator;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** The {@code math} table. */
final class MathLibrary {
    private static final LuaString INTEGER = Lua.string("integer");
    private static final LuaString FLOAT = Lua.string("float");
    private static final double LN_2 = Math.log(2);

    static final Library LIBRARY = new Library("math")
            .constant("huge", Lua.number(Double.POSITIVE_INFINITY))
            .constant("maxinteger", Numbers.of(Long.MAX_VALUE))
            .constant("mininteger", Numbers.of(Long.MIN_VALUE))
            .constant("pi", Lua.number(Math.PI))
            .with(new QuickBuiltin.Abs(MathLibrary::abs))
            .with("acos", args -> Lua.number(Math.acos(args.number(1))))
            .with("asin", args -> Lua.number(Math.asin(args.number(1))))
            .with("atan", MathLibrary::atan)
            .with("atan2", MathLibrary::atan)
            .with("ceil", args -> rounded(args.numeric(1), Math::ceil))
            .with("cos", args -> Lua.number(Math.cos(args.number(1))))
            .with("cosh", args -> Lua.number(Math.cosh(args.number(1))))
            .with("deg", args -> Lua.number(args.number(1) * (180 / Math.PI)))
            .with("exp", args -> Lua.number(Math.exp(args.number(1))))
            .with(new QuickBuiltin.Floor(args -> rounded(args.numeric(1), Math::floor)))
            .with("fmod", MathLibrary::fmod)
            .with("frexp", MathLibrary::frexp)
            .with(
                    "ldexp",
                    args -> Lua.number(
                            Math.scalb(args.number(1), args.integer(2, Integer.MIN_VALUE, Integer.MAX_VALUE))))
            .with("log", MathLibrary::log)
            .with("log10", args -> Lua.number(Math.log10(args.number(1))))
            .with(new QuickBuiltin.Extreme(true, args -> extreme(args, true)))
            .with(new QuickBuiltin.Extreme(false, args -> extreme(args, false)))
            .with("modf", MathLibrary::modf)
            .with("pow", args -> Lua.number(Arithmetic.power(args.number(1), args.number(2))))
            .with("rad", args -> Lua.number(args.number(1) * (Math.PI / 180)))
            .with("random", MathLibrary::random)
            .with("randomseed", MathLibrary::seed)
            .with("sin", args -> Lua.number(Math.sin(args.number(1))))
            .with("sinh", args -> Lua.number(Math.sinh(args.number(1))))
            .with(new QuickBuiltin.SquareRoot(args -> Lua.number(Math.sqrt(args.number(1)))))
            .with("tan", args -> Lua.number(Math.tan(args.number(1))))
            .with("tanh", args -> Lua.number(Math.tanh(args.number(1))))
            .with("tointeger", MathLibrary::toInteger)
            .with("type", args -> Numbers.isInteger(args.any(1)) ? INTEGER : Lua.isNumber(args.get(1)) ? FLOAT : NIL)
            .with("ult", args -> LuaValue.valueOf(Long.compareUnsigned(args.integer(1), args.integer(2)) < 0));

    private MathLibrary() {}

    private static Varargs abs(Args args) {
        LuaValue number = args.numeric(1);
        return Numbers.isInteger(args.get(1))
                ? Numbers.of(Math.abs(number.tolong()))
                : Lua.number(Math.abs(number.todouble()));
    }

    private static Varargs atan(Args args) {
        return Lua.number(Math.atan2(args.number(1), args.has(2) ? args.number(2) : 1));
    }

    private static LuaValue rounded(LuaValue number, DoubleUnaryOperator rounding) {
        return number instanceof FloatValue
                ? Numbers.integerIfWhole(rounding.applyAsDouble(number.todouble()))
                : number;
    }

    private static Varargs fmod(Args args) {
        LuaValue dividend = args.numeric(1);
        LuaValue divisor = args.numeric(2);
        if (!Numbers.isInteger(dividend) || !Numbers.isInteger(divisor)) {
            return Lua.number(dividend.todouble() % divisor.todouble());
        }
        if (divisor.tolong() == 0) {
            throw args.error(2, "zero");
        }
        return Numbers.of(dividend.tolong() % divisor.tolong());
    }

    private static Varargs frexp(Args args) {
        double x = args.number(1);
        // A subnormal number has no exponent of its own until it is scaled up.
        int scale = Math.abs(x) < Double.MIN_NORMAL ? Double.SIZE : 0;
        int exponent = x == 0 || !Double.isFinite(x) ? 0 : Math.getExponent(Math.scalb(x, scale)) - scale + 1;
        return varargsOf(Lua.number(Math.scalb(x, -exponent)), Lua.integer(exponent));
    }

    private static Varargs log(Args args) {
        double x = args.number(1);
        if (!args.has(2)) {
            return Lua.number(Math.log(x));
        }
        double base = args.number(2);
        if (base == 2) {
            // With the exponent taken out, powers of two come out whole.
            int exponent = Math.getExponent(x * Math.sqrt(2));
            return Lua.number(exponent + Math.log(Math.scalb(x, -exponent)) / LN_2);
        }
        return Lua.number(base == 10 ? Math.log10(x) : Math.log(x) / Math.log(base));
    }

    private static Varargs extreme(Args args, boolean greatest) {
        args.state.limiter.work(args.count());
        LuaValue best = args.any(1);
        for (int i = 2; i <= args.count(); i++) {
            LuaValue other = args.get(i);
            if (Values.isTrue(args.state.operators.less(greatest ? best : other, greatest ? other : best))) {
                best = other;
            }
        }
        return best;
    }

    private static Varargs modf(Args args) {
        LuaValue number = args.numeric(1);
        double x = number.todouble();
        return varargsOf(
                rounded(number, x < 0 ? Math::ceil : Math::floor), Lua.number(Double.isInfinite(x) ? 0 : x % 1 + 0.0));
    }

    private static Varargs random(Args args) {
        Xoshiro random = args.state.random;
        if (args.count() == 0) {
            return Lua.number(random.nextDouble());
        }
        if (args.count() > 2) {
            throw new ScriptError("wrong number of arguments");
        }
        long low = args.count() == 2 ? args.integer(1) : 1;
        long high = args.integer(args.count());
        if (args.count() == 1 && high == 0) {
            return Numbers.of(random.nextLong());
        }
        if (low > high) {
            throw args.error(1, "interval is empty");
        }
        return Numbers.of(low + random.nextUpTo(high - low));
    }

    private static Varargs seed(Args args) {
        LuaValue given = args.has(1) ? args.numeric(1) : Numbers.of(args.state.host.randomSeed());
        long first = Numbers.isWhole(given) ? given.tolong() : Double.doubleToLongBits(given.todouble());
        long second = args.integerOr(2, 0);
        args.state.random = new Xoshiro(first, second);
        return varargsOf(Numbers.of(first), Numbers.of(second));
    }

    private static Varargs toInteger(Args args) {
        LuaValue number = args.state.operators.toNumber(args.any(1));
        return Numbers.isWhole(number) ? Numbers.of(number.tolong()) : NIL;
    }
}
