package citadel.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An immutable value that can cross rooms, nodes and languages: nil, a Boolean, a number, a string of bytes, or a table
 * of those. {@link Player#data()}, {@link RoomSpec#data()} and the {@link Store} hold plain values.
 *
 * <pre>{@code
 * PlainValue rules = PlainValue.of(Map.of("rounds", 3, "maps", List.of("tower", "mill")));
 * long rounds = rules.get("rounds").asLong();
 * String title = rules.get("title").asString("Untitled");
 * }</pre>
 *
 * <p>As in Lua, one table type serves as both list and map: it has {@linkplain #items() items} and {@linkplain
 * #fields() fields}. An integer and a float stay apart, except that a whole float used as a key becomes an integer.
 */
public final class PlainValue {
    /** The largest {@link #sizeBytes()} of a player's data, a room's data or a value in the store. */
    public static final int MAX_SHARED_BYTES = 1 << 20;

    /** The largest {@link #sizeBytes()} of any plain value. */
    public static final int MAX_BYTES = 16 << 20;

    /** How deep tables may be nested. */
    public static final int MAX_DEPTH = 100;

    /** No value. */
    public static final PlainValue NIL = new PlainValue(null);

    /** A table with no items and no fields. */
    public static final PlainValue EMPTY_TABLE = table(Shape.UNKNOWN, List.of(), List.of());

    private static final int VALUE_BYTES = 16;
    private static final int STRING_BYTES = 48;
    private static final int TABLE_BYTES = 112;
    private static final int ITEM_BYTES = 4;

    /** The kinds of value. A {@code double} or a {@code float} is a {@code FLOAT}, even if it is whole. */
    public enum Type {
        NIL,
        BOOLEAN,
        INTEGER,
        FLOAT,
        STRING,
        TABLE
    }

    /** Whether a table is a list or a map, for when its contents leave that open, as those of an empty table do. */
    public enum Shape {
        UNKNOWN,
        LIST,
        MAP
    }

    /** Holds its contents unwrapped, since a wrapper for each would double the memory that they take. */
    private static final class Table {
        final Shape shape;
        final @Nullable Object[] items;
        /** Keys and values by turns. */
        final @Nullable Object[] fields;

        long sizeBytes = TABLE_BYTES;
        int depth = 1;

        Table(Shape shape, int itemCount, int fieldCount) {
            this.shape = shape;
            items = new Object[itemCount];
            fields = new Object[2 * fieldCount];
        }

        @Nullable
        Object count(PlainValue part) {
            sizeBytes += part.sizeBytes();
            if (part.value instanceof Table inner) {
                depth = Math.max(depth, inner.depth + 1);
            }
            return part.value;
        }
    }

    /** Null, a Boolean, a Long, a Double, a byte array or a Table. It is never handed out and never changed. */
    private final @Nullable Object value;

    private PlainValue(@Nullable Object value) {
        this.value = value;
    }

    /**
     * Copies a Java value.
     *
     * @param value null, a {@code Boolean}, a boxed primitive number, a {@code CharSequence} (as UTF-8), a {@code
     *     byte[]} or {@code ByteBuffer}, a plain value, or a {@code Collection} or {@code Map} of those
     * @throws IllegalArgumentException for any other type, or past {@link #MAX_DEPTH} or {@link #MAX_BYTES}
     */
    public static PlainValue of(@Nullable Object value) {
        return copy(value, 0);
    }

    /**
     * A table that may have both items and fields. Most games only need {@link #of}, with a list or a map.
     *
     * @param fields with distinct keys that are not positions of the items; those whose value is nil are left out
     * @throws IllegalArgumentException for a key that is nil, NaN or a table, or past {@link #MAX_DEPTH} or {@link
     *     #MAX_BYTES}
     */
    public static PlainValue table(
            Shape shape, List<PlainValue> items, List<Map.Entry<PlainValue, PlainValue>> fields) {
        int length = items.size();
        while (length > 0 && items.get(length - 1).isNil()) {
            length--;
        }
        List<Map.Entry<PlainValue, PlainValue>> present =
                fields.stream().filter(field -> !field.getValue().isNil()).toList();
        Table table = new Table(shape, length, present.size());
        table.sizeBytes += (long) ITEM_BYTES * length;
        for (int i = 0; i < length; i++) {
            table.items[i] = table.count(items.get(i));
        }
        for (int i = 0; i < present.size(); i++) {
            table.fields[2 * i] = table.count(requireKey(present.get(i).getKey()));
            table.fields[2 * i + 1] = table.count(present.get(i).getValue());
        }
        requireDepth(table.depth);
        requireSize(table.sizeBytes);
        return new PlainValue(table);
    }

    /**
     * Reads what {@link #toBytes} wrote.
     *
     * @throws IllegalArgumentException for any other bytes
     */
    public static PlainValue fromBytes(byte[] bytes) {
        return PlainCodec.decode(bytes);
    }

    /** The value in a form that stays the same from release to release. It is never empty. */
    public byte[] toBytes() {
        return PlainCodec.encode(this);
    }

    public Type type() {
        if (value == null) {
            return Type.NIL;
        } else if (value instanceof Number) {
            return value instanceof Long ? Type.INTEGER : Type.FLOAT;
        } else if (value instanceof Boolean) {
            return Type.BOOLEAN;
        }
        return value instanceof Table ? Type.TABLE : Type.STRING;
    }

    /** True for {@link #NIL}, which is what a missing key or field gives. */
    public boolean isNil() {
        return value == null;
    }

    /** True only for the Boolean {@code true}, so a missing flag counts as false. */
    public boolean isTrue() {
        return value instanceof Boolean flag && flag;
    }

    /**
     * The whole number, which may be a float. This and the other {@code as} methods convert nothing else.
     *
     * @throws IllegalStateException if the value is of another type
     */
    public long asLong() {
        return integerIfWhole().as(Long.class, "a whole number");
    }

    /** As {@link #asLong()}, with a fallback for nil. */
    public long asLong(long ifNil) {
        return isNil() ? ifNil : asLong();
    }

    /** The number, whole or not. */
    public double asDouble() {
        return as(Number.class, "a number").doubleValue();
    }

    /** As {@link #asDouble()}, with a fallback for nil. */
    public double asDouble(double ifNil) {
        return isNil() ? ifNil : asDouble();
    }

    /**
     * What the {@code add} of the store or the database would make of this value: an integer if both numbers are
     * integers, and otherwise a float. Nil counts as 0.
     *
     * @throws IllegalStateException if either is not a number, or two integers add up to more than 64 bits
     */
    public PlainValue plus(PlainValue amount) {
        if (!isNil() && !(value instanceof Number)) {
            throw new IllegalStateException(
                    "cannot add to a stored " + type().name().toLowerCase(Locale.ROOT));
        }
        if (type() == Type.FLOAT || amount.type() == Type.FLOAT) {
            return of(asDouble(0) + amount.asDouble());
        }
        try {
            return of(Math.addExact(asLong(0), amount.asLong()));
        } catch (ArithmeticException e) {
            throw new IllegalStateException("the sum does not fit in 64 bits", e);
        }
    }

    /** The string, read as UTF-8. */
    public String asString() {
        return new String(as(byte[].class, "a string"), UTF_8);
    }

    /** As {@link #asString()}, with a fallback for nil. */
    public String asString(String ifNil) {
        return isNil() ? ifNil : asString();
    }

    /** A copy of the string's bytes. */
    public byte[] asBytes() {
        return as(byte[].class, "a string").clone();
    }

    /** The table's shape. This and the other methods for tables take nil as an empty table. */
    public Shape shape() {
        return table().shape;
    }

    /** The list part of the table, which in Lua has the keys from 1 up. */
    public List<PlainValue> items() {
        return Arrays.stream(table().items).map(PlainValue::new).toList();
    }

    /** The keys and values of the table that are not among its items, in the order in which they were added. */
    public List<Map.Entry<PlainValue, PlainValue>> fields() {
        @Nullable Object[] fields = table().fields;
        return IntStream.range(0, fields.length / 2)
                .mapToObj(i -> Map.entry(new PlainValue(fields[2 * i]), new PlainValue(fields[2 * i + 1])))
                .toList();
    }

    /** The table's field of that name, or nil. It searches all fields, so use {@link #toJava} for many look-ups. */
    public PlainValue get(String key) {
        byte[] wanted = key.getBytes(UTF_8);
        @Nullable Object[] fields = table().fields;
        for (int i = 0; i < fields.length; i += 2) {
            if (fields[i] instanceof byte[] name && Arrays.equals(name, wanted)) {
                return new PlainValue(fields[i + 1]);
            }
        }
        return NIL;
    }

    /** A copy of the table with one field set to anything that {@link #of} takes, or removed if that is null. */
    public PlainValue with(String key, @Nullable Object value) {
        PlainValue name = of(key);
        List<Map.Entry<PlainValue, PlainValue>> fields = new ArrayList<>(fields());
        fields.removeIf(field -> field.getKey().equals(name));
        fields.add(Map.entry(name, of(value)));
        return table(shape() == Shape.LIST ? Shape.UNKNOWN : shape(), items(), fields);
    }

    /**
     * A fresh copy as null, a {@code Boolean}, {@code Long}, {@code Double}, {@code String}, {@code List} or {@code
     * Map}. A table that has fields becomes a map, in which its items have the {@code Long} keys from 1 up.
     */
    public @Nullable Object toJava() {
        if (!(value instanceof Table table)) {
            return value instanceof byte[] ? asString() : value;
        }
        if (table.fields.length == 0 && table.shape != Shape.MAP) {
            List<@Nullable Object> list = new ArrayList<>();
            items().forEach(item -> list.add(item.toJava()));
            return list;
        }
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        entries().forEach((key, entry) -> map.put(key.toJava(), entry.toJava()));
        return map;
    }

    /** About how much memory the value takes. The limits on plain values are in these bytes. Nil takes none. */
    public long sizeBytes() {
        if (value instanceof Table table) {
            return table.sizeBytes;
        } else if (value instanceof byte[] string) {
            return (long) STRING_BYTES + string.length;
        }
        return value == null ? 0 : VALUE_BYTES;
    }

    /** Tables are equal if they have the same keys and values, in any order and of any shape. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PlainValue that
                && ((value instanceof Table && that.value instanceof Table)
                        ? entries().equals(that.entries())
                        : Objects.deepEquals(value, that.value));
    }

    @Override
    public int hashCode() {
        if (value instanceof byte[] string) {
            return Arrays.hashCode(string);
        }
        return value instanceof Table ? entries().hashCode() : Objects.hashCode(value);
    }

    @Override
    public String toString() {
        return Objects.toString(toJava(), "nil");
    }

    private Map<PlainValue, PlainValue> entries() {
        Map<PlainValue, PlainValue> entries = new LinkedHashMap<>();
        long position = 0;
        for (PlainValue item : items()) {
            position++;
            if (!item.isNil()) {
                entries.put(of(position), item);
            }
        }
        fields().forEach(field -> entries.put(field.getKey(), field.getValue()));
        return entries;
    }

    private PlainValue integerIfWhole() {
        return value instanceof Double number && number == Math.rint(number) && number >= -0x1p63 && number < 0x1p63
                ? new PlainValue(number.longValue())
                : this;
    }

    private Table table() {
        return (isNil() ? EMPTY_TABLE : this).as(Table.class, "a table");
    }

    private <T> T as(Class<T> wanted, String description) {
        if (value == null || !wanted.isInstance(value)) {
            throw new IllegalStateException("expected " + description + ", but the type is "
                    + type().name().toLowerCase(Locale.ROOT));
        }
        return wanted.cast(value);
    }

    private static PlainValue copy(@Nullable Object value, int depth) {
        if (value == null || value instanceof Boolean || value instanceof Long) {
            return value == null ? NIL : new PlainValue(value);
        } else if (value instanceof PlainValue plain) {
            return plain;
        } else if (value instanceof Integer || value instanceof Short || value instanceof Byte) {
            return new PlainValue(((Number) value).longValue());
        } else if (value instanceof Double || value instanceof Float) {
            return new PlainValue(((Number) value).doubleValue());
        } else if (value instanceof CharSequence text) {
            return string(ByteBuffer.wrap(text.toString().getBytes(UTF_8)));
        } else if (value instanceof byte[] bytes) {
            return string(ByteBuffer.wrap(bytes));
        } else if (value instanceof ByteBuffer bytes) {
            return string(bytes);
        } else if (value instanceof Collection<?> items) {
            return table(Shape.LIST, copyAll(items, depth + 1), List.of());
        } else if (value instanceof Map<?, ?> map) {
            List<PlainValue> keys = copyAll(map.keySet(), depth + 1);
            List<PlainValue> values = copyAll(map.values(), depth + 1);
            // Distinct Java keys, such as 1 and 1L, can be the same plain key.
            Map<PlainValue, PlainValue> fields = new LinkedHashMap<>();
            IntStream.range(0, keys.size()).forEach(i -> fields.put(keys.get(i).integerIfWhole(), values.get(i)));
            return table(Shape.MAP, List.of(), List.copyOf(fields.entrySet()));
        }
        throw new IllegalArgumentException("a " + value.getClass().getName() + " cannot be a plain value");
    }

    /** Checks the limits as it goes, so that a cycle or a much repeated part is refused before it fills the heap. */
    private static List<PlainValue> copyAll(Collection<?> values, int depth) {
        requireDepth(depth);
        List<PlainValue> copies = new ArrayList<>();
        long bytes = 0;
        for (Object value : values) {
            PlainValue copy = copy(value, depth);
            bytes += copy.sizeBytes();
            requireSize(bytes);
            copies.add(copy);
        }
        return copies;
    }

    private static PlainValue string(ByteBuffer source) {
        requireSize((long) STRING_BYTES + source.remaining());
        byte[] bytes = new byte[source.remaining()];
        source.get(source.position(), bytes);
        return new PlainValue(bytes);
    }

    private static PlainValue requireKey(PlainValue key) {
        if (key.value instanceof Table) {
            throw new IllegalArgumentException("a table used as a key is not plain");
        }
        if (key.isNil() || (key.value instanceof Double number && number.isNaN())) {
            throw new IllegalArgumentException("a key cannot be nil or NaN");
        }
        return key.integerIfWhole();
    }

    static void requireDepth(int depth) {
        if (depth > MAX_DEPTH) {
            throw new IllegalArgumentException("the tables are nested too deep");
        }
    }

    static void requireSize(long bytes) {
        if (bytes > MAX_BYTES) {
            throw new IllegalArgumentException("the value is too large; it may take " + (MAX_BYTES >> 20) + " MiB");
        }
    }
}
