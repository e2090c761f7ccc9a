package citadel.lua;

import citadel.engine.world.WorldActor;
import citadel.engine.world.WorldState;
import citadel.lua.vm.Args;
import citadel.lua.vm.Lua;
import citadel.map.Vec3;
import citadel.spatial.body.Body;
import citadel.spatial.body.BodyOptions;
import citadel.spatial.collision.Shape;
import java.util.List;
import java.util.Objects;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** The calls that give actors a body and push it. They ignore avatars and ids that are not in use. */
final class PhysicsCalls {
    private static final List<String> OPTIONS = List.of(
            "shape", "radius", "height", "gravity", "buoyancy", "drag", "max_speed", "climb", "slope", "enabled");
    // Sizes, in default radii. A larger body would meet too many triangles in each step.
    private static final double SMALLEST = 0.01;
    private static final double LARGEST = 200;
    private static final double STEEPEST = 89;

    private static final LuaValue GROUNDED = Lua.string("grounded");
    private static final LuaValue POSITION = Lua.string("position");
    private static final LuaValue VELOCITY = Lua.string("velocity");

    private final WorldState world;

    private PhysicsCalls(WorldState world) {
        this.world = world;
    }

    static void install(LuaTable citadel, ScriptState state) {
        PhysicsCalls calls = new PhysicsCalls(state.world());
        Lua.define(citadel, "set_physics", calls::setPhysics);
        Lua.define(citadel, "apply_impulse", calls::applyImpulse);
        Lua.define(citadel, "set_move_intent", calls::setMoveIntent);
        Lua.define(citadel, "physics_state", calls::state);
    }

    private LuaValue setPhysics(Args args) {
        WorldActor actor = ActorCalls.find(world, args, 1);
        Fields fields = Fields.optional(args, 2, OPTIONS);
        BodyOptions options = fields == null || fields.get("enabled").equals(LuaValue.FALSE) ? null : options(fields);
        if (actor == null || actor.isPlayer()) {
            return LuaValue.FALSE;
        }
        if (options == null) {
            world.bodies().detach(actor);
        } else {
            world.bodies().attach(actor, options);
        }
        return LuaValue.TRUE;
    }

    private BodyOptions options(Fields fields) {
        BodyOptions usual = world.bodies().defaults();
        double unit = usual.shape().radius();
        // Top-level code runs in the lobby too, where sizes meant for a map would be judged in other units.
        double smallest = world.overlay() == null ? 1e-6 : SMALLEST * unit;
        double largest = world.overlay() == null ? Vectors.MAX_MAGNITUDE : LARGEST * unit;
        double radius = within(fields, "radius", unit, smallest, largest / 4);
        double height = within(fields, "height", 2 * usual.shape().halfHeight(), smallest, largest);
        String shape = Objects.requireNonNullElse(fields.text("shape"), "capsule");
        if (!shape.equals("capsule") && !shape.equals("aabb")) {
            throw fields.error("shape must be 'capsule' or 'aabb', got '" + shape + "'");
        }
        return new BodyOptions(
                shape.equals("aabb") ? Shape.box(radius, height) : Shape.capsule(radius, height),
                fields.number("gravity", usual.gravity()),
                fields.number("buoyancy", usual.buoyancy()),
                within(fields, "drag", usual.drag(), 0, Vectors.MAX_MAGNITUDE),
                within(fields, "max_speed", usual.maxSpeed(), 0, Vectors.MAX_MAGNITUDE),
                within(fields, "climb", usual.climb(), 0, largest),
                within(fields, "slope", usual.slope(), 0, STEEPEST));
    }

    private static double within(Fields fields, String name, double fallback, double min, double max) {
        double value = fields.number(name, fallback);
        if (fields.has(name) && (value < min || value > max)) {
            throw fields.error(name + " must be from " + text(min) + " to " + text(max) + ", got " + text(value));
        }
        return value;
    }

    private static String text(double number) {
        return Lua.text(Lua.number(number));
    }

    private LuaValue applyImpulse(Args args) {
        WorldActor actor = ActorCalls.find(world, args, 1);
        Vec3 impulse = ActorCalls.vectorAfterId(args);
        if (actor == null || world.bodies().of(actor) == null) {
            return LuaValue.FALSE;
        }
        world.bodies().push(actor, impulse);
        return LuaValue.TRUE;
    }

    private LuaValue setMoveIntent(Args args) {
        WorldActor actor = ActorCalls.find(world, args, 1);
        Vec3 intent = ActorCalls.vectorAfterId(args);
        Body body = actor == null ? null : world.bodies().of(actor);
        if (body != null) {
            body.setIntent(intent);
        }
        return LuaValue.valueOf(body != null);
    }

    private LuaValue state(Args args) {
        WorldActor actor = ActorCalls.find(world, args, 1);
        Body body = actor == null ? null : world.bodies().of(actor);
        if (actor == null || body == null) {
            return LuaValue.NIL;
        }
        LuaTable table = Lua.table();
        table.rawset(GROUNDED, LuaValue.valueOf(body.isGrounded() || actor.driver() == WorldActor.Driver.CROWD));
        table.rawset(POSITION, Vectors.write(actor.position()));
        table.rawset(VELOCITY, Vectors.write(actor.velocity()));
        return table;
    }
}
