package citadel.lua.bindings;

import static citadel.lua.bindings.Results.set;

import citadel.api.Actor;
import citadel.api.ActorHit;
import citadel.api.Interest;
import citadel.api.Player;
import citadel.api.PlayerLimits;
import citadel.api.World;
import citadel.api.WorldListener;
import citadel.lua.vm.Args;
import citadel.lua.vm.Lua;
import citadel.map.Vec3;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** The calls and hooks for players' avatars, their shots and what their clients are sent. */
final class PlayerCalls {
    static final String ON_MOVE_REJECTED = "on_move_rejected";
    static final String ON_SHOT = "on_shot";

    /*lua-topic players players.md Players */
    /*lua
     * A field that is left out keeps its value.
     * @class (exact) citadel.LimitOptions
     * @field movement? "reported"|"simulated" Whether the client reports its position, or the server moves it. At first "reported".
     * @field checks? boolean False accepts every finite move, and a shot from anywhere. At first true.
     * @field speed? number Along the ground, from 0 to `math.huge`. At first 20 metres a second.
     * @field jump? number The height of a jump. At first 2.6 metres.
     * @field gravity? number Above 0. A client that reports its position may fall faster. At first 9.8 metres a second squared.
     * @field air_jumps? integer How many more times the player may jump before it lands, at most 100. At first 0.
     * @field fly? boolean Whether the player needs nothing to hold it up. At first false.
     * @field lag? number The longest delay of a client's moves that the server makes up for, in seconds, at most 5. At first 1.
     * @field radius? number The body's radius, for moves, sight and shots. At first the default agent's.
     * @field height? number The body's height. At first the default agent's.
     * @field solid? boolean Whether the player blocks other players and bodies. At first false.
     * @field archetypes? integer[]|false The archetypes that a client may announce. Any other becomes the first. False, as at first, allows any.
     * @field surf? boolean On a layered grid, whether the player may enter water. At first false.
     * @field origin? "auto"|"feet"|"center" Which point of its body the client reports. At first "auto".
     * @field reach? number How far from the middle of the body a shot may start. At first the agent's height plus its radius.
     * @field rewind? number The furthest that a shot looks back, in seconds, at most 1. At first 0.5.
     * @field view_delay? number How far behind its newest snapshot the client draws others, in seconds, at most 1. At first 0.
     */
    private static final List<String> LIMITS = List.of(
            "movement",
            "checks",
            "speed",
            "jump",
            "gravity",
            "air_jumps",
            "fly",
            "lag",
            "radius",
            "height",
            "solid",
            "archetypes",
            "surf",
            "origin",
            "reach",
            "rewind",
            "view_delay");

    /*lua
     * @class (exact) citadel.InterestOptions
     * @field distance? number How far a client sees. By default there is no limit.
     * @field line_of_sight? boolean Whether walls and obstacles hide actors. False by default.
     * @field from? citadel.Vector|integer A point or an actor's id to look from, for a spectator. By default the avatar.
     */
    private static final List<String> INTEREST = List.of("distance", "line_of_sight", "from");

    /*lua
     * @class (exact) citadel.ShotOptions
     * @field as_seen_by? integer A participant. The targets stand where its client saw them.
     * @field ignore? integer The id of an actor that the ray passes through, such as the one that fires.
     */
    private static final List<String> RAY_OPTIONS = List.of("as_seen_by", "ignore");

    private PlayerCalls() {}

