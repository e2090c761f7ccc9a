package citadel.lua.vm;

import static citadel.lua.vm.Unboxed.PENDING;

import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;

/**
 * The calls in progress, and the loop that runs them.
 *
 * <p>Lua functions call each other on the Java stack for as long as they can. One that meets anything unusual saves its
 * registers in a {@link CallFrame} and returns {@link Unboxed#PENDING}, and so does each of its callers. The loop here then
 * has the whole stack on the heap. It does what was needed, such as a metamethod, an error, a yield or a measurement of
 * memory, and goes on with the top frame. The others stay on the heap until they are returned to, so no frame is saved
 * twice for one call.
 */
@SuppressWarnings("ReferenceEquality") // The machine compares its values by identity.
final class CallStack {
    private static final int MAX_VALUES = 1_000_000;

    /** The most that a library function returns, which leaves room on the stack to pass them on. */
    static final int MAX_RESULTS = MAX_VALUES - 50;

    private static final int MAX_DEPTH = 100_000;

    /** How far the handler of a stack overflow may go past the limits, in frames. It gets ten times as many values. */
    private static final int HANDLER_DEPTH = 1000;

    /** Calls back into Lua from Java, such as those of {@code table.sort}, stay on the Java stack. */
    private static final int MAX_REENTRIES = 200;

