package citadel.cook.ldtk;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.cook.Cooked;
import citadel.cook.Cooker;
import citadel.cook.Plan;
import citadel.cook.format.CookOptions;
import citadel.cook.format.HeightmapOptions;
import citadel.cook.format.Selection;
import citadel.map.GameMap;
import citadel.map.MapException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.assertj.core.api.AbstractThrowableAssert;
import org.junit.jupiter.api.io.TempDir;

/** Writes and cooks small projects, whose levels are one row of four cells of 16 pixels. JSON is in single quotes. */
abstract class LdtkFolder {
    static final CookOptions NONE = CookOptions.NONE;

    static final String DEFS = """
            'defs': {
              'layers': [
                {'identifier': 'Collisions', 'intGridValuesGroups': [{'uid': 1, 'identifier': 'walls'}],
                 'intGridValues': [{'value': 1, 'identifier': 'dirt', 'groupUid': 1}, {'value': 2, 'identifier': 'ladder'},
                   {'value': 7, 'identifier': 'glass'}, {'value': 4, 'identifier': null}]},
                {'identifier': 'Terrain',
                 'intGridValues': [{'value': 1, 'identifier': 'grass'}, {'value': 2, 'identifier': 'StoneWall'}]}],
              'tilesets': [{'uid': 9, 'enumTags': [{'enumValueId': 'Solid', 'tileIds': [5]},
                {'enumValueId': 'Vine', 'tileIds': [6]}]}]}""";

    /** The first cell is solid. */
    static final String WALL = values("Collisions", "1,0,0,0");

    @TempDir
    Path folder;

    static String project(String layout, String... levels) {
        return "{'jsonVersion': '1.5.3', 'worldLayout': '%s', %s, 'levels': [%s]}"
                .formatted(layout, DEFS, String.join(",", levels));
    }

    static String level(String name, int x, int y, String... layers) {
        return "{'identifier': '%s', 'worldX': %d, 'worldY': %d, 'pxWid': 64, 'pxHei': 16, 'layerInstances': [%s]}"
                .formatted(name, x, y, String.join(",", layers));
    }

    static String oneLevel(String... layers) {
        return project("Free", level("A", 0, 0, layers));
    }

    static String values(String name, String csv) {
        return layer(name, "IntGrid", "'intGridCsv': [" + csv + "]");
    }

    static String entities(String name, String... entities) {
        return layer(name, "Entities", "'entityInstances': [" + String.join(",", entities) + "]");
    }

    static String layer(String name, String type, String content) {
        return "{'__identifier': '%s', '__type': '%s', '__gridSize': 16, '__cWid': 4, '__cHei': 1, %s}"
                .formatted(name, type, content);
    }

    /** An entity that fills a cell. */
    static String entity(String type, int column, String... fields) {
        return "{'__identifier': '%s', 'px': [%d, 0], '__pivot': [0, 0], 'width': 16, 'height': 16, %s}"
                .formatted(type, 16 * column, fields(fields));
    }

    /** Takes names and values in turn. */
    static String fields(String... pairs) {
        StringBuilder list = new StringBuilder();
        for (int i = 0; i < pairs.length; i += 2) {
            list.append(i == 0 ? "" : ",");
            list.append("{'__identifier': '%s', '__value': %s}".formatted(pairs[i], pairs[i + 1]));
        }
        return "'fieldInstances': [" + list + "]";
    }

    /** Adds members to a JSON object. */
    static String with(String object, String members) {
        return "{" + members + ", " + object.substring(1);
    }

    static CookOptions layers(String... names) {
        return new CookOptions(null, null, List.of(names));
    }

    static CookOptions solid(String... selectors) {
        return NONE.withSelectors(List.of(selectors), List.of());
    }

    static CookOptions passable(String... selectors) {
        return NONE.withSelectors(List.of(), List.of(selectors));
    }

    static CookOptions choose(List<String> include, List<String> exclude) {
        return new CookOptions(null, null, List.of(), new Selection(include, exclude), HeightmapOptions.NONE);
    }

    /** The four cells from the origin, with # for a wall. */
    static String row(GameMap map) {
        StringBuilder row = new StringBuilder();
        for (int column = 0; column < 4; column++) {
            row.append(Plan.capsOver(map.collision(), 16 * column + 7.3, 8.9) > 0 ? '#' : '.');
        }
        return row.toString();
    }

    Path write(String name, String json) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, json.replace('\'', '"'));
    }

    Cooked cook(String json, CookOptions options) throws IOException, MapException {
        return Cooker.cook(write("world.ldtk", json), options);
    }

    String row(String json, CookOptions options) throws IOException, MapException {
        return row(cook(json, options).map());
    }

    AbstractThrowableAssert<?, ?> refusal(String json, CookOptions options) {
        return assertThatThrownBy(() -> cook(json, options)).isInstanceOf(MapException.class);
    }
}
