package citadel.lua.bindings;

import citadel.api.Actor;
import citadel.api.ActorSpec;
import citadel.api.Npc;
import citadel.api.World;
import citadel.lua.vm.Args;
import citadel.lua.vm.Lua;
import citadel.map.Agent;
import citadel.map.Marker.Rotation;
import citadel.map.Vec3;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** The calls that make, place, find and remove actors, and the hooks for marker volumes. */
final class ActorCalls {
    static final String ON_ENTER = "on_volume_enter";
    static final String ON_EXIT = "on_volume_exit";
    static final LuaValue POSITION = Lua.string("position");
    static final LuaValue VELOCITY = Lua.string("velocity");
    private static final LuaValue ROTATION = Lua.string("rotation");
    private static final LuaValue YAW = Lua.string("yaw");
    private static final LuaValue ARCHETYPE = Lua.string("archetype");
    private static final LuaValue OWNER = Lua.string("owner");

    /*lua-topic actors actors.md Actors and volumes */
    /*lua
     * @class (exact) citadel.SpawnOptions
     * @field position? citadel.Vector Where its feet are. By default the origin.
     * @field x? number In place of `position`.
     * @field y? number In place of `position`.
     * @field z? number In place of `position`.
     * @field rotation? number[] A quaternion, as a marker has: x, y, z, w.
     * @field yaw? number In place of `rotation`: a turn about the up axis, in radians.
     * @field archetype? integer Tells clients what to show. From 0, the default, to 65535.
     * @field agent? string Which of the map's agent sizes it walks as.
     * @field radius? number The radius of its capsule. By default the agent's.
     * @field height? number The height of its capsule. By default the agent's.
     * @field speed? number How fast it walks, in units a second. By default 3 metres a second. Below 0 counts as 0.
     * @field solid? boolean Whether it blocks players and bodies. False by default.
     * @field ai? "patrol" Has it walk `waypoints` in a loop.
     * @field waypoints? citadel.Vector[] With `ai = "patrol"`: the points to walk.
     * @field map? string With `ai = "patrol"`: a map other than the room's to walk on.
     */
    private static final List<String> SPAWN_FIELDS = List.of(
            "archetype",
            "x",
            "y",
            "z",
            "position",
            "rotation",
            "yaw",
            "speed",
            "radius",
            "height",
            "agent",
            "ai",
            "map",
            "waypoints",
            "solid");

    private ActorCalls() {}

    static void define(Calls calls) {
        /*lua spawn_actor
         * Adds an actor to this room.
         * @param actor citadel.SpawnOptions
         * @return integer id
         */
        calls.add("spawn_actor", (room, args) -> {
            Npc npc = room.world.spawn(spec(room.world, args));
            room.host.created(npc.id(), npc::despawn);
            return Lua.integer(npc.id());
        });

        /*lua move_actor
         * Teleports an actor or an avatar.
         * @param id integer
         * @param position citadel.Vector
         * @param velocity? citadel.Vector Zero by default.
         * @return boolean existed
         * @overload fun(id: integer, x: number, y: number, z: number, vx?: number, vy?: number, vz?: number): boolean
         */
        calls.add("move_actor", ActorCalls::move);

        /*lua set_rotation
         * Turns an actor or an avatar to a quaternion, or to a yaw: a turn about the up axis, in radians.
         * @param id integer
         * @param rotation number[]|number
         * @return boolean existed
         */
        calls.add("set_rotation", ActorCalls::setRotation, "id", "rotation");

        /*lua despawn_actor
         * Removes an actor. Removing an avatar is an error.
         * @param id integer
         * @return boolean existed
         */
        calls.add("despawn_actor", (room, args) -> {
            Actor actor = room.actor(args, 1);
            if (actor instanceof Npc npc) {
                npc.despawn();
            } else if (actor != null) {
                throw args.error(1, "this is a player's avatar, which goes when the player leaves");
            }
            return LuaValue.valueOf(actor != null);
        });

        /*lua actor
         * Describes an actor or an avatar, or gives nil if there is none with that id.
         * @param id integer
         * @return citadel.Actor? actor
         */
        calls.add("actor", (room, args) -> describe(room.actor(args, 1)));

        /*lua actors_near
         * Gives the ids of the actors and avatars within the radius, nearest first and then by id. Walls do not matter.
         * @param point citadel.Vector
         * @param radius number
         * @return integer[] ids
         */
        calls.add("actors_near", ActorCalls::near, "point", "radius");

        /*lua on_volume_enter
         * An actor or avatar has entered a marker that has a size, or has spawned in it.
         * @param f fun(id: integer, marker: citadel.Marker)
         */
        calls.addHook(ON_ENTER, World.EventType.VOLUME);

        /*lua on_volume_exit
         * An actor or avatar has left a marker that has a size, or was despawned in it.
         * @param f fun(id: integer, marker: citadel.Marker)
         */
        calls.addHook(ON_EXIT, World.EventType.VOLUME);
    }

