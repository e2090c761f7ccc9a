package citadel.engine.sim;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.engine.logic.GameHost;
import citadel.engine.maps.MapCatalog;
import citadel.engine.metrics.Metrics;
import citadel.engine.room.RoomManager;
import citadel.engine.room.Topology;
import citadel.engine.scheduler.RoomLanes;
import citadel.engine.session.ClientLink;
import citadel.engine.session.Session;
import citadel.lua.LuaGame;
import citadel.server.config.Settings;
import citadel.system.TestClient;
import citadel.system.TestServer;
import citadel.testing.Kinds;
import citadel.testing.Received;
import citadel.testing.Wire;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import org.awaitility.Awaitility;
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

    @RegisterExtension
    final TestServer server = new TestServer();

    @TempDir
    Path folder;

    private final Queue<Runnable> turns = new ArrayDeque<>();
    private RoomManager rooms;
    private long nowNanos;
    private long nanosPerLook;
    private int slowTurns;

    @Test
    void aRoomRunsTheDueStepsTogetherAndCatchesUpOnlySoFar() throws Exception {
        Client client = open("").enter("a");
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
        Client client = open("").enter("a");
        client.call("launch");
        nanosPerLook = 101_000_000;
        beat(50, false);

        assertThat(client.call("x")).isEqualTo("1");
        assertThat(slowTurns).isPositive();
    }

    @Test
    void onlyPlacesWithActorsAreWokenBetweenTicks() throws Exception {
        Client client = open("").enter("a");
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
    void theLobbyAndEachRoomHaveActorsOfTheirOwn() throws Exception {
        Client roomless = open("");
        Client inRoom = new Client().enter("a");
        roomless.call("launch");
        beat(50, true);

        assertThat(roomless.call("x")).isEqualTo("3");
        assertThat(inRoom.call("count")).isEqualTo("0");
        assertThat(inRoom.call("launch")).isEqualTo("1073741824");
    }

    @Test
    void withTransformSyncOffActorsMoveUnseen() throws Exception {
        Client client = open("transport.transform_sync.enabled = false").enter("a");
        client.send(Wire.frame(Kinds.SUBSCRIBE));
        client.send(Wire.frame(Kinds.ANNOUNCE, new byte[42]));
        client.call("launch");
        beat(50, true);

        assertThat(client.call("x")).isEqualTo("3");
        assertThat(client.call("count")).isEqualTo("1");
        assertThat(client.frames).extracting(Received::kind).containsOnly(23, 4);
    }

    @Test
    void aRealServerStepsWithTicksOff() {
        TestClient client = server.set("runtime.tick_hz", 0)
                .set("transport.transform_sync.send_rate_hz", 60)
                .set("transport.transform_sync.enabled", false)
                .script(SCRIPT)
                .start()
                .guest();
        client.enter("a");
        client.rpc("launch", "");
        Awaitility.await().pollInSameThread().until(() -> Integer.parseInt(client.rpc("x", "")) > 20);
    }

    private Client open(String toml) throws Exception {
        Files.writeString(folder.resolve("main.lua"), SCRIPT);
        Settings settings =
                Settings.parse("runtime = { scripts_dir = '%s', deadline_ms = 20000 }\n%s".formatted(folder, toml));
        GameHost game = Engine.start(
                LuaGame.load(folder),
                settings.engine(),
                MapCatalog.of(),
                () -> nowNanos += nanosPerLook,
                new Metrics(),
                null);
        rooms = new RoomManager(
                game,
                new RoomLanes(turns::add, turns::add, turns::add, this::runSlowly),
                () -> 0,
                settings.engine(),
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
