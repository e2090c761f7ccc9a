package citadel.cook.vixen;

import citadel.cook.Cooked;
import citadel.cook.Cooker;
import citadel.cook.format.CookOptions;
import citadel.cook.solid.Closed;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.Vec3;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes scenes in flow style, and measures what they cook to. */
final class Scenes {
    private Scenes() {}

    static Cooked cook(Path folder, String... roots) throws IOException, MapException {
        return Cooker.cook(write(folder, roots), CookOptions.NONE);
    }

    /** Root number n, from 1, is on line n + 1. */
    static Path write(Path folder, String... roots) throws IOException {
        Files.createDirectories(folder);
        return Files.writeString(folder.resolve("level.vxscene"), "roots:\n- " + String.join("\n- ", roots) + "\n");
    }

    static String box(String position, String size) {
        return "{position: " + position + ", parameters: {kind: Box, size: " + size + "}}";
    }

    static String combined(String operation, String... children) {
        return "{boolean: " + operation + ", children: [" + String.join(", ", children) + "]}";
    }

    /** The entity with more keys. */
    static String with(String keys, String entity) {
        return "{" + keys + ", " + entity.substring(1);
    }

    static String id(int number) {
        return String.format(Locale.ROOT, "%032x", number);
    }

    static Path sidecar(Path folder, String name, int number) throws IOException {
        Files.createDirectories(folder);
        return Files.writeString(
                folder.resolve(name + ".vxmat.meta"),
                "guid: " + id(number) + "\nimporter: !MaterialImporter\n  v: 1\n");
    }

    /** The key that gives each group up to a count a material named after it, as "g0". */
    static String materialPerGroup(Path folder, int groups) throws IOException {
        for (int group = 0; group < groups; group++) {
            sidecar(folder, "g" + group, group + 1);
        }
        return IntStream.range(0, groups)
                .mapToObj(group -> "{group: " + group + ", material: vx:" + id(group + 1) + "}")
                .collect(Collectors.joining(", ", "materials: [", "]"));
    }

    /** To a thousandth, by surface; what has none is under "". */
    static Map<String, Double> areas(GameMap map) {
        Map<String, Double> areas = new TreeMap<>();
        List<Vec3[]> triangles = Closed.triangles(map.collision());
        for (int i = 0; i < triangles.size(); i++) {
            Vec3[] t = triangles.get(i);
            String surface = map.surfaces().nameOf(i);
            areas.merge(
                    surface == null ? "" : surface,
                    t[1].minus(t[0]).cross(t[2].minus(t[0])).length() / 2,
                    Double::sum);
        }
        areas.replaceAll((surface, area) -> Math.round(area * 1000) / 1000.0);
        return areas;
    }

    static boolean contains(GameMap map, double x, double y, double z) {
        return Closed.winding(map.collision(), new Vec3(x, y, z)) > 0.5;
    }
}
