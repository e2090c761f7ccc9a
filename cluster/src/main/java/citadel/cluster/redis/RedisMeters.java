package citadel.cluster.redis;

import citadel.engine.metrics.Metrics;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;

/** Counts and times this node's commands to Redis. Safe on any thread. */
final class RedisMeters {
    private final Counter commands;
    private final Counter errors;
    private final Timer delay;

    RedisMeters(Metrics metrics) {
        commands = Counter.builder("citadel.redis.commands")
                .description("Commands for Redis that have ended, well or not")
                .register(metrics.registry());
        errors = Counter.builder("citadel.redis.errors")
                .description("Commands that could not be sent, got no reply, or got an error")
                .register(metrics.registry());
        delay = Timer.builder("citadel.redis.delay")
                .description("From sending a script to Redis until its reply")
                .serviceLevelObjectives(LongStream.of(1, 2, 5, 10, 25, 50, 100, 250, 1000)
                        .mapToObj(Duration::ofMillis)
                        .toArray(Duration[]::new))
                .register(metrics.registry());
    }

    void commandEnded(boolean failed) {
        commands.increment();
        if (failed) {
            errors.increment();
        }
    }

    /** Only scripts are timed, because some other commands wait in Redis on purpose. */
    void scriptAnswered(long nanos) {
        delay.record(nanos, TimeUnit.NANOSECONDS);
    }
}
