package citadel.api;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The named values of one actor, or of the room, which the server replicates to the clients that may see it. Use it only
 * from its room's callbacks.
 *
 * <pre>{@code
 * boss.properties().set("health", 100);
 * avatar.properties().set("ammo", 30, Audience.OWNER);
 * long health = boss.properties().get("health").asLong();
 * }</pre>
 *
 * <p>Once its actor or player is gone, it gives its last values and ignores every change.
 */
public interface PropertySet {
    /** The longest key, in bytes of UTF-8. */
    int MAX_KEY_BYTES = 64;

    /** The most keys in one set. */
    int MAX_KEYS = 256;

    /** The most that the keys and values of one set may take, with each value as {@link PlainValue#toBytes}. */
    int MAX_SET_BYTES = 32 << 10;

    /** The most memory that all the sets of one room may take. */
    int MAX_ROOM_BYTES = 4 << 20;

    /** Who is sent a property. */
    enum Audience {
        /** Every client that is told of the actor. */
        EVERYONE,
        /** Only the client whose avatar it is. An NPC and the room have no owner, so their value stays on the server. */
        OWNER
    }

    /** The value, or nil. */
    PlainValue get(String key);

    /** A copy of all the properties, in the order of their keys. */
    Map<String, PlainValue> toMap();

    /** Sets a property and keeps its audience. A new key is for {@link Audience#EVERYONE}. */
    default void set(String key, @Nullable Object value) {
        set(key, value, null);
    }

    /**
     * Sets a property. Clients get the last value that it has before their next snapshot.
     *
     * @param value anything that {@link PlainValue#of} takes; null removes the property
     * @param audience null keeps the present one
     * @throws ArgumentException if the key is empty or too long
     * @throws LimitException past {@link #MAX_KEYS}, {@link #MAX_SET_BYTES} or {@link #MAX_ROOM_BYTES}
     */
    void set(String key, @Nullable Object value, @Nullable Audience audience);
}
