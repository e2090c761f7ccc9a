package citadel.api;

import org.jspecify.annotations.Nullable;

/**
 * A client that has logged in. The server implements it. The object stays the same while the player is in a room, even
 * if the client reconnects and resumes, so it can be the key of a map. Its methods may be called from any thread.
 */
public interface Player {
    /** The participant id, which clients see. It is never reused, and on a single node it counts from 1. */
    long id();

    /** The user id in the client's login token, or null for a guest. */
    @Nullable
    String userId();

    /**
     * In {@link RoomLogic#allowJoin} and {@link RoomLogic#onJoin}, whether the player comes by a {@link Scope#transfer}
     * and not by its own choice.
     */
    boolean isTransferring();

    /**
     * Queues a message for the client and returns at once. It does nothing once the session has ended.
     * In a cluster, a room can count on reaching a player only until that player leaves it.
     */
    void send(Message message);

    /** A table that follows the player from room to room and from node to node. It starts empty. */
    PlainValue data();

    /**
     * Replaces the player's {@link #data()}. Call it from the room that the player is in, or from a hook that was given
     * the player. A change made elsewhere can be lost, because that room may be on another node.
     *
     * @throws ArgumentException if it is not a table, or its fields take more than {@link
     *     PlainValue#MAX_SHARED_BYTES}
     */
    void setData(PlainValue table);

    /**
     * Sets one field of the player's {@link #data()}, by the rules of {@link #setData(PlainValue)}.
     *
     * @param value anything that {@link PlainValue#of} takes; null removes the field
     */
    default void setData(String key, @Nullable Object value) {
        setData(data().with(key, value));
    }
}
