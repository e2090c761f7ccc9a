package citadel.server.config;

import java.time.Duration;
import java.util.List;
import java.util.Objects;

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
        List<Subnet> trustedProxies) {

    static final Rule<Long> MEMORY = new Rule<>(
            "a whole number from 1048576 up",
            raw -> raw instanceof Long bytes && bytes >= 1 << 20 ? Math.min(bytes, 1L << 50) : null);

    static LimitSettings read(TomlFile file) {
        long heap = Runtime.getRuntime().maxMemory();
        return new LimitSettings(
                file.get(Keys.FRAME_BYTES),
                file.get(Keys.FRAMES_PER_SECOND),
                file.get(Keys.BYTES_PER_SECOND),
                file.get(Keys.CONNECTIONS),
                file.get(Keys.CONNECTIONS_PER_ADDRESS),
                file.get(Keys.ROOMS),
                file.get(Keys.ROOMS_PER_CONNECTION),
                file.get(Keys.NAME_BYTES),
                file.get(Keys.ACTORS_PER_ROOM),
                file.get(Keys.OBSTACLES_PER_ROOM),
                file.get(Keys.SCRIPT_MEMORY_BYTES),
                file.get(Keys.STORE_BYTES),
                Objects.requireNonNullElse(file.find(Keys.TOTAL_SCRIPT_MEMORY_BYTES), heap / 3),
                file.get(Keys.SCRIPT_LOG_BYTES),
                Objects.requireNonNullElse(file.find(Keys.BUFFER_BYTES), heap / 8),
                Objects.requireNonNullElse(file.find(Keys.REPLICATION_BYTES), heap / 8),
                file.get(Keys.STALLED),
                Objects.requireNonNullElse(file.find(Keys.TRUSTED_PROXIES), List.of()));
    }
}