    /** Starts a Java function again, with its callers on the heap. It must not have had any effect yet. */
    static final class Incomplete extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private Incomplete() {
            super(null, null, false, false);
        }
    }

    private final Coroutine idle = new Coroutine(null);

    Coroutine current = idle;

    /** How many Java functions are waiting for Lua code. No yield can pass one. */
    int reentries;

    /** Set by a host function that suspends the call. */
    @Nullable
    Object request;

    private final LuaState state;

    /** Whether every call in progress has a frame here. */
    private boolean complete = true;

    /** The frames that are being captured, the outermost first. Until they are linked, each one's caller is its callee. */
    private @Nullable CallFrame captured;

    CallStack(LuaState state) {
        this.state = state;
    }

    /** Saves the frame of a function that is about to return what this returns. Callees come before their callers. */
    LuaValue capture(CallFrame frame) {
        frame.caller = captured;
        captured = frame;
        return PENDING;
    }

    /** Raises an error from code that must not throw. Return what this returns. */
    LuaValue fail(ScriptError error) {
        return capture(new CallFrame() {
            @Override
            LuaValue start(LuaState unused) {
                current.pop();
                throw error;
            }
        });
    }

    /**
     * Passes the results of a call to a function, now or when they are known.
     *
     * @param isCall whether a library function is waiting for them, and not an operator or an error
     */
    LuaValue then(LuaValue results, boolean isCall, UnaryOperator<LuaValue> next) {
        if (results != PENDING) {
            return Unboxed.results(state, next.apply(results));
        }
        return capture(new CallFrame() {
            @Override
            boolean isCall() {
                return isCall;
            }

            @Override
            LuaValue resume(LuaState unused, LuaValue known) {
                current.pop();
                return then(known, isCall, next);
            }
        });
    }

    /** Calls a function that may yield. Returns as {@link Code#call} does. */
    LuaValue invoke(int depth, LuaValue function, LuaValue... arguments) {
        boolean wasComplete = complete;
        complete = false;
        LuaValue results = Dispatch.call(state, function, wasComplete ? 0 : depth, arguments);
        complete = wasComplete;
        return results;
    }

    /** Calls a function from Java, which no yield can pass, and gives its first result. */
    LuaValue call(LuaValue function, LuaValue... arguments) {
        return Unboxed.first(state, callForResults(function, arguments));
    }

    /** The same, but it gives what {@code pcall} would. */
    LuaValue[] callProtected(LuaValue function, LuaValue argument) {
        return Unboxed.all(state, callForResults(BaseLibrary.PCALL, function, argument));
    }

    private LuaValue callForResults(LuaValue function, LuaValue... arguments) {
        enterFromJava();
        try {
            LuaValue results = invoke(0, function, arguments);
            return results == PENDING ? run(current, current.top, results) : results;
        } finally {
            reentries--;
        }
    }

    /** Starts a frame from Java, and runs until it has ended. */
    void runFromJava(CallFrame frame) {
        enterFromJava();
        try {
            run(current, current.top, capture(frame));
        } finally {
            reentries--;
        }
    }

    private void enterFromJava() {
        requireComplete();
        if (reentries == MAX_REENTRIES) {
            throw ScriptError.stackOverflow("more than " + MAX_REENTRIES + " nested callbacks from the library");
        }
        reentries++;
    }

    boolean isComplete() {
        return complete;
    }

    /** For a Java function that needs to see its callers. If it cannot, it is started again when it can. */
    void requireComplete() {
        if (!complete) {
            throw new Incomplete();
        }
    }

    /** The frame whose instruction is being done, or null if a Java function is running. */
    @Nullable
    LuaFrame runningLuaFrame() {
        return complete && current.top instanceof LuaFrame frame ? frame : null;
    }

    /** Takes the top frame off, because its generated code is about to run again. */
    void moveTopToJava() {
        current.pop();
        complete = false;
    }

    /** The frame so many calls out from the running one, or null. */
    @Nullable
    CallFrame at(long level) {
        CallFrame frame = current.top;
        for (long i = 0; i < level && frame != null; i++) {
            do {
                frame = frame.caller;
            } while (frame != null && !frame.isCall());
        }
        return frame;
    }

    /** Forgets what a Java error left half done. The frames that were on the heap stay. */
    void recover() {
        captured = null;
        complete = true;
    }

    void becomeIdle() {
        current = idle;
        request = null;
    }

    /**
     * Runs frames until there are results for the floor, and gives those. It gives {@code PENDING} if the call has been
     * suspended. An error that nothing above the floor catches is thrown, and its frames stay.
     *
     * @param floor a frame of that coroutine, or null for its bottom
     */
    LuaValue run(Coroutine home, @Nullable CallFrame floor, LuaValue first) {
        LuaValue results = first;
        ScriptError error = null;
        while (true) {
            complete = true;
            ProtectedFrame catcher = error == null ? null : nearestCatcher(floor);
            if (error != null && catcher == null && current == home) {
                throw error;
            }
            try {
                if (error != null) {
                    results =
                            catcher != null ? catcher.recover(state, error.value) : CoroutineSwitch.fail(state, error);
                    error = null;
                } else if (request != null) {
                    return PENDING;
                } else if (results == PENDING) {
                    results = linkCaptured().start(state);
                } else if (current.top == floor && current == home) {
                    return results;
                } else {
                    CallFrame top = current.top;
                    results = top == null ? CoroutineSwitch.finish(state, results) : top.resume(state, results);
                }
            } catch (ScriptError e) {
                error = e.locate(this);
                // Throwing costs far more than a step.
                state.limiter.charge(CallLimiter.HOST_CALL_STEPS);
            }
        }
    }

    private @Nullable ProtectedFrame nearestCatcher(@Nullable CallFrame floor) {
        for (CallFrame frame = current.top; frame != floor && frame != null; frame = frame.caller) {
            if (frame instanceof ProtectedFrame catcher) {
                return catcher;
            }
        }
        return null;
    }

    /** Puts the captured frames on the stack, and gives the top one. */
    private CallFrame linkCaptured() {
        Coroutine coroutine = current;
        CallFrame top = coroutine.top;
        for (CallFrame frame = captured; frame != null; ) {
            CallFrame callee = frame.caller;
            frame.caller = top;
            top = frame;
            coroutine.depth++;
            coroutine.valueCount += frame.valueCount;
            frame = callee;
        }
        coroutine.top = top;
        captured = null;
        int extra = coroutine.overflowed ? HANDLER_DEPTH : 0;
        if (coroutine.depth > MAX_DEPTH + extra || coroutine.valueCount > MAX_VALUES + 10 * extra) {
            coroutine.overflowed = true;
            throw extra > 0
                    ? new ScriptError(ScriptError.IN_HANDLER)
                    : ScriptError.stackOverflow(
                            coroutine.depth > MAX_DEPTH
                                    ? "more than " + MAX_DEPTH + " nested calls"
                                    : "more than " + MAX_VALUES + " values on the stack");
        }
        return Objects.requireNonNull(top);
    }
}
