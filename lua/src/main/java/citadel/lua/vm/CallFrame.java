package citadel.lua.vm;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;

/**
 * A call in progress that has moved from the Java stack to the heap. The {@link CallStack} calls the top frame, and each
 * of these methods returns either results for the frame that is then on top, or {@link Unboxed#PENDING} if a new top
 * frame is to be started.
 */
abstract class CallFrame {
    @Nullable
    CallFrame caller;

    /** How many values it counts for in the limit of the stack. This does not change while it is on the stack. */
    int valueCount;

    /** Does the work that this frame left the Java stack for. */
    LuaValue start(LuaState state) {
        throw new IllegalStateException(this + " only waits for results");
    }

    /** Takes the results that this frame was waiting for. */
    LuaValue resume(LuaState state, LuaValue results) {
        throw new IllegalStateException(this + " waits for no results");
    }

    /** Whether it counts as a level for {@code error}. */
    boolean isCall() {
        return true;
    }

    /** Shows the walk the values that this holds, and gives its own size in bytes. */
    long scan(HeapWalk walk) {
        return 32;
    }

    /** Adds the values of its to-be-closed variables, the newest first. */
    void collectToClose(List<LuaValue> values) {}

    /** {@code "file:line: "}, or nothing for Java code. */
    String position() {
        return "";
    }
}
