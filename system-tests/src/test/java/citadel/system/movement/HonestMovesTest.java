package citadel.system.movement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import citadel.api.GameException;
import citadel.api.Message;
import citadel.engine.maps.LoadedMap;
import citadel.fixtures.Integration;
import citadel.lua.LuaGame;
import citadel.map.MapException;
import citadel.spatial.Level;
import citadel.system.TestServer;
import citadel.testing.Kinds;
import citadel.testing.Received;
import citadel.testing.TestClient;
import citadel.testing.Wire;
import citadel.testkit.TestConnection;
import citadel.testkit.TestEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * The starter characters of three engines play a course with the default limits, and no move of theirs may be refused.
 * {@code -Dcitadel.moves} sets how many moves the test with a manual clock makes.
 */
class HonestMovesTest {
    private static final String REFUSED = "citadel_refusals_total{reason=\"move\"}";

    private static LoadedMap inMetres;
    private static LoadedMap inUnrealUnits;

    @RegisterExtension
    final TestServer server = new TestServer();

    private final List<HonestPlayer> players = new ArrayList<>();
    private final Map<String, Integer> reports = new TreeMap<>();

    @BeforeAll
    static void bake() throws MapException {
        inMetres = new LoadedMap(Course.mapName(false), Level.bake(Course.map(false)));
        inUnrealUnits = new LoadedMap(Course.mapName(true), Level.bake(Course.map(true)));
    }

    @Test
    void noMoveIsRefusedOnAManualClock() throws GameException, IOException {
        int moves = Integer.getInteger("citadel.moves", 50_000);
        Files.writeString(server.scriptsFolder().resolve("main.lua"), Course.script());
        try (TestEngine engine = TestEngine.builder()
                .map(inMetres.name(), inMetres.level())
                .map(inUnrealUnits.name(), inUnrealUnits.level())
                .game(LuaGame.load(server.scriptsFolder()))
                .start()) {
            for (int number = 0; number < 30; number++) {
                TestConnection connection = engine.openConnection(null);
                players.add(new HonestPlayer(
                        number,
                        connection::send,
                        () -> Stream.generate(connection::poll)
                                .takeWhile(Objects::nonNull)
                                .map(Message::frame)
                                .map(Received::new)
                                .toList()));
            }
            while (!playUntil(moves, engine.elapsed().toNanos() / 1e9)) {
                engine.advance(Duration.ofMillis(7));
            }
            assertAllAccepted(engine.metric(REFUSED));
        }
    }

    @Integration
    @Test
    void noneOfAMillionMovesIsRefusedOverSockets() {
        server.maps(inMetres, inUnrealUnits)
                .script(Course.script())
                .set("limits.connections_per_address", 400)
                .start();
        List<TestClient> clients = Stream.generate(server::guest).limit(360).toList();
        for (TestClient client : clients) {
            players.add(new HonestPlayer(players.size(), client::send, client::unread));
        }
        long start = System.nanoTime();
        await().pollInSameThread()
                .pollInterval(Duration.ofMillis(4))
                .atMost(Duration.ofMinutes(4))
                .until(() -> playUntil(1_000_000, (System.nanoTime() - start) / 1e9));
        players.forEach(player -> player.deliver(Double.POSITIVE_INFINITY));
        for (TestClient client : clients) {
            // The reply shows that the server has checked every move before it.
            client.send(Wire.rpc(1, "none", ""));
            Received frame;
            do {
                frame = client.next();
            } while (frame.kind() != Kinds.RPC_REPLY);
        }
        assertAllAccepted(server.metric(REFUSED));
    }

    /** Returns true once there have been so many moves, or a refusal. */
    private boolean playUntil(int moves, double now) {
        players.forEach(player -> player.play(now, reports));
        return total() >= moves || players.stream().anyMatch(player -> player.refusal != null);
    }

    private int total() {
        return reports.values().stream().mapToInt(Integer::intValue).sum();
    }

    private void assertAllAccepted(double refusals) {
        assertThat(players.stream()
                        .map(player -> player.refusal)
                        .filter(Objects::nonNull)
                        .limit(1))
                .as("after %s moves", total())
                .isEmpty();
        assertThat(refusals).isZero();
        System.out.println("Honest moves: " + reports);
        assertThat(reports)
                .hasSize(7)
                .allSatisfy((activity, count) -> assertThat(count).as(activity).isGreaterThan(total() / 100));
    }
}
