package citadel.engine.settings;

import java.time.Duration;
import java.util.List;

/**
 * The {@code [limits]} table.
 *
 * @param frameBytes the largest frame that a client may send
 * @param roomsPerConnection the rooms that one connection has created and that are still open
 * @param nameBytes for the name of a room or of an RPC
 * @param scriptMemoryBytes for the Lua state of one room, or of the lobby
 * @param bufferBytes for the frames that wait on their way in or out, over all connections
 * @param replicationBytes for the record of which client has been sent which actor, over all rooms
 * @param stalled how long a client whose socket is full may read nothing
 */
public record LimitSettings(
        int frameBytes,
        int framesPerSecond,
        int bytesPerSecond,
        int connections,
        int connectionsPerAddress,
        int rooms,
        int roomsPerConnection,
        int nameBytes,
        int actorsPerRoom,
        int obstaclesPerRoom,
        int scriptMemoryBytes,
        int storeBytes,
        long totalScriptMemoryBytes,
        int scriptLogBytesPerSecond,
        long bufferBytes,
        long replicationBytes,
        Duration stalled,
        List<Subnet> trustedProxies) {}
