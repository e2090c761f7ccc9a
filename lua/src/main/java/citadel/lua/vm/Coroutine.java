package citadel.lua.vm;

import static org.luaj.vm2.LuaValue.NIL;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;

/** A stack of {@link CallFrame}s. Each call from the host has one too, which scripts see as the main coroutine. */
final class Coroutine extends MachineValue {
    enum Status {
        SUSPENDED,
        RUNNING,
        NORMAL,
        DEAD;

        @SuppressWarnings("ImmutableEnumChecker") // Nothing changes the bytes of a string.
        final LuaValue word = Names.intern(Lua.string(name().toLowerCase(Locale.ROOT)));
    }

    final boolean isMain;

    /** Whether it is running or has resumed another, and whether it has ended. */
    boolean active;

    boolean dead;

    @Nullable
    CallFrame top;

    /** The number of frames, and the values that they hold. */
    int depth;

    int valueCount;

    /** Whether it has had a stack overflow and has not yet come down from it. */
    boolean overflowed;

    /** Whether its variables are being closed. */
    boolean closing;

    /** Its function, until it is first resumed. */
    @Nullable
    LuaValue body;

    /** The error that ended it, until it is closed. Its frames stay until then too. */
    @Nullable
    LuaValue error;

    /** These describe the latest resume, and only matter while it runs or is normal. */
    @Nullable
    Coroutine resumer;

    int nesting;
    int reentriesAtResume;

    boolean wrapped;

    /** @param body null for the main coroutine of a call */
    Coroutine(@Nullable LuaValue body) {
        this.body = body;
        isMain = body == null;
        active = isMain;
    }

    @Override
    public int type() {
        return TTHREAD;
    }

    Status status(CallStack stack) {
        if (active) {
            return (equals(stack.current) || closing) ? Status.RUNNING : Status.NORMAL;
        }
        return dead ? Status.DEAD : Status.SUSPENDED;
    }

    void pop() {
        CallFrame popped = Objects.requireNonNull(top);
        top = popped.caller;
        popped.caller = null;
        depth--;
        valueCount -= popped.valueCount;
    }

    /** Drops the frames above one, or all for null. Gives the values that they had yet to close, the newest first. */
    List<LuaValue> unwindTo(@Nullable CallFrame kept) {
        List<LuaValue> toClose = new ArrayList<>(0);
        while (top != kept && top != null) {
            top.collectToClose(toClose);
            pop();
        }
        overflowed = false;
        return toClose;
    }

    @Override
    long scan(HeapWalk walk) {
        for (LuaValue held : Arrays.asList(body, error, resumer)) {
            walk.visit(held == null ? NIL : held);
        }
        long bytes = 56;
        for (CallFrame frame = top; frame != null; frame = frame.caller) {
            bytes += frame.scan(walk);
        }
        return bytes;
    }
}
