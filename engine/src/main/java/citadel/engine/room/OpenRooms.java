package citadel.engine.room;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * This node's rooms by id, name and shift. Changed only on the lobby's strand. They may be read from any
 * thread, so that a slow lobby delays no join and no room's tick.
 */
final class OpenRooms {
    private final Map<Long, LocalRoom> byId = new ConcurrentHashMap<>();
    private final Map<String, LocalRoom> byName = new ConcurrentHashMap<>();
    private final List<Set<LocalRoom>> byShift = IntStream.range(0, Lobby.SHIFTS)
            .<Set<LocalRoom>>mapToObj(shift -> ConcurrentHashMap.newKeySet())
            .toList();

    /** Set once that room can be found. */
    private volatile long lastId;

    /** The shift with the fewest rooms. Ids would not do: those of a cluster's node follow no pattern. */
    int emptiestShift() {
        // The lobby ticks in shift 0, so that one comes last.
        return IntStream.rangeClosed(1, Lobby.SHIFTS)
                .mapToObj(shift -> shift % Lobby.SHIFTS)
                .min(Comparator.comparingInt(shift -> byShift.get(shift).size()))
                .orElseThrow();
    }

    void add(LocalRoom room) {
        byName.put(room.name(), room);
        byId.put(room.id(), room);
        byShift.get(room.shift()).add(room);
        lastId = room.id();
    }

    long lastId() {
        return lastId;
    }

    void remove(LocalRoom room) {
        byId.remove(room.id());
        // A room that has lost its name may have a namesake here.
        byName.remove(room.name(), room);
        byShift.get(room.shift()).remove(room);
    }

    @Nullable
    LocalRoom withId(long id) {
        return byId.get(id);
    }

    /** The newest that was created under the name, which may have lost it since. */
    @Nullable
    LocalRoom named(String name) {
        return byName.get(name);
    }

    Collection<LocalRoom> all() {
        return byId.values();
    }

    Collection<LocalRoom> inShift(int shift) {
        return byShift.get(shift);
    }

    int size() {
        return byId.size();
    }
}
