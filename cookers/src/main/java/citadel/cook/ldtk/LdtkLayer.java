package citadel.cook.ldtk;

import citadel.cook.geometry.WallBuilder;
import citadel.cook.geometry.WallStyle;
import citadel.cook.io.Value;
import citadel.cook.ldtk.LdtkProject.LdtkLevel;
import citadel.io.Messages;
import citadel.map.MapException;
import java.util.List;

/**
 * One layer of one level.
 *
 * @param x where its first cell starts in the world, in pixels
 * @param gridSize the side of a cell, in pixels
 * @param style of its walls
 */
record LdtkLayer(String name, boolean isIntGrid, double x, double y, int gridSize, WallStyle style, Value json) {
    private static final List<String> TYPES = List.of("IntGrid", "Tiles", "AutoLayer", "Entities");

    static LdtkLayer read(Value unnamed, LdtkLevel level, CustomFields levelFields) throws MapException {
        String name = unnamed.get("__identifier").name();
        Value json = unnamed.called("level " + Messages.quote(level.name()) + ", layer " + Messages.quote(name));
        String type = json.get("__type").text();
        if (!TYPES.contains(type)) {
            throw json.get("__type").expected("one of " + String.join(", ", TYPES));
        }
        int gridSize = json.get("__gridSize").integer(1, WallBuilder.MAX_COORDINATE);
        return new LdtkLayer(
                name,
                type.equals("IntGrid"),
                level.box().getMinX() + offset(json, "X"),
                level.box().getMinY() + offset(json, "Y"),
                gridSize,
                levelFields.over(new WallStyle(gridSize, "")),
                json);
    }

    private static double offset(Value json, String axis) throws MapException {
        return json.get("__pxTotalOffset" + axis)
                .number(json.get("pxOffset" + axis).number(0));
    }
}
