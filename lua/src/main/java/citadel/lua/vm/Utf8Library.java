package citadel.lua.vm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.luaj.vm2.LuaValue.NIL;
import static org.luaj.vm2.LuaValue.NONE;
import static org.luaj.vm2.LuaValue.varargsOf;

import citadel.lua.compiler.Characters;
import java.util.ArrayList;
import java.util.List;
import org.luaj.vm2.LuaInteger;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** The {@code utf8} table. As in Lua 5.4, the lax forms take surrogates and sequences of up to six bytes. */
final class Utf8Library {
    private static final String INVALID = "invalid UTF-8 code";

    private static final Builtin NEXT_STRICT = Library.function("for iterator", args -> nextCode(args, false));
    private static final Builtin NEXT_LAX = Library.function("for iterator", args -> nextCode(args, true));

    static final Library LIBRARY = new Library("utf8")
            .constant("charpattern", Lua.string("[\0-\177\302-\375][\200-\277]*".getBytes(ISO_8859_1)))
            .with("char", Utf8Library::characters)
            .with("codepoint", Utf8Library::codePoints)
            .with("codes", Utf8Library::codes)
            .with("len", Utf8Library::length)
            .with("offset", Utf8Library::offset);

    private Utf8Library() {}

    /** The code point that begins at an index, or -1. */
    private static int decode(LuaString string, int index, boolean lax) {
        int lead = string.luaByte(index);
        if (lead < 0x80) {
            return lead;
        }
        int length = Integer.numberOfLeadingZeros(~lead << 24 | 0xFFFFFF);
        if (length < 2 || length > 6) {
            return -1;
        }
        int codePoint = lead & (0x7F >> length);
        for (int i = 1; i < length; i++) {
            if (!isContinuation(string, index + i)) {
                return -1;
            }
            codePoint = codePoint << 6 | (string.luaByte(index + i) & 0x3F);
        }
        boolean unicode = codePoint <= Character.MAX_CODE_POINT
                && (codePoint < Character.MIN_SURROGATE || codePoint > Character.MAX_SURROGATE);
        return Characters.utf8Length(codePoint) == length && (lax || unicode) ? codePoint : -1;
    }

    private static boolean isContinuation(LuaString string, int index) {
        return (Strings.peek(string, index) & 0xC0) == 0x80;
    }

    private static Varargs characters(Args args) {
        Bytes text = new Bytes(args.state.limiter);
        for (int i = 1; i <= args.count(); i++) {
            long codePoint = args.integer(i);
            if (codePoint < 0 || codePoint > Integer.MAX_VALUE) {
                throw args.error(i, "value out of range");
            }
            text.add(LuaString.valueUsing(Characters.toUtf8((int) codePoint)));
        }
        return text.toLua();
    }

    private static Varargs codePoints(Args args) {
        LuaString string = args.string(1);
        long first = Strings.fromEnd(args.integerOr(2, 1), string.m_length);
        long last = Strings.fromEnd(args.integerOr(3, first), string.m_length);
        if (first < 1 || last > string.m_length) {
            throw args.error(first < 1 ? 2 : 3, "out of bounds");
        }
        if (last - first >= CallStack.MAX_RESULTS) {
            throw new ScriptError("string slice too long");
        }
        args.state.limiter.step(Math.max(last - first, 0));
        List<LuaValue> codePoints = new ArrayList<>();
        long index = first - 1;
        while (index < last) {
            int codePoint = decode(string, (int) index, args.flag(4));
            if (codePoint < 0) {
                throw new ScriptError(INVALID);
            }
            codePoints.add(LuaInteger.valueOf(codePoint));
            index += Characters.utf8Length(codePoint);
        }
        return varargsOf(codePoints.toArray(LuaValue[]::new));
    }

    private static Varargs codes(Args args) {
        LuaString string = args.string(1);
        if (isContinuation(string, 0)) {
            throw args.error(1, INVALID);
        }
        return varargsOf(args.flag(2) ? NEXT_LAX : NEXT_STRICT, string, LuaValue.ZERO);
    }

    private static Varargs nextCode(Args args, boolean lax) {
        LuaString string = args.string(1);
        long previous = args.integer(2);
        if (previous < 0 || previous >= string.m_length) {
            return NONE;
        }
        int index = (int) previous;
        while (isContinuation(string, index)) {
            index++;
        }
        if (index == string.m_length) {
            return NONE;
        }
        int codePoint = decode(string, index, lax);
        if (codePoint < 0 || isContinuation(string, index + Characters.utf8Length(codePoint))) {
            throw new ScriptError(INVALID);
        }
        return varargsOf(LuaInteger.valueOf(index + 1), LuaInteger.valueOf(codePoint));
    }

    private static Varargs length(Args args) {
        LuaString string = args.scannedString(1);
        long first = Strings.fromEnd(args.integerOr(2, 1), string.m_length);
        long last = Strings.fromEnd(args.integerOr(3, -1), string.m_length);
        if (first < 1 || first > string.m_length + 1L) {
            throw args.error(2, "initial position out of bounds");
        }
        if (last > string.m_length) {
            throw args.error(3, "final position out of bounds");
        }
        int count = 0;
        int index = (int) first - 1;
        while (index < last) {
            int codePoint = decode(string, index, args.flag(4));
            if (codePoint < 0) {
                return varargsOf(NIL, LuaInteger.valueOf(index + 1));
            }
            index += Characters.utf8Length(codePoint);
            count++;
        }
        return LuaInteger.valueOf(count);
    }

    private static Varargs offset(Args args) {
        LuaString string = args.scannedString(1);
        long n = args.integer(2);
        long start = Strings.fromEnd(args.integerOr(3, n >= 0 ? 1 : string.m_length + 1L), string.m_length);
        if (start < 1 || start > string.m_length + 1L) {
            throw args.error(3, "position out of bounds");
        }
        int index = (int) start - 1;
        if (n == 0) {
            return LuaInteger.valueOf(startOfCharacter(string, index) + 1);
        }
        if (isContinuation(string, index)) {
            throw new ScriptError("initial position is a continuation byte");
        }
        for (; n < 0 && index > 0; n++) {
            index = startOfCharacter(string, index - 1);
        }
        long ahead = n > 0 ? n - 1 : n;
        for (; ahead > 0 && index < string.m_length; ahead--) {
            do {
                index++;
            } while (isContinuation(string, index));
        }
        return ahead == 0 ? LuaInteger.valueOf(index + 1) : NIL;
    }

    private static int startOfCharacter(LuaString string, int within) {
        int index = within;
        while (index > 0 && isContinuation(string, index)) {
            index--;
        }
        return index;
    }
}
