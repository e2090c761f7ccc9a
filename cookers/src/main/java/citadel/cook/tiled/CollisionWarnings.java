package citadel.cook.tiled;

import citadel.cook.format.CookOptions;
import citadel.cook.select.Selectors;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Collects warnings that the game may intend different collision than was read, each with the setting that would change
 * it.
 */
final class CollisionWarnings {
    private static final int MAX_WARNINGS = 10;
    private static final int MAX_VALUES = 12;

    enum Remedy {
        SOLID("solid", "if they should block"),
        PASSABLE("passable", "if they should not block"),
        LAYERS("layers", "if they should block"),
        WHOLE_TILES("solid", "if the whole tile should block"),
        CLOSE_SIDES("passable", "draw a polyline along each edge that should block, and to confirm the rest as open"),
        OPEN_SOME("solid", "list the open ones in passable, and if the rest should block");

        private final String key;
        private final String condition;

        Remedy(String key, String condition) {
            this.key = key;
            this.condition = condition;
        }
    }

    /** A number of placed tiles and objects. */
    record Count(long tiles, long objects) {
        static final Count ZERO = new Count(0, 0);

        Count plus(Count other) {
            return new Count(tiles + other.tiles, objects + other.objects);
        }

        long total() {
            return tiles + objects;
        }

        @Override
        public String toString() {
            String ofTiles = tiles + (tiles == 1 ? " tile" : " tiles");
            String ofObjects = objects + (objects == 1 ? " object" : " objects");
            return objects == 0 ? ofTiles : tiles == 0 ? ofObjects : ofTiles + " and " + ofObjects;
        }
    }

    private record Topic(String finding, Remedy remedy) {}

    private static final class Warning {
        final Topic topic;
        final Set<String> values = new LinkedHashSet<>();
        Count count = Count.ZERO;

        Warning(Topic topic) {
            this.topic = topic;
        }

        String line(boolean isNewKey) {
            String setting = Selectors.setting(topic.remedy.key, List.copyOf(values));
            return topic.finding + " (" + count + "); " + topic.remedy.condition + ", "
                    + (isNewKey
                            ? "set " + setting
                            : setting.replaceFirst("(?s)(\\w+) = \\[(.*)]", "add $2 to the list $1"))
                    + " under [cook] in the map's .toml";
        }
    }

    private final Map<Topic, Warning> warnings = new LinkedHashMap<>();

    /** Calls with the same finding and remedy make one warning, which lists their values. */
    void add(String finding, Count count, Remedy remedy, String value) {
        Warning warning = warnings.computeIfAbsent(new Topic(finding, remedy), Warning::new);
        warning.count = warning.count.plus(count);
        if (warning.values.size() < MAX_VALUES) {
            warning.values.add(value);
        }
    }

    /** Those about the most tiles and objects come first. TOML allows a key once, so no key is proposed twice. */
    List<String> warnings(CookOptions options) {
        Set<String> unset = Selectors.unsetKeys(options);
        List<String> lines = new ArrayList<>();
        warnings.values().stream()
                .sorted(Comparator.comparingLong(warning -> -warning.count.total()))
                .limit(MAX_WARNINGS)
                .forEach(warning -> lines.add(warning.line(unset.remove(warning.topic.remedy.key))));
        if (warnings.size() > MAX_WARNINGS) {
            lines.add((warnings.size() - MAX_WARNINGS)
                    + " more warnings like these will be shown when these are settled");
        }
        return lines;
    }

    /** The values that are proposed for one remedy. */
    List<String> proposed(Remedy remedy) {
        return warnings.values().stream()
                .filter(warning -> warning.topic.remedy == remedy)
                .flatMap(warning -> warning.values.stream())
                .distinct()
                .limit(MAX_VALUES)
                .toList();
    }
}