    static void define(Calls calls) {
        /*lua avatar
         * Gives the id of a participant's avatar, or nil if it has none.
         * @param participant integer
         * @return integer? id
         */
        calls.add("avatar", (room, args) -> {
            Player player = room.scope.player(args.integer(1));
            Actor avatar = player == null ? null : room.world.avatar(player);
            return avatar == null ? LuaValue.NIL : Lua.integer(avatar.id());
        });

        /*lua place_player
         * Teleports a player, or says where its avatar will appear. In a solid, it goes to the nearest free place.
         * @param participant integer
         * @param position citadel.Vector
         * @return boolean is_here
         */
        calls.add("place_player", (room, args) -> {
            Player player = room.scope.player(args.integer(1));
            Vec3 position = Vectors.read(args, 2);
            return LuaValue.valueOf(player != null && room.world.place(player, position));
        });

        /*lua spawn_points
         * Gives the places where players start unless the script places them: free ground at each of the map's spawn markers.
         * @return citadel.Point[] points
         */
        calls.add("spawn_points", (room, args) -> Results.list(room.world.spawnPoints(), Vectors::write));

        /*lua set_player_limits
         * Sets the limits of the room, or of one player. Nil restores the room's defaults, or gives the player the room's.
         * @param limits citadel.LimitOptions?
         * @return boolean is_here
         * @overload fun(participant: integer, limits: citadel.LimitOptions?): boolean
         */
        calls.add("set_player_limits", PlayerCalls::setLimits, "player", "table");

        /*lua set_interest
         * Limits which actors the room's clients, or one of them, are told of. Nil removes the rule.
         * @param rule citadel.InterestOptions?
         * @return boolean is_here
         * @overload fun(participant: integer, rule: citadel.InterestOptions?): boolean
         */
        calls.add("set_interest", PlayerCalls::setInterest, "player", "table");

        /*lua raycast_actors
         * Gives the first actor that a ray hits, unless a wall or an obstacle comes first.
         * @param origin citadel.Vector
         * @param displacement citadel.Vector
         * @param options? citadel.ShotOptions
         * @return citadel.ActorHit? hit
         */
        calls.add("raycast_actors", PlayerCalls::raycast);

        /*lua on_move_rejected
         * A client's move was refused, and the client has been corrected.
         * @param f fun(ctx: citadel.Context, move: citadel.RefusedMove)
         */
        calls.addHook(ON_MOVE_REJECTED);

        /*lua on_shot
         * A client has fired a shot that was possible from where it stood.
         * @param f fun(ctx: citadel.Context, shot: citadel.Shot)
         */
        calls.addHook(ON_SHOT);
    }

    private static LuaValue setLimits(WorldBindings room, Args args) {
        World world = room.world;
        if (isForRoom(args)) {
            world.setLimits(limits(args, 1, world.limits()));
            return LuaValue.TRUE;
        }
        Player player = room.scope.player(args.integer(1));
        PlayerLimits limits = limits(args, 2, player == null ? world.limits() : world.limits(player));
        return LuaValue.valueOf(player != null && world.setLimits(player, limits));
    }

    private static LuaValue setInterest(WorldBindings room, Args args) {
        if (isForRoom(args)) {
            room.world.setInterest(interest(args, 1));
            return LuaValue.TRUE;
        }
        Player player = room.scope.player(args.integer(1));
        Interest interest = interest(args, 2);
        return LuaValue.valueOf(player != null && room.world.setInterest(player, interest));
    }

    /** With two arguments the first is a participant, so a nil there is an error and does not mean the whole room. */
    private static boolean isForRoom(Args args) {
        return args.count() < 2 && (!args.has(1) || args.get(1).istable());
    }

    private static @Nullable PlayerLimits limits(Args args, int position, PlayerLimits old) {
        Fields fields = Fields.optional(args, position, LIMITS);
        return fields == null
                ? null
                : old.withMovement(fields.choice("movement", old.movement()))
                        .withChecks(fields.strictFlag("checks", old.checks()))
                        .withSpeed(fields.unboundedNumber("speed", old.speed()))
                        .withJump(fields.number("jump", old.jump()))
                        .withGravity(fields.number("gravity", old.gravity()))
                        .withAirJumps(fields.integer("air_jumps", old.airJumps(), 0, PlayerLimits.MAX_AIR_JUMPS))
                        .withFly(fields.strictFlag("fly", old.fly()))
                        .withLag(fields.unboundedNumber("lag", old.lag()))
                        .withSize(fields.number("radius", old.radius()), fields.number("height", old.height()))
                        .withSolid(fields.strictFlag("solid", old.solid()))
                        .withArchetypes(fields.has("archetypes") ? archetypes(fields) : old.archetypes())
                        .withSurf(fields.strictFlag("surf", old.surf()))
                        .withOrigin(fields.choice("origin", old.origin()))
                        .withReach(fields.unboundedNumber("reach", old.reach()))
                        .withRewind(fields.unboundedNumber("rewind", old.rewind()))
                        .withViewDelay(fields.unboundedNumber("view_delay", old.viewDelay()));
    }

