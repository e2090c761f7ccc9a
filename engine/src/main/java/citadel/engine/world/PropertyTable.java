package citadel.engine.world;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.api.ArgumentException;
import citadel.api.LimitException;
import citadel.api.PlainValue;
import citadel.api.PropertySet;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The properties of one actor or of the room. Values are kept encoded, as they are sent. It belongs to its world's thread. */
public final class PropertyTable implements PropertySet {
    /** The memory of a property besides the bytes of its key and value. */
    private static final int ENTRY_BYTES = 200;

    /** Stands for one value of a key, without keeping that value in memory. */
    public record Revision(String key, long number) {}

    /** @param size the bytes of its key and value */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Property(Revision revision, byte[] value, Audience audience, int size) {}

    private final WorldState world;
    private final Map<String, Property> properties = new TreeMap<>();
    /** Null for the room, and for a player who has no avatar yet. */
    @Nullable
    WorldActor actor;

    private long lastRevision;
    private int size;
    private boolean closed;
    private @Nullable List<Revision> forEveryone;
    private @Nullable List<Revision> forOwner;

    public PropertyTable(WorldState world) {
        this.world = world;
    }

    @Override
    public PlainValue get(String key) {
        world.checkThread();
        Property property = properties.get(key);
        return property == null ? PlainValue.NIL : PlainValue.fromBytes(property.value);
    }

    @Override
    public Map<String, PlainValue> toMap() {
        world.checkThread();
        Map<String, PlainValue> values = new LinkedHashMap<>();
        properties.forEach((key, property) -> values.put(key, PlainValue.fromBytes(property.value)));
        return values;
    }

    @Override
    public void set(String key, @Nullable Object value, @Nullable Audience audience) {
        world.checkThread();
        int keyBytes = key.getBytes(UTF_8).length;
        if (keyBytes == 0 || keyBytes > MAX_KEY_BYTES) {
            throw new ArgumentException("key", "must have from 1 to " + MAX_KEY_BYTES + " bytes, got " + keyBytes);
        }
        PlainValue plain = PlainValue.of(value);
        if (closed) {
            return;
        }
        Property old = properties.get(key);
        if (plain.isNil()) {
            if (old != null) {
                properties.remove(key);
                changed(-1, -old.size);
            }
            return;
        }
        byte[] bytes = plain.toBytes();
        Audience next = Objects.requireNonNullElse(audience, old == null ? Audience.EVERYONE : old.audience);
        Revision revision = old != null && Arrays.equals(old.value, bytes) ? old.revision : null;
        if (old == null || revision == null || old.audience != next) {
            int moreKeys = old == null ? 1 : 0;
            int moreBytes = keyBytes + bytes.length - (old == null ? 0 : old.size);
            checkSpaceFor(moreKeys, moreBytes);
            revision = revision == null ? new Revision(key, ++lastRevision) : revision;
            properties.put(key, new Property(revision, bytes, next, keyBytes + bytes.length));
            changed(moreKeys, moreBytes);
        }
    }

    /** What a client should have, in the order of the keys. It is the same list until something changes. */
    public List<Revision> revisions(boolean isOwner) {
        if (isOwner) {
            forOwner = forOwner == null ? list(true) : forOwner;
            return forOwner;
        }
        forEveryone = forEveryone == null ? list(false) : forEveryone;
        return forEveryone;
    }

    /** The bytes of a key that is present. Do not change them. */
    public byte[] encoded(String key) {
        return Objects.requireNonNull(properties.get(key)).value;
    }

    /** Gives its memory back to the room, and ignores all further changes. */
    public void close() {
        if (!closed) {
            closed = true;
            world.propertyBytes -= memory(properties.size(), size);
        }
    }

    private List<Revision> list(boolean isOwner) {
        return properties.values().stream()
                .filter(property -> isOwner || property.audience == Audience.EVERYONE)
                .map(Property::revision)
                .toList();
    }

    private void checkSpaceFor(int moreKeys, int moreBytes) {
        if (properties.size() + moreKeys > MAX_KEYS) {
            throw new LimitException(
                    "an actor or the room may have " + MAX_KEYS + " properties; remove those it no longer needs");
        }
        if (size + moreBytes > MAX_SET_BYTES) {
            throw new LimitException("the properties of an actor or the room may take " + (MAX_SET_BYTES >> 10)
                    + " KiB; send larger data as a message");
        }
        if (world.propertyBytes + memory(moreKeys, moreBytes) > MAX_ROOM_BYTES) {
            throw new LimitException("all the properties in a room may take " + (MAX_ROOM_BYTES >> 20)
                    + " MiB; remove those it no longer needs");
        }
    }

    private void changed(int moreKeys, int moreBytes) {
        size += moreBytes;
        world.propertyBytes += memory(moreKeys, moreBytes);
        forEveryone = null;
        forOwner = null;
        world.propertyChanged(actor);
    }

    private static long memory(int keys, int bytes) {
        return (long) ENTRY_BYTES * keys + bytes;
    }
}
