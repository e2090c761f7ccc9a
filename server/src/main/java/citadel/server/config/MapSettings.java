package citadel.server.config;

import citadel.cook.Formats;
import citadel.cook.format.CookOptions;
import citadel.cook.format.GameFamily;
import citadel.cook.format.LayeredOptions;
import citadel.cook.format.Selection;
import citadel.io.Messages;
import citadel.map.Agent;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.UpAxis;
import citadel.map.WalkRules;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The settings of one map, from the {@code Name.toml} beside it. Lengths are in the map's units. */
public final class MapSettings {
    /** Shared with the flag of the same name. */
    public static final String SCALE_RANGE = "from 0.001 to 1000000";

    private static final Key<String> SOURCE = new Key<>("source", null, Rule.text("a path", text -> text));
    private static final Key<UpAxis> UP = new Key<>("up", null, Rule.oneOf(UpAxis.class));
    private static final Key<Double> SCALE =
            new Key<>("units_per_meter", null, Rule.number(SCALE_RANGE, Frame::isValidScale));
    private static final Key<List<String>> LAYERS = new Key<>("cook.layers", null, Rule.NAMES);
    private static final Key<List<String>> SOLID = new Key<>("cook.solid", null, Rule.NAMES);
    private static final Key<List<String>> PASSABLE = new Key<>("cook.passable", null, Rule.NAMES);
    private static final Key<List<String>> INCLUDE = new Key<>("cook.include", null, Rule.NAMES);
    private static final Key<List<String>> EXCLUDE = new Key<>("cook.exclude", null, Rule.NAMES);

    private static final Key<GameFamily> FAMILY = new Key<>("layered.family", null, Rule.oneOf(GameFamily.class));
    private static final Rule<String> TILESET = Rule.text("a path, or \"none\"", text -> text);
    private static final Key<String> PRIMARY = new Key<>("layered.primary_tileset", null, TILESET);
    private static final Key<String> SECONDARY = new Key<>("layered.secondary_tileset", null, TILESET);

    private static final List<Key<?>> COOK_KEYS =
            List.of(LAYERS, SOLID, PASSABLE, INCLUDE, EXCLUDE, FAMILY, PRIMARY, SECONDARY);

    /** As the manual lists them. */
    static final List<Key<?>> KEYS = Stream.<List<? extends Key<?>>>of(
                    List.of(SOURCE, UP, SCALE),
                    AgentSettings.keysOf("agents.NAME"),
                    SurfaceSettings.keysOf("surfaces.NAME"),
                    LinkSettings.KEYS.stream()
                            .map(key -> inTable(LinkSettings.NAME, key))
                            .toList(),
                    COOK_KEYS,
                    HeightmapKeys.ALL)
            .<Key<?>>flatMap(List::stream)
            .toList();

    public static final MapSettings NONE = new MapSettings(TomlFile.empty(), null);

    private final String fileName;
    private final @Nullable Path source;
    private final CookOptions cookOptions;
    private final AgentSettings agents;
    private final SurfaceSettings surfaces;
    private final LinkSettings links;
    private final boolean hasHeightmapTable;

    private MapSettings(TomlFile file, @Nullable Path path) {
        fileName = Objects.toString(path, "");
        file.rejectUnknown(knownNames(file));
        source = path == null ? null : source(file, path);
        cookOptions = new CookOptions(
                file.find(UP),
                file.find(SCALE),
                names(file, LAYERS),
                new Selection(names(file, INCLUDE), names(file, EXCLUDE)),
                HeightmapKeys.read(file),
                new LayeredOptions(file.find(FAMILY), file.find(PRIMARY), file.find(SECONDARY)),
                names(file, SOLID),
                names(file, PASSABLE));
        hasHeightmapTable = file.has(HeightmapKeys.TABLE);
        agents = new AgentSettings(file);
        surfaces = new SurfaceSettings(file);
        links = new LinkSettings(file, fileName);
    }

    public static MapSettings read(Path path) throws ConfigException {
        TomlFile file = TomlFile.read(path);
        MapSettings settings = new MapSettings(file, path);
        file.failOnProblems();
        return settings;
    }

    private static @Nullable Path source(TomlFile file, Path path) {
        String link = file.find(SOURCE);
        if (link == null) {
            return null;
        }
        if (link.startsWith("res://")) {
            file.report(
                    SOURCE.name(), "source starts with res://; give the scene's path on disk, from this file's folder");
            return null;
        }
        try {
            return Formats.resolveLink(path, link);
        } catch (MapException e) {
            file.report(SOURCE.name(), "source is " + Messages.quote(link) + ", but " + e.getMessage());
            return null;
        }
    }

    /** The file names its own agents and surfaces. One of each is always there, to be suggested for a stray key. */
    private static Set<String> knownNames(TomlFile file) {
        List<Key<?>> keys = new ArrayList<>(List.of(SOURCE, UP, SCALE));
        keys.addAll(COOK_KEYS);
        keys.addAll(HeightmapKeys.ALL);
        keys.addAll(AgentSettings.keysOf("agents." + Agent.DEFAULT_NAME));
        keys.addAll(SurfaceSettings.keysOf("surfaces.NAME"));
        file.children("agents").forEach(table -> keys.addAll(AgentSettings.keysOf(table)));
        file.children("surfaces").forEach(table -> keys.addAll(SurfaceSettings.keysOf(table)));
        Set<String> names = new HashSet<>(Set.of(LinkSettings.NAME));
        keys.forEach(key -> names.add(key.name()));
        for (String table : file.children("surfaces")) {
            for (String inner : file.children(table)) {
                if (!file.children(inner).isEmpty() && names.add(inner)) {
                    file.report(
                            inner,
                            inner + " is a table inside a surface; put a name with a dot in quotes,"
                                    + " as in [surfaces.\"Mud.001\"]");
                }
            }
        }
        return names;
    }

    static <T> Key<T> inTable(String table, Key<T> key) {
        return new Key<>(table + "." + key.name(), key.fallback(), key.rule());
    }

    private static List<String> names(TomlFile file, Key<List<String>> key) {
        return Objects.requireNonNullElse(file.find(key), List.of());
    }

    /** Whether an image of the same name is a level, and not a texture. */
    public boolean hasHeightmapTable() {
        return hasHeightmapTable;
    }

    /** The name of the file that these came from, without its folder, or else the one to create for that map. */
    public String fileNameFor(String map) {
        return fileName.isEmpty() ? map + ".toml" : new File(fileName).getName();
    }

    /** The level that these settings are for. Null if it lies beside them. */
    public @Nullable Path source() {
        return source;
    }

    public CookOptions cookOptions() {
        return cookOptions;
    }

    /** The map with this file's agents, surface rules and links. What the file leaves out stays as the map has it. */
    public GameMap applyTo(GameMap map) throws ConfigException {
        GameMap settled = links.applyTo(surfaces.applyTo(agents.applyTo(map)));
        if (settled.layers() != null && !settled.rules().equals(WalkRules.NONE)) {
            throw new ConfigException((fileName.isEmpty() ? map.name() : fileName)
                    + ": on a layered grid every walker fills one cell and moves by steps;"
                    + " remove [[links]] and every agent but the default one");
        }
        return settled;
    }
}
