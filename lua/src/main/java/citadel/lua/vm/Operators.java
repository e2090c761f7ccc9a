package citadel.lua.vm;

import static citadel.lua.vm.Unboxed.PENDING;
import static citadel.lua.vm.Values.isNil;
import static org.luaj.vm2.LuaValue.NIL;

import citadel.lua.compiler.Op;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaFunction;
import org.luaj.vm2.LuaInteger;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;

/**
 * Lua's operators on boxed values, with their metamethods and errors. Generated code does the common cases itself.
 *
 * <p>For a Java function each gives a boxed value. For an instruction of a {@link LuaFrame} a metamethod may yield, so
 * the result may be anything that {@link Code#call} returns.
 */
@SuppressWarnings("ReferenceEquality") // The machine compares its values by identity.
final class Operators {
    /** The longest chain of {@code __index}, {@code __newindex} or {@code __call} values that is followed. */
    static final int MAX_CHAIN = 2000;

    private final LuaState state;
    private final CallStack stack;
    private final CallLimiter limiter;

    Operators(LuaState state) {
        this.state = state;
        stack = state.stack;
        limiter = state.limiter;
    }

    /** Never LuaJ's static metatables, which every state would share. */
    @Nullable
    Table metatable(LuaValue value) {
        if (value instanceof Table table) {
            return table.metatable();
        }
        return value instanceof LuaString ? state.stringMetatable : null;
    }

    LuaValue metamethod(LuaValue value, Metamethod which) {
        Table metatable = metatable(value);
        return metatable == null ? NIL : metatable.field(which.key);
    }

    private LuaValue callHandler(LuaValue handler, LuaValue... arguments) {
        return stack.runningLuaFrame() != null ? stack.invoke(0, handler, arguments) : stack.call(handler, arguments);
    }

    LuaValue index(LuaValue start, LuaValue key) {
        LuaValue target = start;
        for (int hops = 0; hops < MAX_CHAIN; hops++) {
            limiter.touch(key);
            LuaValue value = target instanceof Table table ? table.rawget(key) : NIL;
            if (!isNil(value)) {
                return value;
            }
            LuaValue handler = metamethod(target, Metamethod.INDEX);
            if (handler instanceof LuaFunction) {
                return callHandler(handler, target, key);
            }
            if (isNil(handler)) {
                if (target instanceof Table) {
                    return NIL;
                }
                throw operandError("index", target);
            }
            limiter.charge(1);
            target = handler;
        }
        throw new ScriptError("'__index' chain too long; possible loop");
    }

    LuaValue assign(LuaValue start, LuaValue key, LuaValue value) {
        LuaValue target = start;
        for (int hops = 0; hops < MAX_CHAIN; hops++) {
            limiter.touch(key);
            LuaValue handler = metamethod(target, Metamethod.NEWINDEX);
            if (target instanceof Table table && (isNil(handler) || !isNil(table.rawget(key)))) {
                table.rawset(key, value);
                return NIL;
            }
            if (handler instanceof LuaFunction) {
                return callHandler(handler, target, key, value);
            }
            if (isNil(handler)) {
                throw operandError("index", target);
            }
            limiter.charge(1);
            target = handler;
        }
        throw new ScriptError("'__newindex' chain too long; possible loop");
    }

    /** The number that a value is or spells, or nil. */
    LuaValue toNumber(LuaValue value) {
        if (value instanceof LuaString string) {
            limiter.work(8L * string.m_length);
            return Numbers.parse(string);
        }
        return value instanceof LuaNumber ? value : NIL;
    }

    /** Strings take part in arithmetic through the metamethods of {@link StringLibrary}. */
    LuaValue arithmetic(Op op, LuaValue a, LuaValue b) {
        boolean bitwise = Arithmetic.isBitwise(op);
        if (a instanceof LuaNumber && b instanceof LuaNumber) {
            if (bitwise && !(Numbers.isWhole(a) && Numbers.isWhole(b))) {
                throw new ScriptError("number" + origin(Numbers.isWhole(a) ? b : a) + " has no integer representation");
            }
            return Arithmetic.apply(op, a, b);
        }
        LuaValue handler = binaryHandler(Metamethod.of(op), a, b);
        if (isNil(handler)) {
            throw operandError(
                    bitwise ? "perform bitwise operation on" : "perform arithmetic on", a instanceof LuaNumber ? b : a);
        }
        return callHandler(handler, a, b);
    }

