package citadel.engine.settings;

/** The keys of {@code [limits]} that bound sessions, rooms and what is in them. */
public record LimitSettings(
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
        long replicationBytes) {

    static LimitSettings read(SettingsSource in) {
        long heap = Runtime.getRuntime().maxMemory();
        Rule<Integer> count = Rule.atLeast(1);
        return new LimitSettings(
                in.get(
                        "limits.connections",
                        15_000,
                        count,
                        "[WebSocket connections](#connections). More get HTTP 503."),
                in.get(
                        "limits.connections_per_address",
                        200,
                        count,
                        "Connections from one address. More get HTTP 429. An address may also have this many"
                                + " suspended sessions, and then loses its oldest."),
                in.get("limits.rooms", 2000, count, "Open rooms. A join that needs another gets `rejected`."),
                in.get("limits.rooms_per_connection", 10, count, "Open rooms that one connection has created."),
                in.get(
                        "limits.name_bytes",
                        256,
                        Rule.integer(32, 65_535),
                        "The name of a room or an RPC. A longer one gets `rejected`, or an RPC error."),
                in.get(
                        "limits.actors_per_room",
                        10_000,
                        count,
                        "Actors and avatars in a room, or actors in the lobby. Past it, a script gets an error,"
                                + " and a player gets no avatar until it asks again."),
                in.get(
                        "limits.obstacles_per_room",
                        10_000,
                        count,
                        "A room's obstacles, and separately its links. Past it, a script gets an error."),
                in.get(
                        "limits.script_memory_bytes",
                        64 << 20,
                        Rule.integer(1 << 20, 1 << 30),
                        "The [Lua state](#script-memory) of one room or of the lobby. Past it, the call is stopped."),
                in.get("limits.store_bytes", 64 << 20, count, "The size of the store. Past it, a write fails."),
                in.findOr(
                        "limits.total_script_memory_bytes",
                        heap / 3,
                        Rule.MEMORY,
                        "[All that scripts hold](#script-memory). Past it, calls are stopped in the largest states."
                                + " If unset, a third of the heap."),
                in.get(
                        "limits.script_log_bytes_per_second",
                        16_384,
                        count,
                        "What the script [logs and prints](#the-log). Further lines are dropped."),
                in.findOr(
                        "limits.replication_bytes",
                        heap / 8,
                        Rule.MEMORY,
                        "The record of [which client has which actor](#crowds). If unset, an eighth of the heap."));
    }
}
