package citadel.lua;

import citadel.engine.sync.Replication;
import citadel.engine.world.WorldActor;
import citadel.engine.world.WorldState;
import citadel.lua.vm.Args;
import citadel.lua.vm.Lua;
import citadel.lua.vm.ScriptError;
import citadel.map.Agent;
import citadel.map.Marker;
import citadel.map.Vec3;
import citadel.spatial.Overlay;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** The calls that make, place, find and remove actors. */
final class ActorCalls {
    private static final List<String> SPAWN_FIELDS = Stream.concat(
                    Stream.of("archetype", "x", "y", "z", "position", "speed", "radius", "height", "agent"),
                    NpcCalls.SPAWN_FIELDS.stream())
            .toList();
    private static final int MAX_ARCHETYPE = 0xFFFF;
    private static final LuaValue POSITION = Lua.string("position");
    private static final LuaValue VELOCITY = Lua.string("velocity");
    private static final LuaValue OWNER = Lua.string("owner");

    private final WorldState world;
    private final Replication replication;
    private final NpcCalls npcs;

    ActorCalls(WorldState world, Replication replication, NpcCalls npcs) {
        this.world = world;
        this.replication = replication;
        this.npcs = npcs;
    }

    void install(LuaTable citadel) {
        Lua.define(citadel, "spawn_actor", this::spawn);
        Lua.define(citadel, "move_actor", this::move);
        Lua.define(citadel, "despawn_actor", this::despawn);
        Lua.define(citadel, "actor", this::describe);
        Lua.define(citadel, "actors_near", this::near);
    }

    /** The actor or avatar whose id is an argument, or null if this world has none. */
    static @Nullable WorldActor find(WorldState world, Args args, int position) {
        long id = args.integer(position);
        return id == (int) id ? world.actor((int) id) : null;
    }

    private LuaValue spawn(Args args) {
        Fields fields = new Fields(args, 1, SPAWN_FIELDS);
        WorldActor.Traits traits = traits(fields);
        Vec3 position = position(fields);
        Consumer<WorldActor> start = npcs.readSpawn(args, fields);
        if (!world.admitsActor()) {
            throw new ScriptError("a room may have " + world.maxActors()
                    + " actors; despawn those it no longer needs, or raise limits.actors_per_room");
        }
        if (!replication.hasSpaceForActor()) {
            throw new ScriptError("there is no memory to tell this room's players of another actor;"
                    + " despawn some, or raise limits.replication_bytes");
        }
        checkWaitingEvents(world, "moves");
        WorldActor actor = world.spawn(traits, position);
        start.accept(actor);
        return Lua.integer(actor.id());
    }

    private WorldActor.Traits traits(Fields fields) {
        WorldActor.Traits usual = world.defaultTraits(fields.integer("archetype", 0, 0, MAX_ARCHETYPE));
        String name = Objects.requireNonNullElse(fields.text("agent"), usual.agent());
        Agent agent = agent(name, fields);
        return new WorldActor.Traits(
                usual.archetype(),
                name,
                fields.positive("radius", agent.radius()),
                fields.positive("height", agent.height()),
                Math.max(0, fields.number("speed", usual.speed())));
    }

    /** With no map any name will do, since a room's top-level code runs in the lobby too. */
    private Agent agent(String name, Fields fields) {
        Overlay overlay = world.overlay();
        return overlay == null ? world.defaultAgent() : fields.agentOf(overlay.level(), name);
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

    private LuaValue move(Args args) {
        WorldActor actor = find(world, args, 1);
        Vec3 position = vectorAfterId(args);
        Vec3 velocity;
        if (args.get(2).istable()) {
            velocity = args.has(3) ? Vectors.read(args, 3) : Vec3.ZERO;
        } else {
            velocity = new Vec3(speed(args, 5), speed(args, 6), speed(args, 7));
        }
        if (actor != null) {
            checkWaitingEvents(world, "moves");
            if (!actor.isPlayer()) {
                actor.setRotation(Marker.Rotation.NONE);
            }
            world.teleport(actor, position, velocity);
        }
        return LuaValue.valueOf(actor != null);
    }

    static void checkWaitingEvents(WorldState world, String what) {
        if (world.events().waiting() >= Limits.WAITING_EVENTS) {
            throw new ScriptError(Limits.WAITING_EVENTS + " events wait for the next step; spread the " + what
                    + " over several ticks");
        }
    }

    /** The second argument as a vector, or the second to fourth as its parts. */
    static Vec3 vectorAfterId(Args args) {
        return args.get(2).istable()
                ? Vectors.read(args, 2)
                : new Vec3(coordinate(args, 2), coordinate(args, 3), coordinate(args, 4));
    }

    private static double speed(Args args, int position) {
        return args.has(position) ? coordinate(args, position) : 0;
    }

    private static double coordinate(Args args, int position) {
        double value = args.finite(position);
        if (Math.abs(value) > Vectors.MAX_MAGNITUDE) {
            throw args.error(position, "must be within 1e18 of 0");
        }
        return value;
    }

    private LuaValue despawn(Args args) {
        WorldActor actor = find(world, args, 1);
        if (actor == null) {
            return LuaValue.FALSE;
        }
        if (actor.isPlayer()) {
            throw args.error(1, "this is a player's avatar, which goes when the player leaves");
        }
        world.despawn(actor);
        return LuaValue.TRUE;
    }

    private LuaValue describe(Args args) {
        WorldActor actor = find(world, args, 1);
        if (actor == null) {
            return LuaValue.NIL;
        }
        LuaTable table = Lua.table();
        table.rawset(POSITION, Vectors.write(actor.position()));
        table.rawset(VELOCITY, Vectors.write(actor.velocity()));
        table.rawset(OWNER, Lua.integer(actor.owner()));
        return table;
    }

    private LuaValue near(Args args) {
        Vec3 point = Vectors.read(args, 1);
        double radius = args.number(2);
        if (!(radius >= 0)) {
            throw args.error(2, "must not be negative");
        }
        return Lua.list(world.actors().stream()
                .filter(actor -> actor.position().distanceTo(point) <= radius)
                .sorted(Comparator.comparingDouble(actor -> actor.position().distanceTo(point)))
                .map(actor -> Lua.integer(actor.id()))
                .toArray(LuaValue[]::new));
    }
}
