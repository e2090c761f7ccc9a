package citadel.bench;

import citadel.bench.RedisProcess.Work;
import citadel.bench.RelayBenchmark.Workload;
import citadel.cli.loadtest.WebSocketClients;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.HdrHistogram.Histogram;

/** What forwarding adds to direct play, and what rooms cost Redis. docs/operate/cluster-capacity.md has the method. */
final class ClusterBenchmark {
    /**
     * The size of a run.
     *
     * @param clusterSizes at which Redis is watched, in ascending order, since every node reads every change
     * @param rooms how many are opened to see what they cost Redis
     * @param window how long Redis is watched in a steady state
     */
    record Plan(
            List<Workload> workloads,
            int rounds,
            List<Integer> clusterSizes,
            int rooms,
            Duration window,
            int leaseMillis) {}

    /** The first workload warms the nodes up. The second leaves the cores free, so that its delays are not queues. */
    static final Plan STANDARD = new Plan(
            List.of(new Workload("forward", 100, 4, 20, 30, 6), new Workload("forward_light", 20, 4, 20, 20, 0)),
            3,
            List.of(2, 5),
            200,
            Duration.ofSeconds(3),
            6000);

    private static final int SEATS = 4;

    private final Plan plan;
    private final RedisProcess redis;
    private final Nodes nodes;

    private ClusterBenchmark(Plan plan, RedisProcess redis, Nodes nodes) {
        this.plan = plan;
        this.redis = redis;
        this.nodes = nodes;
    }

    static void run(Plan plan, Path scratch, Results results) throws Exception {
        if (!RedisProcess.isInstalled()) {
            System.err.println("Leaving out the cluster. To include it: sudo apt install redis-server");
            return;
        }
        try (RedisProcess redis = new RedisProcess(scratch);
                Nodes nodes = new Nodes(redis, plan.leaseMillis, scratch)) {
            ClusterBenchmark benchmark = new ClusterBenchmark(plan, redis, nodes);
            nodes.growTo(2);
            // A new Redis grants no name for one lease.
            TimeUnit.MILLISECONDS.sleep(plan.leaseMillis);
            for (Workload load : plan.workloads) {
                benchmark.forwarding(load, results.forLevel(load.key()));
            }
            for (int size : plan.clusterSizes) {
                nodes.growTo(size);
                benchmark.redisCosts(results.forLevel("redis_" + size + "_nodes"));
            }
        }
    }

    private void forwarding(Workload load, Results results) throws IOException, InterruptedException {
        try (WebSocketClients dialer = new WebSocketClients()) {
            RelayServer owner = nodes.enteredAt("pinned direct " + load.key(), Nodes.OWNER);
            RelayServer edge = nodes.enteredAt("pinned forwarded " + load.key(), Nodes.EDGE);
            RelayClients direct = new RelayClients(owner, dialer, 0, load.rooms(), load.seats());
            RelayClients forwarded = new RelayClients(edge, dialer, 0, load.rooms(), load.seats());
            if (nodes.roomsOn(Nodes.EDGE) != 0) {
                throw new IllegalStateException("a room is on the node that should only forward");
            }
            List<LongSupplier> contestants = List.of(
                    () -> direct.nanosPerDelivery(load.messagesEach(), load.hz()),
                    () -> forwarded.nanosPerDelivery(load.messagesEach(), load.hz()));
            for (int round = 0; round < load.warmUpRounds(); round++) {
                Race.medians(1, contestants);
            }
            direct.delays.reset();
            forwarded.delays.reset();
            double[] nanos = Race.medians(plan.rounds, contestants);
            // A message is one frame from its sender, and one to each of the others.
            double deliveriesPerFrame = (load.seats() - 1.0) / load.seats();
            compare("us_per_frame", nanos[0] * deliveriesPerFrame / 1e3, nanos[1] * deliveriesPerFrame / 1e3, results);
            compare("median_ms", millisAt(50, direct.delays), millisAt(50, forwarded.delays), results);
            compare("p99_ms", millisAt(99, direct.delays), millisAt(99, forwarded.delays), results);
        }
        nodes.awaitNoRooms();
    }

    private void redisCosts(Results results) throws IOException, InterruptedException {
        Work background = watch();
        put("node_second", background, nodes.count() * background.seconds(), results);

        double emptyBytes = redis.memoryBytes();
        Work start = redis.work();
        Work idle;
        try (WebSocketClients dialer = new WebSocketClients()) {
            fill("room ", SEATS, dialer);
            idle = watch();
            results.put("room_bytes", (redis.memoryBytes() - emptyBytes) / plan.rooms);
        }
        nodes.awaitNoRooms();
        settle();
        Work lives = redis.work().minus(start).minus(idle);
        put("idle_room_second", beyond(background, idle), plan.rooms * idle.seconds(), results);
        put("room_life", beyond(background, lives), plan.rooms, results);

        try (WebSocketClients dialer = new WebSocketClients()) {
            fill("store ", 1, dialer);
            Work storing = watch();
            put("store_room_second", beyond(background, storing), plan.rooms * storing.seconds(), results);
        }
        nodes.awaitNoRooms();
    }

    private void fill(String namePrefix, int seats, WebSocketClients dialer) throws IOException, InterruptedException {
        Race.keep(new RelayClients(nodes.enteredAt(namePrefix, Nodes.OWNER, Nodes.EDGE), dialer, 0, plan.rooms, seats));
    }

    private Work watch() throws IOException, InterruptedException {
        settle();
        Work start = redis.work();
        TimeUnit.NANOSECONDS.sleep(plan.window.toNanos());
        return redis.work().minus(start);
    }

    /** Lets the nodes send what they have put off. */
    private void settle() throws InterruptedException {
        TimeUnit.NANOSECONDS.sleep(plan.window.toNanos() / 4);
    }

    private static Work beyond(Work background, Work work) {
        return work.minus(background.over(work.seconds()));
    }

    private static void put(String unit, Work work, double units, Results results) {
        results.put("commands_per_" + unit, work.commands() / units);
        results.put("us_per_" + unit, work.processorMicros() / units);
        results.put("bytes_sent_per_" + unit, work.bytesSent() / units);
    }

    private static void compare(String key, double direct, double forwarded, Results results) {
        results.put("direct_" + key, direct);
        results.put(key, forwarded);
        results.put("added_" + key, forwarded - direct);
    }

    private static double millisAt(double percentile, Histogram nanos) {
        return nanos.getValueAtPercentile(percentile) / 1e6;
    }
}
