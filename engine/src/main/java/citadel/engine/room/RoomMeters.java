package citadel.engine.room;

import citadel.engine.metrics.Metrics;
import citadel.engine.scheduler.InternalErrors;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/** The meters of the lobby and its rooms. Safe on any thread. */
final class RoomMeters {
    final Timer wakes;
    final Counter ticks;
    final Counter lateTicks;
    final Counter overruns;
    final Counter longTurns;
    final InternalErrors errors;

    private final MeterRegistry registry;
    private final Map<Refusal, Counter> refusals = new EnumMap<>(Refusal.class);

    RoomMeters(Metrics metrics) {
        registry = metrics.registry();
        wakes = Timer.builder("citadel.tick")
                .description("The time of one wake of a room: its world's steps, tick hooks and snapshots")
                .serviceLevelObjectives(LongStream.of(100, 250, 500, 1000, 2500, 5000, 10_000, 25_000, 50_000, 100_000)
                        .mapToObj(micros -> Duration.ofNanos(micros * 1000))
                        .toArray(Duration[]::new))
                .register(registry);
        ticks = counter("citadel.ticks", "Room ticks that were due");
        lateTicks = counter("citadel.ticks.late", "Room ticks that were skipped, or ended after the next was due");
        overruns = counter("citadel.overruns", "Times that a room or the lobby ran out of time or memory");
        longTurns = counter("citadel.long.turns", "Times that a room held its thread for over 10 ms");
        errors = new InternalErrors(counter("citadel.internal.errors", "Faults of the server in a room or the lobby"));
        for (Refusal refusal : Refusal.values()) {
            refusals.put(refusal, metrics.refusals(refusal.name().toLowerCase(Locale.ROOT)));
        }
    }

    void count(Refusal refusal) {
        Objects.requireNonNull(refusals.get(refusal)).increment();
    }

    Counter counter(String name, String description) {
        return Counter.builder(name).description(description).register(registry);
    }

    void gauge(String name, String description, Supplier<Number> value) {
        Gauge.builder(name, value).description(description).register(registry);
    }
}
