package citadel.engine.room;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.api.Game;
import citadel.api.LobbyLogic;
import citadel.api.Npc;
import citadel.api.Player;
import citadel.api.Room;
import citadel.api.RoomLogic;
import citadel.api.RpcReply;
import citadel.engine.logic.Backends;
import citadel.engine.logic.GameHost;
import citadel.engine.maps.MapCatalog;
import citadel.engine.metrics.Metrics;
import citadel.engine.scheduler.LaneSelector;
import citadel.engine.scheduler.RoomLanes;
import citadel.engine.scheduler.RoomThreads;
import citadel.engine.session.ClientLink;
import citadel.engine.session.Session;
import citadel.engine.settings.EngineSettings;
import citadel.map.Vec3;
import citadel.spatial.movement.CrowdEvent;
import citadel.testing.Wire;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Real threads, and rooms that burn a known amount of processor time without ever reporting an overrun. What is compared
 * is counts of ticks, which a slow machine does not spoil.
 */
class FairnessTest {
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    private static final Duration PERIOD = Duration.ofMillis(50);
    private static final int HEALTHY_TICKS = 20;

    enum Load {
        HOOK,
        WORLD,
        FLOOD
    }

    private final AtomicLong busyTicks = new AtomicLong();
    private final Queue<Long> busyTicksAtHealthyOnes = new ConcurrentLinkedQueue<>();
    private final CountDownLatch measured = new CountDownLatch(HEALTHY_TICKS + 1);
    private Load load;
    private long costNanos;
    private int busyRooms;
    private volatile boolean finished;

    /** Each load asks for at least six times what the machine has. */
    @ParameterizedTest
    @CsvSource({"HOOK, 24000, 13", "HOOK, 5000, 60", "WORLD, 1500, 200", "FLOOD, 500, 150"})
    void busyRoomsSkipTheirOwnTicksAndNotAHealthyRooms(Load load, long micros, int roomsPerCore) throws Exception {
        this.load = load;
        costNanos = micros * 1000;
        busyRooms = roomsPerCore * Runtime.getRuntime().availableProcessors();
        try (RoomThreads threads = new RoomThreads()) {
            EngineSettings settings = EngineSettings.of(Map.of("limits.rooms", 1_000_000));
            GameHost game =
                    GameHost.start(new Burner(), settings, MapCatalog.of(), () -> 0, new Metrics(), Backends.NONE);
            RoomManager rooms = new RoomManager(
                    game, threads.lanes(), System::nanoTime, settings, new Metrics(), Topology.singleNode());
            rooms.startTicking(threads, PERIOD, PERIOD);
            rooms.connect(new Nowhere()).receive(Wire.create("healthy"));
            byte[] flood =
                    Wire.concat(Collections.nCopies(10_000, Wire.frame(100)).toArray(byte[][]::new));
            for (int i = 0; i < busyRooms; i++) {
                Session session = rooms.connect(new Nowhere());
                session.receive(Wire.create("busy" + i));
                if (load == Load.FLOOD) {
                    session.receive(flood);
                }
            }
            assertThat(measured.await(60, TimeUnit.SECONDS)).isTrue();
        } finally {
            finished = true;
        }

        // Taking turns with the healthy room, each busy one would tick as often as it does.
        List<Long> counts = new ArrayList<>(busyTicksAtHealthyOnes);
        assertThat(counts.get(HEALTHY_TICKS) - counts.get(0)).isBetween(1L, (long) HEALTHY_TICKS * busyRooms / 2);
    }

    @Test
    void aRoomThatIsSoonHeavyAgainStaysAwayTwiceAsLong() {
        long second = 1_000_000_000;
        RoomLanes lanes = new RoomLanes(turn -> {}, turn -> {}, turn -> {}, turn -> {});
        LaneSelector choice = new LaneSelector(lanes, 0);
        assertThat(choice.at(0)).isSameAs(lanes.regular());
        choice.tookLongTurn(0);
        assertThat(choice.at(second)).isSameAs(lanes.heavy());
        assertThat(choice.at(3 * second)).isSameAs(lanes.regular());
        choice.tookLongTurn(3 * second);
        choice.overran(3 * second);
        assertThat(choice.at(4 * second)).isSameAs(lanes.overrunning());
        assertThat(choice.at(6 * second)).isSameAs(lanes.heavy());
        assertThat(choice.at(8 * second)).isSameAs(lanes.regular());
        choice.tookLongTurn(100 * second);
        assertThat(choice.at(103 * second)).isSameAs(lanes.regular());
    }

    private final class Burner implements Game {
        @Override
        public LobbyLogic openLobby(citadel.api.Lobby lobby) {
            return new Hooks("lobby", null);
        }

        @Override
        public RoomLogic openRoom(Room room) {
            return new Hooks(room.name(), load == Load.WORLD ? room.world().spawn(Vec3.ZERO) : null);
        }
    }

    private final class Hooks implements LobbyLogic, RoomLogic {
        private final String name;
        private final Npc npc;
        private int orders;

        Hooks(String name, Npc npc) {
            this.name = name;
            this.npc = npc;
        }

        @Override
        public void onNpcEvent(Npc lost, CrowdEvent event) {
            burn(name, Load.WORLD);
        }

        @Override
        public void onTick(double seconds) {
            burn(name, Load.HOOK);
            if (npc != null) {
                // There is no map, so each new goal gives an event in the world's next step.
                npc.walkTo(new Vec3(++orders, 0, 0));
            }
            if (name.startsWith("busy")) {
                busyTicks.incrementAndGet();
            } else if (name.equals("healthy") && busyTicks.get() >= 2L * busyRooms) {
                busyTicksAtHealthyOnes.add(busyTicks.get());
                measured.countDown();
            }
        }

        @Override
        public void onMessage(Player sender, int kind, byte[] body) {
            burn(name, Load.FLOOD);
        }

        @Override
        public RpcReply onRpc(Player sender, String method, byte[] payload) {
            throw new AssertionError("no client sends an RPC");
        }
    }

    private void burn(String name, Load here) {
        if (here == load && name.startsWith("busy")) {
            long end = THREADS.getCurrentThreadCpuTime() + costNanos;
            while (!finished && THREADS.getCurrentThreadCpuTime() < end) {
                Thread.onSpinWait();
            }
        }
    }

    private static final class Nowhere implements ClientLink {
        @Override
        public void send(byte[] frame, boolean reliable) {}

        @Override
        public void resumeReading() {}

        @Override
        public void close(String reason) {}
    }
}
