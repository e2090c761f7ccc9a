package citadel.lua;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.engine.logic.Backends;
import citadel.engine.logic.GameHost;
import citadel.engine.maps.MapCatalog;
import citadel.engine.metrics.Metrics;
import citadel.engine.room.RoomManager;
import citadel.engine.room.Topology;
import citadel.engine.scheduler.RoomLanes;
import citadel.engine.session.ClientLink;
import citadel.engine.session.Session;
import citadel.engine.settings.EngineSettings;
import citadel.testing.FrameClient;
import citadel.testing.Kinds;
import citadel.testing.Received;
import citadel.testing.SyncClient;
import citadel.testing.Wire;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The worlds' time. The actor here coasts at 60 units a second, so at 60 Hz its x counts the steps. */
class SimulationTest {
    private static final String SCRIPT = """
            local id
            citadel.on_rpc("launch", function()
              id = citadel.spawn_actor{}
              citadel.move_actor(id, 0, 0, 0, 60, 0, 0)
              return id
            end)
            citadel.on_rpc("x", function() return math.floor(citadel.actor(id).position[1] + 0.5) end)
            citadel.on_rpc("count", function() return #citadel.actors_near({0, 0, 0}, math.huge) end)
            citadel.on_rpc("remove", function() return tostring(citadel.despawn_actor(id)) end)
            """;

    @TempDir
    Path folder;

    @RegisterExtension
    final ScriptedEngine engine = new ScriptedEngine().script(SCRIPT);

    private final Queue<Runnable> turns = new ArrayDeque<>();
    private RoomManager rooms;
    private long nowNanos;
    private long nanosPerLook;
    private int slowTurns;

    @Test
    void aRoomRunsTheDueStepsTogetherAndCatchesUpOnlySoFar() throws Exception {
        Client client = open().enter("a");
        client.call("launch");
        beat(50, true);
        assertThat(client.call("x")).isEqualTo("3");
        beat(200, false);
        assertThat(client.call("x")).isEqualTo("12");
        beat(60_000, true);
        assertThat(client.call("x"))
                .as("one snapshot and a quarter of a second more")
                .isEqualTo("30");
        beat(60_050, true);
        assertThat(client.call("x")).isEqualTo("33");
    }

    @Test
    void slowStepsAreCutShortAndKeptAwayFromOtherRooms() throws Exception {
        Client client = open().enter("a");
        client.call("launch");
        nanosPerLook = 101_000_000;
        beat(50, false);

        assertThat(client.call("x")).isEqualTo("1");
        assertThat(slowTurns).isPositive();
    }

    @Test
    void onlyPlacesWithActorsAreWokenBetweenTicks() throws Exception {
        Client client = open().enter("a");
        new Client().enter("b");
        assertThat(beat(50, true)).isEqualTo(3);
        assertThat(beat(100, false)).isZero();
        client.call("launch");
        assertThat(beat(150, false)).isEqualTo(1);
        client.call("remove");
        beat(200, true);
        assertThat(beat(250, false)).isZero();
    }

    @Test
    void theLobbyAndEachRoomHaveActorsOfTheirOwn() {
        SyncClient roomless = new SyncClient(engine.start().guest());
        SyncClient inRoom = new SyncClient(engine.guest()).enter("a");
        roomless.rpc("launch", "");
        engine.tick();

        assertThat(roomless.rpc("x", "")).isEqualTo("3");
        assertThat(inRoom.rpc("count", "")).isEqualTo("0");
        assertThat(inRoom.rpc("launch", "")).isEqualTo("1073741824");
    }

    /** Each reply must be the next frame, so no other frame is sent. */
    @Test
    void withTransformSyncOffActorsMoveUnseen() {
        FrameClient client =
                engine.set("transport.transform_sync.enabled", false).start().guest();
        client.enter("a");
        client.send(Wire.frame(Kinds.SUBSCRIBE), Wire.frame(Kinds.ANNOUNCE, new byte[42]));
        client.rpc("launch", "");
        engine.tick();

        assertThat(client.rpc("x", "")).isEqualTo("3");
        assertThat(client.rpc("count", "")).isEqualTo("1");
    }

    /** The test kit never runs late and hides its queues, so the tests of those drive the rooms themselves. */
    private Client open() throws Exception {
        Files.writeString(folder.resolve("main.lua"), SCRIPT);
        EngineSettings settings = EngineSettings.of(Map.of("runtime.deadline_ms", 20_000));
        GameHost game = GameHost.start(
                LuaGame.load(folder),
                settings,
                MapCatalog.of(),
                () -> nowNanos += nanosPerLook,
                new Metrics(),
                Backends.NONE);
        rooms = new RoomManager(
                game,
                new RoomLanes(turns::add, turns::add, turns::add, this::runSlowly),
                () -> 0,
                settings,
                new Metrics(),
                Topology.singleNode());
        return new Client();
    }

    /** Returns how many places were woken. */
    private int beat(long millis, boolean tick) {
        rooms.advance(millis * 1_000_000, tick);
        int woken = turns.size();
        settle();
        return woken;
    }

    private void runSlowly(Runnable turn) {
        slowTurns++;
        turns.add(turn);
    }

    private void settle() {
        while (!turns.isEmpty()) {
            turns.remove().run();
        }
    }

    private final class Client implements ClientLink {
        final List<Received> frames = new ArrayList<>();
        final Session session = rooms.connect(this);

        Client enter(String room) {
            send(Wire.create(room));
            return this;
        }

        String call(String method) {
            send(Wire.rpc(1, method, ""));
            return frames.stream()
                    .filter(frame -> frame.kind() == Kinds.RPC_REPLY)
                    .reduce((a, b) -> b)
                    .orElseThrow()
                    .textFrom(9);
        }

        void send(byte[] frame) {
            session.receive(frame);
            settle();
        }

        @Override
        public void send(byte[] frame, boolean reliable) {
            frames.add(new Received(frame));
        }

        @Override
        public void resumeReading() {}

        @Override
        public void close(String reason) {
            throw new AssertionError(reason);
        }
    }
}
