package citadel.engine.logic;

import citadel.api.Player;
import citadel.api.Room;
import citadel.api.RoomLogic;
import citadel.api.RoomSpec;
import citadel.api.runtime.ScriptHost;
import citadel.engine.session.RoomServices;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** Drives a room's real world and timers with no lobby behind them, since a real room cannot exist without a player. */
final class OfflineRoomDriver implements ScriptHost.OfflineRoom, RoomServices {
    private final Thread owner = Thread.currentThread();
    private final Queue<Runnable> posted = new ConcurrentLinkedQueue<>();
    private final RoomRunner room;
    private long nanos;
    private volatile boolean closed;

    OfflineRoomDriver(GameHost host, @Nullable String map) {
        String name = map == null ? "" : map;
        room = new RoomRunner(
                host,
                this,
                map == null ? null : host.maps.current().find(map),
                this::worldNanos,
                Long.MAX_VALUE,
                new RoomRunner.Identity(0, name, RoomSpec.onMap(name), () -> closed = true));
        // A script may wait for a task before the room has its logic, as its hook for a new room does.
        room.tasks.start();
    }

    @Override
    public Room room() {
        return room;
    }

    @Override
    public void start(RoomLogic logic) {
        room.setLogic(logic);
        room.onCreate();
    }

    @Override
    public boolean tick(Duration period) {
        nanos += period.toNanos();
        runPosted();
        room.wake(true, Long.MAX_VALUE);
        runPosted();
        return !closed;
    }

    private void runPosted() {
        for (Runnable task = posted.poll(); task != null; task = posted.poll()) {
            task.run();
        }
    }

    @Override
    public boolean isLobby() {
        return false;
    }

    @Override
    public Collection<Player> members() {
        return List.of();
    }

    @Override
    public @Nullable Player member(long id) {
        return null;
    }

    @Override
    public int broadcast(byte[] frame, boolean reliable, @Nullable Player except) {
        return 0;
    }

    @Override
    public boolean isOwnThread() {
        return Thread.currentThread().equals(owner);
    }

    @Override
    public void post(Runnable task) {
        posted.add(task);
    }

    /** There are no other rooms to protect. */
    @Override
    public void reportOverrun() {}

    @Override
    public long worldNanos() {
        return nanos;
    }

    /** Nobody waits for a snapshot. */
    @Override
    public void wakeBetweenTicks(boolean wanted) {}
}
