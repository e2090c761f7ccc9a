package citadel.server.catalog;

import citadel.cook.Formats;
import citadel.cook.format.CookOptions;
import citadel.cook.format.GameFamily;
import citadel.cook.format.LayeredOptions;
import citadel.cook.format.Selection;
import citadel.engine.settings.Rule;
import citadel.io.Messages;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.UpAxis;
import citadel.map.WalkRules;
import citadel.server.config.ConfigException;
import citadel.server.config.TomlFile;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The settings of one map, from the {@code Name.toml} beside it. Lengths are in the map's units. */
public final class MapSettings {
    /** Shared with the flag of the same name. */
    public static final String SCALE_RANGE = "from 0.001 to 1000000";

    static final Rule<String> PATH = Rule.text("a path", text -> text);

    private static final String SOURCE = "source";
    private static final Rule<String> TILESET = Rule.text("a path, or \"none\"", text -> text);

    public static final MapSettings NONE = new MapSettings(TomlFile.empty(), null);

    private final String fileName;
    private final @Nullable Path source;
    private final CookOptions cookOptions;
    private final AgentSettings agents;
    private final SurfaceSettings surfaces;
    private final LinkSettings links;
    private final boolean hasHeightmapTable;

    MapSettings(TomlFile file, @Nullable Path path) {
        fileName = Objects.toString(path, "");
        String link = file.find(
                SOURCE,
                PATH,
                "The level, [if it is in its project](../guide/maps.md#levels-in-a-project), from this file's folder.");
        source = path == null || link == null ? null : source(file, path, link);
        cookOptions = cookOptions(file);
        hasHeightmapTable = file.has(HeightmapKeys.TABLE);
        agents = new AgentSettings(file);
        surfaces = new SurfaceSettings(file);
        links = new LinkSettings(file, fileName);
        file.rejectUnknown(reportDottedSurfaces(file));
    }

    private static CookOptions cookOptions(TomlFile in) {
        return new CookOptions(
                in.find(
                        "up",
                        Rule.oneOf(UpAxis.class),
                        "The axis that points up, instead of the stored or inferred one."),
                in.find(
                        "units_per_meter",
                        Rule.number(SCALE_RANGE, Frame::isValidScale),
                        "The scale, instead of the stored or inferred one."),
                names(
                        in,
                        "cook.layers",
                        "The layers of a [Tiled](../formats/tiled.md) or [LDtk](../formats/ldtk.md) map that are"
                                + " collision, or the solid physics layers of a [Godot scene](../formats/godot.md)."),
                new Selection(
                        names(
                                in,
                                "cook.include",
                                "[Patterns](../formats/common.md#choosing-parts) for the only glTF or Floptle nodes, Vixen"
                                        + " entities, LDtk levels or OBJ groups to make solid."),
                        names(in, "cook.exclude", "Patterns for the parts to leave out.")),
                HeightmapKeys.read(in),
                new LayeredOptions(
                        in.find(
                                "layered.family",
                                Rule.oneOf(GameFamily.class),
                                "The [family](../formats/porymap.md#the-family) of a Porymap or JiggleMap map."
                                        + " If unset, it is found from the map's files."),
                        in.find(
                                "layered.primary_tileset",
                                TILESET,
                                "Its primary [tileset](../formats/porymap.md#tilesets), from the map's folder."),
                        in.find("layered.secondary_tileset", TILESET, "Its secondary tileset.")),
                names(
                        in,
                        "cook.solid",
                        "The tiles and objects of a 2D map that block, [selected](../formats/tiled.md"
                                + "#choosing-with-solid-and-passable) by a property's `name`, `name=value` or a class."),
                names(in, "cook.passable", "Those that do not block, selected in the same way."));
    }

    public static MapSettings read(Path path) throws ConfigException {
        TomlFile file = TomlFile.read(path);
        MapSettings settings = new MapSettings(file, path);
        file.failOnProblems();
        return settings;
    }

    private static @Nullable Path source(TomlFile file, Path path, String link) {
        if (link.startsWith("res://")) {
            file.report(SOURCE, "source starts with res://; give the scene's path on disk, from this file's folder");
            return null;
        }
        try {
            return Formats.resolveLink(path, link);
        } catch (MapException e) {
            file.report(SOURCE, "source is " + Messages.quote(link) + ", but " + e.getMessage());
            return null;
        }
    }

    /** Reports and returns the tables that come from a surface name with an unquoted dot. */
    private static List<String> reportDottedSurfaces(TomlFile file) {
        List<String> names = new ArrayList<>();
        for (String table : file.children("surfaces")) {
            for (String inner : file.children(table)) {
                if (!file.children(inner).isEmpty()) {
                    names.add(inner);
                    file.report(
                            inner,
                            inner + " is a table inside a surface; put a name with a dot in quotes,"
                                    + " as in [surfaces.\"Mud.001\"]");
                }
            }
        }
        return names;
    }

    private static List<String> names(TomlFile in, String key, String help) {
        return in.findOr(key, List.of(), Rule.NAMES, help);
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
