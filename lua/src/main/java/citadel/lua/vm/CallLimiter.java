package citadel.lua.vm;

import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;

/** Counts the work of a running call, and checks its deadline and its memory limit every so often. */
final class CallLimiter {
    /** A host function may take any time, so the clock is read at least once in 16 calls to them. */
    static final int HOST_CALL_STEPS = 128;

    /** A step is one turn of a loop, one call, or about as much other work. */
    private static final int STEPS_PER_POLL = 2048;

    /** Most searches end at once, so this is high. It still makes one poll of every half million slots. */
    private static final int SLOTS_PER_STEP = 256;

    static final int BYTES_PER_STEP = 16;
    static final int LARGE_ALLOCATION = 1 << 16;

    final MemoryMeter memory;
    private final Deadline deadline = new Deadline(Deadline.Clocks.SYSTEM);
    private final CallStack stack;
    private long stepsLeft;

    /** Whether a measurement came due in a Java function that could not see its callers. */
    private boolean measurementPostponed;

    CallLimiter(MemoryMeter memory, CallStack stack) {
        this.stack = stack;
        this.memory = memory;
    }

    void begin(Budget budget, WarmUpTime warmUp) {
        deadline.start(budget, warmUp);
        memory.beginCall();
        stepsLeft = memory.isMeasurementDue(0) ? 0 : STEPS_PER_POLL;
    }

    void end(boolean ranOutOfMemory) {
        memory.countAllocations();
        if (ranOutOfMemory) {
            memory.recover();
        } else {
            memory.endCall();
        }
    }

    /** Counts work, and never stops the call. Generated code and its helpers use this. */
    void charge(long steps) {
        stepsLeft -= steps;
    }

    /** Counts work, and says whether the caller has to move to the heap and {@link #step} there. */
    boolean mustPause(int steps) {
        stepsLeft -= steps;
        return stepsLeft < 0 && needsAttention();
    }

    /** The same before a Java function, so that a loop whose polls all fall inside such functions is measured too. */
    boolean mustPauseBeforeJava(int steps) {
        if (measurementPostponed) {
            measurementPostponed = false;
            pollSoon();
        }
        return mustPause(steps);
    }

    private boolean needsAttention() {
        memory.countAllocations();
        boolean needed = deadline.hasPassed() || memory.isMeasurementDue(0);
        stepsLeft = needed ? -1 : STEPS_PER_POLL;
        return needed;
    }

    /** Counts work, and may stop the call. */
    void step(long steps) {
        stepsLeft -= steps;
        if (stepsLeft < 0) {
            poll(0);
        }
    }

    /** Counts a pass over so many bytes. */
    void work(long bytes) {
        step(1 + bytes / BYTES_PER_STEP);
    }

    /** Counts hashing, comparing or copying a value, which takes time only for a long string. */
    void touch(LuaValue value) {
        if (value instanceof LuaString string && string.m_length >= Table.SHORT_STRING) {
            stepsLeft -= string.m_length / BYTES_PER_STEP;
        }
    }

    /** Counts looking for a table's next key, which may pass over all that has been removed from it. */
    void traverse(Table table) {
        stepsLeft -= (table.size + table.entriesEnd) / SLOTS_PER_STEP;
    }

    /** Forces a check at the next step. Use it after work of unknown size, where the call cannot be stopped. */
    void pollSoon() {
        stepsLeft = 0;
    }

    /** Checks the limit before a large block of memory is allocated. The Java function may be {@linkplain CallStack#requireComplete started again}. */
    void reserve(long bytes) {
        if (bytes >= LARGE_ALLOCATION) {
            poll(bytes);
            if (stack.isComplete() && stack.current.top instanceof JavaFrame frame) {
                frame.scratchBytes = Math.max(frame.scratchBytes, bytes);
            }
        } else {
            work(bytes);
        }
    }

    byte[] allocate(long length) {
        reserve(length);
        return new byte[(int) length];
    }

    /** Measures the state now, which also clears its weak tables, and gives the bytes it holds. */
    long collect() {
        stack.requireComplete();
        step(STEPS_PER_POLL);
        return memory.enforce(0);
    }

    /** Keeps work that is not the script's own from counting against it. */
    void excludeTime(long nanos) {
        deadline.excludeTime(nanos);
    }

    private void poll(long pendingBytes) {
        if (deadline.hasPassed()) {
            throw new Abort(Outcome.Kind.TIMED_OUT, "handler exceeded its time budget of " + deadline.describe());
        }
        memory.countAllocations();
        boolean due = memory.isMeasurementDue(pendingBytes);
        measurementPostponed = due && pendingBytes == 0 && !stack.isComplete();
        if (due && !measurementPostponed) {
            stack.requireComplete();
            long start = System.nanoTime();
            memory.enforce(pendingBytes);
            excludeTime(System.nanoTime() - start);
        }
        stepsLeft = STEPS_PER_POLL;
    }
}
