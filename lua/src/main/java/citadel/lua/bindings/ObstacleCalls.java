package citadel.lua.bindings;

import citadel.api.ArgumentException;
import citadel.api.ObstacleMove;
import citadel.api.World;
import citadel.lua.vm.Args;
import citadel.lua.vm.Lua;
import citadel.map.OffMeshLink;
import citadel.map.Vec3;
import citadel.spatial.collision.Obstacle;
import java.util.List;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** The calls that add obstacles and links to a room's map, and move the obstacles. */
final class ObstacleCalls {
    /*lua-topic maps obstacles.md Obstacles and links */
    /*lua
     * A box has `size`, and a cylinder has `radius` and `height`.
     * @class (exact) citadel.ObstacleOptions
     * @field center citadel.Vector The middle of the solid, not of its base.
     * @field size? citadel.Vector A box's whole extent along the map's axes, before it is turned.
     * @field yaw? number Its turn about the up axis, in radians.
     * @field radius? number A cylinder's radius.
     * @field height? number A cylinder's height.
     */
    private static final List<String> OBSTACLE_FIELDS = List.of("center", "size", "yaw", "radius", "height");

    /*lua
     * @class (exact) citadel.ObstacleMoveOptions
     * @field center? citadel.Vector Where its middle goes. By default it stays where it is now.
     * @field yaw? number The yaw that it turns to, in radians. It is not wrapped, so 4π more is two full turns.
     * @field seconds? number How long the move takes, up to 1,000,000. By default it moves at once.
     */
    private static final List<String> MOVE_FIELDS = List.of("center", "yaw", "seconds");

    /*lua
     * @class (exact) citadel.LinkOptions
     * @field from citadel.Vector Its start, on the navmesh.
     * @field to citadel.Vector Its end, on the navmesh.
     * @field two_way? boolean Whether it leads back too. False by default.
     * @field cost? number The factor on its length, from 0 to 10,000. It is 1 by default, and 0 makes a teleporter.
     */
    private static final List<String> LINK_FIELDS = List.of("from", "to", "two_way", "cost");

    private ObstacleCalls() {}

    static void define(Calls calls) {
        /*lua add_obstacle
         * Adds an upright box or cylinder that blocks paths, rays, bodies and players, in this room only.
         * @param obstacle citadel.ObstacleOptions
         * @return integer? id
         * @return "unknown_map"? reason
         */
        calls.add("add_obstacle", ObstacleCalls::addObstacle);

        /*lua remove_obstacle
         * Removes an obstacle.
         * @param id integer
         * @return boolean existed
         */
        calls.add("remove_obstacle", (room, args) -> LuaValue.valueOf(room.world.removeObstacle(args.integer(1))));

        /*lua move_obstacle
         * Moves or turns an obstacle, in place of any move that is under way. It carries and pushes actors.
         * @param id integer
         * @param move citadel.ObstacleMoveOptions
         * @return boolean existed
         */
        calls.add("move_obstacle", ObstacleCalls::moveObstacle, "id", "move");

        /*lua obstacle
         * Gives an obstacle in its present pose, or nil if there is none.
         * @param id integer
         * @return citadel.Obstacle?
         */
        calls.add("obstacle", ObstacleCalls::describe);

        /*lua add_link
         * Adds a jump, a ladder or a teleporter, in this room only. On a layered grid it is an error.
         * @param link citadel.LinkOptions
         * @return integer? id
         * @return "unknown_map"|"start_off_mesh"|"goal_off_mesh"|nil reason
         */
        calls.add("add_link", ObstacleCalls::addLink);

        /*lua remove_link
         * Removes a link that the room has added.
         * @param id integer
         * @return boolean existed
         */
        calls.add("remove_link", (room, args) -> LuaValue.valueOf(room.world.removeLink(args.integer(1))));
    }

    private static Varargs addObstacle(WorldBindings room, Args args) {
        try {
            long id = room.world.addObstacle(obstacle(new Fields(args, 1, OBSTACLE_FIELDS)));
            room.host.created(0, () -> room.world.removeObstacle(id));
            return Lua.integer(id);
        } catch (World.NoMapException e) {
            return Results.NO_MAP;
        }
    }

    private static Obstacle obstacle(Fields fields) {
        Vec3 center = fields.vector("center");
        if (fields.has("size") && !fields.has("radius") && !fields.has("height")) {
            return new Obstacle.Box(center, fields.vector("size"), fields.number("yaw", 0));
        }
        if (fields.has("size") || !fields.has("radius") || !fields.has("height")) {
            throw fields.error("give size for a box, or radius and height for a cylinder");
        }
        return new Obstacle.Cylinder(
                center, fields.number("radius", 0), fields.number("height", 0), fields.number("yaw", 0));
    }

    private static Varargs moveObstacle(WorldBindings room, Args args) {
        long id = args.integer(1);
        Fields fields = new Fields(args, 2, MOVE_FIELDS);
        if (args.has(3)) {
            throw args.error(3, "give the time in the table, as in {center = ..., seconds = 2}");
        }
        ObstacleMove move = new ObstacleMove(
                fields.has("center") ? fields.vector("center") : null,
                fields.number("yaw"),
                fields.number("seconds", 0));
        return LuaValue.valueOf(room.world.moveObstacle(id, move));
    }

    /*lua
     * @class citadel.Obstacle
     * @field center citadel.Vector The middle of the solid.
     * @field yaw number Its turn about the up axis, in radians.
     * @field size? citadel.Vector A box's extent.
     * @field radius? number A cylinder's radius.
     * @field height? number A cylinder's height.
     * @field moving boolean Whether a smooth move is under way.
     */
    private static Varargs describe(WorldBindings room, Args args) {
        long id = args.integer(1);
        Obstacle obstacle = room.world.obstacle(id);
        return obstacle == null ? LuaValue.NIL : Results.obstacle(obstacle, room.world.isObstacleMoving(id));
    }

    private static Varargs addLink(WorldBindings room, Args args) {
        Fields fields = new Fields(args, 1, LINK_FIELDS);
        double cost = fields.number("cost", 1);
        if (cost < 0 || cost > OffMeshLink.MAX_COST) {
            throw fields.error("cost must be from 0 to " + (int) OffMeshLink.MAX_COST);
        }
        OffMeshLink link = new OffMeshLink(
                fields.vector("from"),
                fields.vector("to"),
                fields.get("two_way").toboolean(),
                cost);
        try {
            long id = room.world.addLink(link);
            room.host.created(0, () -> room.world.removeLink(id));
            return Lua.integer(id);
        } catch (World.NoMapException e) {
            return Results.NO_MAP;
        } catch (ArgumentException e) {
            return LuaValue.varargsOf(
                    LuaValue.NIL, Lua.string(e.parameter().equals("from") ? "start_off_mesh" : "goal_off_mesh"));
        }
    }
}
