package citadel.server.config;

import citadel.cook.CookOptions;
import citadel.cook.mesh.Selection;
import citadel.map.Agent;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.UpAxis;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** The settings of one map, from the {@code Name.toml} beside it. Lengths are in the map's units. */
public final class MapSettings {
    private static final String AGENT = "agents.default";
    private static final Rule<Double> POSITIVE = Rule.number("above 0", value -> value > 0);

    /** Shared with the flag of the same name. */
    public static final String SCALE_RANGE = "from 0.001 to 1000000";

    private static final Key<UpAxis> UP = new Key<>("up", null, Rule.oneOf(UpAxis.class));
    private static final Key<Double> SCALE =
            new Key<>("units_per_meter", null, Rule.number(SCALE_RANGE, Frame::isValidScale));
    private static final Key<Double> RADIUS = new Key<>(AGENT + ".radius", null, POSITIVE);
    private static final Key<Double> HEIGHT = new Key<>(AGENT + ".height", null, POSITIVE);
    private static final Key<Double> CLIMB =
            new Key<>(AGENT + ".climb", null, Rule.number("from 0 up", value -> value >= 0));
    private static final Key<Double> SLOPE = new Key<>(
            AGENT + ".slope", null, Rule.number("of degrees from 0 to below 90", value -> value >= 0 && value < 90));
    private static final Key<Double> CELL_SIZE = new Key<>(AGENT + ".cell_size", null, POSITIVE);
    private static final Key<List<String>> LAYERS = new Key<>("cook.layers", null, Rule.NAMES);
    private static final Key<List<String>> INCLUDE = new Key<>("cook.include", null, Rule.NAMES);
    private static final Key<List<String>> EXCLUDE = new Key<>("cook.exclude", null, Rule.NAMES);

    static final List<Key<?>> KEYS = Stream.<Key<?>>concat(
                    Stream.of(UP, SCALE, RADIUS, HEIGHT, CLIMB, SLOPE, CELL_SIZE, LAYERS, INCLUDE, EXCLUDE),
                    HeightmapKeys.ALL.stream())
            .toList();

    public static final MapSettings NONE = new MapSettings(TomlFile.empty());

    private final CookOptions cookOptions;
    private final Map<Key<Double>, Double> agent = new HashMap<>();
    private final String agentPlace;
    private final boolean hasHeightmapTable;

    private MapSettings(TomlFile file) {
        List<String> known = new ArrayList<>(KEYS.stream().map(Key::name).toList());
        unsupported(file).forEach((name, reason) -> {
            file.report(name, name + " is not supported: " + reason + "; remove it");
            known.add(name);
        });
        file.rejectUnknown(known);
        cookOptions = new CookOptions(
                file.find(UP),
                file.find(SCALE),
                names(file, LAYERS),
                new Selection(names(file, INCLUDE), names(file, EXCLUDE)),
                HeightmapKeys.read(file));
        hasHeightmapTable = file.has(HeightmapKeys.TABLE);
        for (Key<Double> key : List.of(RADIUS, HEIGHT, CLIMB, SLOPE, CELL_SIZE)) {
            Double value = file.find(key);
            if (value != null) {
                agent.put(key, value);
            }
        }
        agentPlace = file.place(AGENT);
    }

    public static MapSettings read(Path path) throws ConfigException {
        TomlFile file = TomlFile.read(path);
        MapSettings settings = new MapSettings(file);
        file.failOnProblems();
        return settings;
    }

    /** Names that would change a map's paths if they worked, so ignoring them would give wrong answers. */
    private static Map<String, String> unsupported(TomlFile file) {
        Map<String, String> reasons = new HashMap<>();
        if (file.has("surfaces")) {
            reasons.put("surfaces", "every walkable surface costs the same");
        }
        if (file.has("links")) {
            reasons.put("links", "paths follow the ground only");
        }
        for (String name : file.children("agents")) {
            if (!name.equals(AGENT)) {
                reasons.put(name, "a map has one agent, whose keys go under [" + AGENT + "]");
            }
        }
        return reasons;
    }

    private static List<String> names(TomlFile file, Key<List<String>> key) {
        return Objects.requireNonNullElse(file.find(key), List.of());
    }

    /** Whether an image of the same name is a level, and not a texture. */
    public boolean hasHeightmapTable() {
        return hasHeightmapTable;
    }

    public CookOptions cookOptions() {
        return cookOptions;
    }

    /** The map with this file's agent. What the file leaves out stays as the map has it. */
    public GameMap applyAgent(GameMap map) throws ConfigException {
        if (agent.isEmpty()) {
            return map;
        }
        Agent current = map.agentOrDefault();
        double height = agent.getOrDefault(HEIGHT, current.height());
        double climb = agent.getOrDefault(CLIMB, current.climb());
        if (climb >= height) {
            throw new ConfigException(agentPlace + ": the agent's climb (" + (float) climb
                    + ") must be less than its height (" + (float) height + "); set both, in the map's units");
        }
        return map.withAgent(new Agent(
                agent.getOrDefault(RADIUS, current.radius()),
                height,
                climb,
                agent.getOrDefault(SLOPE, current.slope()),
                agent.getOrDefault(CELL_SIZE, current.cellSize())));
    }
}
