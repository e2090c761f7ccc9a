package citadel.bench;

import citadel.cli.loadtest.ChildServer;
import citadel.cli.loadtest.WebSocketClients;
import java.nio.file.Path;
import java.util.List;
import java.util.function.LongSupplier;

/** Messages delivered for each second of the server's processor time, beside Colyseus. */
final class RelayBenchmark {
    /** In one round, each client sends {@code messagesEach} at {@code hz}. */
    record Workload(String key, int rooms, int seats, int hz, int messagesEach, int warmUpRounds) {}

    /** The first has the load test's rooms, and warms both servers up. The last is more than Colyseus keeps up with. */
    static final List<Workload> STANDARD = List.of(
            new Workload("relay", 150, 4, 20, 60, 5),
            new Workload("relay_large_rooms", 10, 16, 20, 40, 1),
            new Workload("relay_overload", 25, 16, 60, 60, 1));

    private RelayBenchmark() {}

    static void run(List<Workload> workloads, Path scratch, int rounds, Results results) throws Exception {
        if (!RelayServer.Colyseus.isInstalled()) {
            System.err.println("Leaving out Colyseus. To include it: npm ci --prefix bench/colyseus");
            return;
        }
        String settings = "runtime.maps_dir = '" + scratch.resolve("no-maps") + "'";
        try (ChildServer child = new ChildServer(CitadelRelay.JAVA_OPTIONS, CitadelRelay.SCRIPT, settings);
                RelayServer.Colyseus colyseus = new RelayServer.Colyseus()) {
            RelayServer citadel = new CitadelRelay(child.awaitListening().webSockets(), List.of(child), "room ");
            int firstRoom = 0;
            for (Workload load : workloads) {
                try (WebSocketClients dialer = new WebSocketClients()) {
                    RelayClients ours = new RelayClients(citadel, dialer, firstRoom, load.rooms, load.seats);
                    RelayClients theirs = new RelayClients(colyseus, dialer, firstRoom, load.rooms, load.seats);
                    race(load, ours, theirs, rounds, results.forLevel(load.key));
                }
                firstRoom += load.rooms;
            }
        }
    }

    private static void race(Workload load, RelayClients ours, RelayClients theirs, int rounds, Results results) {
        List<LongSupplier> contestants = List.of(
                () -> ours.nanosPerDelivery(load.messagesEach, load.hz),
                () -> theirs.nanosPerDelivery(load.messagesEach, load.hz));
        Race.medians(load.warmUpRounds, contestants);
        ours.delays.reset();
        theirs.delays.reset();
        double[] nanos = Race.medians(rounds, contestants);
        results.put("speedup", nanos[1] / nanos[0]);
        results.put("per_cpu_second", 1e9 / nanos[0]);
        results.put("colyseus_per_cpu_second", 1e9 / nanos[1]);
        results.put("p99_ms", ours.delays.getValueAtPercentile(99) / 1e6);
        results.put("colyseus_p99_ms", theirs.delays.getValueAtPercentile(99) / 1e6);
    }
}
