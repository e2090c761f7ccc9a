package citadel.lua.vm;

import static citadel.lua.vm.Values.isNil;
import static org.luaj.vm2.LuaValue.NIL;
import static org.luaj.vm2.LuaValue.NONE;
import static org.luaj.vm2.LuaValue.varargsOf;

import citadel.lua.compiler.Characters;
import citadel.lua.compiler.Op;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.luaj.vm2.LuaInteger;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** The {@code string} table. Strings are bytes, and letters are those of ASCII. */
final class StringLibrary {
    static final Library LIBRARY = new Library("string")
            .with("byte", StringLibrary::bytes)
            .with("char", StringLibrary::characters)
            .with("find", args -> PatternFunctions.find(args, true))
            .with("format", StringFormat::format)
            .with("gmatch", PatternFunctions::gmatch)
            .with("gsub", PatternFunctions::gsub)
            .with("len", args -> LuaInteger.valueOf(args.string(1).m_length))
            .with("lower", args -> mapBytes(args, c -> Characters.isLetter(c) ? c | 0x20 : c))
            .with("match", args -> PatternFunctions.find(args, false))
            .with("pack", StringPack::pack)
            .with("packsize", StringPack::size)
            .with("rep", StringLibrary::repeat)
            .with("reverse", StringLibrary::reverse)
            .with("sub", StringLibrary::sub)
            .with("unpack", StringPack::unpack)
            .with("upper", args -> mapBytes(args, c -> Characters.isLetter(c) ? c & ~0x20 : c));

    /** Arithmetic converts strings to numbers through these. */
    static final Library METAMETHODS = new Library("string");

    static {
        for (Op op : List.of(Op.ADD, Op.SUB, Op.MUL, Op.DIV, Op.MOD, Op.POW, Op.IDIV, Op.UNM)) {
            METAMETHODS.with("__" + Metamethod.of(op).event(), args -> arithmetic(op, args));
        }
    }

    private StringLibrary() {}

    private static Varargs arithmetic(Op op, Args args) {
        Operators operators = args.state.operators;
        LuaValue a = operators.toNumber(args.get(1));
        LuaValue b = operators.toNumber(args.get(2));
        if (!isNil(a) && !isNil(b)) {
            return Arithmetic.apply(op, a, b);
        }
        LuaValue handler = args.isString(2) ? NIL : operators.metamethod(args.get(2), Metamethod.of(op));
        if (isNil(handler)) {
            throw new ScriptError("attempt to " + Metamethod.of(op).event() + " a '"
                    + args.get(1).typename() + "' with a '" + args.get(2).typename() + "'");
        }
        return args.state.stack.call(handler, args.get(1), args.get(2));
    }

    private static Varargs bytes(Args args) {
        LuaString string = args.string(1);
        long position = args.integerOr(2, 1);
        long start = Strings.startIndex(position, string.m_length);
        long count = Math.min(Strings.fromEnd(args.integerOr(3, position), string.m_length), string.m_length) - start;
        if (count <= 1) {
            return count == 1 ? LuaInteger.valueOf(string.luaByte((int) start)) : NONE;
        }
        if (count >= CallStack.MAX_RESULTS) {
            throw new ScriptError("string slice too long");
        }
        args.state.limiter.work(4 * count);
        LuaValue[] bytes = new LuaValue[(int) count];
        Arrays.setAll(bytes, i -> LuaInteger.valueOf(string.luaByte((int) start + i)));
        return varargsOf(bytes);
    }

    private static Varargs characters(Args args) {
        byte[] bytes = args.state.limiter.allocate(args.count());
        for (int i = 1; i <= bytes.length; i++) {
            long code = args.integer(i);
            if (code < 0 || code > 0xFF) {
                throw args.error(i, "value out of range");
            }
            bytes[i - 1] = (byte) code;
        }
        return LuaString.valueUsing(bytes);
    }

    private static Varargs mapBytes(Args args, IntUnaryOperator mapping) {
        LuaString string = args.string(1);
        byte[] bytes = args.state.limiter.allocate(string.m_length);
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) mapping.applyAsInt(string.luaByte(i));
        }
        return LuaString.valueUsing(bytes);
    }

    private static Varargs reverse(Args args) {
        LuaString string = args.string(1);
        byte[] bytes = args.state.limiter.allocate(string.m_length);
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) string.luaByte(bytes.length - 1 - i);
        }
        return LuaString.valueUsing(bytes);
    }

    private static Varargs repeat(Args args) {
        LuaString string = args.string(1);
        long count = args.integer(2);
        LuaString separator = args.has(3) ? args.string(3) : LuaValue.EMPTYSTRING;
        if (count <= 1) {
            return count == 1 ? string : LuaValue.EMPTYSTRING;
        }
        if ((double) count * (string.m_length + separator.m_length) > Integer.MAX_VALUE) {
            throw new ScriptError("resulting string too large");
        }
        byte[] bytes = args.state.limiter.allocate(count * string.m_length + (count - 1) * separator.m_length);
        string.copyInto(0, bytes, 0, string.m_length);
        separator.copyInto(0, bytes, string.m_length, separator.m_length);
        for (int filled = string.m_length + separator.m_length; filled < bytes.length; filled *= 2) {
            System.arraycopy(bytes, 0, bytes, filled, Math.min(filled, bytes.length - filled));
        }
        return LuaString.valueUsing(bytes);
    }

    private static Varargs sub(Args args) {
        LuaString string = args.string(1);
        long start = Strings.startIndex(args.integer(2), string.m_length);
        long end = Math.min(Strings.fromEnd(args.integerOr(3, -1), string.m_length), string.m_length);
        return start < end ? Strings.slice(string, (int) start, (int) end, args.state.limiter) : LuaValue.EMPTYSTRING;
    }
}
