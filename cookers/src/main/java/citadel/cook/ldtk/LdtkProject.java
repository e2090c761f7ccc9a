package citadel.cook.ldtk;

import citadel.cook.format.Notes;
import citadel.cook.geometry.WallBuilder;
import citadel.cook.io.FileFinder;
import citadel.cook.io.JsonReader;
import citadel.cook.io.LevelFiles;
import citadel.cook.io.ReadErrors;
import citadel.cook.io.Value;
import citadel.io.Messages;
import citadel.map.MapException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.locationtech.jts.geom.Envelope;

/** A project file: its definitions, and its levels at their places in the world. Not thread-safe. */
final class LdtkProject {
    private static final long MAX_FILE_BYTES = 128L << 20;
    private static final long MAX_FILE_TOKENS = 40_000_000;
    private static final long MAX_LEVEL_FILES_BYTES = 2L << 30;
    private static final int MAX_LEVELS = 10_000;
    private static final String REMEDY = "open the project in LDtk and save it again";
    private static final JsonReader JSON = new JsonReader(MAX_FILE_BYTES, MAX_FILE_TOKENS, REMEDY);

    /** Until 0.5 the editor was called LEd, and kept entities and tiles in other ways. Its first version was "1". */
    private static final Pattern OLD_VERSION = Pattern.compile("1|0\\.[0-4]\\..*");

    /** The pixels that the editor leaves between the levels of a linear layout. */
    private static final int LINEAR_GAP = 48;

    /**
     * One level of a project.
     *
     * @param world the name of its world; empty unless the project has the multi-worlds option
     * @param depth LDtk's world layer, by which levels are stacked over one another
     * @param box its place in the world, in pixels
     * @param json as it is in the project, where it may have no layers but the path of a file that has them
     */
    record LdtkLevel(String name, String world, int depth, Envelope box, Value json) {}

    private final Path file;
    private final Definitions definitions;
    private final List<LdtkLevel> levels = new ArrayList<>();
    private final Set<String> linearWorlds = new HashSet<>();
    private final FileFinder finder = new FileFinder();
    private long levelFilesBytes;

    private LdtkProject(Path file, Value project) throws MapException {
        this.file = file;
        definitions = new Definitions(project);
    }

    /** Reads a project, or a level file as a project of one level. */
    static LdtkProject read(Path file) throws IOException, MapException {
        Value root = JSON.read(file).required();
        if (root.has("layerInstances")) {
            LdtkProject project = new LdtkProject(file, ownerOf(file, root));
            project.addWorld("", "", List.of(root));
            return project;
        }
        String version = root.get("jsonVersion").asText();
        if (OLD_VERSION.matcher(version).matches()) {
            throw new MapException("the format " + Messages.quote(version) + " is older than LDtk 0.5; " + REMEDY);
        }
        LdtkProject project = new LdtkProject(file, root);
        project.addWorld(
                "", root.get("worldLayout").text(""), root.get("levels").items());
        for (Value world : root.get("worlds").items()) {
            project.addWorld(
                    world.get("identifier").name(),
                    world.get("worldLayout").text(""),
                    world.get("levels").items());
        }
        if (project.levels.isEmpty()) {
            throw new MapException("the file has no LDtk levels; name the .ldtk file of a project that has one");
        }
        return project;
    }

    /** The path from a level file to its project. LDtk puts the levels of {@code Name.ldtk} in the folder {@code Name}. */
    static String linkToOwner(Path levelFile) {
        Path folder = levelFile.toAbsolutePath().normalize().getParent();
        return "../" + (folder == null ? "" : Objects.toString(folder.getFileName(), "")) + ".ldtk";
    }

    /** Reads the project that a level file belongs to, since only the project has the names of values and tags. */
    private static Value ownerOf(Path levelFile, Value level) throws MapException {
        String link = linkToOwner(levelFile);
        Path project = LevelFiles.linked(levelFile, link);
        return Files.exists(project) ? JSON.readLinked(project, "project " + Messages.quote(link)) : level;
    }

    Definitions definitions() {
        return definitions;
    }

    List<LdtkLevel> levels() {
        return levels;
    }

    /** Whether a world has several levels in a linear layout, for which the file has no coordinates. */
    boolean isLinear(String world) {
        return linearWorlds.contains(world);
    }

    /** A level's layers, read from its own file if it has one. */
    List<Value> layersOf(LdtkLevel level, Notes notes) throws MapException {
        Value json = level.json();
        if (!json.has("layerInstances") && json.has("externalRelPath")) {
            json = readLevelFile(json.get("externalRelPath").text());
            for (String key : List.of("worldX", "worldY", "pxWid", "pxHei")) {
                if (json.get(key).number(0) != level.json().get(key).number(0)) {
                    notes.warn("the project and the file of level " + Messages.quote(level.name()) + " differ in " + key
                            + ", and the project's is used; " + REMEDY);
                    break;
                }
            }
        }
        return json.get("layerInstances").required().items();
    }

    private Value readLevelFile(String link) throws MapException {
        String shownAs = "level file " + Messages.quote(link);
        Path path = ReadErrors.within(shownAs, () -> finder.linked(file, link));
        Value json = JSON.readLinked(path, shownAs);
        levelFilesBytes += ReadErrors.within(shownAs, () -> Files.size(path));
        if (levelFilesBytes > MAX_LEVEL_FILES_BYTES) {
            throw new MapException("the level files are past the limit of " + (MAX_LEVEL_FILES_BYTES >> 30)
                    + " GiB in all; choose fewer levels with include or exclude");
        }
        return json;
    }

    private void addWorld(String world, String layout, List<Value> list) throws MapException {
        if (levels.size() + list.size() > MAX_LEVELS) {
            throw new MapException("the project has more than the limit of " + MAX_LEVELS + " levels; split it");
        }
        // A linear layout has coordinates only from 0.6 to 0.9. Before that it has none, and since then -1.
        boolean isPlaced = layout.equals("Free") || layout.equals("GridVania");
        for (Value json : list) {
            isPlaced |=
                    json.get("worldX").number(-1) != -1 || json.get("worldY").number(-1) != -1;
        }
        if (!isPlaced && list.size() > 1) {
            linearWorlds.add(world);
        }
        boolean isVertical = layout.equals("LinearVertical");
        double next = 0;
        for (Value unnamed : list) {
            String name = unnamed.get("identifier").name();
            Value json = unnamed.called("level " + Messages.quote(name));
            int width = json.get("pxWid").integer(1, WallBuilder.MAX_COORDINATE);
            int height = json.get("pxHei").integer(1, WallBuilder.MAX_COORDINATE);
            double x = isPlaced ? pixels(json.get("worldX")) : isVertical ? 0 : next;
            double y = isPlaced ? pixels(json.get("worldY")) : isVertical ? next : 0;
            next += (isVertical ? height : width) + LINEAR_GAP;
            int depth = json.get("worldDepth").integer(-Integer.MAX_VALUE, Integer.MAX_VALUE, 0);
            levels.add(new LdtkLevel(name, world, depth, new Envelope(x, x + width, y, y + height), json));
        }
    }

    private static int pixels(Value coordinate) throws MapException {
        return coordinate.integer(-WallBuilder.MAX_COORDINATE, WallBuilder.MAX_COORDINATE);
    }
}
