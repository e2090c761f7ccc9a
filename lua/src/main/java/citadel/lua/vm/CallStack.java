package citadel.lua.vm;

import static org.luaj.vm2.LuaValue.NIL;

import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;

/**
 * A state's registers and frames. They are on the heap, so Lua recursion uses no Java stack.
 *
 * <p>An error pops nothing on its way up. Whoever catches it can see where it happened, and then calls {@link #unwind}.
 */
final class CallStack {
    static final int MAX_VALUES = 1_000_000;
    private static final int MAX_DEPTH = 100_000;

    /** Calls back into Lua from Java ({@code pcall}, metamethods, comparators) do use the Java stack. */
    private static final int MAX_REENTRIES = 200;

    private static final int IDLE_VALUES = 256;
    private static final int IDLE_FRAMES = 32;

    /** A point to unwind to. */
    record Mark(int depth, int reentries, int firstFree) {}

    /** Replaced when it grows: do not hold it across anything that can call a function. */
    LuaValue[] values = new LuaValue[IDLE_VALUES];

    /** The end of the last open-ended list of arguments or results. */
    int top;

    int depth;
    private int reentries;
    private CallFrame[] frames = new CallFrame[IDLE_FRAMES];
    private @Nullable Upvalue openUpvalues;

    /** The frame {@code level} calls out from the running one. */
    CallFrame at(int level) {
        return frames[depth - 1 - level];
    }

    int firstFree() {
        return depth == 0 ? 0 : frames[depth - 1].limit;
    }

    CallFrame push(LuaValue function, int origin, int base, int limit) {
        ensure(limit);
        if (depth == frames.length) {
            if (depth == MAX_DEPTH) {
                throw ScriptError.stackOverflow("more than " + MAX_DEPTH + " nested calls");
            }
            frames = Arrays.copyOf(frames, Math.min(2 * depth, MAX_DEPTH));
        }
        CallFrame frame = frames[depth];
        if (frame == null) {
            frame = new CallFrame();
            frames[depth] = frame;
        }
        depth++;
        frame.function = function;
        frame.origin = origin;
        frame.base = base;
        frame.limit = limit;
        frame.scratchBytes = 0;
        return frame;
    }

    void ensure(int size) {
        if (size > values.length) {
            if (size > MAX_VALUES) {
                throw ScriptError.stackOverflow("more than " + MAX_VALUES + " values on the stack");
            }
            values = Arrays.copyOf(values, Math.min(2 * size, MAX_VALUES));
        }
    }

    void enterFromJava() {
        if (++reentries > MAX_REENTRIES) {
            throw ScriptError.stackOverflow(
                    "more than " + MAX_REENTRIES + " nested calls through pcall, metamethods or callbacks");
        }
    }

    void returnToJava() {
        reentries--;
    }

    Mark mark() {
        return new Mark(depth, reentries, firstFree());
    }

    void unwind(Mark mark) {
        closeUpvalues(mark.firstFree());
        depth = mark.depth();
        reentries = mark.reentries();
        top = mark.firstFree();
    }

    /** Releases what the outermost call left on the stack, so that an idle state is small. */
    void release() {
        if (values.length > IDLE_VALUES) {
            values = new LuaValue[IDLE_VALUES];
        }
        if (frames.length > IDLE_FRAMES) {
            frames = Arrays.copyOf(frames, IDLE_FRAMES);
        }
        dropDead(0);
    }

    /** Visits the values in use and drops the rest, which would otherwise hold memory that no one counts. */
    void forEachLive(Consumer<LuaValue> visitor) {
        int end = Math.min(Math.max(firstFree(), top), values.length);
        for (int slot = 0; slot < end; slot++) {
            if (values[slot] != null) {
                visitor.accept(values[slot]);
            }
        }
        dropDead(end);
    }

    void noteScratch(long bytes) {
        if (depth > 0 && at(0).function instanceof Builtin) {
            at(0).scratchBytes = Math.max(at(0).scratchBytes, bytes);
        }
    }

    /** The buffers of the Java functions that are waiting for a callback to return. */
    long waitingScratchBytes() {
        long bytes = 0;
        for (int level = 1; level < depth; level++) {
            bytes += at(level).scratchBytes;
        }
        return bytes;
    }

    private void dropDead(int firstSlot) {
        Arrays.fill(values, firstSlot, values.length, null);
        for (int i = depth; i < frames.length && frames[i] != null; i++) {
            frames[i].function = NIL;
        }
    }

    Upvalue capture(int slot) {
        Upvalue above = null;
        Upvalue found = openUpvalues;
        while (found != null && found.slot > slot) {
            above = found;
            found = found.next;
        }
        if (found != null && found.slot == slot) {
            return found;
        }
        Upvalue created = new Upvalue(slot, found);
        if (above == null) {
            openUpvalues = created;
        } else {
            above.next = created;
        }
        return created;
    }

    void closeUpvalues(int firstSlot) {
        for (Upvalue open = openUpvalues; open != null && open.slot >= firstSlot; open = openUpvalues) {
            openUpvalues = open.next;
            open.value = values[open.slot];
            open.slot = Upvalue.CLOSED;
            open.next = null;
        }
    }

    /** The position of the call {@code level} frames out, or nothing if that is not Lua code. */
    String position(long level) {
        return level < depth ? at((int) level).position() : "";
    }

    /** The position of the innermost Lua code, or nothing if there is none. */
    String innermostPosition() {
        for (int level = 0; level < depth; level++) {
            if (at(level).function instanceof Closure) {
                return at(level).position();
            }
        }
        return "";
    }
}
