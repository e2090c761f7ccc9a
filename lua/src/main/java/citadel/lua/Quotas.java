package citadel.lua;

import citadel.engine.limits.RepeatedLine;
import citadel.engine.metrics.Metrics;
import citadel.engine.settings.LimitSettings;
import citadel.engine.sim.WorldLimits;
import citadel.lua.vm.MemoryPool;
import citadel.spatial.rate.TokenBucket;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;
import org.slf4j.spi.LoggingEventBuilder;

/**
 * What all the states of a server may use, and the count of what they do. It outlives a reload of the script, and is
 * safe on any thread. It counts by itself until {@link #bindTo}, so that a command with no server loads no meters.
 */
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

    final LimitSettings limits;
    final WorldLimits worlds;
    final MemoryPool memory;
    final Store store;

    private final LongAdder errors = new LongAdder();
    private final RepeatedLine droppedOutput = new RepeatedLine(LOG, Level.WARN);
    private final RepeatedLine oversizedData = new RepeatedLine(LOG, Level.WARN);
    private final Set<String> unknownMaps = new HashSet<>();
    private final RepeatedLine unknownMapLine = new RepeatedLine(LOG, Level.WARN);
    /** Null for no limit. */
    private final @Nullable TokenBucket output;

    private volatile Consumer<String> refusals = key -> {};

    private Quotas(LimitSettings limits, long stateBytes, @Nullable TokenBucket output, @Nullable Store shared) {
        this.limits = limits;
        this.output = output;
        worlds = new WorldLimits(limits);
        memory = new MemoryPool(
                stateBytes, limits.totalScriptMemoryBytes(), total -> refused(total ? TOTAL_MEMORY : MEMORY));
        store = shared != null ? shared : new LocalStore(limits.storeBytes(), () -> refused(LocalStore.LIMIT));
    }

    /** @param shared null for an empty store of its own */
    static Quotas ofServer(LimitSettings limits, @Nullable Store shared) {
        return new Quotas(limits, limits.scriptMemoryBytes(), outputBucket(limits.scriptLogBytesPerSecond()), shared);
    }

    /** One state has all the memory that a server would share among many, and prints what it likes. */
    static Quotas ofBatchJob(LimitSettings limits) {
        return new Quotas(limits, Long.MAX_VALUE, null, null);
    }

    void bindTo(Metrics metrics) {
        worlds.bindTo(metrics);
        List.of(LocalStore.LIMIT, MEMORY, TOTAL_MEMORY, OUTPUT).forEach(metrics::refusals);
        refusals = key -> metrics.refusals(key).increment();
        FunctionCounter.builder("citadel.script.errors", errors, LongAdder::sum)
                .description("Errors in scripts, whether logged or not")
                .register(metrics.registry());
        Gauge.builder("citadel.script.memory.bytes", memory::heldBytes)
                .description("Memory that scripts hold, as last measured")
                .register(metrics.registry());
        Gauge.builder("citadel.store.bytes", store::bytes)
                .description("Memory that citadel.store holds")
                .register(metrics.registry());
    }

    void refused(String key) {
        refusals.accept(key);
    }

    /** To be asked before a room's state is made. A refusal is counted. */
    boolean admitsState() {
        boolean admits = memory.hasSpaceForState();
        if (!admits) {
            refused(TOTAL_MEMORY);
        }
        return admits;
    }

    /** Counts the copy of {@code ctx.data} that travels with a session. False if it has grown and does not fit. */
    boolean resizeConnectionData(long before, long after) {
        if (memory.addUnowned(after - before) || after <= Math.max(before, SMALL_DATA_BYTES)) {
            return true;
        }
        refused(TOTAL_MEMORY);
        oversizedData.next().addKeyValue("limit", TOTAL_MEMORY).log("closing a connection: its ctx.data does not fit");
        return false;
    }

    void count(Fault fault) {
        if (fault.level() == Level.ERROR) {
            errors.increment();
        }
    }

    /** The warning of a query on a map that is not there. Clients may choose the name, and open rooms at will. */
    synchronized LoggingEventBuilder unknownMap(String name) {
        boolean isNew = unknownMaps.size() < MAX_UNKNOWN_MAPS && unknownMaps.add(name);
        LoggingEventBuilder ifDue = unknownMapLine.next();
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
        TokenBucket own = outputBucket(limits.scriptLogBytesPerSecond() / 2.0);
        return bytes -> {
            long cost = (long) bytes + LINE_OVERHEAD_BYTES;
            if (own.take(cost, System.nanoTime()) && takeShared(shared, cost)) {
                return true;
            }
            refused(OUTPUT);
            droppedOutput.next().log("the script logs or prints more than limits." + OUTPUT + "; lines are dropped");
            return false;
        };
    }

    private synchronized boolean takeShared(TokenBucket shared, long cost) {
        return shared.take(cost, System.nanoTime());
    }

    private static TokenBucket outputBucket(double bytesPerSecond) {
        return new TokenBucket(bytesPerSecond, bytesPerSecond * OUTPUT_BURST_SECONDS, System.nanoTime());
    }
}
