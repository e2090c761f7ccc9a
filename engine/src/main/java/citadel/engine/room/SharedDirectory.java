package citadel.engine.room;

import java.util.NavigableMap;

/** The rooms of all nodes, to which this node adds its own. Thread-safe, and no method blocks. */
public interface SharedDirectory {
    /** A room of this node has opened or changed. */
    void put(RoomInfo room);

    /** A room of this node has ended. */
    void remove(long roomId);

    /** A live view of the listed rooms. */
    NavigableMap<Long, RoomInfo> roomsById();
}
