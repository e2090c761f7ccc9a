package citadel.server.metrics;

import citadel.engine.metrics.Metrics;
import com.sun.management.GarbageCollectorMXBean;
import com.sun.management.GcInfo;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.jvm.JvmGcMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.FileDescriptorMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/** The meters of the JVM and the process. They are apart from {@link Metrics} because only a server needs them. */
public final class ProcessMeters implements AutoCloseable {
    private final JvmGcMetrics collections = new JvmGcMetrics();

    public ProcessMeters(Metrics metrics) {
        MeterRegistry registry = metrics.registry();
        List.of(
                        collections,
                        new JvmMemoryMetrics(),
                        new JvmThreadMetrics(),
                        new ProcessorMetrics(),
                        new UptimeMetrics(),
                        new FileDescriptorMetrics())
                .forEach(binder -> binder.bindTo(registry));
        Gauge.builder("citadel.heap.after.gc", ProcessMeters::heapAfterLastCollection)
                .description("The heap in use when the last collection ended")
                .baseUnit("bytes")
                .register(registry);
    }

    /** Micrometer's own figure moves only when the old generation is collected, which may not happen for hours. */
    private static long heapAfterLastCollection() {
        return ManagementFactory.getPlatformMXBeans(GarbageCollectorMXBean.class).stream()
                .map(GarbageCollectorMXBean::getLastGcInfo)
                .filter(Objects::nonNull)
                .sorted(Comparator.comparingLong(GcInfo::getEndTime).reversed())
                .mapToLong(ProcessMeters::heapAfter)
                // Collectors that work beside the program also report their pauses, with no sizes.
                .filter(bytes -> bytes > 0)
                .findFirst()
                .orElse(0);
    }

    private static long heapAfter(GcInfo collection) {
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .map(pool -> collection.getMemoryUsageAfterGc().get(pool.getName()))
                .filter(Objects::nonNull)
                .mapToLong(MemoryUsage::getUsed)
                .sum();
    }

    @Override
    public void close() {
        collections.close();
    }
}
