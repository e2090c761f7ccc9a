package citadel.lua;

import static citadel.lua.Answers.word;

import citadel.engine.maps.LoadedMap;
import citadel.engine.maps.MapNames;
import citadel.engine.world.Npcs;
import citadel.engine.world.WorldActor;
import citadel.engine.world.WorldState;
import citadel.lua.vm.Args;
import citadel.lua.vm.Lua;
import citadel.map.Vec3;
import citadel.spatial.Level;
import citadel.spatial.crowd.WalkOptions;
import citadel.spatial.nav.Costs;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** The calls that make actors walk. */
final class NpcCalls {
    /** The fields of {@code spawn_actor} that are read here. Any that nobody reads is an error. */
    static final List<String> SPAWN_FIELDS = List.of("ai", "map", "waypoints");

    private static final List<String> WALK_OPTIONS = List.of("speed", "costs", "surf", "partial");
    private static final List<String> FOLLOW_OPTIONS = List.of("speed", "costs", "surf", "partial", "distance");
    private static final List<String> PATROL_OPTIONS = List.of("speed", "costs", "surf", "wait");
    private static final int WAYPOINTS_PER_ROOM = 1_000_000;
    /** A follower's usual distance, over that at which the two touch. */
    private static final double FOLLOWING = 2;

    private static final Varargs UNKNOWN_ACTOR = LuaValue.varargsOf(LuaValue.FALSE, Lua.string("unknown_actor"));

    private final ScriptState state;
    private final MapNames catalog;
    private final WorldState world;
    private final Npcs npcs;

    NpcCalls(ScriptState state, MapNames catalog) {
        this.state = state;
        this.catalog = catalog;
        world = state.world();
        npcs = world.npcs();
    }

    void install(LuaTable citadel) {
        Lua.define(citadel, "walk_to", this::walkTo);
        Lua.define(citadel, "follow", this::follow);
        Lua.define(citadel, "patrol", this::patrol);
        Lua.define(citadel, "stop", this::stop);
        WorldHook hook = new WorldHook(state, citadel, "on_actor_event");
        npcs.setListener((actor, event) -> hook.post(Lua.integer(actor.id()), word(event)));
    }

    /** Checks the table of {@code spawn_actor}, its argument 1, and returns what to do once the actor exists. */
    Consumer<WorldActor> readSpawn(Args args, Fields fields) {
        String ai = fields.text("ai");
        if (ai == null) {
            if (fields.has("waypoints") || fields.has("map")) {
                throw fields.error("map and waypoints need ai = \"patrol\"");
            }
            return actor -> {};
        }
        if (!ai.equals("patrol")) {
            throw fields.error("ai must be \"patrol\", got '" + ai + "'");
        }
        List<Vec3> waypoints = waypoints(fields.get("waypoints"), args, 1);
        Level other = otherLevel(fields);
        double scale = other == null || fields.has("speed")
                ? 1
                : other.map().requireFrame().unitsPerMeter() / world.frame().unitsPerMeter();
        return actor -> {
            if (other != null) {
                npcs.useLevel(actor, other);
            }
            if (actor.traits().speed() > 0) {
                npcs.patrol(
                        actor,
                        waypoints,
                        0,
                        WalkOptions.at(scale * actor.traits().speed()));
            }
        };
    }

    /** The map that is named, unless it is the room's own. */
    private @Nullable Level otherLevel(Fields fields) {
        String name = fields.text("map");
        LoadedMap own = state.roomMap();
        if (name == null || (own != null && own.name().equals(name))) {
            return null;
        }
        LoadedMap map = catalog.find(name);
        if (map == null) {
            throw fields.error("there is no map '" + name + "'; map_names() lists the maps");
        }
        return own != null && own.name().equals(map.name()) ? null : map.level();
    }

    private Varargs walkTo(Args args) {
        WorldActor actor = walker(args);
        Vec3 goal = Vectors.read(args, 2);
        Fields options = Fields.optional(args, 3, WALK_OPTIONS);
        return actor == null ? UNKNOWN_ACTOR : answer(npcs.walkTo(actor, goal, gait(actor, options, args)));
    }

    private Varargs follow(Args args) {
        WorldActor actor = walker(args);
        WorldActor leader = ActorCalls.find(world, args, 2);
        Fields options = Fields.optional(args, 3, FOLLOW_OPTIONS);
        if (actor == null || leader == null) {
            return UNKNOWN_ACTOR;
        }
        if (actor.equals(leader)) {
            throw args.error(2, "an actor cannot follow itself");
        }
        double distance = length(options, "distance", FOLLOWING * (actor.radius() + leader.radius()));
        return answer(npcs.follow(actor, leader, distance, gait(actor, options, args)));
    }

    private Varargs patrol(Args args) {
        WorldActor actor = walker(args);
        List<Vec3> waypoints = waypoints(args.get(2), args, 2);
        Fields options = Fields.optional(args, 3, PATROL_OPTIONS);
        double wait = length(options, "wait", 0);
        return actor == null ? UNKNOWN_ACTOR : answer(npcs.patrol(actor, waypoints, wait, gait(actor, options, args)));
    }

    private Varargs stop(Args args) {
        WorldActor actor = walker(args);
        if (actor == null) {
            return UNKNOWN_ACTOR;
        }
        npcs.stop(actor);
        return LuaValue.TRUE;
    }

    private @Nullable WorldActor walker(Args args) {
        WorldActor actor = ActorCalls.find(world, args, 1);
        if (actor != null && actor.isPlayer()) {
            throw args.error(1, "this is a player's avatar, which only its client moves");
        }
        ActorCalls.checkWaitingEvents(world, "orders");
        return actor;
    }

    private static double length(@Nullable Fields options, String name, double fallback) {
        double value = options == null ? fallback : options.number(name, fallback);
        if (options != null && value < 0) {
            throw options.error(name + " must not be negative");
        }
        return value;
    }

    private WalkOptions gait(WorldActor actor, @Nullable Fields options, Args args) {
        double usual = actor.traits().speed();
        if (usual == 0 && (options == null || !options.has("speed"))) {
            throw args.error(1, "this actor was spawned with speed 0; give a speed among the options");
        }
        if (options == null) {
            return WalkOptions.at(usual);
        }
        Level level = npcs.levelOf(actor);
        Costs costs = level == null ? Costs.OF_THE_MAP : CostTables.read(options.get("costs"), level.map(), args, 3);
        return new WalkOptions(
                options.positive("speed", usual),
                costs,
                options.get("partial").toboolean(),
                options.get("surf").toboolean());
    }

    private List<Vec3> waypoints(LuaValue value, Args args, int position) {
        if (!(value instanceof LuaTable list) || list.rawlen() == 0) {
            throw args.error(position, "waypoints must be a list of one or more points");
        }
        int count = list.rawlen();
        if (count > WAYPOINTS_PER_ROOM - npcs.waypointCount()) {
            throw args.error(position, "a room's patrols may have " + WAYPOINTS_PER_ROOM + " waypoints in all");
        }
        List<Vec3> waypoints = new ArrayList<>(count);
        for (int i = 1; i <= count; i++) {
            if (!(list.rawget(i) instanceof LuaTable point)) {
                throw args.error(
                        position,
                        "waypoint " + i + " must be a vector, got "
                                + list.rawget(i).typename());
            }
            waypoints.add(Vectors.read(point, args, position));
        }
        return waypoints;
    }

    private static Varargs answer(Npcs.Start start) {
        return start == Npcs.Start.STARTED ? LuaValue.TRUE : LuaValue.varargsOf(LuaValue.FALSE, word(start));
    }
}
