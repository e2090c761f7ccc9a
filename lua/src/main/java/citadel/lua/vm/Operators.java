package citadel.lua.vm;

import static citadel.lua.vm.Values.isNil;
import static org.luaj.vm2.LuaValue.NIL;

import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaFunction;
import org.luaj.vm2.LuaInteger;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** Lua's operators with their coercions and metamethods, as Lua 5.4 defines them. */
final class Operators {
    /** The longest chain of {@code __index}, {@code __newindex} or {@code __call} values that is followed. */
    static final int MAX_CHAIN = 2000;

    private final Interpreter interpreter;
    private final CallStack stack;
    private final CallLimiter limiter;
    private final Table stringMetatable;

    Operators(Interpreter interpreter, CallStack stack, CallLimiter limiter, Table stringMetatable) {
        this.interpreter = interpreter;
        this.stack = stack;
        this.limiter = limiter;
        this.stringMetatable = stringMetatable;
    }

    /** Never LuaJ's static metatables, which every state would share. */
    @Nullable
    LuaValue metatable(LuaValue value) {
        if (value instanceof LuaTable table) {
            return table.getmetatable();
        }
        return value instanceof LuaString ? stringMetatable : null;
    }

    LuaValue metamethod(LuaValue value, Metamethod which) {
        LuaValue metatable = metatable(value);
        return metatable == null ? NIL : metatable.rawget(which.key());
    }

    LuaValue index(LuaValue target, LuaValue key) {
        limiter.touch(key);
        if (target instanceof Table table) {
            LuaValue value = table.rawget(key);
            if (!isNil(value) || !table.hasMetatable()) {
                return value;
            }
        }
        return indexThroughMetatables(target, key);
    }

    private LuaValue indexThroughMetatables(LuaValue start, LuaValue key) {
        LuaValue target = start;
        for (int hops = 0; hops < MAX_CHAIN; hops++) {
            LuaValue value = target instanceof LuaTable table ? table.rawget(key) : NIL;
            if (!isNil(value)) {
                return value;
            }
            LuaValue handler = metamethod(target, Metamethod.INDEX);
            if (handler instanceof LuaFunction) {
                return interpreter.call(handler, target, key);
            }
            if (isNil(handler)) {
                if (target instanceof LuaTable) {
                    return NIL;
                }
                throw operandError("index", target);
            }
            limiter.touch(key);
            target = handler;
        }
        throw new ScriptError("'__index' chain too long; possible loop");
    }

    void assign(LuaValue target, LuaValue key, LuaValue value) {
        if (target instanceof Table table && !table.hasMetatable()) {
            limiter.touch(key);
            table.rawset(key, value);
        } else {
            assignThroughMetatables(target, key, value);
        }
    }

    private void assignThroughMetatables(LuaValue start, LuaValue key, LuaValue value) {
        LuaValue target = start;
        for (int hops = 0; hops < MAX_CHAIN; hops++) {
            limiter.touch(key);
            LuaValue handler = metamethod(target, Metamethod.NEWINDEX);
            if (target instanceof LuaTable table && (isNil(handler) || !isNil(table.rawget(key)))) {
                Table.rawsetInAny(table, key, value);
                return;
            }
            if (handler instanceof LuaFunction) {
                interpreter.call(handler, target, key, value);
                return;
            }
            if (isNil(handler)) {
                throw operandError("index", target);
            }
            target = handler;
        }
        throw new ScriptError("'__newindex' chain too long; possible loop");
    }

    LuaValue add(LuaValue a, LuaValue b) {
        return bothNumbers(a, b) ? Numbers.add(a, b) : arithmetic(Metamethod.ADD, a, b);
    }

    LuaValue subtract(LuaValue a, LuaValue b) {
        return bothNumbers(a, b) ? Numbers.subtract(a, b) : arithmetic(Metamethod.SUB, a, b);
    }

    LuaValue multiply(LuaValue a, LuaValue b) {
        return bothNumbers(a, b) ? Numbers.multiply(a, b) : arithmetic(Metamethod.MUL, a, b);
    }

    LuaValue divide(LuaValue a, LuaValue b) {
        return bothNumbers(a, b) ? Lua.number(a.todouble() / b.todouble()) : arithmetic(Metamethod.DIV, a, b);
    }

    LuaValue modulo(LuaValue a, LuaValue b) {
        return bothNumbers(a, b) ? Numbers.modulo(a, b) : arithmetic(Metamethod.MOD, a, b);
    }

    LuaValue power(LuaValue a, LuaValue b) {
        return bothNumbers(a, b) ? Numbers.power(a, b) : arithmetic(Metamethod.POW, a, b);
    }

    LuaValue negate(LuaValue a) {
        return a instanceof LuaNumber ? Numbers.subtract(LuaValue.ZERO, a) : arithmetic(Metamethod.UNM, a, a);
    }

    private static boolean bothNumbers(LuaValue a, LuaValue b) {
        return a instanceof LuaNumber && b instanceof LuaNumber;
    }

    /** The number that a value is or spells, or nil. */
    LuaValue toNumber(LuaValue value) {
        if (value instanceof LuaString string) {
            limiter.work(8L * string.m_length);
            return NumberParser.parse(string);
        }
        return value instanceof LuaNumber ? value : NIL;
    }

