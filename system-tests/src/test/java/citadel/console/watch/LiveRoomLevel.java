package citadel.console.watch;

import citadel.engine.maps.LoadedMap;
import citadel.fixtures.Blockout;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.spatial.BakeProgress;
import citadel.spatial.Baker;
import citadel.spatial.Level;

/** The level and the script that this package's tests watch. */
final class LiveRoomLevel {
    /** In metres: a floor from -10 to 10, and a wall from x = 2 to 3 and from z = -10 to 4. */
    static final GameMap GEOMETRY = new Blockout()
            .floor(-10, -10, 10, 10, 0)
            .box(2, -10, 3, 4, 0, 4)
            .map("yard")
            .withFrame(Frame.Y_UP_METERS);

    static final LoadedMap MAP = bake();

    /** One NPC creeps round the wall, and one wants to leave the floor. */
    static final String SCRIPT = """
            local function explode(why) error(why) end
            citadel.on_rpc("fail", function(ctx, why) explode(why) return "" end)
            citadel.on_room_create(function(ctx, name)
              return {map = "yard", mode = name:match("^(%a+):"), listed = name ~= "secret"}
            end)
            citadel.on_match_created(function()
              citadel.walk_to(citadel.spawn_actor{archetype = 7, x = -5, z = -5, speed = 0.05}, {8, 0, -5})
              citadel.walk_to(citadel.spawn_actor{x = -8, z = 8}, {90, 0, 0})
              citadel.add_obstacle{center = {7, 1, 8}, size = {1, 2, 3}, yaw = 0.5}
              citadel.add_obstacle{center = {-8, 1, 3}, radius = 0.5, height = 2}
              citadel.add_link{from = {-8, 0, -8}, to = {-6, 0, -8}, two_way = true}
            end)
            """;

    private LiveRoomLevel() {}

    private static LoadedMap bake() {
        try {
            return new LoadedMap("yard", Level.of(GEOMETRY, Baker.bake(GEOMETRY, BakeProgress.NONE)));
        } catch (MapException e) {
            throw new AssertionError(e);
        }
    }
}
