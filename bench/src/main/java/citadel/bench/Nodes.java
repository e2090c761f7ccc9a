package citadel.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.cli.loadtest.ChildServer;
import citadel.cli.loadtest.TargetServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** A cluster of processes. Rooms named {@code pinned…} are all on the owner, since it alone has their map. */
final class Nodes implements AutoCloseable {
    static final int OWNER = 0;
    static final int EDGE = 1;

    private static final int PATIENCE_SECONDS = 60;
    private static final String FLOOR = "v 0 0 0\nv 0 0 20\nv 20 0 20\nv 20 0 0\nf 1 2 3\nf 1 3 4\n";
    private static final String SCRIPT = CitadelRelay.SCRIPT + """
            citadel.on_room_create(function(ctx, name) return name:find("^pinned") and "pinned" or "anywhere" end)
            citadel.on_match_created(function(match)
              if not match.name:find("^store") then return end
              citadel.every(0.05, function() citadel.store.get("score") end)
              citadel.every(1, function()
                citadel.store.add("score", 1)
                citadel.store.set(match.name, {tick = match.tick, leader = "a player's name"})
              end)
            end)
            """;

    private final RedisProcess redis;
    private final int leaseMillis;
    private final Path scratch;
    private final List<ChildServer> processes = new ArrayList<>();
    private final List<TargetServer> addresses = new ArrayList<>();

    Nodes(RedisProcess redis, int leaseMillis, Path scratch) {
        this.redis = redis;
        this.leaseMillis = leaseMillis;
        this.scratch = scratch;
    }

    void growTo(int count) throws IOException {
        while (processes.size() < count) {
            processes.add(start(processes.size()));
        }
        while (addresses.size() < count) {
            addresses.add(processes.get(addresses.size()).awaitListening());
        }
    }

    int count() {
        return addresses.size();
    }

    /** Its processor time is that of all nodes, whichever the clients connect to. */
    RelayServer enteredAt(String namePrefix, int... nodes) {
        List<URI> entrances = IntStream.of(nodes)
                .mapToObj(node -> addresses.get(node).webSockets().get(0))
                .toList();
        return new CitadelRelay(entrances, processes, namePrefix);
    }

    int roomsOn(int node) throws IOException {
        String gauge = "citadel_rooms ";
        try (InputStream metrics =
                addresses.get(node).https().get(0).resolve("/metrics").toURL().openStream()) {
            return new String(metrics.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> line.startsWith(gauge))
                    .mapToInt(line -> (int) Double.parseDouble(line.substring(gauge.length())))
                    .findFirst()
                    .orElseThrow();
        }
    }

    void awaitNoRooms() throws IOException, InterruptedException {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
        for (int node = 0; node < count(); node++) {
            while (roomsOn(node) > 0) {
                if (System.nanoTime() - deadline > 0) {
                    throw new IllegalStateException("rooms have outlived their clients");
                }
                TimeUnit.MILLISECONDS.sleep(100);
            }
        }
    }

    @Override
    public void close() {
        processes.forEach(ChildServer::close);
    }

    private ChildServer start(int node) throws IOException {
        Path folder = scratch.resolve("node" + node);
        Path maps = Files.createDirectories(folder.resolve("maps"));
        Files.writeString(maps.resolve("anywhere.obj"), FLOOR);
        if (node == OWNER) {
            Files.writeString(maps.resolve("pinned.obj"), FLOOR);
        }
        return new ChildServer(CitadelRelay.JAVA_OPTIONS, SCRIPT, """
                cluster = { redis_url = '%s', lease_ms = %d }
                runtime = { maps_dir = '%s', cache_dir = '%s' }
                """.formatted(
                        redis.url(), leaseMillis, maps, folder.resolve("cache")));
    }
}
