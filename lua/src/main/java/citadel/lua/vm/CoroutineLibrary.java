package citadel.lua.vm;

import static org.luaj.vm2.LuaValue.varargsOf;

import java.util.List;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** The {@code coroutine} table. */
final class CoroutineLibrary {
    static final Library LIBRARY = new Library("coroutine")
            .with("close", args -> args.onStack(CoroutineLibrary::close))
            .with("create", args -> new Coroutine(args.function(1)))
            .with("isyieldable", CoroutineLibrary::isYieldable)
            .with("resume", args -> CoroutineSwitch.resume(args.state, coroutine(args), args.listFrom(2), false))
            .with("running", args -> varargsOf(args.state.stack.current, Values.of(args.state.stack.current.isMain)))
            .with("status", args -> coroutine(args).status(args.state.stack).word)
            .with("wrap", args -> Library.function("wrap", new Wrapped(new Coroutine(args.function(1)))))
            .with("yield", args -> CoroutineSwitch.suspend(args.state, args.listFrom(1)));

    /** The function that {@code coroutine.wrap} gives. */
    private record Wrapped(Coroutine coroutine) implements StatefulFunction {
        @Override
        public Varargs call(Args args) {
            return CoroutineSwitch.resume(args.state, coroutine, args.listFrom(1), true);
        }

        @Override
        public List<LuaValue> held() {
            return List.of(coroutine);
        }
    }

    private CoroutineLibrary() {}

    private static Coroutine coroutine(Args args) {
        if (args.get(1) instanceof Coroutine coroutine) {
            return coroutine;
        }
        throw args.typeError(1, "thread");
    }

    private static Varargs isYieldable(Args args) {
        CallStack stack = args.state.stack;
        return Values.of(CoroutineSwitch.canYield(stack, args.count() == 0 ? stack.current : coroutine(args)));
    }

    private static Varargs close(Args args) {
        Coroutine coroutine = coroutine(args);
        if (coroutine.active) {
            throw new ScriptError("cannot close a " + Lua.text(coroutine.status(args.state.stack).word) + " coroutine");
        }
        LuaValue error = CoroutineSwitch.close(args.state, coroutine);
        return error == null ? LuaValue.TRUE : varargsOf(LuaValue.FALSE, error);
    }
}
