package citadel.bench;

import citadel.cli.loadtest.ChildServer;
import citadel.testing.TestClient;
import citadel.testing.TestPostgres;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.LongSupplier;

/**
 * How many writes a second a room's script gets from each database. The peer is what a studio would write by hand: one
 * JDBC statement for each write, committed and synced as ours are.
 */
final class StorageBenchmark {
    private static final int WRITERS = 64;
    private static final int DONE = 100;
    private static final String SCRIPT = """
            local db, count = citadel.db, 0
            local function item()
              count = count + 1
              return ("x"):rep(90) .. ("%010d"):format(count)
            end
            local writes = {
              put = function(writer, i) db.put("put:" .. writer .. ":" .. i, item()) end,
              add = function() db.add("sum", 1) end,
              update = function(writer) db.update("own:" .. writer, function(n) return (n or 0) + 1 end) end,
            }
            citadel.on_rpc("start", function(ctx, body)
              local kind, writers, each = body:match("(%a+) (%d+) (%d+)")
              local left = tonumber(writers)
              for writer = 1, left do
                citadel.task(function()
                  for i = 1, tonumber(each) do writes[kind](writer, i) end
                  left = left - 1
                  if left == 0 then citadel.send(ctx.sender, 100, "") end
                end)
              end
              return ""
            end)
            citadel.on_rpc("stored", function() return #db.list("put:2:", {limit = 1000}) end)
            citadel.on_rpc("get", function(ctx, key) return db.get(key) end)
            """;

    private final int rounds;
    /** How many writes each of the many writers makes in a round. */
    private final int each;

    StorageBenchmark(int rounds, int each) {
        this.rounds = rounds;
        this.each = each;
    }

    void onSqlite(Path scratch, Results results) throws IOException, SQLException {
        Properties peer = new Properties();
        peer.setProperty("journal_mode", "WAL");
        peer.setProperty("synchronous", "FULL");
        peer.setProperty("busy_timeout", "60000");
        String settings = "runtime.data_dir = '" + scratch.resolve("data") + "'";
        run(scratch, settings, "jdbc:sqlite:" + scratch.resolve("peer.db"), peer, results.forLevel("sqlite"));
    }

    void onPostgres(TestPostgres postgres, Path scratch, Results results) throws IOException, SQLException {
        URI database = URI.create(postgres.newDatabase());
        Properties peer = new Properties();
        peer.setProperty("user", "game");
        peer.setProperty("password", TestPostgres.PASSWORD);
        String url = "jdbc:postgresql://127.0.0.1:" + database.getPort() + database.getPath();
        run(scratch, "storage.url = '" + postgres.newDatabase() + "'", url, peer, results.forLevel("postgres"));
    }

    private void run(Path scratch, String settings, String peerUrl, Properties peer, Results results)
            throws IOException, SQLException {
        List<Connection> connections = new ArrayList<>();
        String noMaps = "\nruntime.maps_dir = '" + scratch.resolve("no-maps") + "'";
        try (ChildServer server = new ChildServer(CitadelRelay.JAVA_OPTIONS, SCRIPT, settings + noMaps);
                TestClient client =
                        new TestClient(server.awaitListening().webSockets().get(0)).logIn()) {
            client.enter("room");
            while (connections.size() < WRITERS) {
                connections.add(DriverManager.getConnection(peerUrl, peer));
            }
            try (Statement statement = connections.get(0).createStatement()) {
                statement.execute("CREATE TABLE items (key text PRIMARY KEY, value text)");
            }
            race(client, connections, results);
        } finally {
            for (Connection connection : connections) {
                connection.close();
            }
        }
    }

    private void race(TestClient client, List<Connection> connections, Results results) {
        int few = 8 * each;
        int many = WRITERS * each;
        List<LongSupplier> contestants = List.of(
                script(client, "put", 1, few),
                script(client, "put", WRITERS, each),
                script(client, "add", WRITERS, each),
                script(client, "update", WRITERS, each),
                jdbc(connections.subList(0, 1), few),
                jdbc(connections, each));
        // The first set of rounds is the warm-up.
        Race.medians(rounds, contestants);
        double[] nanos = Race.medians(rounds, contestants);
        require(client.rpc("stored", ""), each);
        require(client.rpc("get", "sum"), 2 * rounds * many);
        require(client.rpc("get", "own:" + WRITERS), 2 * rounds * each);

        double serial = few * 1e9 / nanos[0];
        double parallel = many * 1e9 / nanos[1];
        double peerSerial = few * 1e9 / nanos[4];
        // SQLite has one writer at a time, so more connections can make the peer slower.
        double peerBest = Math.max(peerSerial, many * 1e9 / nanos[5]);
        results.put("serial_puts_per_second", serial);
        results.put("puts_per_second", parallel);
        results.put("adds_per_second", many * 1e9 / nanos[2]);
        results.put("updates_per_second", many * 1e9 / nanos[3]);
        results.put("jdbc_serial_puts_per_second", peerSerial);
        results.put("jdbc_puts_per_second", peerBest);
        results.put("serial_put_speedup", serial / peerSerial);
        results.put("put_speedup", parallel / peerBest);
    }

    private static void require(String stored, int written) {
        if (Integer.parseInt(stored) != written) {
            throw new IllegalStateException(written + " writes have left the count at " + stored);
        }
    }

    private static LongSupplier script(TestClient client, String kind, int writers, int writesEach) {
        return Race.timed(() -> {
            client.rpc("start", kind + " " + writers + " " + writesEach);
            return client.expect(DONE).kind();
        });
    }

    private static LongSupplier jdbc(List<Connection> connections, int writesEach) {
        return Race.timed(() -> {
            List<CompletableFuture<Void>> writers = new ArrayList<>();
            for (Connection connection : connections) {
                String prefix = "put:" + writers.size() + ":";
                writers.add(CompletableFuture.runAsync(
                        () -> put(connection, prefix, writesEach), task -> new Thread(task).start()));
            }
            writers.forEach(CompletableFuture::join);
            return writers.size();
        });
    }

    private static void put(Connection connection, String prefix, int count) {
        try (PreparedStatement put = connection.prepareStatement(
                "INSERT INTO items VALUES (?, ?) ON CONFLICT (key) DO UPDATE SET value = excluded.value")) {
            for (int i = 0; i < count; i++) {
                put.setString(1, prefix + i);
                put.setString(2, item());
                put.executeUpdate();
            }
        } catch (SQLException e) {
            throw new CompletionException(e);
        }
    }

    /** 100 characters that differ each time, since SQLite does not sync a write that changes nothing. */
    private static String item() {
        return "x".repeat(64) + UUID.randomUUID();
    }
}
