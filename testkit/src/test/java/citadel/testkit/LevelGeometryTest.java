package citadel.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.api.Message;
import citadel.api.PlayerLimits.Movement;
import citadel.api.RoomLogic;
import citadel.fixtures.Town;
import citadel.map.GameMap;
import citadel.map.Marker;
import citadel.map.TriangleMesh;
import citadel.map.Vec3;
import citadel.spatial.Level;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Who may fetch a level's geometry, how fast, and what it gets. Only the room "town" is simulated. */
class LevelGeometryTest {
    private static final GameMap TOWN = Town.generate(100)
            .withMarkers(List.of(
                    new Marker("", "ladder", Vec3.ZERO, Marker.Rotation.NONE, Vec3.ZERO, Map.of()),
                    new Marker("", "water", Vec3.ZERO, Marker.Rotation.NONE, new Vec3(1, 1, 1), Map.of())));
    private static final Level LEVEL = Level.withoutNavigation(TOWN);
    /** Where {@code body_settings} has the count of pieces. */
    private static final int PIECES = 83;

    private TestEngine engine;

    @BeforeEach
    void start() {
        engine = TestEngine.builder()
                .map("town", LEVEL)
                .map("reported", LEVEL)
                .rooms(room -> {
                    if (room.name().equals("town")) {
                        room.world().setLimits(room.world().limits().withMovement(Movement.SIMULATED));
                    }
                    return new RoomLogic() {};
                })
                .start();
    }

    @AfterEach
    void stop() {
        engine.close();
    }

    @Test
    void thePiecesHoldExactlyTheMapsTriangles() {
        IntentClient client = new IntentClient(engine).join("town").watchBody().announce(Vec3.ZERO);
        int pieces = client.last(IntentClient.BODY_SETTINGS).getInt(PIECES);
        List<Vec3> corners = new ArrayList<>();

        for (int piece = 0; piece < pieces; piece++) {
            client.askForPiece(piece);
            ByteBuffer body = client.last(IntentClient.GEOMETRY);
            assertThat(body.getInt(8)).isEqualTo(piece);
            int count = 3 * body.getShort(13);
            for (int corner = 0; body.get(12) == 0 && corner < count; corner++) {
                int at = 17 + 2 * count + 12 * body.getShort(15 + 2 * corner);
                corners.add(new Vec3(body.getFloat(at), body.getFloat(at + 4), body.getFloat(at + 8)));
            }
        }

        TriangleMesh mesh = TOWN.collision();
        assertThat(pieces).isGreaterThan(5);
        assertThat(corners)
                .isEqualTo(IntStream.of(mesh.indices()).mapToObj(mesh::vertex).toList());
        client.askForPiece(pieces);
        client.askForPiece(-1);
        assertThat(client.take(IntentClient.GEOMETRY)).isEmpty();
    }

    @Test
    void aLadderWithNoSizeIsNotSent() {
        IntentClient client = new IntentClient(engine).join("town").watchBody().announce(Vec3.ZERO);

        client.askForPiece(client.last(IntentClient.BODY_SETTINGS).getInt(PIECES) - 1);

        ByteBuffer volumes = client.last(IntentClient.GEOMETRY);
        assertThat(volumes.getShort(13)).as("the count").isOne();
        assertThat(volumes.get(15)).as("water").isOne();
    }

    @Test
    void onlyASimulatedPlayerGetsAny() {
        IntentClient inLobby = new IntentClient(engine).watchBody().announce(Vec3.ZERO);
        IntentClient watcher = new IntentClient(engine).join("town").watchBody();
        IntentClient reporter =
                new IntentClient(engine).join("reported").watchBody().announce(Vec3.ZERO);
        IntentClient leaver = new IntentClient(engine).join("town").announce(Vec3.ZERO);
        leaver.leave();

        for (IntentClient client : List.of(inLobby, watcher, reporter, leaver)) {
            client.askForPiece(0);
            assertThat(client.take(IntentClient.GEOMETRY)).isEmpty();
        }
        assertThat(reporter.last(IntentClient.BODY_SETTINGS).getInt(PIECES)).isZero();
    }

    @Test
    void aClientThatKeepsAskingIsSlowedDown() {
        IntentClient client = new IntentClient(engine).join("town").watchBody().announce(Vec3.ZERO);
        int smallest = client.last(IntentClient.BODY_SETTINGS).getInt(PIECES) - 1;
        int answers = 0;

        for (int second = 0; second < 80; second++) {
            engine.advance(Duration.ofSeconds(1));
            IntStream.range(0, 64).forEach(i -> client.askForPiece(smallest));
            answers = client.take(IntentClient.GEOMETRY).size();
        }

        assertThat(answers).isBetween(6, 7);
    }

    @Test
    void theRateHoldsAcrossRooms() {
        IntentClient client = new IntentClient(engine);
        for (int visit = 0; visit < 2; visit++) {
            client.join("town").announce(Vec3.ZERO);
            IntStream.range(0, 100).forEach(i -> client.askForPiece(0));
            client.leave();
        }
        assertThat(client.take(IntentClient.GEOMETRY)).hasSize(64).noneMatch(Message::isReliable);

        engine.advance(Duration.ofMillis(510));
        client.join("town").announce(Vec3.ZERO);
        IntStream.range(0, 100).forEach(i -> client.askForPiece(0));
        assertThat(client.take(IntentClient.GEOMETRY)).hasSize(32);
    }
}
