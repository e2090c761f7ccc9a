package citadel.lua.bindings;

import citadel.api.Actor;
import citadel.api.Npc;
import citadel.api.OrderOptions;
import citadel.api.World;
import citadel.lua.vm.Args;
import citadel.map.Vec3;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** The calls that make actors walk. */
final class NpcCalls {
    static final String ON_EVENT = "on_actor_event";

    /*lua-topic actors npcs.md NPCs */
    /*lua
     * @alias citadel.NoStart "unknown_actor"|"no_navmesh"|"start_off_mesh"
     *
     * @class (exact) citadel.GaitOptions
     * @field speed? number Horizontal, in units a second. By default the actor's.
     * @field costs? citadel.Costs Replaces the map's costs. They choose the route, and do not slow the walker.
     * @field surf? boolean On a layered grid, lets it enter water.
     *
     * @class (exact) citadel.WalkOptions: citadel.GaitOptions
     * @field partial? boolean If there is no route, it goes as near as possible and reports "unreachable" there.
     *
     * @class (exact) citadel.FollowOptions: citadel.WalkOptions
     * @field distance? number From centre to centre. By default twice the sum of the two radii.
     *
     * @class (exact) citadel.PatrolOptions: citadel.GaitOptions
     * @field wait? number The seconds that it pauses at each waypoint. 0 by default.
     */
    private static final List<String> WALK_OPTIONS = List.of("speed", "costs", "surf", "partial");
    private static final List<String> FOLLOW_OPTIONS = List.of("speed", "costs", "surf", "partial", "distance");
    private static final List<String> PATROL_OPTIONS = List.of("speed", "costs", "surf", "wait");

    private NpcCalls() {}

    static void define(Calls calls) {
        /*lua walk_to
         * Has an actor walk to a point, along the navmesh or a layered grid's cells, and around other actors.
         * @param id integer
         * @param goal citadel.Vector
         * @param options? citadel.WalkOptions
         * @return boolean started
         * @return citadel.NoStart? reason
         */
        calls.add("walk_to", NpcCalls::walkTo, "npc", "goal", "options");

        /*lua follow
         * Has an actor keep near another actor or an avatar, until its next order or until the other is gone.
         * @param id integer
         * @param other integer
         * @param options? citadel.FollowOptions
         * @return boolean started
         * @return citadel.NoStart? reason
         */
        calls.add("follow", NpcCalls::follow, "npc", "leader", "options");

        /*lua patrol
         * Has an actor walk points in a loop. If they are those of its last patrol, it resumes where it left off.
         * @param id integer
         * @param waypoints citadel.Vector[]
         * @param options? citadel.PatrolOptions
         * @return boolean started
         * @return citadel.NoStart? reason
         */
        calls.add("patrol", NpcCalls::patrol, "npc", "waypoints", "options");

        /*lua stop
         * Ends an actor's order.
         * @param id integer
         * @return boolean existed
         * @return "unknown_actor"? reason
         */
        calls.add("stop", (room, args) -> {
            Npc npc = npc(room, args);
            if (npc != null) {
                npc.stop();
            }
            return answer(npc == null ? Npc.Start.UNKNOWN_ACTOR : Npc.Start.STARTED);
        });

        /*lua wait_for
         * Suspends the hook, timer or task until an actor's order has ended, or the actor is stuck. For a patrol, it waits
         * for the next waypoint.
         * @param id integer
         * @return "arrived"|"unreachable"|"stuck"|"stopped"|"replaced"|"despawned" event
         */
        calls.add("wait_for", NpcCalls::waitFor);

        /*lua on_actor_event
         * An actor has arrived, found no route, stopped gaining ground, or stepped on to a link.
         * @param f fun(id: integer, event: "arrived"|"unreachable"|"stuck"|"link")
         */
        calls.addHook(ON_EVENT, World.EventType.NPC);
    }

    private static Varargs walkTo(WorldBindings room, Args args) {
        Npc npc = npc(room, args);
        Vec3 goal = Vectors.read(args, 2);
        Fields given = Fields.optional(args, 3, WALK_OPTIONS);
        return answer(npc == null ? Npc.Start.UNKNOWN_ACTOR : npc.walkTo(goal, options(given)));
    }

    private static Varargs follow(WorldBindings room, Args args) {
        Npc npc = npc(room, args);
        Actor leader = room.actor(args, 2);
        Fields given = Fields.optional(args, 3, FOLLOW_OPTIONS);
        return answer(npc == null || leader == null ? Npc.Start.UNKNOWN_ACTOR : npc.follow(leader, options(given)));
    }

    private static Varargs patrol(WorldBindings room, Args args) {
        Npc npc = npc(room, args);
        List<Vec3> waypoints = waypoints(args.get(2), args, 2);
        Fields given = Fields.optional(args, 3, PATROL_OPTIONS);
        return answer(npc == null ? Npc.Start.UNKNOWN_ACTOR : npc.patrol(waypoints, options(given)));
    }

    private static Varargs waitFor(WorldBindings room, Args args) {
        Npc npc = npc(room, args);
        if (args.integer(1) < Npc.FIRST_ID) {
            throw args.error(
                    1, "this is not an NPC's id; only an NPC's order can be waited for, not a task or a timer");
        }
        return npc != null
                ? room.waits.await(args, npc::whenOrderEnds, Results::word)
                // This waits too, so that a loop over a dead actor does not run into its deadline.
                : room.waits.sleep(args, Duration.ZERO, Results.word(Npc.OrderEnd.DESPAWNED));
    }

    private static @Nullable Npc npc(WorldBindings room, Args args) {
        Actor actor = room.actor(args, 1);
        if (actor != null && actor.isPlayer()) {
            throw args.error(1, "this is a player's avatar, which only its client moves");
        }
        return (Npc) actor;
    }

    private static OrderOptions options(@Nullable Fields fields) {
        return fields == null
                ? OrderOptions.DEFAULT
                : new OrderOptions(
                        fields.number("speed"),
                        fields.costs("costs"),
                        fields.get("partial").toboolean(),
                        fields.get("surf").toboolean(),
                        fields.number("distance"),
                        fields.number("wait", 0));
    }

    /** Reads a list that is, or is inside, the argument at {@code position}. */
    static List<Vec3> waypoints(LuaValue value, Args args, int position) {
        if (!(value instanceof LuaTable list)) {
            throw args.error(position, "waypoints must be a list of one or more points");
        }
        // One more than the limit is enough for the world to refuse the list.
        int count = Math.min(list.rawlen(), Npc.MAX_WAYPOINTS + 1);
        List<Vec3> waypoints = new ArrayList<>(count);
        for (int i = 1; i <= count; i++) {
            LuaValue item = list.rawget(i);
            if (!(item instanceof LuaTable point)) {
                throw args.error(position, "waypoint " + i + " must be a vector, got " + item.typename());
            }
            waypoints.add(Vectors.read(point, args, position));
        }
        return waypoints;
    }

    private static Varargs answer(Npc.Start start) {
        return start == Npc.Start.STARTED ? LuaValue.TRUE : LuaValue.varargsOf(LuaValue.FALSE, Results.word(start));
    }
}
