package citadel.engine.room;

/**
 * Every reason to refuse a join, in the order in which a join meets them. Each says where it is checked.
 *
 * <p>To refuse a join, pass one to {@link RoomManager#refuse}. That counts it in {@code citadel_refusals_total} and sends
 * the client {@code rejected}. List a new reason in docs/reference/protocol.md too.
 */
public enum JoinRefusal {
    /** {@link AbstractRoom#joinByName}: the name is longer than {@code limits.name_bytes}. */
    NAME_TOO_LONG("name_bytes", "room name is too long"),

    /** {@link LocalJoinRouter#route}: the server is stopping. While it drains, only new rooms are refused. */
    STOPPING("stopping", "server is shutting down"),

    /** {@link LocalJoinRouter#route}: no room has the id. {@link Admission#checkSeat}: the room is private. */
    NO_SUCH_ROOM("no_such_room", "no such room"),

    // These apply only if the join would create the room.

    /** {@link RoomFactory#checkQuotas}: {@code limits.rooms}. */
    TOO_MANY_ROOMS("rooms", "server has too many rooms; join one or try again later"),

    /** {@link RoomFactory#checkQuotas}: {@code limits.rooms_per_connection}. */
    ROOMS_PER_CONNECTION("rooms_per_connection", "too many of the rooms you created are still open"),

    /** {@link RoomFactory#checkQuotas}: {@code limits.rooms_per_minute}. */
    ROOMS_PER_MINUTE("rooms_per_minute", "you create rooms too fast; try again later"),

    /** {@link RoomFactory#checkQuotas}: {@code limits.rooms_per_minute_per_address}. */
    ROOMS_PER_MINUTE_PER_ADDRESS("rooms_per_minute_per_address", "you create rooms too fast; try again later"),

    /**
     * {@link RoomFactory#approve}: the game's {@code configureRoom} ({@code on_room_create}) declined the room.
     * {@link Seats#refusal}: the room is closed, or takes only reserved users.
     */
    ROOM_NOT_OPEN("join_refused", "room is closed"),

    /**
     * {@link RoomFactory#approve} or {@link LocalRoom#open}: the game failed to configure or start the room, or its map
     * has not loaded. The client gets the message of the {@code GameException}.
     */
    ROOM_FAILED("room_failed", "the room failed to start"),

    // These apply only if the room exists.

    /** {@link Seats#refusal}: every seat is taken or reserved, or the world has no memory for another player. */
    ROOM_FULL("room_full", "room is full"),

    /** {@link Admission#checkJoin}: the game's {@code allowJoin} ({@code on_room_join}) said no, failed, or took too long. */
    NOT_ALLOWED("join_refused", "join refused"),

    // These occur only in a cluster.

    /** The node does not hold its lease, or cannot reach Redis. The client gets the cluster's own explanation. */
    CUT_OFF("cut_off", "the node is cut off from its cluster"),

    /** No node can take the new room. */
    NO_NODE("rooms", "no node that has the map takes new rooms now; try again later"),

    /** The room's node did not answer in any of the tries. */
    NODE_UNREACHABLE("node_unreachable", "the room's node does not answer; try again later");

    /** The {@code reason} tag in {@code citadel_refusals_total}. */
    final String metric;

    /** What the client is told, unless the caller has a more exact text. */
    final String text;

    JoinRefusal(String metric, String text) {
        this.metric = metric;
        this.text = text;
    }
}