    private static ActorSpec spec(World world, Args args) {
        Fields fields = new Fields(args, 1, SPAWN_FIELDS);
        String ai = fields.text("ai");
        if (ai == null && (fields.has("waypoints") || fields.has("map"))) {
            throw fields.error("map and waypoints need ai = \"patrol\"");
        }
        if (ai != null && !ai.equals("patrol")) {
            throw fields.error("ai must be \"patrol\", got '" + ai + "'");
        }
        return new ActorSpec(
                position(fields),
                rotation(world, fields, args),
                fields.integer("archetype", 0, 0, Actor.MAX_ARCHETYPE),
                Objects.requireNonNullElse(fields.text("agent"), Agent.DEFAULT_NAME),
                fields.number("radius"),
                fields.number("height"),
                fields.number("speed"),
                ai == null ? null : NpcCalls.waypoints(fields.get("waypoints"), args, 1),
                fields.text("map"),
                fields.strictFlag("solid", false));
    }

    private static Vec3 position(Fields fields) {
        if (!fields.has("position")) {
            return new Vec3(fields.number("x", 0), fields.number("y", 0), fields.number("z", 0));
        }
        if (fields.has("x") || fields.has("y") || fields.has("z")) {
            throw fields.error("give either position or x, y and z, not both");
        }
        return fields.vector("position");
    }

    private static Rotation rotation(World world, Fields fields, Args args) {
        if (!fields.has("rotation")) {
            return Rotation.ofYaw(world.frame().up(), fields.number("yaw", 0));
        }
        if (fields.has("yaw")) {
            throw fields.error("give either rotation or yaw, not both");
        }
        return Vectors.readRotation(fields.get("rotation"), args, 1);
    }

    private static LuaValue setRotation(WorldBindings room, Args args) {
        Actor actor = room.actor(args, 1);
        Rotation rotation = args.get(2).istable()
                ? Vectors.readRotation(args.get(2), args, 2)
                : Rotation.ofYaw(room.world.frame().up(), args.finite(2));
        if (actor != null) {
            actor.face(rotation);
        }
        return LuaValue.valueOf(actor != null);
    }

    private static LuaValue move(WorldBindings room, Args args) {
        Actor actor = room.actor(args, 1);
        Vec3 position = Vectors.readSpread(args, 2);
        Vec3 velocity;
        if (args.get(2).istable()) {
            velocity = args.has(3) ? Vectors.read(args, 3) : Vec3.ZERO;
        } else {
            velocity = new Vec3(speed(args, 5), speed(args, 6), speed(args, 7));
        }
        if (actor != null) {
            actor.teleport(position, velocity);
        }
        return LuaValue.valueOf(actor != null);
    }

    private static double speed(Args args, int position) {
        return args.has(position) ? Vectors.coordinate(args, position) : 0;
    }

    private static LuaValue near(WorldBindings room, Args args) {
        return Results.list(
                room.world.actorsNear(Vectors.read(args, 1), args.number(2)), actor -> Lua.integer(actor.id()));
    }

    /*lua
     * @class citadel.Actor
     * @field position citadel.Point Its feet, or its centre if it has a body.
     * @field rotation number[] A quaternion: x, y, z, w.
     * @field yaw number Its turn about the up axis, in radians from -pi to pi.
     * @field velocity citadel.Point In units a second.
     * @field archetype integer What clients show.
     * @field owner integer The participant whose avatar it is, or 0.
     */
    private static LuaValue describe(@Nullable Actor actor) {
        if (actor == null) {
            return LuaValue.NIL;
        }
        LuaTable table = Lua.table();
        table.rawset(POSITION, Vectors.write(actor.position()));
        table.rawset(VELOCITY, Vectors.write(actor.velocity()));
        table.rawset(ROTATION, Vectors.write(actor.rotation()));
        table.rawset(YAW, Lua.number(actor.yaw()));
        table.rawset(ARCHETYPE, Lua.integer(actor.archetype()));
        table.rawset(OWNER, Lua.integer(actor.owner()));
        return table;
    }
}
