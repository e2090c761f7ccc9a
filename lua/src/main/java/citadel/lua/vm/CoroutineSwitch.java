package citadel.lua.vm;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;

/**
 * Passes control between coroutines, which takes no thread: all their frames are on the heap. A method that
 * switches gives the results for the coroutine that is current afterwards.
 */
@SuppressWarnings("ReferenceEquality") // The machine compares its values by identity.
final class CoroutineSwitch {
    private static final int MAX_NESTING = 200;

    private CoroutineSwitch() {}

    /** Makes the switch once the coroutine that is leaving has moved to the heap. */
    private static final class Transfer extends CallFrame {
        /** Null for a yield. */
        private final @Nullable Coroutine target;

        private final LuaValue values;

        Transfer(@Nullable Coroutine target, LuaValue values) {
            this.target = target;
            this.values = values;
        }

        @Override
        LuaValue start(LuaState state) {
            state.stack.current.pop();
            return Unboxed.results(state, target == null ? leave(state, false, values) : enter(state, target, values));
        }
    }

    /**
     * Return what this returns.
     *
     * @param values a boxed value or a tuple
     * @param wrapped whether errors are raised, and not returned after false
     */
    static LuaValue resume(LuaState state, Coroutine coroutine, LuaValue values, boolean wrapped) {
        if (coroutine.dead) {
            return refuse(wrapped, "cannot resume dead coroutine");
        }
        if (coroutine.active) {
            String reason =
                    isInSuspendedCall(state.stack, coroutine) ? " (it is part of a hook or task that is waiting)" : "";
            return refuse(wrapped, "cannot resume non-suspended coroutine" + reason);
        }
        if (state.stack.current.nesting == MAX_NESTING) {
            return refuse(wrapped, "C stack overflow (more than " + MAX_NESTING + " nested coroutines)");
        }
        coroutine.wrapped = wrapped;
        return state.stack.capture(new Transfer(coroutine, values));
    }

    private static boolean isInSuspendedCall(CallStack stack, Coroutine active) {
        for (Coroutine running = stack.current; running != null; running = running.resumer) {
            if (running == active) {
                return false;
            }
        }
        // One that is being closed has no frames, and nor has the main coroutine of a call that has ended.
        return active.top != null;
    }

    private static LuaValue enter(LuaState state, Coroutine coroutine, LuaValue values) {
        CallStack stack = state.stack;
        coroutine.active = true;
        coroutine.resumer = stack.current;
        coroutine.nesting = stack.current.nesting + 1;
        coroutine.reentriesAtResume = stack.reentries;
        stack.current = coroutine;
        LuaValue body = coroutine.body;
        if (body == null) {
            return values;
        }
        coroutine.body = null;
        return stack.invoke(0, body, Tuple.flatten(state, values).values);
    }

    private static LuaValue refuse(boolean wrapped, String why) {
        if (wrapped) {
            throw new ScriptError(why);
        }
        return new Tuple(LuaValue.FALSE, Lua.string(why));
    }

    static boolean canYield(CallStack stack, Coroutine coroutine) {
        return !coroutine.isMain && (coroutine != stack.current || coroutine.reentriesAtResume == stack.reentries);
    }

    /** Yields a boxed value or a tuple. Return what this returns. */
    static LuaValue suspend(LuaState state, LuaValue values) {
        Coroutine coroutine = state.stack.current;
        if (!canYield(state.stack, coroutine)) {
            throw new ScriptError(
                    coroutine.isMain
                            ? "attempt to yield from outside a coroutine"
                            : "attempt to yield across a C-call boundary");
        }
        return state.stack.capture(new Transfer(null, values));
    }

    /** The function of the current coroutine has returned. */
    static LuaValue finish(LuaState state, LuaValue results) {
        return Unboxed.results(state, leave(state, true, Unboxed.box(results, state.number)));
    }

    /** Nothing in the current coroutine has caught an error. */
    static LuaValue fail(LuaState state, ScriptError error) {
        Coroutine coroutine = state.stack.current;
        coroutine.error = error.value;
        switchToResumer(state.stack, true);
        if (coroutine.wrapped) {
            throw error.passedOn(Objects.requireNonNull(close(state, coroutine)));
        }
        return new Tuple(LuaValue.FALSE, error.value);
    }

    /** Ends a coroutine that is suspended or dead. Gives the last error of it or of its variables, or null. */
    static @Nullable LuaValue close(LuaState state, Coroutine coroutine) {
        LuaValue error = coroutine.error;
        coroutine.error = null;
        coroutine.body = null;
        coroutine.active = true;
        coroutine.closing = true;
        try {
            return ProtectedFrame.closeAll(state, coroutine.unwindTo(null), error);
        } finally {
            coroutine.active = false;
            coroutine.dead = true;
        }
    }

    /** Ends the current coroutine and all that resumed it. Gives the values that they had yet to close. */
    static List<LuaValue> abandonAll(CallStack stack) {
        List<LuaValue> toClose = stack.current.unwindTo(null);
        while (!stack.current.isMain) {
            switchToResumer(stack, true);
            toClose.addAll(stack.current.unwindTo(null));
        }
        return toClose;
    }

    /** @param boxed a value or a tuple */
    private static LuaValue leave(LuaState state, boolean dead, LuaValue boxed) {
        boolean wrapped = state.stack.current.wrapped;
        switchToResumer(state.stack, dead);
        return wrapped ? boxed : boxed == Tuple.EMPTY ? LuaValue.TRUE : Tuple.flatten(state, LuaValue.TRUE, boxed);
    }

    private static void switchToResumer(CallStack stack, boolean dead) {
        Coroutine coroutine = stack.current;
        coroutine.active = false;
        coroutine.dead = dead;
        stack.current = Objects.requireNonNull(coroutine.resumer);
        coroutine.resumer = null;
    }
}
