package citadel.cook.tiled;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.cook.Cooked;
import citadel.cook.Cooker;
import citadel.cook.Plan;
import citadel.cook.format.CookOptions;
import citadel.map.GameMap;
import citadel.map.MapException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.assertj.core.api.AbstractThrowableAssert;
import org.junit.jupiter.api.io.TempDir;

/** Writes and cooks small Tiled maps: four by four cells of 16 pixels, round the given elements. */
abstract class TiledFolder {
    static final String MAP = "<map orientation='orthogonal' width='4' height='4' tilewidth='16' tileheight='16'>\n";
    static final String SOLID =
            "<properties><property name='citadel_collision' type='bool' value='true'/></properties>";
    static final String NOT_SOLID = SOLID.replace("true", "false");

    /** Tile 1 is plain, and tile 2 is solid. */
    static final String TILES = tileset("<tile id='1'>" + SOLID + "</tile>");

    /** A wall that gives a map some collision, at x and y from 0 to 1. */
    static final String SPECK = objects("collision", "<object width='1' height='1'/>");

    @TempDir
    Path folder;

    static String tileset(String content) {
        return "<tileset firstgid='1' name='set' tilewidth='16' tileheight='16'>" + content + "</tileset>";
    }

    /** The first tile of a tileset, with collision shapes. */
    static String shaped(String objects) {
        return "<tile id='0'><objectgroup>" + objects + "</objectgroup></tile>";
    }

    static String layer(String name, String csv) {
        return "<layer name='" + name + "' width='4' height='4'><data encoding='csv'>" + csv + "</data></layer>";
    }

    /** A layer with one tile, in column 2 of row 3. */
    static String oneTile(String name, long gid) {
        return layer(name, "0,".repeat(14) + gid + ",0");
    }

    static String objects(String name, String content) {
        return "<objectgroup name='" + name + "'>" + content + "</objectgroup>";
    }

    static String tile(int id, String content) {
        return "<tile id='" + id + "'>" + content + "</tile>";
    }

    /** A layer with tiles at the start of its top row. */
    static String row(String name, int... gids) {
        return layer(name, Arrays.toString(Arrays.copyOf(gids, 16)).replaceAll("[\\[\\]]", ""));
    }

    /** A rectangle over one cell of the top row. */
    static String square(int column, String attributes, String content) {
        return "<object x='%d' width='16' height='16' %s>%s</object>".formatted(16 * column, attributes, content);
    }

    /** The cells of the top row, with # for each whose centre is blocked. */
    static String topRow(Cooked cooked) {
        return IntStream.range(0, 4)
                .mapToObj(column -> Plan.capsOver(cooked.map().collision(), 16 * column + 8.1, 8.2) > 0 ? "#" : ".")
                .collect(Collectors.joining());
    }

    static String props(String... namesAndValues) {
        StringBuilder xml = new StringBuilder("<properties>");
        for (int i = 0; i < namesAndValues.length; i += 2) {
            xml.append("<property name='%s' value='%s'/>".formatted(namesAndValues[i], namesAndValues[i + 1]));
        }
        return xml + "</properties>";
    }

    Path write(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    Cooked cookFile(String text, String... layers) throws IOException, MapException {
        return Cooker.cook(write("level.tmx", text), new CookOptions(null, null, List.of(layers)));
    }

    /** Cooks with the settings that a text holds, such as a warning or a piece of TOML. */
    Cooked cookWith(String content, String settings) throws IOException, MapException {
        CookOptions options = new CookOptions(null, null, setting("layers", settings))
                .withSelectors(setting("solid", settings), setting("passable", settings));
        return Cooker.cook(write("level.tmx", MAP + content + "</map>"), options);
    }

    private static List<String> setting(String key, String text) {
        return Pattern.compile("(?:" + key + " = \\[|add (?=[^;]* to the list " + key + "))\"(.*?)\"(?:]| to the list)")
                .matcher(text)
                .results()
                .flatMap(list -> Arrays.stream(list.group(1).split("\", \"")))
                .toList();
    }

    GameMap cook(String content, String... layers) throws IOException, MapException {
        return cookFile(MAP + content + "</map>", layers).map();
    }

    double[] box(String content, String... layers) throws IOException, MapException {
        return Plan.box(cook(content, layers));
    }

    AbstractThrowableAssert<?, ?> refusal(String content, String... layers) {
        return assertThatThrownBy(() -> cook(content, layers)).isInstanceOf(MapException.class);
    }
}
