package citadel.lua.vm;

import static org.luaj.vm2.LuaValue.varargsOf;

import java.util.ArrayList;
import java.util.List;
import org.luaj.vm2.LuaInteger;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** {@code string.pack}, {@code string.unpack} and {@code string.packsize}. */
final class StringPack {
    private static final String TOO_SHORT = "data string too short";

    private StringPack() {}

    static Varargs pack(Args args) {
        PackFormat format = new PackFormat(args);
        Bytes out = new Bytes(args.state.limiter);
        int argument = 1;
        while (format.next(out.length())) {
            out.repeat(0, format.padding);
            switch (format.kind) {
                case SIGNED, UNSIGNED -> packInteger(out, format, args, ++argument);
                case FLOAT -> {
                    double value = args.number(++argument);
                    write(
                            out,
                            format,
                            format.size == 4 ? Float.floatToIntBits((float) value) : Double.doubleToLongBits(value));
                }
                case PADDING -> out.repeat(0, format.size);
                default -> packString(out, format, args, ++argument);
            }
        }
        return out.toLua();
    }

    private static void packInteger(Bytes out, PackFormat format, Args args, int argument) {
        long value = args.integer(argument);
        if (value != narrowed(value, format)) {
            throw args.error(
                    argument, format.kind == PackFormat.Kind.SIGNED ? "integer overflow" : "unsigned overflow");
        }
        write(out, format, value);
    }

    private static void packString(Bytes out, PackFormat format, Args args, int argument) {
        LuaString string = args.string(argument);
        if (format.kind == PackFormat.Kind.FIXED_STRING) {
            if (string.m_length > format.size) {
                throw args.error(argument, "string longer than given size");
            }
            out.add(string).repeat(0, format.size - string.m_length);
        } else if (format.kind == PackFormat.Kind.COUNTED_STRING) {
            if (string.m_length != narrowed(string.m_length, format)) {
                throw args.error(argument, "string length does not fit in given size");
            }
            write(out, format, string.m_length);
            out.add(string);
        } else {
            if (string.indexOf((byte) 0, 0) >= 0) {
                throw args.error(argument, "string contains zeros");
            }
            out.add(string).add(0);
        }
    }

    /** The value that is left when only the item's bytes are kept. */
    private static long narrowed(long value, PackFormat format) {
        int unused = Math.max(Long.SIZE - 8 * format.size, 0);
        return format.kind == PackFormat.Kind.SIGNED ? (value << unused) >> unused : (value << unused) >>> unused;
    }

    /** What the bytes past the eighth hold. */
    private static int extension(long value, PackFormat format) {
        return format.kind == PackFormat.Kind.SIGNED && value < 0 ? 0xFF : 0;
    }

    private static void write(Bytes out, PackFormat format, long value) {
        for (int i = 0; i < format.size; i++) {
            int rank = format.bigEndian ? format.size - 1 - i : i;
            out.add(rank < Long.BYTES ? (int) (value >>> (8 * rank)) : extension(value, format));
        }
    }

    static Varargs size(Args args) {
        PackFormat format = new PackFormat(args);
        long total = 0;
        while (format.next(total)) {
            if (format.kind == PackFormat.Kind.COUNTED_STRING || format.kind == PackFormat.Kind.TERMINATED_STRING) {
                throw args.error(1, "variable-length format");
            }
            total += (long) format.padding + format.size;
            if (total > Integer.MAX_VALUE) {
                throw args.error(1, "format result too large");
            }
        }
        return Numbers.of(total);
    }

    static Varargs unpack(Args args) {
        PackFormat format = new PackFormat(args);
        LuaString data = args.string(2);
        long first = Strings.startIndex(args.integerOr(3, 1), data.m_length);
        if (first > data.m_length) {
            throw args.error(3, "initial position out of string");
        }
        List<LuaValue> values = new ArrayList<>();
        int at = (int) first;
        while (format.next(at)) {
            if ((long) format.padding + format.size > data.m_length - at) {
                throw args.error(2, TOO_SHORT);
            }
            if (values.size() == CallStack.MAX_RESULTS) {
                throw ScriptError.stackOverflow("too many results");
            }
            at += format.padding;
            switch (format.kind) {
                case SIGNED, UNSIGNED -> values.add(Numbers.of(read(data, at, format)));
                case FLOAT -> {
                    long bits = read(data, at, format);
                    values.add(Lua.number(
                            format.size == 4 ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits)));
                }
                case PADDING -> {}
                default -> at = unpackString(args, data, at, format, values) - format.size;
            }
            at += format.size;
        }
        values.add(LuaInteger.valueOf(at + 1));
        return varargsOf(values.toArray(LuaValue[]::new));
    }

    /** Adds the string to the values, and gives the end of its item. */
    private static int unpackString(Args args, LuaString data, int at, PackFormat format, List<LuaValue> values) {
        int start = at;
        long length = format.size;
        boolean terminated = format.kind == PackFormat.Kind.TERMINATED_STRING;
        if (format.kind == PackFormat.Kind.COUNTED_STRING) {
            start += format.size;
            length = read(data, at, format);
        } else if (terminated) {
            length = data.indexOf((byte) 0, at) - (long) at;
        }
        if (length < 0 || length > data.m_length - start) {
            args.state.limiter.touch(data);
            throw args.error(2, terminated ? "unfinished string for format 'z'" : TOO_SHORT);
        }
        int end = start + (int) length;
        values.add(Strings.slice(data, start, end, args.state.limiter));
        return terminated ? end + 1 : end;
    }

    private static long read(LuaString data, int at, PackFormat format) {
        long value = 0;
        for (int rank = 0; rank < format.size; rank++) {
            int oneByte = data.luaByte(at + (format.bigEndian ? format.size - 1 - rank : rank));
            if (rank < Long.BYTES) {
                value |= (long) oneByte << (8 * rank);
            } else if (oneByte != extension(value, format)) {
                throw new ScriptError(format.size + "-byte integer does not fit into Lua Integer");
            }
        }
        return narrowed(value, format);
    }
}