    private LuaValue arithmetic(Metamethod operation, LuaValue a, LuaValue b) {
        LuaValue x = toNumber(a);
        LuaValue y = toNumber(b);
        if (!isNil(x) && !isNil(y)) {
            return switch (operation) {
                case ADD -> add(x, y);
                case SUB -> subtract(x, y);
                case MUL -> multiply(x, y);
                case DIV -> divide(x, y);
                case MOD -> modulo(x, y);
                case POW -> power(x, y);
                default -> negate(x);
            };
        }
        LuaValue handler = binaryHandler(operation, a, b);
        if (isNil(handler)) {
            throw operandError("perform arithmetic on", isNil(x) ? a : b);
        }
        return interpreter.call(handler, a, b);
    }

    private LuaValue binaryHandler(Metamethod operation, LuaValue a, LuaValue b) {
        LuaValue handler = metamethod(a, operation);
        return !isNil(handler) ? handler : metamethod(b, operation);
    }

    boolean equal(LuaValue a, LuaValue b) {
        if (a instanceof LuaTable && b instanceof LuaTable && !Values.identical(a, b)) {
            LuaValue handler = binaryHandler(Metamethod.EQ, a, b);
            return !isNil(handler) && interpreter.call(handler, a, b).toboolean();
        }
        limiter.touch(a);
        return Values.rawEqual(a, b);
    }

    boolean less(LuaValue a, LuaValue b) {
        return bothNumbers(a, b) ? Numbers.less(a, b) : order(Metamethod.LT, a, b);
    }

    boolean lessOrEqual(LuaValue a, LuaValue b) {
        return bothNumbers(a, b) ? Numbers.lessOrEqual(a, b) : order(Metamethod.LE, a, b);
    }

    private boolean order(Metamethod operation, LuaValue a, LuaValue b) {
        if (a instanceof LuaString x && b instanceof LuaString y) {
            limiter.touch(x);
            int comparison = Strings.compare(x, y);
            return operation == Metamethod.LT ? comparison < 0 : comparison <= 0;
        }
        LuaValue handler = binaryHandler(operation, a, b);
        if (!isNil(handler)) {
            return interpreter.call(handler, a, b).toboolean();
        }
        if (operation == Metamethod.LE && !isNil(binaryHandler(Metamethod.LT, b, a))) {
            return !order(Metamethod.LT, b, a);
        }
        throw new ScriptError(
                a.type() == b.type()
                        ? "attempt to compare two " + a.typename() + " values"
                        : "attempt to compare " + a.typename() + " with " + b.typename());
    }

    LuaValue length(LuaValue value) {
        if (value instanceof LuaString string) {
            return LuaInteger.valueOf(string.m_length);
        }
        LuaValue handler = metamethod(value, Metamethod.LEN);
        if (!isNil(handler)) {
            return interpreter.call(handler, value, value);
        }
        if (value instanceof LuaTable table) {
            return LuaInteger.valueOf(table.rawlen());
        }
        throw operandError("get length of", value);
    }

    /** Joins the stack slots from {@code first} to {@code last}, from the right, overwriting them as it goes. */
    LuaValue concat(int first, int last) {
        int end = last;
        while (end > first) {
            int start = end + 1;
            while (start > first && Strings.isStringOrNumber(stack.values[start - 1])) {
                start--;
            }
            LuaValue joined =
                    start < end ? join(start, end) : concatByHandler(stack.values[end - 1], stack.values[end]);
            end = Math.min(start, end - 1);
            stack.values[end] = joined;
        }
        return stack.values[first];
    }

    private LuaString join(int first, int last) {
        long length = 0;
        for (int slot = first; slot <= last; slot++) {
            LuaString part = Strings.display(stack.values[slot]);
            stack.values[slot] = part;
            length += part.m_length;
        }
        byte[] bytes = limiter.allocate(length);
        int filled = 0;
        for (int slot = first; slot <= last; slot++) {
            LuaString part = (LuaString) stack.values[slot];
            part.copyInto(0, bytes, filled, part.m_length);
            filled += part.m_length;
        }
        return LuaString.valueUsing(bytes);
    }

    private LuaValue concatByHandler(LuaValue a, LuaValue b) {
        LuaValue handler = binaryHandler(Metamethod.CONCAT, a, b);
        if (isNil(handler)) {
            throw operandError("concatenate", Strings.isStringOrNumber(a) ? b : a);
        }
        return interpreter.call(handler, a, b);
    }

    /** What {@code tostring} gives. */
    LuaString toText(LuaValue value) {
        LuaValue handler = metamethod(value, Metamethod.TOSTRING);
        if (!isNil(handler)) {
            LuaValue text = interpreter.call(handler, value);
            if (!Strings.isStringOrNumber(text)) {
                throw new ScriptError("'__tostring' must return a string");
            }
            return Strings.display(text);
        }
        if (value instanceof LuaTable && metamethod(value, Metamethod.NAME) instanceof LuaString name) {
            return new Bytes(limiter)
                    .add(name)
                    .add(": " + Strings.address(value))
                    .toLua();
        }
        return Strings.display(value);
    }

    ScriptError operandError(String action, LuaValue culprit) {
        String name = stack.depth == 0 ? null : VariableNames.operand(stack, culprit);
        return new ScriptError("attempt to " + action + " a " + culprit.typename() + " value"
                + (name == null ? "" : " (" + name + ")"));
    }
}