    private static @Nullable List<Integer> archetypes(Fields fields) {
        return fields.get("archetypes").raweq(LuaValue.FALSE)
                ? null
                : fields.integers("archetypes", 0, Actor.MAX_ARCHETYPE);
    }

    private static @Nullable Interest interest(Args args, int position) {
        Fields fields = Fields.optional(args, position, INTEREST);
        if (fields == null) {
            return null;
        }
        boolean fromPoint = fields.get("from").istable();
        return new Interest(
                fields.unboundedNumber("distance", Double.POSITIVE_INFINITY),
                fields.strictFlag("line_of_sight", false),
                fromPoint ? fields.vector("from") : null,
                fromPoint ? 0 : fields.integer("from", 0, 1, Integer.MAX_VALUE));
    }

    private static LuaValue raycast(WorldBindings room, Args args) {
        Vec3 origin = Vectors.read(args, 1);
        Vec3 displacement = Vectors.read(args, 2);
        Fields options = Fields.optional(args, 3, RAY_OPTIONS);
        Actor ignored = options == null ? null : room.world.actor(options.integer("ignore", 0, 1, Integer.MAX_VALUE));
        Player seenBy = options == null ? null : room.scope.player(options.participant("as_seen_by"));
        return describe(room.world.raycastActors(origin, displacement, seenBy, ignored));
    }

    /*lua
     * @class citadel.RefusedMove
     * @field actor integer The avatar's id.
     * @field kind integer The kind of the client's frame: 9 for `inputs`, 20 for `move`.
     * @field from citadel.Point Where the avatar is.
     * @field to citadel.Point Where it asked to be. For "invalid" it is the same as `from`.
     * @field reason "wall"|"obstacle"|"actor"|"unsupported"|"too_fast"|"invalid" Why it was refused.
     */
    static LuaValue describe(WorldListener.RejectedMove move) {
        LuaTable table = Lua.table();
        set(table, "actor", Lua.integer(move.avatar().id()));
        set(table, "kind", Lua.integer(move.kind()));
        set(table, "from", Vectors.write(move.from()));
        set(table, "to", Vectors.write(move.to()));
        set(table, "reason", Results.word(move.reason()));
        return table;
    }

    /*lua
     * @class citadel.Shot
     * @field actor integer The shooter's avatar.
     * @field origin citadel.Point Where it starts.
     * @field direction citadel.Point Of length 1.
     * @field hit? citadel.ActorHit Nil for a miss.
     */
    static LuaValue describe(WorldListener.Shot shot) {
        LuaTable table = Lua.table();
        set(table, "actor", Lua.integer(shot.avatar().id()));
        set(table, "origin", Vectors.write(shot.origin()));
        set(table, "direction", Vectors.write(shot.direction()));
        set(table, "hit", describe(shot.hit()));
        return table;
    }

    /*lua
     * @class citadel.ActorHit
     * @field actor integer The actor that was hit.
     * @field owner integer The participant whose avatar it is, or 0.
     * @field point citadel.Point Where the ray meets it.
     * @field distance number From the origin.
     */
    private static LuaValue describe(@Nullable ActorHit hit) {
        if (hit == null) {
            return LuaValue.NIL;
        }
        LuaTable table = Lua.table();
        set(table, "actor", Lua.integer(hit.actor().id()));
        set(table, "owner", Lua.integer(hit.actor().owner()));
        set(table, "point", Vectors.write(hit.point()));
        set(table, "distance", Lua.number(hit.distance()));
        return table;
    }
}
