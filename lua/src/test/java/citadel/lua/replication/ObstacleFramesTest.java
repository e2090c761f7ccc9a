package citadel.lua.replication;

import static citadel.lua.replication.Arena.RELAYED;
import static citadel.lua.replication.Arena.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import citadel.fixtures.Pages;
import citadel.lua.ScriptedEngine;
import citadel.map.Vec3;
import citadel.testing.Bits;
import citadel.testing.FrameClient;
import citadel.testing.Received;
import citadel.testing.SyncClient;
import citadel.testing.Wire;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Reads {@code obstacles} and {@code solids} as docs/reference/protocol.md gives them. Lengths are in centimetres. */
class ObstacleFramesTest {
    private static final int WATCH = 0xF005;
    private static final int OBSTACLES = 0xF007;
    private static final int SOLIDS = 0xF00D;
    private static final String CRATE = "citadel.add_obstacle{center = {1, 1, 9}, size = {1, 2, 3}}";

    @RegisterExtension
    final ScriptedEngine engine = new ScriptedEngine();

    private final Arena arena = new Arena(engine);

    private record Entry(
            int shape, Vec3 size, long start, float seconds, Vec3 from, double fromYaw, Vec3 to, double toYaw) {}

    /** Keeps what passes on its way to a client. */
    private static final class Watcher extends FrameClient {
        final Map<Long, Entry> obstacles = new TreeMap<>();
        final Map<Long, Vec3> solids = new TreeMap<>();
        final List<Long> ids = new ArrayList<>();
        final FrameClient connection;
        final SyncClient client = new SyncClient(this);

        Watcher(FrameClient connection) {
            this.connection = connection;
        }

        Watcher watch(int topics) {
            send(Wire.frame(WATCH, new byte[] {(byte) topics}));
            client.settle();
            return this;
        }

        @Override
        public FrameClient send(byte[]... frames) {
            return connection.send(frames);
        }

        @Override
        public void close() {
            connection.close();
        }

        @Override
        public Received next() {
            Received frame = connection.next();
            Bits in = new Bits(frame.body());
            if (frame.kind() == OBSTACLES) {
                readObstacles(in);
            }
            for (long left = frame.kind() == SOLIDS ? in.take(16) : 0; left > 0; left--) {
                long id = in.take(32);
                Vec3 size = in.vec3();
                solids.compute(id, (key, old) -> size.x() > 0 ? size : null);
            }
            // The client itself has no use for these kinds.
            return frame.kind() == OBSTACLES || frame.kind() == SOLIDS ? next() : frame;
        }

        void readObstacles(Bits in) {
            long tick = in.take(32);
            assertThat(List.of(in.take(8), in.take(8))).as("sim_hz and up").containsExactly(60L, 1L);
            if (in.take(8) == 1) {
                obstacles.clear();
            }
            for (long left = in.take(16); left > 0; left--) {
                long id = in.take(64);
                int shape = (int) in.take(8);
                ids.add(id);
                obstacles.compute(
                        id,
                        (key, old) -> shape == 0
                                ? null
                                : new Entry(
                                        shape,
                                        in.vec3(),
                                        tick - in.take(32),
                                        in.f32(),
                                        in.vec3(),
                                        Double.longBitsToDouble(in.take(64)),
                                        in.vec3(),
                                        Double.longBitsToDouble(in.take(64))));
            }
            in.end();
        }
    }

    private Watcher player(Vec3 position) {
        Watcher watcher = new Watcher(engine.guest());
        watcher.client.enter("arena").subscribe().announce(RELAYED, position);
        return watcher;
    }

    /** Lets time pass in a room whose clients get no snapshots. */
    private void pass(double seconds, Watcher watcher) {
        long until = engine.nanoTime() + (long) (seconds * 1e9);
        engine.await(() -> engine.nanoTime() >= until);
        watcher.client.settle();
    }

    @Test
    void theManualsExampleReadsAsItSays() throws IOException {
        String hex = Pages.examples("protocol", "text").stream()
                .filter(example -> example.startsWith("0000005a"))
                .findFirst()
                .orElseThrow();
        arena.start();
        Watcher watcher = new Watcher(engine.guest());
        watcher.readObstacles(new Bits(HexFormat.of().parseHex(hex.replaceAll("\\s", ""))));
        assertThat(watcher.obstacles)
                .isEqualTo(
                        Map.of(1L, new Entry(1, new Vec3(200, 20, 200), 60, 2, Vec3.ZERO, 0, new Vec3(0, 400, 0), 0)));
    }

