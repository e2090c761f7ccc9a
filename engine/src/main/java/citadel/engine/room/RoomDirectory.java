package citadel.engine.room;

import java.util.List;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/** The latest {@link RoomInfo} of each open room. Thread-safe. */
final class RoomDirectory {
    private final NavigableMap<Long, RoomInfo> roomsById = new ConcurrentSkipListMap<>();
    private final @Nullable SharedDirectory shared;

    RoomDirectory(@Nullable SharedDirectory shared) {
        this.shared = shared;
    }

    void put(RoomInfo room) {
        if (!room.equals(roomsById.put(room.id(), room)) && shared != null) {
            shared.put(room);
        }
    }

    void remove(long roomId) {
        if (roomsById.remove(roomId) != null && shared != null) {
            shared.remove(roomId);
        }
    }

    @Nullable
    RoomInfo find(long roomId) {
        return roomsById.get(roomId);
    }

    /** This node's rooms. */
    List<RoomInfo> snapshot() {
        return List.copyOf(roomsById.values());
    }

    /** A live view of the rooms of every node. Check {@link RoomInfo#listed} before showing one to a client. */
    NavigableMap<Long, RoomInfo> ofAllNodes() {
        return shared == null ? roomsById : shared.roomsById();
    }
}
