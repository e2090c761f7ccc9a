package citadel.server.config;

import citadel.cook.format.HeightmapOptions;
import citadel.cook.format.HeightmapOptions.Samples;
import citadel.cook.format.HeightmapOptions.Size;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.tomlj.TomlArray;

/** The {@code [heightmap]} table of a map's settings. The flags of {@code cook} obey the same rules. */
public final class HeightmapKeys {
    static final String TABLE = "heightmap";

    private static final int MAX_SIDE = HeightmapOptions.MAX_SIDE;
    private static final Rule<Double> LENGTH =
            Rule.number("above 0, up to 1000000000", value -> value > 0 && value <= 1e9);

    private static final Key<Size> SIZE =
            key("size", oneOrTwo(LENGTH, sides -> new Size(sides.get(0), sides.size() == 2 ? sides.get(1) : null)));
    private static final Key<Double> HEIGHT = key("height", LENGTH);
    private static final Key<String> HOLES = key("holes", Rule.text("a path", text -> text));
    private static final Key<Integer> HOLE_VALUE = key("hole_value", Rule.integer(0, 0xFFFF));
    private static final Key<Samples> SAMPLES = key(
            "samples",
            oneOrTwo(Rule.integer(2, MAX_SIDE), sides -> new Samples(sides.get(0), sides.get(sides.size() - 1))));
    private static final Key<ByteOrder> BYTE_ORDER = key(
            "byte_order",
            Rule.oneOf("little", "big")
                    .map(word -> word.equals("big") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN));
    private static final Key<Integer> STEP = key("step", Rule.integer(1, MAX_SIDE));

    static final List<Key<?>> ALL = List.of(SIZE, HEIGHT, HOLES, HOLE_VALUE, SAMPLES, BYTE_ORDER, STEP);

    private HeightmapKeys() {}

    static HeightmapOptions read(TomlFile file) {
        return new HeightmapOptions(
                file.find(SIZE),
                file.find(HEIGHT),
                file.find(HOLES),
                file.find(HOLE_VALUE),
                file.find(SAMPLES),
                file.find(BYTE_ORDER),
                file.find(STEP));
    }

    /** Like the other readers of flags here, throws {@link IllegalArgumentException} with the rule that was broken. */
    public static Size size(String flag) {
        return fromFlag(SIZE, flag);
    }

    public static Double height(String flag) {
        return fromFlag(HEIGHT, flag);
    }

    public static Integer holeValue(String flag) {
        return fromFlag(HOLE_VALUE, flag);
    }

    public static Samples samples(String flag) {
        return fromFlag(SAMPLES, flag);
    }

    public static ByteOrder byteOrder(String flag) {
        return fromFlag(BYTE_ORDER, flag);
    }

    public static Integer step(String flag) {
        return fromFlag(STEP, flag);
    }

    /** A pair is written 512x256, since a comma could be meant as a decimal point. */
    private static <T> T fromFlag(Key<T> key, String flag) {
        List<Object> parts = new ArrayList<>();
        for (String part : flag.split("[xX]", -1)) {
            if (part.matches("\\d{1,18}")) {
                parts.add(Long.valueOf(part));
            } else {
                parts.add(part.matches("\\d*\\.\\d+") ? Double.valueOf(part) : part);
            }
        }
        T value = key.rule().convert().apply(parts.size() == 1 ? parts.get(0) : parts);
        if (value == null) {
            throw new IllegalArgumentException(
                    "'" + flag + "' is not " + key.rule().expected());
        }
        return value;
    }

    private static <T> Key<T> key(String name, Rule<T> rule) {
        return new Key<>(TABLE + "." + name, null, rule);
    }

    private static <E, T> Rule<T> oneOrTwo(Rule<E> each, Function<List<E>, T> combine) {
        return new Rule<List<E>>(each.expected() + ", or a pair of them", raw -> items(each, raw)).map(combine);
    }

    private static <E> @Nullable List<E> items(Rule<E> each, Object raw) {
        List<?> given =
                raw instanceof TomlArray array ? array.toList() : raw instanceof List<?> list ? list : List.of(raw);
        List<E> items = new ArrayList<>();
        for (Object part : given) {
            E item = each.convert().apply(part);
            if (item == null) {
                return null;
            }
            items.add(item);
        }
        return items.size() == 1 || items.size() == 2 ? items : null;
    }
}
