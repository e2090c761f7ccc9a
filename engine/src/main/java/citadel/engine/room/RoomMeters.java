package citadel.engine.room;

import citadel.engine.metrics.Metrics;
import citadel.engine.scheduler.InternalErrors;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.LongStream;

/** The meters of the lobby and its rooms. Thread-safe. */
final class RoomMeters {
    final Timer wakes;
    final Counter ticks;
    final Counter lateTicks;
    final Counter overruns;
    final Counter longTurns;
    final InternalErrors errors;

    final Counter refusedMoves;
    final Counter refusedTransfers;
    private final Map<JoinRefusal, Counter> refusals = new EnumMap<>(JoinRefusal.class);

    RoomMeters(Metrics metrics) {
        wakes = Timer.builder("citadel.tick")
                .description("The time of one wake of a room: its world's steps, tick hooks and snapshots")
                .serviceLevelObjectives(LongStream.of(100, 250, 500, 1000, 2500, 5000, 10_000, 25_000, 50_000, 100_000)
                        .mapToObj(micros -> Duration.ofNanos(micros * 1000))
                        .toArray(Duration[]::new))
                .register(metrics.registry());
        ticks = metrics.counter("citadel.ticks", "Room ticks that were due");
        lateTicks =
                metrics.counter("citadel.ticks.late", "Room ticks that were skipped, or ended after the next was due");
        overruns = metrics.counter("citadel.overruns", "Times that a room or the lobby ran out of time or memory");
        longTurns = metrics.counter("citadel.long.turns", "Times that a room held its thread for over 10 ms");
        errors = new InternalErrors(
                metrics.counter("citadel.internal.errors", "Faults of the server in a room or the lobby"));
        refusedMoves = metrics.refusals("move");
        refusedTransfers = metrics.refusals("transfer_rate");
        for (JoinRefusal refusal : JoinRefusal.values()) {
            refusals.put(refusal, metrics.refusals(refusal.metric));
        }
    }

    void count(JoinRefusal refusal) {
        Objects.requireNonNull(refusals.get(refusal)).increment();
    }
}
