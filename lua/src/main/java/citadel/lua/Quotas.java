package citadel.lua;

import citadel.api.runtime.ScriptHost;
import citadel.lua.vm.MemoryPool;
import citadel.spatial.rate.TokenBucket;
import java.util.HashSet;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.spi.LoggingEventBuilder;

/** The memory and the log output that all the states of a server share. It outlives a reload. Thread-safe. */
final class Quotas {
    private static final String MEMORY = "script_memory_bytes";
    private static final String TOTAL_MEMORY = "total_script_memory_bytes";
    private static final String OUTPUT = "script_log_bytes_per_second";

    /** A {@code ctx.data} of this size is never refused, so that those who fill the pool cannot drive others out. */
    private static final int SMALL_DATA_BYTES = 2048;

    private static final int MAX_UNKNOWN_MAPS = 16;
    private static final int OUTPUT_BURST_SECONDS = 256;
    /** About what the log adds to a line. */
    private static final int LINE_OVERHEAD_BYTES = 64;

    private static final Logger LOG = LoggerFactory.getLogger(Quotas.class);

    final MemoryPool memory;

    private final ScriptHost host;
    private final Runnable countTotalMemoryRefusal;
    private final Runnable countDroppedLine;
    private final Supplier<LoggingEventBuilder> droppedOutput;
    private final Supplier<LoggingEventBuilder> oversizedData;
    private final Supplier<LoggingEventBuilder> unknownMapLine;
    private final Set<String> unknownMaps = new HashSet<>();
    private final int outputBytesPerSecond;
    /** Null for no limit. */
    private final @Nullable TokenBucket output;

    private Quotas(ScriptHost host, long stateBytes, boolean limitsOutput) {
        this.host = host;
        Runnable countMemoryRefusal = host.refusalCounter(MEMORY);
        Runnable countTotal = host.refusalCounter(TOTAL_MEMORY);
        countTotalMemoryRefusal = countTotal;
        countDroppedLine = host.refusalCounter(OUTPUT);
        droppedOutput = host.repeatedWarning(LOG);
        oversizedData = host.repeatedWarning(LOG);
        unknownMapLine = host.repeatedWarning(LOG);
        outputBytesPerSecond = host.limits().logBytesPerSecond();
        output = limitsOutput ? outputBucket(outputBytesPerSecond) : null;
        memory = new MemoryPool(
                stateBytes, host.limits().totalMemoryBytes(), total -> (total ? countTotal : countMemoryRefusal).run());
    }

    static Quotas ofServer(ScriptHost host) {
        return new Quotas(host, host.limits().memoryBytes(), true);
    }

    /** One state has all the memory that a server would share among many, and prints as much as it likes. */
    static Quotas ofBatchJob(ScriptHost host) {
        return new Quotas(host, Long.MAX_VALUE, false);
    }

    /** Ask this before making a room's state. A refusal is counted. */
    boolean admitsState() {
        boolean admits = memory.hasSpaceForState();
        if (!admits) {
            countTotalMemoryRefusal.run();
        }
        return admits;
    }

    /** Counts the copy of {@code ctx.data} that travels with a player. False if it has grown and does not fit. */
    boolean resizePlayerData(long before, long after) {
        if (memory.addUnowned(after - before) || after <= Math.max(before, SMALL_DATA_BYTES)) {
            return true;
        }
        countTotalMemoryRefusal.run();
        oversizedData.get().addKeyValue("limit", TOTAL_MEMORY).log("closing a connection: its ctx.data does not fit");
        return false;
    }

    /** The warning for a query on a map that is not there. It is limited because clients may choose the name. */
    synchronized LoggingEventBuilder unknownMap(String name) {
        boolean isNew = unknownMaps.size() < MAX_UNKNOWN_MAPS && unknownMaps.add(name);
        LoggingEventBuilder ifDue = unknownMapLine.get();
        return isNew ? LOG.atWarn() : ifDue;
    }

    /**
     * Says whether one state may log or print a line of so many bytes. A state gets half of the rate at most, so that
     * one room cannot silence the others.
     */
    IntPredicate newOutputAllowance() {
        TokenBucket shared = output;
        if (shared == null) {
            return bytes -> true;
        }
        TokenBucket own = outputBucket(outputBytesPerSecond / 2.0);
        return bytes -> {
            long cost = (long) bytes + LINE_OVERHEAD_BYTES;
            if (own.take(cost, host.nanoTime()) && takeShared(shared, cost)) {
                return true;
            }
            countDroppedLine.run();
            droppedOutput.get().log("the script logs or prints more than limits." + OUTPUT + "; lines are dropped");
            return false;
        };
    }

    private synchronized boolean takeShared(TokenBucket shared, long cost) {
        return shared.take(cost, host.nanoTime());
    }

    private TokenBucket outputBucket(double bytesPerSecond) {
        return new TokenBucket(bytesPerSecond, bytesPerSecond * OUTPUT_BURST_SECONDS, host.nanoTime());
    }
}
