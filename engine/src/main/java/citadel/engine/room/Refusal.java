package citadel.engine.room;

/** What the lobby and rooms turn down. In lower case, each is a reason in {@code citadel_refusals_total}. */
enum Refusal {
    /** More sessions than connections, since those of closed ones wait for slow hooks. */
    CONNECTIONS,
    CONNECTIONS_PER_ADDRESS,
    ROOMS,
    ROOMS_PER_CONNECTION,
    ROOMS_PER_MINUTE,
    ROOMS_PER_MINUTE_PER_ADDRESS,
    NAME_BYTES,
    NO_SUCH_ROOM,
    ROOM_FULL,
    /** By {@code on_room_create} or {@code on_room_join}. */
    JOIN_REFUSED,
    ROOM_FAILED,
    STOPPING,
    /** The node does not hold its lease. */
    CUT_OFF,
    NODE_UNREACHABLE,
    ROOM_LIST_RATE,
    LOCATE_RATE,
    RESUME_TOKEN,
    REPLAY_BYTES,
    SUSPENDED_SESSIONS,
    MOVE
}
