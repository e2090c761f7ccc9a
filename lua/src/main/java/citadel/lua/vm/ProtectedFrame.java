package citadel.lua.vm;

import static citadel.lua.vm.Unboxed.PENDING;
import static citadel.lua.vm.Values.isNil;
import static org.luaj.vm2.LuaValue.NIL;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;

/** A call of {@code pcall} or {@code xpcall}. After an error it closes the variables of the frames that it dropped. */
@SuppressWarnings("ReferenceEquality") // The machine compares its values by identity.
final class ProtectedFrame extends CallFrame {
    /** A handler that fails is called again with its own error, up to this many times. */
    private static final int MAX_HANDLER_FAILURES = 200;

    /** Nil for {@code pcall}. */
    private final LuaValue handler;

    private final Deque<LuaValue> toClose = new ArrayDeque<>(0);
    private boolean closing;
    private @Nullable LuaValue error;
    private int runningHandlers;

    private ProtectedFrame(LuaValue handler) {
        this.handler = handler;
    }

    /** Returns as {@link Code#call} does. */
    static LuaValue call(Args args, LuaValue function, LuaValue[] arguments, LuaValue handler) {
        LuaState state = args.state;
        LuaValue results = args.invoke(function, arguments);
        return results == PENDING ? state.stack.capture(new ProtectedFrame(handler)) : succeeded(state, results);
    }

    /**
     * Closes values whose frames are gone. Their metamethods cannot yield.
     *
     * @param error what ended those frames, or null
     * @return the last error, or null if there has been none
     */
    static @Nullable LuaValue closeAll(LuaState state, List<LuaValue> values, @Nullable LuaValue error) {
        ProtectedFrame frame = new ProtectedFrame(NIL);
        frame.toClose.addAll(values);
        frame.closing = true;
        frame.error = error;
        if (!values.isEmpty()) {
            state.stack.runFromJava(frame);
        }
        return frame.error;
    }

    /** Calls the {@code __close} metamethod of a value. */
    static LuaValue close(LuaState state, LuaValue value, LuaValue error) {
        return state.stack.invoke(0, state.operators.metamethod(value, Metamethod.CLOSE), value, error);
    }

    private static LuaValue succeeded(LuaState state, LuaValue results) {
        return Tuple.flatten(state, LuaValue.TRUE, Unboxed.box(results, state.number));
    }

    /** Takes an error that was raised above this frame. The handler runs while the stack is still as it was then. */
    LuaValue recover(LuaState state, LuaValue raised) {
        if (isNil(handler)) {
            return unwind(state, raised);
        }
        if (++runningHandlers > MAX_HANDLER_FAILURES) {
            return unwind(state, Lua.string(ScriptError.IN_HANDLER));
        }
        return state.stack.then(
                state.stack.invoke(0, handler, raised), false, results -> unwind(state, Unboxed.first(state, results)));
    }

    private LuaValue unwind(LuaState state, LuaValue raised) {
        List<LuaValue> dropped = state.stack.current.unwindTo(this);
        for (int i = dropped.size() - 1; i >= 0; i--) {
            toClose.push(dropped.get(i));
        }
        closing = true;
        error = raised;
        runningHandlers = 0;
        return start(state);
    }

    /** Closes the next value. */
    @Override
    LuaValue start(LuaState state) {
        LuaValue raised = error == null ? NIL : error;
        if (!toClose.isEmpty()) {
            return close(state, toClose.pop(), raised);
        }
        state.stack.current.pop();
        return new Tuple(LuaValue.FALSE, raised);
    }

    @Override
    LuaValue resume(LuaState state, LuaValue results) {
        if (closing) {
            return start(state);
        }
        state.stack.current.pop();
        return succeeded(state, results);
    }

    @Override
    void collectToClose(List<LuaValue> values) {
        values.addAll(toClose);
    }

    @Override
    long scan(HeapWalk walk) {
        walk.visit(handler);
        walk.visit(error == null ? NIL : error);
        toClose.forEach(walk::visit);
        return 80 + 4L * toClose.size();
    }
}