    @Test
    void aClientThatAsksGetsWhatExistsAndThenOneEntryForEachChangeAndNoOtherGetsAny() {
        arena.start();
        Watcher asks = player(at(0, 0));
        Watcher silent = player(at(0, 200));
        arena.lua(asks.client, CRATE);
        assertThat(asks.watch(1).obstacles.get(1L).size()).isEqualTo(new Vec3(100, 200, 300));

        long before = asks.client.fresh().tick();
        arena.lua(asks.client, """
                citadel.move_obstacle(1, {center = {1, 5, 9}, yaw = 10, seconds = 2})
                citadel.add_obstacle{center = {0, 0, -9}, radius = 2, height = 1}
                citadel.remove_obstacle(%s)""".formatted(CRATE));
        asks.client.waitSeconds(1);
        Entry move = asks.obstacles.get(1L);
        assertThat(move.start()).isBetween(before, before + 3);
        assertThat(move)
                .isEqualTo(new Entry(
                        1, move.size(), move.start(), 2, new Vec3(100, 100, 900), 0, new Vec3(100, 500, 900), 10));
        assertThat(asks.obstacles.get(2L).size()).isEqualTo(new Vec3(400, 100, 400));
        assertThat(player(at(0, 400)).watch(1).obstacles.get(1L))
                .as("a late joiner's")
                .isEqualTo(move);

        asks.client.waitSeconds(2);
        arena.lua(asks.client, "citadel.remove_obstacle(1)");
        asks.client.waitSeconds(0.1);
        assertThat(asks.ids).containsExactly(1L, 1L, 2L, 1L);
        assertThat(asks.obstacles).containsOnlyKeys(2L);
        silent.client.settle();
        assertThat(silent.ids).isEmpty();
    }

    @Test
    void aFloodOfMovesIsSentAtTheStatedRateAndEveryObstacleGetsItsTurnAndItsLastPose() {
        arena.start();
        Watcher watcher = player(at(0, 0)).watch(1);
        arena.lua(watcher.client, """
                for i = 1, 1000 do citadel.add_obstacle{center = {i, 9, 0}, size = {1, 1, 1}} end
                local height = 9
                flood = citadel.every(0.05, function()
                  height = height + 1
                  for i = 1, 1000 do citadel.move_obstacle(i, {center = {i, height, 0}}) end
                end)""");
        watcher.client.waitSeconds(3);
        assertThat(watcher.ids).hasSizeBetween(3500, 4200);
        assertThat(watcher.obstacles.values())
                .hasSize(1000)
                .allMatch(entry -> entry.to().y() > 2000);

        double last = Double.parseDouble(
                arena.lua(watcher.client, "citadel.cancel(flood) return citadel.obstacle(1).center[2]"));
        watcher.client.waitSeconds(1.1);
        assertThat(watcher.obstacles.values()).allMatch(entry -> entry.to().y() == 100 * last);
    }

    @Test
    void aLongListArrivesInPartsInARoomWithNoActorsAndAskingAgainIsNoFaster() {
        arena.start();
        Watcher watcher = new Watcher(engine.guest());
        watcher.client.enter("arena");
        arena.lua(watcher.client, "for i = 1, 2500 do %s end".formatted(CRATE));
        watcher.watch(1).watch(0).watch(1);
        assertThat(watcher.ids).hasSize(1000);
        pass(3.2, watcher);
        assertThat(watcher.obstacles).hasSize(2500);
        assertThat(watcher.ids).hasSize(3500);
    }

    @Test
    void aMoveInASleepingRoomStartsWhenItIsGiven() {
        arena.start();
        Watcher watcher = new Watcher(engine.guest());
        watcher.client.enter("arena");
        arena.lua(watcher.client, CRATE);
        pass(5, watcher);
        arena.lua(
                watcher.client, "citadel.spawn_actor{} citadel.move_obstacle(1, {center = {11, 1, 9}, seconds = 10})");
        pass(2, watcher);
        assertThat(Double.parseDouble(arena.lua(watcher.client, "return citadel.obstacle(1).center[1]")))
                .isCloseTo(3, within(0.11));
    }

    @Test
    void aClientIsToldOfTheSolidActorsThatItMaySeeAndOfNoOthers() {
        arena.start();
        Watcher watcher = player(at(0, 0)).watch(1);
        SyncClient other = player(at(0, 200)).client;
        String error = arena.lua(watcher.client, """
                citadel.set_interest{distance = 8}
                citadel.set_player_limits{solid = true, radius = 0.5, height = 2}
                citadel.spawn_actor{x = 2}
                far = citadel.spawn_actor{x = -15, solid = true, radius = 1, height = 3}""");
        assertThat(error).isEqualTo("nil");
        watcher.client.waitSeconds(0.2);
        assertThat(watcher.solids).isEqualTo(Map.of(other.id, new Vec3(50, 200, 0)));

        long boss = Long.parseLong(arena.lua(
                watcher.client,
                "citadel.set_player_limits{solid = false} citadel.move_actor(far, {-4, 0, 0}) return far"));
        watcher.client.waitSeconds(0.2);
        assertThat(watcher.solids).isEqualTo(Map.of(boss, new Vec3(100, 300, 0)));
        arena.lua(watcher.client, "citadel.despawn_actor(far)");
        watcher.client.waitSeconds(0.2);
        assertThat(watcher.solids).isEmpty();
        assertThat(watcher.obstacles).isEmpty();
    }
}
