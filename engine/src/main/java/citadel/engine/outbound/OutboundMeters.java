package citadel.engine.outbound;

import citadel.api.HttpException.Kind;
import citadel.engine.metrics.Metrics;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Timer;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The meters of the game's HTTP requests. Thread-safe. */
final class OutboundMeters {
    final Counter overCapacity;
    final Counter overRate;

    private final List<Counter> responses;
    private final List<Counter> failures;
    private final Timer times;

    OutboundMeters(Metrics metrics, Supplier<Number> inFlight, Supplier<Number> waiting) {
        overCapacity = metrics.refusals("outbound_requests");
        overRate = metrics.refusals("outbound_requests_per_second");
        responses = Stream.of("2xx", "3xx", "4xx", "5xx")
                .map(outcome -> counter(metrics, outcome))
                .toList();
        failures = Stream.of(Kind.values())
                .map(kind -> counter(metrics, kind.name().toLowerCase(Locale.ROOT)))
                .toList();
        times = Timer.builder("citadel.outbound.request")
                .description("The time from the call to the end of each HTTP request that the game sent")
                .register(metrics.registry());
        metrics.gauge("citadel.outbound.in.flight", "The game's HTTP requests that await a response", inFlight);
        metrics.gauge("citadel.outbound.waiting", "The game's HTTP requests that wait to be sent", waiting);
    }

    void countResponse(int status) {
        responses.get(Math.max(2, Math.min(5, status / 100)) - 2).increment();
    }

    @SuppressWarnings("EnumOrdinal") // The list is made from the same enum.
    void countFailure(Kind kind) {
        failures.get(kind.ordinal()).increment();
    }

    void time(long nanos) {
        times.record(nanos, TimeUnit.NANOSECONDS);
    }

    private static Counter counter(Metrics metrics, String outcome) {
        return Counter.builder("citadel.outbound.requests")
                .description("The game's HTTP requests, by the class of their status or the kind of their failure")
                .tag("outcome", outcome)
                .register(metrics.registry());
    }
}
