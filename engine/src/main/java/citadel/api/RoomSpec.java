package citadel.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a room is like. {@link LobbyLogic#configureRoom} or the caller of {@link Scope#createRoom} decides it, and {@link
 * Room#setSpec} changes parts of it later.
 *
 * <pre>{@code
 * RoomSpec.onMap("courtyard").withMode("duel").withMaxPlayers(2)
 * }</pre>
 *
 * @param map the name of the room's map. If the server has no such map, the room has no geometry. If it has one that
 *     has not loaded, the room is refused.
 * @param mode any text; clients get it when they join
 * @param maxPlayers up to {@link #MAX_PLAYERS}; 0 for as many as memory allows
 * @param open false lets players in only by a transfer. From {@code configureRoom}, it refuses the creator, so no room
 *     is made.
 * @param listed false keeps the room out of the room list, and lets clients join it by its name only
 * @param data what the room's maker passes to the room's logic, which may run on another node; nil for nothing
 * @param metadata what the room list shows and filters on, by the rules of {@link RoomMetadata}
 * @param reserved up to {@link #MAX_RESERVED} user ids. Each keeps one seat until that user enters or the time is up.
 * @param reserveTime how long the seats are kept, and how long a room with no creator waits for its first player. It
 *     counts from the room's start, and is at most {@link #MAX_RESERVE_TIME}.
 * @param reservedOnly true refuses all but the reserved users and transfers, also after the time is up
 */
public record RoomSpec(
        String map,
        String mode,
        int maxPlayers,
        boolean open,
        boolean listed,
        PlainValue data,
        Map<String, Object> metadata,
        Set<String> reserved,
        Duration reserveTime,
        boolean reservedOnly) {
    /** The highest value of {@link #maxPlayers}. */
    public static final int MAX_PLAYERS = 0xFFFF;

    /** How many users a room may keep seats for. */
    public static final int MAX_RESERVED = 1000;

    /** The longest id of a reserved user, in UTF-8. */
    public static final int MAX_USER_ID_BYTES = 1024;

    /** The {@link #reserveTime} of a spec that sets none. */
    public static final Duration DEFAULT_RESERVE_TIME = Duration.ofSeconds(30);

    /** The longest {@link #reserveTime}. */
    public static final Duration MAX_RESERVE_TIME = Duration.ofDays(1);

    /** From {@link LobbyLogic#configureRoom}, it makes no room. The player is told that the room is closed. */
    public static final RoomSpec REFUSED = onMap("").withOpen(false).withListed(false);

    /** The protocol gives a string a 16-bit length. */
    private static final int MAX_TEXT_BYTES = 0xFFFF;

    /** @throws ArgumentException if a value is out of range or too large */
    public RoomSpec {
        checkText("map", map);
        checkText("mode", mode);
        if (maxPlayers < 0 || maxPlayers > MAX_PLAYERS) {
            throw new ArgumentException("maxPlayers", "must be from 0 to " + MAX_PLAYERS + ", not " + maxPlayers);
        }
        if (data.sizeBytes() > PlainValue.MAX_SHARED_BYTES) {
            throw new ArgumentException("data", "data may take " + (PlainValue.MAX_SHARED_BYTES >> 20) + " MiB");
        }
        if (reserveTime.isNegative() || reserveTime.compareTo(MAX_RESERVE_TIME) > 0) {
            throw new ArgumentException(
                    "reserveTime", "must be from 0 to " + MAX_RESERVE_TIME.toSeconds() + " seconds");
        }
        metadata = RoomMetadata.copyOf(metadata);
        reserved = checkUsers(reserved);
    }

    private static void checkText(String name, String text) {
        if (text.getBytes(UTF_8).length > MAX_TEXT_BYTES) {
            throw new ArgumentException(name, name + " may have " + MAX_TEXT_BYTES + " bytes");
        }
    }

    private static Set<String> checkUsers(Set<String> users) {
        if (users.size() > MAX_RESERVED) {
            throw new ArgumentException("reserved", "reserved may have " + MAX_RESERVED + " user ids");
        }
        for (String user : users) {
            if (user == null || user.isEmpty() || user.getBytes(UTF_8).length > MAX_USER_ID_BYTES) {
                throw new ArgumentException(
                        "reserved", "each user id in reserved must have from 1 to " + MAX_USER_ID_BYTES + " bytes");
            }
        }
        return users.isEmpty() ? Set.of() : Collections.unmodifiableSet(new LinkedHashSet<>(users));
    }

    /** An open, listed room of any size on that map. */
    public static RoomSpec onMap(String map) {
        return new RoomSpec(map, "", 0, true, true, PlainValue.NIL, Map.of(), Set.of(), DEFAULT_RESERVE_TIME, false);
    }

    public RoomSpec withMode(String mode) {
        return new RoomSpec(map, mode, maxPlayers, open, listed, data, metadata, reserved, reserveTime, reservedOnly);
    }

    public RoomSpec withMaxPlayers(int maxPlayers) {
        return new RoomSpec(map, mode, maxPlayers, open, listed, data, metadata, reserved, reserveTime, reservedOnly);
    }

    public RoomSpec withOpen(boolean open) {
        return new RoomSpec(map, mode, maxPlayers, open, listed, data, metadata, reserved, reserveTime, reservedOnly);
    }

    public RoomSpec withListed(boolean listed) {
        return new RoomSpec(map, mode, maxPlayers, open, listed, data, metadata, reserved, reserveTime, reservedOnly);
    }

    /** A copy with other {@link #data}, which is anything that {@link PlainValue#of} takes. */
    public RoomSpec withData(@Nullable Object data) {
        return new RoomSpec(
                map,
                mode,
                maxPlayers,
                open,
                listed,
                PlainValue.of(data),
                metadata,
                reserved,
                reserveTime,
                reservedOnly);
    }

    /** A copy with this {@link #metadata} in place of all that it had. */
    public RoomSpec withMetadata(Map<String, ?> metadata) {
        return new RoomSpec(
                map,
                mode,
                maxPlayers,
                open,
                listed,
                data,
                RoomMetadata.copyOf(metadata),
                reserved,
                reserveTime,
                reservedOnly);
    }

    /** A copy that keeps seats for these user ids. One that is given twice keeps one seat. */
    public RoomSpec withReserved(Collection<String> reserved) {
        return new RoomSpec(
                map,
                mode,
                maxPlayers,
                open,
                listed,
                data,
                metadata,
                new LinkedHashSet<>(reserved),
                reserveTime,
                reservedOnly);
    }

    public RoomSpec withReserveTime(Duration reserveTime) {
        return new RoomSpec(map, mode, maxPlayers, open, listed, data, metadata, reserved, reserveTime, reservedOnly);
    }

    public RoomSpec withReservedOnly(boolean reservedOnly) {
        return new RoomSpec(map, mode, maxPlayers, open, listed, data, metadata, reserved, reserveTime, reservedOnly);
    }
}
