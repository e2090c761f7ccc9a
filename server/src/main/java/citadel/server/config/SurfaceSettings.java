package citadel.server.config;

import citadel.io.Spelling;
import citadel.map.GameMap;
import citadel.map.WalkRules;
import java.text.Normalizer;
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
    private static final Key<Double> COST =
            new Key<>("cost", null, Rule.number("from 0.0001 to 10000", WalkRules::isValidCost));
    private static final Key<Boolean> WALKABLE = new Key<>("walkable", null, Rule.BOOLEAN);

    private record Table(
            String name,
            String place,
            @Nullable Double cost,
            @Nullable Boolean walkable) {}

    private final List<Table> tables = new ArrayList<>();

    SurfaceSettings(TomlFile file) {
        for (String table : file.children("surfaces")) {
            tables.add(new Table(
                    Toml.parseDottedKey(table).get(1),
                    file.place(table),
                    file.find(MapSettings.inTable(table, COST)),
                    file.find(MapSettings.inTable(table, WALKABLE))));
        }
    }

    /** The keys of one surface's table, dotted from the top of the file. */
    static List<Key<?>> keysOf(String table) {
        return List.of(MapSettings.inTable(table, COST), MapSettings.inTable(table, WALKABLE));
    }

    GameMap applyTo(GameMap map) throws ConfigException {
        if (tables.isEmpty()) {
            return map;
        }
        Map<String, List<String>> spellings =
                map.surfaces().names().stream().collect(Collectors.groupingBy(SurfaceSettings::composed));
        Map<String, Double> costs = new HashMap<>(map.surfaceCosts());
        Set<String> unwalkable = new HashSet<>(map.rules().unwalkable());
        List<String> problems = new ArrayList<>();
        for (Table table : tables) {
            List<String> names = spellings.getOrDefault(composed(table.name), List.of());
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

    /** Editors differ in whether an accent is a character of its own. */
    private static String composed(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFC);
    }
}
