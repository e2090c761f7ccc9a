package citadel.lua.bindings;

import citadel.api.Actor;
import citadel.api.BodySpec;
import citadel.api.Npc;
import citadel.lua.vm.Args;
import citadel.lua.vm.Lua;
import citadel.map.Vec3;
import java.util.List;
import java.util.Objects;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** The calls that give actors a body and push it. Only an impulse works on an avatar. */
final class PhysicsCalls {
    /*lua-topic actors physics.md Physics */
    /*lua
     * The defaults are scaled to the map: on one in centimetres, the radius is 30 and gravity is 980.
     * @class (exact) citadel.PhysicsOptions
     * @field shape? "capsule"|"aabb" A capsule by default. "aabb" is a box along the map's axes, twice the radius wide.
     * @field radius? number By default 0.3 m, or on a 2D map the agent's. From 0.01 to 50 times that.
     * @field height? number From tip to tip, up to 200 default radii. By default 0.9 m, or on a 2D map the agent's.
     * @field gravity? number The downward acceleration. By default 9.8 m/s². A negative value pulls upwards.
     * @field buoyancy? number An upward acceleration. 0 by default.
     * @field drag? number The share of its velocity that it loses in a second. 0 by default.
     * @field max_speed? number A limit on the whole velocity. By default 20 m/s. 0 holds it still.
     * @field climb? number The highest step that it takes. By default the agent's.
     * @field slope? number The steepest ground that it stands on, from 0 to 89 degrees. By default the agent's.
     * @field enabled? boolean False detaches the body.
     */
    private static final List<String> OPTIONS = List.of(
            "shape", "radius", "height", "gravity", "buoyancy", "drag", "max_speed", "climb", "slope", "enabled");

    private static final LuaValue GROUNDED = Lua.string("grounded");

    private PhysicsCalls() {}

    static void define(Calls calls) {
        /*lua set_physics
         * Gives an actor a new body that falls, walks and slides. Nil detaches the body.
         * @param id integer
         * @param options? citadel.PhysicsOptions
         * @return boolean existed
         */
        calls.add("set_physics", PhysicsCalls::setPhysics, "npc", "spec");

        /*lua apply_impulse
         * Adds to the velocity of a body, or of a player's avatar. That player's client is told, and its moves may show the change.
         * @param id integer
         * @param impulse citadel.Vector
         * @return boolean applied Whether the actor has a body or is an avatar.
         * @overload fun(id: integer, x: number, y: number, z: number): boolean
         */
        calls.add("apply_impulse", PhysicsCalls::applyImpulse);

        /*lua set_move_intent
         * Sets the horizontal velocity that a body steers towards. The part along the up axis is ignored.
         * @param id integer
         * @param velocity citadel.Vector
         * @return boolean has_body
         * @overload fun(id: integer, x: number, y: number, z: number): boolean
         */
        calls.add("set_move_intent", PhysicsCalls::setMoveIntent);

        /*lua physics_state
         * Describes an actor's body, or gives nil if it has none.
         * @param id integer
         * @return citadel.PhysicsState? state
         */
        calls.add("physics_state", PhysicsCalls::state);
    }

    private static LuaValue setPhysics(WorldBindings room, Args args) {
        Actor actor = room.actor(args, 1);
        Fields fields = Fields.optional(args, 2, OPTIONS);
        BodySpec spec = fields == null || fields.get("enabled").equals(LuaValue.FALSE) ? null : spec(fields);
        if (!(actor instanceof Npc npc)) {
            return LuaValue.FALSE;
        }
        if (spec == null) {
            npc.detachBody();
        } else {
            npc.attachBody(spec);
        }
        return LuaValue.TRUE;
    }

    private static BodySpec spec(Fields fields) {
        String shape = Objects.requireNonNullElse(fields.text("shape"), "capsule");
        if (!shape.equals("capsule") && !shape.equals("aabb")) {
            throw fields.error("shape must be 'capsule' or 'aabb', got '" + shape + "'");
        }
        return new BodySpec(
                shape.equals("aabb"),
                fields.number("radius"),
                fields.number("height"),
                fields.number("gravity"),
                fields.number("buoyancy", 0),
                fields.number("drag", 0),
                fields.number("max_speed"),
                fields.number("climb"),
                fields.number("slope"));
    }

    private static LuaValue applyImpulse(WorldBindings room, Args args) {
        Actor actor = room.actor(args, 1);
        Vec3 impulse = Vectors.readSpread(args, 2);
        if (actor == null || (actor instanceof Npc npc && !npc.hasBody())) {
            return LuaValue.FALSE;
        }
        actor.applyImpulse(impulse);
        return LuaValue.TRUE;
    }

    private static LuaValue setMoveIntent(WorldBindings room, Args args) {
        Actor actor = room.actor(args, 1);
        Vec3 vector = Vectors.readSpread(args, 2);
        if (!(actor instanceof Npc npc && npc.hasBody())) {
            return LuaValue.FALSE;
        }
        npc.setMoveIntent(vector);
        return LuaValue.TRUE;
    }

    /*lua
     * @class citadel.PhysicsState
     * @field grounded boolean Whether it stands on something.
     * @field position citadel.Point The shape's centre.
     * @field velocity citadel.Point Horizontal while it is on the ground, even on a slope.
     */
    private static LuaValue state(WorldBindings room, Args args) {
        if (!(room.actor(args, 1) instanceof Npc npc && npc.hasBody())) {
            return LuaValue.NIL;
        }
        LuaTable table = Lua.table();
        table.rawset(GROUNDED, LuaValue.valueOf(npc.isGrounded()));
        table.rawset(ActorCalls.POSITION, Vectors.write(npc.position()));
        table.rawset(ActorCalls.VELOCITY, Vectors.write(npc.velocity()));
        return table;
    }
}
