package citadel.server.catalog;

import citadel.engine.settings.Rule;
import citadel.map.GameMap;
import citadel.map.OffMeshLink;
import citadel.map.Vec3;
import citadel.map.WalkRules;
import citadel.server.config.TomlFile;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tomlj.TomlTable;

/** The {@code [[links]]} of a map's settings. */
final class LinkSettings {
    private static final String NAME = "links";
    private static final Rule<List<TomlTable>> TABLES = Rule.<TomlTable>list(
                    "up to " + WalkRules.MAX_LINKS + " tables, each under [[links]] with double brackets",
                    item -> item instanceof TomlTable table ? table : null)
            .map(tables -> tables.size() <= WalkRules.MAX_LINKS ? tables : null);
    /** A map's coordinates are floats, so a number beyond their range is not a place on any map. */
    private static final Rule<Vec3> POINT = Rule.<Double>list(
                    "three numbers, [x, y, z]",
                    item -> item instanceof Number number && Float.isFinite(number.floatValue())
                            ? number.doubleValue()
                            : null)
            .map(parts -> parts.size() == 3 ? new Vec3(parts.get(0), parts.get(1), parts.get(2)) : null);

    private static final Rule<Double> COST =
            Rule.number("from 0 to 10000", value -> value >= 0 && value <= OffMeshLink.MAX_COST);

    private final List<OffMeshLink> links = new ArrayList<>();
    private final boolean given;

    LinkSettings(TomlFile file, String fileName) {
        List<TomlTable> tables = file.find(NAME, TABLES, "The map's [links](../formats/surfaces.md#links).");
        given = tables != null;
        for (int i = 0; tables != null && i < tables.size(); i++) {
            TomlFile table = new TomlFile(fileName, tables.get(i));
            OffMeshLink link = read(table);
            if (link != null) {
                links.add(link);
            }
            table.rejectUnknown(List.of());
            for (String end : List.of("from", "to")) {
                if (!table.has(end)) {
                    table.report(fileName + ":" + file.lineOf(NAME, i) + ": link " + (i + 1) + " has no " + end
                            + "; add " + end + " = [x, y, z]");
                }
            }
            table.problems().forEach(file::report);
        }
    }

    /** Reads the table of one link. Gives null if it lacks an end. */
    static @Nullable OffMeshLink read(TomlFile in) {
        Vec3 from = in.find("from", POINT, "Where the link starts.");
        Vec3 to = in.find("to", POINT, "Where it ends.");
        boolean twoWay = in.get("two_way", false, Rule.BOOLEAN, "Whether it also leads back.");
        double cost = in.get("cost", 1, COST, "What a unit of its straight length costs.");
        return from == null || to == null ? null : new OffMeshLink(from, to, twoWay, cost);
    }

    /** These links replace the ones that the map was cooked with, which would otherwise appear twice. */
    GameMap applyTo(GameMap map) {
        return given ? map.withRules(map.rules().withLinks(links)) : map;
    }
}
