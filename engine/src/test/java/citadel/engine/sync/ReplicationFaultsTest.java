package citadel.engine.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.api.GameException;
import citadel.engine.logic.Backends;
import citadel.engine.logic.GameHost;
import citadel.engine.logic.Relay;
import citadel.engine.maps.MapCatalog;
import citadel.engine.metrics.Metrics;
import citadel.engine.room.RoomManager;
import citadel.engine.room.Topology;
import citadel.engine.scheduler.RoomLanes;
import citadel.engine.session.ClientLink;
import citadel.engine.session.Session;
import citadel.engine.settings.EngineSettings;
import citadel.map.Vec3;
import citadel.testing.Kinds;
import citadel.testing.Moves;
import citadel.testing.Received;
import citadel.testing.Wire;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Replication after the heap was full, or a node was lost. */
class ReplicationFaultsTest {
    private final Queue<Runnable> turns = new ArrayDeque<>();
    private final List<Received> frames = new ArrayList<>();
    private RoomManager rooms;
    private Session session;
    private long nanos;
    private boolean heapIsFull;

    /** The test kit cannot make a queue fail, so this drives the rooms itself. */
    @BeforeEach
    void connect() throws GameException {
        EngineSettings settings = EngineSettings.defaults();
        Metrics metrics = new Metrics();
        rooms = new RoomManager(
                GameHost.start(new Relay(false), settings, MapCatalog.of(), () -> nanos, metrics, Backends.NONE),
                new RoomLanes(this::queue, this::queue, this::queue, this::queue),
                () -> 0,
                settings,
                metrics,
                Topology.singleNode());
        session = rooms.connect(new ClientLink() {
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
        });
    }

    @Test
    void ticksGoOnAfterThereWasNoMemoryToQueueOne() {
        session.receive(Wire.concat(Moves.presence(0, Vec3.ZERO), Moves.subscribe()));
        settle();
        heapIsFull = true;
        assertThatThrownBy(() -> rooms.advance(nanos, true)).isInstanceOf(OutOfMemoryError.class);
        heapIsFull = false;

        for (int tick = 0; tick < 20; tick++) {
            nanos += 50_000_000;
            rooms.advance(nanos, true);
            settle();
        }
        assertThat(frames).extracting(Received::kind).contains(Kinds.SNAPSHOT);
    }

    @Test
    void anAvatarThatTheLobbyRefusedIsNotDespawnedWhenItsRoomsNodeIsLost() {
        ClientSyncState.of(session).carried = new ClientSyncState.Carried(ClientSyncState.Carried.NO_ID, null);

        new SyncFrameTracker(session).clearWorld(session);

        assertThat(frames).isEmpty();
    }

    private void queue(Runnable turn) {
        if (heapIsFull) {
            throw new OutOfMemoryError();
        }
        turns.add(turn);
    }

    private void settle() {
        while (!turns.isEmpty()) {
            turns.remove().run();
        }
    }
}
