package citadel.lua;

import static citadel.lua.Answers.word;

import citadel.engine.world.WorldState;
import citadel.lua.vm.Args;
import citadel.lua.vm.Lua;
import citadel.lua.vm.ScriptError;
import citadel.map.OffMeshLink;
import citadel.map.Vec3;
import citadel.spatial.Level;
import citadel.spatial.Overlay;
import citadel.spatial.collision.Obstacle;
import citadel.spatial.nav.Navigator;
import citadel.spatial.nav.PathResult;
import java.util.List;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** The calls that add obstacles and links to a room's map. Those that add give nil and a reason if there is none. */
final class OverlayCalls {
    private static final List<String> OBSTACLE_FIELDS = List.of("center", "size", "yaw", "radius", "height");
    private static final List<String> LINK_FIELDS = List.of("from", "to", "two_way", "cost");

    private final WorldState world;
    private final Quotas quotas;

    private OverlayCalls(WorldState world, Quotas quotas) {
        this.quotas = quotas;
        this.world = world;
    }

    static void install(LuaTable citadel, ScriptState state, Quotas quotas) {
        OverlayCalls calls = new OverlayCalls(state.world(), quotas);
        Lua.define(citadel, "add_obstacle", calls::addObstacle);
        Lua.define(citadel, "remove_obstacle", calls::removeObstacle);
        Lua.define(citadel, "add_link", calls::addLink);
        Lua.define(citadel, "remove_link", calls::removeLink);
    }

    private Varargs addObstacle(Args args) {
        Obstacle obstacle = obstacle(new Fields(args, 1, OBSTACLE_FIELDS));
        Overlay overlay = world.overlay();
        if (overlay == null) {
            return LuaValue.varargsOf(LuaValue.NIL, MapQueries.UNKNOWN_MAP);
        }
        checkRoomFor(overlay.obstacleCount(), "obstacles");
        if (overlay.coveredAreaWith(obstacle) > Limits.OBSTACLE_SQUARE_RADII) {
            throw new ScriptError("a room's obstacles may together cover a square that is 10000 agent radii wide");
        }
        return Lua.integer(overlay.addObstacle(obstacle));
    }

    private void checkRoomFor(int count, String what) {
        int limit = quotas.limits.obstaclesPerRoom();
        if (count >= limit) {
            quotas.refused(Quotas.OBSTACLES);
            throw new ScriptError(
                    "a room may have " + limit + " " + what + "; remove some, or raise limits." + Quotas.OBSTACLES);
        }
    }

    private static Obstacle obstacle(Fields fields) {
        Vec3 center = fields.vector("center");
        boolean isBox = fields.has("size") && !fields.has("radius") && !fields.has("height");
        if (isBox) {
            Vec3 size = fields.vector("size");
            if (size.x() <= 0 || size.y() <= 0 || size.z() <= 0) {
                throw fields.error("each part of size must be above 0");
            }
            return new Obstacle.Box(center, size, fields.number("yaw", 0));
        }
        if (fields.has("size") || !fields.has("radius") || !fields.has("height")) {
            throw fields.error("give size for a box, or radius and height for a cylinder");
        }
        return new Obstacle.Cylinder(center, fields.positive("radius", 0), fields.positive("height", 0));
    }

    private LuaValue removeObstacle(Args args) {
        long id = args.integer(1);
        Overlay overlay = world.overlay();
        return LuaValue.valueOf(overlay != null && overlay.removeObstacle(id));
    }

    private Varargs addLink(Args args) {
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
        Overlay overlay = world.overlay();
        if (overlay == null) {
            return LuaValue.varargsOf(LuaValue.NIL, MapQueries.UNKNOWN_MAP);
        }
        if (overlay.layered() != null) {
            throw new ScriptError("a layered grid takes no links; for a warp, move the actor when it reaches the cell");
        }
        checkRoomFor(overlay.linkCount(), "links");
        if (!isWalkable(overlay.level(), link.from())) {
            return LuaValue.varargsOf(LuaValue.NIL, word(PathResult.Failure.START_OFF_MESH));
        }
        if (!isWalkable(overlay.level(), link.to())) {
            return LuaValue.varargsOf(LuaValue.NIL, word(PathResult.Failure.GOAL_OFF_MESH));
        }
        return Lua.integer(overlay.addLink(link));
    }

    /** For any agent, on the map as it was baked: an obstacle that is there now may go. */
    private static boolean isWalkable(Level level, Vec3 point) {
        return level.agentNames().stream().anyMatch(agent -> {
            Navigator navigator = level.navigator(agent);
            return navigator != null && navigator.isReachable(point, point);
        });
    }

    private LuaValue removeLink(Args args) {
        long id = args.integer(1);
        Overlay overlay = world.overlay();
        return LuaValue.valueOf(overlay != null && overlay.removeLink(id));
    }
}
