package citadel.lua.vm;

import static citadel.lua.vm.Values.isNil;
import static org.luaj.vm2.LuaValue.NIL;
import static org.luaj.vm2.LuaValue.NONE;
import static org.luaj.vm2.LuaValue.varargsOf;

import citadel.lua.compiler.Numerals;
import java.util.Arrays;
import org.luaj.vm2.LuaInteger;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** The global functions. */
final class BaseLibrary {
    static final Builtin NEXT = Library.function("next", BaseLibrary::next);

    /** The iterator of {@code ipairs}. */
    static final Builtin NEXT_INDEX = Library.function("for iterator", BaseLibrary::nextIndex);

    static final Builtin PCALL =
            Library.function("pcall", args -> ProtectedFrame.call(args, args.any(1), args.from(2), NIL));

    static final Library LIBRARY = new Library("")
            .constant("_VERSION", Lua.string("Lua 5.4"))
            .with(NEXT)
            .with("assert", BaseLibrary::assertTrue)
            .with("collectgarbage", BaseLibrary::collectGarbage)
            .with("error", BaseLibrary::error)
            .with("getmetatable", BaseLibrary::getMetatable)
            .with("ipairs", args -> varargsOf(NEXT_INDEX, indexable(args), LuaValue.ZERO))
            .with("load", LoadFunction::load)
            .with("pairs", BaseLibrary::pairs)
            .with(PCALL)
            .constant("print", Lua.function("print", BaseLibrary::print))
            .with("rawequal", BaseLibrary::rawEqual)
            .with("rawget", args -> args.table(1).rawget(key(args)))
            .with("rawlen", BaseLibrary::rawLength)
            .with("rawset", BaseLibrary::rawSet)
            .with("require", args -> args.state.modules.require(args))
            .with("select", BaseLibrary::select)
            .with("setmetatable", BaseLibrary::setMetatable)
            .with("tonumber", BaseLibrary::toNumber)
            .with("tostring", args -> args.state.operators.toText(args.any(1)))
            .with("type", args -> typeName(args.any(1)))
            .with("xpcall", args -> ProtectedFrame.call(args, args.get(1), args.from(3), args.function(2)));

    /** By LuaJ's type number. */
    private static final LuaString[] TYPE_NAMES = Arrays.stream(LuaValue.TYPE_NAMES)
            .map(Lua::string)
            .map(Names::intern)
            .toArray(LuaString[]::new);

    private BaseLibrary() {}

    private static LuaString typeName(LuaValue value) {
        return TYPE_NAMES[value.type()];
    }

    private static Varargs assertTrue(Args args) {
        if (args.any(1).toboolean()) {
            return args.listFrom(1);
        }
        throw args.count() < 2 ? new ScriptError("assertion failed!") : ScriptError.raised(args.get(2), 1);
    }

    private static Varargs error(Args args) {
        throw ScriptError.raised(args.get(1), args.integerOr(2, 1));
    }

    private static Varargs collectGarbage(Args args) {
        String option = args.has(1) ? args.text(1) : "collect";
        return switch (option) {
            case "count" -> Lua.number(args.state.limiter.collect() / 1024.0);
            case "collect" -> {
                args.state.limiter.collect();
                yield LuaValue.ZERO;
            }
            case "step", "isrunning" -> LuaValue.TRUE;
            case "incremental", "generational" -> Lua.string("incremental");
            case "stop", "restart", "setpause", "setstepmul" -> LuaValue.ZERO;
            default -> throw args.error(1, "invalid option '" + option + "'");
        };
    }

    private static Varargs getMetatable(Args args) {
        LuaValue metatable = args.state.operators.metatable(args.any(1));
        if (metatable == null) {
            return NIL;
        }
        LuaValue shown = metatable.rawget(Metamethod.METATABLE.key);
        return isNil(shown) ? metatable : shown;
    }

    private static Varargs setMetatable(Args args) {
        LuaTable table = args.table(1);
        if (args.count() < 2 || (args.has(2) && !args.get(2).istable())) {
            throw args.typeError(2, "nil or table");
        }
        if (!isNil(args.state.operators.metamethod(table, Metamethod.METATABLE))) {
            throw new ScriptError("cannot change a protected metatable");
        }
        if (args.has(2) && !isNil(args.get(2).rawget(Metamethod.GC.key))) {
            throw args.error(2, "'__gc' is not supported: clean up in a hook instead");
        }
        return table.setmetatable(args.get(2));
    }

    private static Varargs next(Args args) {
        Table table = (Table) args.table(1);
        args.state.limiter.touch(args.get(2));
        args.state.limiter.traverse(table);
        return table.next(args.get(2));
    }

    private static Varargs nextIndex(Args args) {
        LuaValue index = Numbers.of(args.integer(2) + 1);
        LuaValue item = args.state.operators.index(args.get(1), index);
        return isNil(item) ? NIL : varargsOf(index, item);
    }

    /** Refuses a wrong argument here, where the message can name {@code ipairs}, and not at the first step. */
    private static LuaValue indexable(Args args) {
        return args.state.operators.metatable(args.get(1)) != null ? args.get(1) : args.table(1);
    }

    private static Varargs pairs(Args args) {
        LuaValue handler = args.state.operators.metamethod(args.get(1), Metamethod.PAIRS);
        if (isNil(handler)) {
            return varargsOf(NEXT, args.table(1), NIL);
        }
        return args.state.stack.then(
                args.invoke(handler, args.get(1)),
                true,
                results ->
                        new Tuple(Unboxed.first(args.state, results), Tuple.pick(results, 1), Tuple.pick(results, 2)));
    }

    private static Varargs print(Args args) {
        Bytes line = new Bytes(args.state.limiter);
        for (int i = 1; i <= args.count(); i++) {
            if (i > 1) {
                line.add('\t');
            }
            line.add(args.state.operators.toText(args.get(i)));
        }
        args.state.host.print(Lua.bytes(line.toLua()));
        return NONE;
    }

    private static LuaValue key(Args args) {
        args.state.limiter.touch(args.any(2));
        return args.get(2);
    }

    private static Varargs rawEqual(Args args) {
        return LuaValue.valueOf(Values.rawEqual(args.any(1), key(args)));
    }

    private static Varargs rawLength(Args args) {
        if (!args.isString(1) && !args.get(1).istable()) {
            throw args.typeError(1, "table or string");
        }
        return LuaInteger.valueOf(args.get(1).rawlen());
    }

    private static Varargs rawSet(Args args) {
        args.table(1).rawset(key(args), args.any(3));
        return args.get(1);
    }

    private static Varargs select(Args args) {
        int count = args.count() - 1;
        if (args.get(1) instanceof LuaString selector && Strings.peek(selector, 0) == '#') {
            return LuaInteger.valueOf(count);
        }
        long first = Strings.fromEnd(args.integer(1), count);
        if (first < 1) {
            throw args.error(1, "index out of range");
        }
        return args.listFrom((int) Math.min(first, count + 1L) + 1);
    }

    private static Varargs toNumber(Args args) {
        if (!args.has(2)) {
            return args.state.operators.toNumber(args.any(1));
        }
        long base = args.integer(2);
        if (!args.isString(1)) {
            throw args.typeError(1, "string");
        }
        if (base < Character.MIN_RADIX || base > Character.MAX_RADIX) {
            throw args.error(2, "base out of range");
        }
        Long number = Numerals.parse(Strings.latin1(args.scannedString(1)), (int) base);
        return number == null ? NIL : Numbers.of(number);
    }
}
