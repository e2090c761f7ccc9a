package citadel.lua;

import citadel.lua.bindings.DataFiles;
import citadel.lua.vm.LuaProgram;
import java.time.Duration;
import java.util.function.LongSupplier;

/**
 * The newest version of the script, and the pace at which running states take it up: one at a time, and in a fifth of
 * one thread's time. A state keeps its old version until its turn. Safe on any thread.
 */
final class Rollout {
    /** The code and the data files as they were at one load. */
    record Version(LuaProgram program, DataFiles dataFiles, LobbyWriteWarning warning) {
        Version(LuaProgram program, DataFiles dataFiles) {
            this(program, dataFiles, new LobbyWriteWarning());
        }
    }

    private static final int NANOS_PER_NANO_OF_WORK = 5;
    /** Many rooms tick at the same moment, so they may use this much saved-up time in one burst. */
    private static final long BURST_NANOS = Duration.ofMillis(50).toNanos();

    private final LongSupplier nanoClock;
    private volatile Version newest;
    private boolean busy;
    private long beganNanos;
    private long paidUntilNanos;

    Rollout(Version first, LongSupplier nanoClock) {
        this.nanoClock = nanoClock;
        newest = first;
        paidUntilNanos = nanoClock.getAsLong() - BURST_NANOS;
    }

    Version newest() {
        return newest;
    }

    boolean isNewest(Version version) {
        return newest.equals(version);
    }

    void publish(Version version) {
        newest = version;
    }

    /** If true, the caller may reload one state, and must then call {@link #end}. */
    synchronized boolean tryBegin() {
        long now = nanoClock.getAsLong();
        if (busy || now - paidUntilNanos < 0) {
            return false;
        }
        busy = true;
        beganNanos = now;
        if (now - paidUntilNanos > BURST_NANOS) {
            paidUntilNanos = now - BURST_NANOS;
        }
        return true;
    }

    synchronized void end() {
        busy = false;
        paidUntilNanos += NANOS_PER_NANO_OF_WORK * (nanoClock.getAsLong() - beganNanos);
    }
}
