package citadel.server.catalog;

import citadel.engine.settings.Rule;
import citadel.io.Spelling;
import citadel.map.GameMap;
import citadel.map.WalkRules;
import citadel.server.config.ConfigException;
import citadel.server.config.TomlFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tomlj.Toml;

/** The {@code [surfaces.NAME]} tables of a map's settings. */
final class SurfaceSettings {
    private static final Rule<Double> COST = Rule.number("from 0.0001 to 10000", WalkRules::isValidCost);

    private record Table(
            String name,
            String place,
            @Nullable Double cost,
            @Nullable Boolean walkable) {}

    private final List<Table> tables = new ArrayList<>();

    SurfaceSettings(TomlFile file) {
        file.children("surfaces").forEach(table -> tables.add(read(file, table)));
        // One surface is always declared, so that its keys can be suggested for a stray key.
        read(file.checkedIf(false), "surfaces.NAME");
    }

    private static Table read(TomlFile in, String table) {
        return new Table(
                Toml.parseDottedKey(table).get(1),
                in.place(table),
                in.find(
                        table + ".cost",
                        COST,
                        "What a unit of length on that [surface](../formats/surfaces.md#costs) costs. The default is 1."),
                in.find(table + ".walkable", Rule.BOOLEAN, "If false, the surface is left out of every navmesh."));
    }

    GameMap applyTo(GameMap map) throws ConfigException {
        if (tables.isEmpty()) {
            return map;
        }
        // Editors differ in whether an accent is a character of its own.
        Map<String, List<String>> spellings =
                map.surfaces().names().stream().collect(Collectors.groupingBy(FolderEntry::composed));
        Map<String, Double> costs = new HashMap<>(map.surfaceCosts());
        Set<String> unwalkable = new HashSet<>(map.rules().unwalkable());
        List<String> problems = new ArrayList<>();
        for (Table table : tables) {
            List<String> names = spellings.getOrDefault(FolderEntry.composed(table.name), List.of());
            if (names.isEmpty() && problems.size() < TomlFile.MAX_PROBLEMS) {
                problems.add(table.place + ": the map has no surface \"" + table.name + "\"; " + advice(table, map));
            }
            for (String name : names) {
                if (table.cost != null) {
                    costs.put(name, table.cost);
                }
                if (Boolean.FALSE.equals(table.walkable)) {
                    unwalkable.add(name);
                } else if (table.walkable != null) {
                    unwalkable.remove(name);
                }
            }
        }
        if (!problems.isEmpty()) {
            throw new ConfigException(problems);
        }
        return map.withRules(map.rules().withSurfaces(costs, unwalkable));
    }

    private static String advice(Table table, GameMap map) {
        Map<String, String> byLowerCase = new HashMap<>();
        map.surfaces().names().forEach(name -> byLowerCase.putIfAbsent(name.toLowerCase(Locale.ROOT), name));
        return byLowerCase.isEmpty()
                ? "it has none, as they come from materials, or in Tiled from the property citadel_surface"
                : "did you mean \"" + byLowerCase.get(Spelling.nearest(table.name, byLowerCase.keySet())) + "\"?";
    }
}
