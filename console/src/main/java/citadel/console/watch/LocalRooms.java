package citadel.console.watch;

import citadel.engine.logic.GameHost;
import citadel.engine.maps.LoadedMap;
import citadel.engine.maps.MapSource;
import citadel.engine.room.RoomInfo;
import citadel.engine.room.RoomInspector;
import citadel.server.http.HttpError;
import citadel.spatial.Level;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** This node's own rooms and script errors, as JSON. Safe on any thread. */
final class LocalRooms {
    private static final int TICKS_IN_MEAN = 20;
    private static final int TICKS_SHOWN = 120;
    private static final long FORGET_NANOS = TimeUnit.SECONDS.toNanos(10);
    /** Longer than for a snapshot, since a page asks for its map only once. */
    private static final long MAP_WAIT_NANOS = TimeUnit.SECONDS.toNanos(2);

    private final Map<Long, RoomWatch> watches = new ConcurrentHashMap<>();
    private final RoomInspector gallery;
    private final GameHost game;
    private final MapSource maps;

    LocalRooms(RoomInspector gallery, GameHost game, MapSource maps) {
        this.gallery = gallery;
        this.game = game;
        this.maps = maps;
    }

    ObjectNode list(RoomFilter filter) {
        List<RoomInfo> matching =
                gallery.rooms().stream().filter(filter::matches).toList();
        List<RoomInfo> rest =
                matching.stream().filter(room -> room.id() > filter.after()).toList();

        ObjectNode answer = JsonNodeFactory.instance.objectNode();
        ArrayNode page = answer.putArray("rooms");
        rest.stream().limit(filter.limit()).forEach(room -> page.add(summary(room)));
        Long next = rest.size() > filter.limit() ? rest.get(filter.limit() - 1).id() : null;
        return answer.put("total", matching.size()).put("next", next);
    }

    /** Null if it is not open here. Waits a moment for the room. */
    @Nullable
    ObjectNode room(long id) {
        RoomWatch.View view = gallery.find(id) == null ? null : watch(id).view();

        // Again, since the room may have ended during the wait.
        RoomInfo room = gallery.find(id);
        if (view == null || room == null) {
            return null;
        }
        ObjectNode answer = summary(room).put("status", view.isLive() ? "live" : "stale");
        Arrays.stream(gallery.tickMicros(id, TICKS_SHOWN)).forEach(answer.putArray("tick_micros")::add);
        RoomWatch.Shot shot = view.shot();
        if (shot == null) {
            return answer.putNull("snapshot_age_ms").putNull("snapshot");
        }
        answer.put("snapshot_age_ms", TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - shot.atNanos));
        return answer.putRawValue("snapshot", new RawValue(shot.json()));
    }

    /** The version that the room has. Null if the room is not open here or has no map. */
    @Nullable
    LoadedMap map(long id) {
        RoomWatch.Shot shot =
                gallery.find(id) == null ? null : watch(id).view(MAP_WAIT_NANOS).shot();
        RoomInfo room = gallery.find(id);
        if (room == null) {
            return null;
        }
        if (shot == null) {
            throw new HttpError(503, "room " + id + " is not answering; try again");
        }
        Level level = shot.copy.level().get();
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
        return gallery.hasEnded(id);
    }

    ObjectNode errors() {
        return JsonNodeFactory.instance.objectNode().set("errors", RoomJson.faults(game.recentFaults()));
    }

    private ObjectNode summary(RoomInfo room) {
        double mean = Arrays.stream(gallery.tickMicros(room.id(), TICKS_IN_MEAN))
                .average()
                .orElse(0);
        return RoomJson.summary(room).put("mean_tick_micros", Math.round(mean));
    }

    private RoomWatch watch(long id) {
        watches.values().removeIf(watch -> watch.isIdleFor(FORGET_NANOS));
        return watches.computeIfAbsent(id, this::newWatch);
    }

    private RoomWatch newWatch(long id) {
        return new RoomWatch(
                () -> gallery.look(id, room -> new RoomWatch.Shot(RoomCopy.of(room, maps), System.nanoTime())),
                System::nanoTime);
    }
}
