package citadel.engine.room;

import citadel.engine.logic.RoomRunner;
import citadel.engine.session.JoinRequest;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * This node's rooms by id, name and tick group, and the latest {@link RoomInfo} of each. Rooms are added and removed on
 * the lobby's strand. The rest is thread-safe, so that a slow lobby delays no join and no room's tick.
 */
public final class RoomRegistry {
    private final Map<Long, LocalRoom> byId = new ConcurrentHashMap<>();
    /** The newest room of each name. It may have lost the name since. */
    private final Map<String, LocalRoom> byName = new ConcurrentHashMap<>();

    /** In the order of their ids, so that a test's rooms tick in the same order in every run. */
    private final List<Set<LocalRoom>> byTickGroup = IntStream.range(0, RoomManager.TICK_GROUPS)
            .<Set<LocalRoom>>mapToObj(group -> new ConcurrentSkipListSet<>(Comparator.comparingLong(room -> room.id)))
            .toList();

    private final NavigableMap<Long, RoomInfo> infoById = new ConcurrentSkipListMap<>();
    private final @Nullable SharedDirectory shared;
    /** The id of the newest room. It is set only once that room can be found. */
    private volatile long lastId;

    RoomRegistry(@Nullable SharedDirectory shared) {
        this.shared = shared;
    }

    public @Nullable LocalRoom find(long id) {
        return byId.get(id);
    }

    public @Nullable LocalRoom find(JoinRequest request) {
        return request instanceof JoinRequest.ById withId
                ? find(withId.roomId())
                : find(Objects.requireNonNull(request.name()));
    }

    public @Nullable LocalRoom find(String name) {
        LocalRoom room = byName.get(name);
        return room == null || room.hasLostName() ? null : room;
    }

    /** Returns null until the room is running, and after the room has ended. */
    public @Nullable RoomInfo infoOf(long id) {
        return infoById.get(id);
    }

    /** Works only on a single node, whose ids have no gaps. It is also true for a room that failed to start. */
    public boolean hasEnded(long id) {
        if (id < 1 || id > lastId) {
            return false;
        }
        LocalRoom room = find(id);
        return room == null || room.isClosed();
    }

    /** The durations of a room's latest ticks, oldest first. A new room has fewer, and no room keeps more than 128. */
    public int[] tickMicros(long id, int wanted) {
        LocalRoom room = find(id);
        return room == null ? new int[0] : room.tickTimes.latest(wanted);
    }

    /**
     * Runs a function on the strand of a room that is {@linkplain #infoOf running}, unless it ends first. The caller
     * must wait for one call to complete before it makes the next, so that the room's mailbox stays bounded.
     */
    public <T> CompletableFuture<Optional<T>> look(long id, Function<RoomRunner, T> reader) {
        LocalRoom room = find(id);
        if (room == null) {
            return CompletableFuture.completedFuture(Optional.empty());
        }
        return CompletableFuture.supplyAsync(
                () -> room.isClosed() ? Optional.empty() : Optional.of(reader.apply(room.logic())), room.strand::post);
    }

    /** Returns the group with the fewest rooms. Room ids cannot choose it, because in a cluster they follow no pattern. */
    int emptiestTickGroup() {
        // The lobby's group comes last, because the lobby is not counted here.
        return IntStream.rangeClosed(1, RoomManager.TICK_GROUPS)
                .mapToObj(step -> (LobbyRoom.TICK_GROUP + step) % RoomManager.TICK_GROUPS)
                .min(Comparator.comparingInt(group -> byTickGroup.get(group).size()))
                .orElseThrow();
    }

    void add(LocalRoom room) {
        byName.put(room.name, room);
        byId.put(room.id, room);
        byTickGroup.get(room.tickGroup).add(room);
        lastId = room.id;
    }

    void remove(LocalRoom room) {
        byId.remove(room.id);
        // If the room has lost its name, a newer room may have it.
        byName.remove(room.name, room);
    }

    void stopTicking(LocalRoom room) {
        byTickGroup.get(room.tickGroup).remove(room);
    }

    void putInfo(RoomInfo info) {
        if (!info.equals(infoById.put(info.id(), info)) && shared != null) {
            shared.put(info);
        }
    }

    void removeInfo(long id) {
        if (infoById.remove(id) != null && shared != null) {
            shared.remove(id);
        }
    }

    List<RoomInfo> infoOfThisNode() {
        return List.copyOf(infoById.values());
    }

    /** Check {@link RoomInfo#listed} before showing one of these to a client. */
    NavigableMap<Long, RoomInfo> infoOfAllNodes() {
        return shared == null ? infoById : shared.roomsById();
    }

    Collection<LocalRoom> all() {
        return byId.values();
    }

    Collection<LocalRoom> inTickGroup(int group) {
        return byTickGroup.get(group);
    }

    int size() {
        return byId.size();
    }
}
