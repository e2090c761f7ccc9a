package citadel.server.catalog;

import citadel.cook.format.HeightmapOptions;
import citadel.cook.format.HeightmapOptions.Samples;
import citadel.cook.format.HeightmapOptions.Size;
import citadel.engine.settings.Rule;
import citadel.server.config.TomlFile;
import java.nio.ByteOrder;
import java.util.List;
import java.util.function.Function;

/** The {@code [heightmap]} table of a map's settings. The flags of {@code cook} obey the same rules. */
public final class HeightmapKeys {
    static final String TABLE = "heightmap";

    private static final int MAX_SIDE = HeightmapOptions.MAX_SIDE;
    public static final Rule<Double> LENGTH =
            Rule.number("above 0, up to 1000000000", value -> value > 0 && value <= 1e9);

    public static final Rule<Size> SIZE =
            oneOrTwo(LENGTH, sides -> new Size(sides.get(0), sides.size() == 2 ? sides.get(1) : null));
    public static final Rule<Integer> HOLE_VALUE = Rule.integer(0, 0xFFFF);
    public static final Rule<Samples> SAMPLES =
            oneOrTwo(Rule.integer(2, MAX_SIDE), sides -> new Samples(sides.get(0), sides.get(sides.size() - 1)));
    public static final Rule<ByteOrder> BYTE_ORDER = Rule.oneOf("little", "big")
            .map(word -> word.equals("big") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
    public static final Rule<Integer> STEP = Rule.integer(1, MAX_SIDE);

    private HeightmapKeys() {}

    static HeightmapOptions read(TomlFile in) {
        return new HeightmapOptions(
                in.find(
                        "heightmap.size",
                        SIZE,
                        "A [heightmap](../formats/heightmaps.md)'s width, or `[width, depth]`."),
                in.find("heightmap.height", LENGTH, "The height of white."),
                in.find(
                        "heightmap.holes",
                        MapSettings.PATH,
                        "A PNG that is black at holes, from the heightmap's folder."),
                in.find("heightmap.hole_value", HOLE_VALUE, "The sample that means a hole."),
                in.find("heightmap.samples", SAMPLES, "A RAW file's `[columns, rows]`. If unset, it is square."),
                in.find("heightmap.byte_order", BYTE_ORDER, "A 16-bit RAW file's byte order. If unset, little."),
                in.find("heightmap.step", STEP, "Uses every Nth sample. If unset, all of them."));
    }

    private static <E, T> Rule<T> oneOrTwo(Rule<E> each, Function<List<E>, T> combine) {
        Rule<T> pair = Rule.list(each.expected() + ", or a pair of them", each.convert())
                .map(items -> items.size() == 1 || items.size() == 2 ? combine.apply(items) : null);
        return new Rule<>(pair.expected(), raw -> pair.convert().apply(raw instanceof List ? raw : List.of(raw)));
    }
}
