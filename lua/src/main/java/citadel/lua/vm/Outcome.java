package citadel.lua.vm;

import static org.luaj.vm2.LuaValue.NIL;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;

/** How a call into Lua ended. */
public sealed interface Outcome {
    record Returned(List<LuaValue> values) implements Outcome {
        /** The first result, or nil if there is none. */
        public LuaValue first() {
            return values.isEmpty() ? NIL : values.get(0);
        }
    }

    /** A host function has called {@link Args#suspend} with that request. */
    record Suspended(SuspendedCall call, Object request) implements Outcome {}

    /**
     * A call that did not return.
     *
     * @param message begins with {@code file:line:} whenever Lua code was running. It may hold the script's own text,
     *     line breaks included, so escape it for a log.
     * @param traceback one line per call, innermost first
     * @param cause the Java exception of a {@link Kind#HOST_FAULT}, to be logged with its stack trace
     */
    record Failed(
            Kind kind,
            String message,
            List<String> traceback,
            @Nullable Throwable cause) implements Outcome {}

    enum Kind {
        ERROR,
        TIMED_OUT,
        OUT_OF_MEMORY,
        STACK_OVERFLOW,
        /** A host function threw something other than a {@link ScriptError}: a bug in the server. */
        HOST_FAULT
    }
}
