package citadel.lua;

import static citadel.lua.Answers.set;
import static citadel.lua.Answers.word;

import citadel.engine.room.Session;
import citadel.engine.sync.ActorHit;
import citadel.engine.sync.Interest;
import citadel.engine.sync.PlayerEvents;
import citadel.engine.sync.PlayerLimits;
import citadel.engine.sync.Replication;
import citadel.engine.world.WorldActor;
import citadel.engine.world.WorldState;
import citadel.lua.vm.Args;
import citadel.lua.vm.Lua;
import citadel.map.Vec3;
import citadel.spatial.body.MoveLimits;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** The calls about players' avatars and what their clients are sent. */
final class PlayerCalls implements PlayerEvents {
    private static final List<String> LIMITS =
            List.of("checks", "speed", "radius", "height", "surf", "origin", "reach", "rewind", "view_delay");
    private static final List<String> INTEREST = List.of("distance", "line_of_sight", "from");
    private static final List<String> RAY_OPTIONS = List.of("as_seen_by", "ignore");

    private final WorldState world;
    private final Replication replication;
    private final WorldHook onMoveRejected;
    private final WorldHook onShot;

    private PlayerCalls(LuaTable citadel, ScriptState state) {
        world = state.world();
        replication = state.replication();
        onMoveRejected = new WorldHook(state, citadel, "on_move_rejected");
        onShot = new WorldHook(state, citadel, "on_shot");
    }

    static void install(LuaTable citadel, ScriptState state) {
        PlayerCalls calls = new PlayerCalls(citadel, state);
        calls.replication.setEvents(calls);
        Lua.define(citadel, "avatar", calls::avatar);
        Lua.define(citadel, "place_player", calls::place);
        Lua.define(citadel, "set_player_limits", calls::setLimits);
        Lua.define(citadel, "set_interest", calls::setInterest);
        Lua.define(citadel, "raycast_actors", calls::raycast);
    }

    @Override
    public void refused(Session player, Refusal refusal) {
        if (onMoveRejected.isSet()) {
            LuaTable move = Lua.table();
            set(move, "actor", Lua.integer(refusal.avatar().id()));
            set(move, "kind", Lua.integer(refusal.kind()));
            set(move, "from", Vectors.write(refusal.from()));
            set(move, "to", Vectors.write(refusal.to()));
            set(move, "reason", word(refusal.verdict()));
            onMoveRejected.callFor(player, move);
        }
    }

    @Override
    public void fired(Session player, Shot shot) {
        if (onShot.isSet()) {
            LuaTable table = Lua.table();
            set(table, "actor", Lua.integer(shot.avatar().id()));
            set(table, "origin", Vectors.write(shot.origin()));
            set(table, "direction", Vectors.write(shot.direction()));
            set(table, "hit", describe(shot.hit()));
            onShot.callFor(player, table);
        }
    }

    private LuaValue avatar(Args args) {
        long participant = args.integer(1);
        WorldActor avatar = replication.has(participant) ? replication.avatarOf(participant) : null;
        return avatar == null ? LuaValue.NIL : Lua.integer(avatar.id());
    }

    private LuaValue place(Args args) {
        long participant = args.integer(1);
        Vec3 position = Vectors.read(args, 2);
        if (!replication.has(participant)) {
            return LuaValue.FALSE;
        }
        replication.place(participant, position);
        return LuaValue.TRUE;
    }

    private LuaValue setLimits(Args args) {
        if (isForRoom(args)) {
            replication.setLimits(limits(args, 1, replication.limits()));
            return LuaValue.TRUE;
        }
        long participant = args.integer(1);
        boolean here = replication.has(participant);
        PlayerLimits limits = limits(args, 2, here ? replication.limits(participant) : replication.limits());
        if (here) {
            replication.setLimits(participant, limits);
        }
        return LuaValue.valueOf(here);
    }

