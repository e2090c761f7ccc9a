package citadel.cook.ldtk;

import citadel.cook.format.CookOptions;
import citadel.cook.format.LevelFormat;
import citadel.cook.format.Notes;
import citadel.cook.geometry.WallBuilder;
import citadel.cook.geometry.WallStyle;
import citadel.cook.io.JsonKeys;
import citadel.cook.io.ReadErrors;
import citadel.cook.io.Value;
import citadel.cook.ldtk.LdtkProject.LdtkLevel;
import citadel.cook.select.NameList;
import citadel.io.FileNames;
import citadel.io.Messages;
import citadel.map.GameMap;
import citadel.map.Grid;
import citadel.map.MapException;
import citadel.map.TriangleMesh;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Projects of the LDtk editor, and their separate level files. */
public final class LdtkFormat extends LevelFormat {
    private static final int MAX_LISTED_LEVELS = 8;

    public LdtkFormat() {
        super("LDtk", List.of("ldtk", "ldtkl", "json"), Option.LAYERS, Option.SELECTORS, Option.PARTS);
    }

    @Override
    public GameMap read(Path file, String name, CookOptions options, Notes notes) throws IOException, MapException {
        return cook(LdtkProject.read(file), name, options, notes);
    }

    /** A level file beside its project is a part of that map. A project may be saved without the header. */
    @Override
    public boolean recognizes(Path file) {
        return switch (FileNames.extension(file)) {
            case "ldtkl" -> !Files.exists(file.resolveSibling(LdtkProject.linkToOwner(file)));
            case "json" -> JsonKeys.hasAny(file, "__header__.app=LDtk", "defs.layers");
            default -> true;
        };
    }

    /** Makes the walls and markers, on a ground that has the outline of the levels. */
    private static GameMap cook(LdtkProject project, String name, CookOptions options, Notes notes)
            throws MapException {
        List<LdtkLevel> levels = LevelChoice.choose(project.levels(), options.selection(), notes);
        double scale = scale(levels);
        WallBuilder walls = new WallBuilder(scale);
        LdtkCollisionRules rules = new LdtkCollisionRules(options, project.definitions());
        CollisionReport report = new CollisionReport(options, project.definitions());
        LayerContent content = new LayerContent(project.definitions(), rules, report, walls);
        for (LdtkLevel level : levels) {
            CustomFields fields = new CustomFields(level.json());
            List<Value> layers = project.layersOf(level, notes);
            // The file starts with the top layer, whose ground surfaces must be painted last.
            for (int i = layers.size() - 1; i >= 0; i--) {
                content.add(LdtkLayer.read(layers.get(i), level, fields), level);
            }
        }
        rules.checkLayersExist();
        TriangleMesh ground = ReadErrors.within(
                "the edge of a level",
                () -> walls.groundUnder(levels.stream().map(LdtkLevel::box).toList()));
        float tile = (float) (content.gridSize() * scale);
        GameMap map = walls.toMap(name, new Grid(tile, tile), ground);
        if (map.collision().triangleCount() == 0) {
            throw report.nothingSolid(rules.unmatched());
        }
        report.report(notes);
        rules.unmatched().forEach(notes::warn);
        if (project.isLinear(levels.get(0).world())) {
            notes.info(describePlaces(levels));
        }
        return map.withMarkers(content.markers());
    }

    /** A project has no fields of its own, so the scale is a field of levels. Those that set it must agree. */
    private static double scale(List<LdtkLevel> levels) throws MapException {
        LdtkLevel first = null;
        double scale = 1;
        for (LdtkLevel level : levels) {
            CustomFields fields = new CustomFields(level.json());
            if (fields.get(WallStyle.SCALE) != null) {
                double own = fields.within(() -> WallStyle.scale(fields));
                if (first != null && own != scale) {
                    throw new MapException(
                            "the levels " + Messages.quote(first.name()) + " and " + Messages.quote(level.name())
                                    + " differ in " + WallStyle.SCALE + "; give them the same value");
                }
                first = level;
                scale = own;
            }
        }
        return scale;
    }

    private static String describePlaces(List<LdtkLevel> levels) {
        Stream<String> places = levels.stream()
                .map(level ->
                        Messages.quote(level.name()) + " (" + (long) level.box().getMinX() + ", "
                                + (long) level.box().getMinY() + ")");
        return "a linear layout has no coordinates, so the levels start at the pixels that the editor shows: "
                + NameList.join(places, MAX_LISTED_LEVELS, ", ");
    }
}
