package citadel.cli.loadtest;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The server's {@code /metrics} at one moment, by series. */
public record MetricsSnapshot(Map<String, Double> series) {
    private static final Duration TIMEOUT = Duration.ofSeconds(20);
    private static final String TICK_BUCKET = "citadel_tick_seconds_bucket{le=\"";

    public static MetricsSnapshot fetch(HttpClient client, URI http, @Nullable String token)
            throws IOException, InterruptedException {
        URI uri = http.resolve("/metrics");
        HttpRequest.Builder request = HttpRequest.newBuilder(uri).timeout(TIMEOUT);
        if (token != null) {
            request.header("Authorization", "Bearer " + token);
        }
        HttpResponse<String> response;
        try {
            response = client.send(request.build(), HttpResponse.BodyHandlers.ofString());
        } catch (IOException e) {
            throw new IOException("cannot read " + uri + " (" + e + "); is the server running?", e);
        }
        if (response.statusCode() != 200) {
            throw new IOException(uri + " answered " + response.statusCode() + "; check --http and the HTTP token");
        }
        return new MetricsSnapshot(response.body()
                .lines()
                .filter(line -> line.matches("[a-z].* [-0-9.E]+"))
                .collect(Collectors.toMap(
                        line -> line.substring(0, line.lastIndexOf(' ')),
                        line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))));
    }

    /** The total of two nodes. */
    MetricsSnapshot plus(MetricsSnapshot other) {
        Map<String, Double> sums = new HashMap<>(series);
        other.series.forEach((name, value) -> sums.merge(name, value, Double::sum));
        return new MetricsSnapshot(sums);
    }

    /** How far each series has risen. */
    public MetricsSnapshot since(MetricsSnapshot earlier) {
        return new MetricsSnapshot(series.entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, each -> each.getValue() - earlier.series.getOrDefault(each.getKey(), 0.0))));
    }

    /** Summed over its tags. */
    public double get(String name) {
        return series.entrySet().stream()
                .filter(each -> each.getKey().equals(name) || each.getKey().startsWith(name + "{"))
                .mapToDouble(Map.Entry::getValue)
                .sum();
    }

    double ticks() {
        return get("citadel_ticks_total");
    }

    double lateShare() {
        return get("citadel_ticks_late_total") / ticks();
    }

    /** The upper edge of the histogram's bucket that holds this percentile. */
    double tickSecondsAt(double percentile) {
        NavigableMap<Double, Double> counts = new TreeMap<>();
        series.forEach((name, count) -> {
            if (name.startsWith(TICK_BUCKET)) {
                String edge = name.substring(TICK_BUCKET.length(), name.lastIndexOf('"'));
                counts.put(Double.parseDouble(edge.replace("Inf", "Infinity")), count);
            }
        });
        double needed = get("citadel_tick_seconds_count") * percentile / 100;
        return counts.entrySet().stream()
                .filter(bucket -> bucket.getValue() >= needed)
                .mapToDouble(Map.Entry::getKey)
                .findFirst()
                .orElse(Double.NaN);
    }
}