    private LuaValue setInterest(Args args) {
        if (isForRoom(args)) {
            replication.setInterest(args.has(1) ? interest(args, 1) : Interest.EVERYTHING);
            return LuaValue.TRUE;
        }
        long participant = args.integer(1);
        Interest interest = args.has(2) ? interest(args, 2) : null;
        boolean here = replication.has(participant);
        if (here) {
            replication.setInterest(participant, interest);
        }
        return LuaValue.valueOf(here);
    }

    private LuaValue raycast(Args args) {
        Vec3 origin = Vectors.read(args, 1);
        Vec3 displacement = Vectors.read(args, 2);
        long seenBy = 0;
        WorldActor ignored = null;
        if (args.has(3)) {
            Fields options = new Fields(args, 3, RAY_OPTIONS);
            ignored = world.actor(options.integer("ignore", 0, 1, Integer.MAX_VALUE));
            seenBy = options.participant("as_seen_by");
        }
        // A shooter who has left saw nothing, and the present is the best there is.
        return describe(replication.raycast(origin, displacement, replication.has(seenBy) ? seenBy : 0, ignored));
    }

    /** A second argument means that a participant was meant, so that a nil one is an error and not the whole room. */
    private static boolean isForRoom(Args args) {
        return args.count() < 2 && (!args.has(1) || args.get(1).istable());
    }

    private static @Nullable PlayerLimits limits(Args args, int position, PlayerLimits old) {
        if (!args.has(position)) {
            return null;
        }
        Fields fields = new Fields(args, position, LIMITS);
        MoveLimits body = new MoveLimits(
                length(fields, "speed", old.body().speed()),
                fields.positive("radius", old.body().radius()),
                fields.positive("height", old.body().height()),
                flag(fields, "surf", old.body().surf()));
        return new PlayerLimits(
                flag(fields, "checks", old.checks()),
                body,
                origin(fields, old.origin()),
                length(fields, "reach", old.reach()),
                seconds(fields, "rewind", old.rewind()),
                seconds(fields, "view_delay", old.viewDelay()));
    }

    private static PlayerLimits.Origin origin(Fields fields, PlayerLimits.Origin old) {
        String name = fields.text("origin");
        if (name == null) {
            return old;
        }
        return switch (name) {
            case "auto" -> PlayerLimits.Origin.AUTO;
            case "feet" -> PlayerLimits.Origin.FEET;
            case "center" -> PlayerLimits.Origin.CENTER;
            default -> throw fields.error("origin must be \"auto\", \"feet\" or \"center\"");
        };
    }

    private static Interest interest(Args args, int position) {
        Fields fields = new Fields(args, position, INTEREST);
        boolean fromPoint = fields.get("from").istable();
        return new Interest(
                length(fields, "distance", Double.POSITIVE_INFINITY),
                flag(fields, "line_of_sight", false),
                fromPoint ? fields.vector("from") : null,
                fromPoint ? 0 : fields.integer("from", 0, 1, Integer.MAX_VALUE));
    }

    /** From 0 to {@code math.huge}. */
    private static double length(Fields fields, String name, double fallback) {
        LuaValue value = fields.get(name);
        if (value.isnil()) {
            return fallback;
        }
        if (!Lua.isNumber(value) || !(value.todouble() >= 0)) {
            throw fields.error(name + " must be a number, and not negative");
        }
        return value.todouble();
    }

    private static double seconds(Fields fields, String name, double fallback) {
        double value = length(fields, name, fallback);
        if (value > PlayerLimits.MAX_REWIND) {
            throw fields.error(name + " is in seconds, and must be at most 1");
        }
        return value;
    }

    private static boolean flag(Fields fields, String name, boolean fallback) {
        if (fields.has(name) && !fields.get(name).isboolean()) {
            throw fields.error(name + " must be true or false");
        }
        return fields.has(name) ? fields.get(name).toboolean() : fallback;
    }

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
