package citadel.lua.vm;

import java.util.function.IntBinaryOperator;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** Lua 5.2's {@code bit32}. Operands are taken modulo 2^32, results are unsigned, and a fraction is an error. */
final class BitLibrary {
    static final Library LIBRARY = new Library("bit32")
            .with("arshift", BitLibrary::arithmeticShift)
            .with("band", args -> unsigned(fold(args, -1, (a, b) -> a & b)))
            .with("bnot", args -> unsigned(~bits(args, 1)))
            .with("bor", args -> unsigned(fold(args, 0, (a, b) -> a | b)))
            .with("btest", args -> LuaValue.valueOf(fold(args, -1, (a, b) -> a & b) != 0))
            .with("bxor", args -> unsigned(fold(args, 0, (a, b) -> a ^ b)))
            .with("extract", args -> unsigned((bits(args, 1) & fieldMask(args, 2)) >>> bits(args, 2)))
            .with("lrotate", args -> unsigned(Integer.rotateLeft(bits(args, 1), bits(args, 2))))
            .with("lshift", args -> shiftLeft(bits(args, 1), distance(args)))
            .with("replace", BitLibrary::replace)
            .with("rrotate", args -> unsigned(Integer.rotateRight(bits(args, 1), bits(args, 2))))
            .with("rshift", args -> shiftLeft(bits(args, 1), -distance(args)));

    private BitLibrary() {}

    private static int bits(Args args, int position) {
        return (int) args.integer(position);
    }

    private static LuaValue unsigned(int bits) {
        return Numbers.of(Integer.toUnsignedLong(bits));
    }

    private static int fold(Args args, int identity, IntBinaryOperator operator) {
        args.state.limiter.work(args.count());
        int result = identity;
        for (int i = 1; i <= args.count(); i++) {
            result = operator.applyAsInt(result, bits(args, i));
        }
        return result;
    }

    /** Any shift by more than the width is the same as one by the width. */
    private static int distance(Args args) {
        return (int) Math.max(Math.min(args.integer(2), Integer.SIZE), -Integer.SIZE);
    }

    private static LuaValue shiftLeft(int bits, int distance) {
        long wide = Integer.toUnsignedLong(bits);
        return unsigned((int) (distance >= 0 ? wide << distance : wide >>> -distance));
    }

    private static Varargs arithmeticShift(Args args) {
        int bits = bits(args, 1);
        int distance = distance(args);
        return distance < 0 ? shiftLeft(bits, -distance) : unsigned((int) ((long) bits >> distance));
    }

    /** The mask of the field whose first bit and width are given from an argument on. */
    private static int fieldMask(Args args, int position) {
        int first = args.integer(position, 0, Integer.SIZE - 1);
        int width = args.has(position + 1) ? args.integer(position + 1, 1, Integer.SIZE - first) : 1;
        return (-1 >>> (Integer.SIZE - width)) << first;
    }

    private static Varargs replace(Args args) {
        int mask = fieldMask(args, 3);
        return unsigned((bits(args, 1) & ~mask) | ((bits(args, 2) << bits(args, 3)) & mask));
    }
}
