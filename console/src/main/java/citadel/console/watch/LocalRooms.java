package citadel.console.watch;

import citadel.engine.logic.GameHost;
import citadel.engine.logic.RoomRunner;
import citadel.engine.maps.LoadedMap;
import citadel.engine.maps.MapSource;
import citadel.engine.room.RoomInfo;
import citadel.engine.room.RoomManager;
import citadel.server.extension.ServerContext;
import citadel.server.http.HttpError;
import citadel.spatial.Level;
import citadel.spatial.Overlay;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** This node's own rooms and script errors. Safe on any thread. The methods may block briefly. */
final class LocalRooms {
    private static final int TICKS_IN_MEAN = 20;
    private static final int TICKS_SHOWN = 120;
    private static final long FORGET_NANOS = TimeUnit.SECONDS.toNanos(10);
    /** Longer than for a snapshot, since a page asks for its map only once. */
    private static final long MAP_WAIT_NANOS = TimeUnit.SECONDS.toNanos(2);

    /**
     * Which rooms are wanted, and which page of them.
     *
     * @param name part of the name, in lower case
     */
    record RoomFilter(
            String name,
            @Nullable String exactName,
            @Nullable String map,
            @Nullable String mode,
            long after,
            int limit) {
        boolean matches(RoomInfo room) {
            return (exactName == null || exactName.equals(room.name()))
                    && (map == null || map.equals(room.map()))
                    && (mode == null || mode.equals(room.mode()))
                    && room.name().toLowerCase(Locale.ROOT).contains(name);
        }
    }

    private final Map<Long, RoomWatch> watches = new ConcurrentHashMap<>();
    private final RoomManager manager;
    private final GameHost game;
    private final MapSource maps;
    private final String nodeId;

    LocalRooms(ServerContext server) {
        manager = server.rooms();
        game = server.game();
        maps = server.maps();
        nodeId = server.settings().server().nodeId();
    }

    /** The node is null for all nodes. */
    RoomJson.RoomListJson list(RoomFilter filter, @Nullable String node) {
        boolean wanted = node == null || node.equals(nodeId);
        List<RoomInfo> matching = manager.listRooms().stream()
                .filter(room -> wanted && filter.matches(room))
                .toList();
        List<RoomInfo> rest =
                matching.stream().filter(room -> room.id() > filter.after()).toList();
        Long next = rest.size() > filter.limit() ? rest.get(filter.limit() - 1).id() : null;
        return new RoomJson.RoomListJson(
                rest.stream().limit(filter.limit()).map(this::summary).toList(), matching.size(), next, null);
    }

    /** Null if the room is not open. */
    @Nullable
    RoomJson room(long id) {
        RoomWatch.View view =
                manager.registry().infoOf(id) == null ? null : watch(id).view();

        // The room may have ended during the wait.
        RoomInfo room = manager.registry().infoOf(id);
        if (view == null || room == null) {
            return null;
        }
        RoomWatch.Copy copy = view.copy();
        return new RoomJson(
                summary(room),
                view.isLive() ? RoomJson.Status.LIVE : RoomJson.Status.STALE,
                Arrays.stream(manager.registry().tickMicros(id, TICKS_SHOWN))
                        .boxed()
                        .toList(),
                copy == null ? null : TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - copy.atNanos),
                copy == null ? null : copy.json());
    }

    @Nullable
    LoadedMap map(long id) {
        RoomWatch.Copy copy = manager.registry().infoOf(id) == null
                ? null
                : watch(id).view(MAP_WAIT_NANOS).copy();
        RoomInfo room = manager.registry().infoOf(id);
        if (room == null) {
            return null;
        }
        if (copy == null) {
            throw new HttpError(503, "room " + id + " is not answering; try again");
        }
        Level level = copy.level.get();
        if (level == null) {
            return null;
        }
        LoadedMap newest = newestMap(room.map());
        return newest != null && newest.level().equals(level) ? newest : new LoadedMap(room.map(), level);
    }

    @Nullable
    LoadedMap newestMap(String name) {
        return maps.current().find(name);
    }

    boolean hasEnded(long id) {
        return manager.registry().hasEnded(id);
    }

    RoomJson.ScriptErrorsJson errors() {
        return new RoomJson.ScriptErrorsJson(
                game.recentFaults().stream().map(RoomSnapshot.ScriptError::new).toList(), null);
    }

    private RoomJson.RoomSummary summary(RoomInfo room) {
        double mean = Arrays.stream(manager.registry().tickMicros(room.id(), TICKS_IN_MEAN))
                .average()
                .orElse(0);
        return new RoomJson.RoomSummary(room, Math.round(mean), null);
    }

    private RoomWatch watch(long id) {
        watches.values().removeIf(watch -> watch.isIdleFor(FORGET_NANOS));
        return watches.computeIfAbsent(
                id, unused -> new RoomWatch(() -> manager.registry().look(id, this::copy), System::nanoTime));
    }

    /** Runs on the room's thread. */
    private RoomWatch.Copy copy(RoomRunner room) {
        Overlay overlay = room.simulation().state().overlay();
        return new RoomWatch.Copy(
                RoomSnapshot.of(room, maps), overlay == null ? null : overlay.level(), System.nanoTime());
    }
}