    private LuaValue binaryHandler(Metamethod operation, LuaValue a, LuaValue b) {
        LuaValue handler = metamethod(a, operation);
        return !isNil(handler) ? handler : metamethod(b, operation);
    }

    /** For two different tables, one of which has {@code __eq}. */
    LuaValue equalTables(LuaValue a, LuaValue b) {
        return callHandler(binaryHandler(Metamethod.EQ, a, b), a, b);
    }

    /** Any true value means yes. */
    LuaValue less(LuaValue a, LuaValue b) {
        LuaValue plain = Comparisons.less(
                state, Unboxed.valueOf(a), Unboxed.numberOf(a), Unboxed.valueOf(b), Unboxed.numberOf(b));
        return plain != PENDING ? plain : order(binaryHandler(Metamethod.LT, a, b), a, b);
    }

    /** For values that are not two numbers or two strings. Like the usual builds of Lua 5.4, it falls back on {@code __lt}. */
    LuaValue lessOrEqual(LuaValue a, LuaValue b) {
        LuaValue handler = binaryHandler(Metamethod.LE, a, b);
        LuaValue reverse = isNil(handler) ? binaryHandler(Metamethod.LT, b, a) : NIL;
        return isNil(reverse)
                ? order(handler, a, b)
                : stack.then(
                        callHandler(reverse, b, a), false, results -> Comparisons.not(Unboxed.first(state, results)));
    }

    private LuaValue order(LuaValue handler, LuaValue a, LuaValue b) {
        if (isNil(handler)) {
            throw new ScriptError(
                    typeName(a).equals(typeName(b))
                            ? "attempt to compare two " + typeName(a) + " values"
                            : "attempt to compare " + typeName(a) + " with " + typeName(b));
        }
        return callHandler(handler, a, b);
    }

    LuaValue length(LuaValue value) {
        if (value instanceof LuaString string) {
            return LuaInteger.valueOf(string.m_length);
        }
        LuaValue handler = metamethod(value, Metamethod.LEN);
        if (!isNil(handler)) {
            return callHandler(handler, value, value);
        }
        if (value instanceof Table table) {
            return LuaInteger.valueOf(table.size);
        }
        throw operandError("get length of", value);
    }

    /** For two values of which one is neither a string nor a number. */
    LuaValue concatenate(LuaValue a, LuaValue b) {
        LuaValue handler = binaryHandler(Metamethod.CONCAT, a, b);
        if (isNil(handler)) {
            throw operandError("concatenate", Strings.isStringOrNumber(a) ? b : a);
        }
        return callHandler(handler, a, b);
    }

    /** What {@code tostring} gives. */
    LuaString toText(LuaValue value) {
        LuaValue handler = metamethod(value, Metamethod.TOSTRING);
        if (!isNil(handler)) {
            LuaValue text = stack.call(handler, value);
            if (!Strings.isStringOrNumber(text)) {
                throw new ScriptError("'__tostring' must return a string");
            }
            return Strings.display(text);
        }
        if (value instanceof Table table && Metamethod.NAME.of(table) instanceof LuaString name) {
            return new Bytes(limiter)
                    .add(name)
                    .add(": " + Strings.address(value))
                    .toLua();
        }
        return Strings.display(value);
    }

    /** The type of a value as an error names it. */
    String typeName(LuaValue value) {
        return value instanceof Table table && Metamethod.NAME.of(table) instanceof LuaString name
                ? Lua.text(name)
                : value.typename();
    }

    private ScriptError operandError(String action, LuaValue culprit) {
        return new ScriptError("attempt to " + action + " a " + typeName(culprit) + " value" + origin(culprit));
    }

    private String origin(LuaValue culprit) {
        LuaFrame frame = stack.runningLuaFrame();
        return ScriptError.inBrackets(frame == null ? null : frame.originOf(culprit));
    }
}
