package citadel.engine.world;

import citadel.api.Actor;
import citadel.map.Marker.Rotation;
import citadel.map.UpAxis;
import citadel.map.Vec3;
import citadel.spatial.movement.CrowdActor;
import citadel.spatial.movement.CrowdEvent;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** An NPC or a player's avatar: an upright capsule, in the map's axes and units. It belongs to its world's thread. */
public sealed class WorldActor implements Actor, CrowdActor permits NpcActor {
    /** What moves an actor. Whoever takes an actor over sets this, and hands it back when done. */
    public enum Driver {
        /** It keeps its last velocity, through walls too. */
        COAST,
        BODY,
        CROWD,
        CLIENT
    }

    /**
     * What an actor starts with.
     *
     * @param archetype tells clients what to show, from 0 to 65535
     * @param agent names the navmesh it walks on
     * @param height from tip to tip
     * @param speed when walking, in units a second
     */
    public record Traits(int archetype, String agent, double radius, double height, double speed) {}

    private static final double TURN_RADIANS_PER_SECOND = 4 * Math.PI;
    /** In radians. A smaller turn is not worth sending in a snapshot. */
    private static final double SMALLEST_TURN = 1e-4;

    final WorldState world;
    private final int id;
    private final long owner;
    private final Traits traits;
    private int archetype;
    private Vec3 position;
    private Vec3 velocity = Vec3.ZERO;
    private Rotation rotation = Rotation.NONE;
    private double radius;
    private double height;
    private double lift;
    private Driver driver;
    private UnaryOperator<Vec3> placement = UnaryOperator.identity();
    private @Nullable PropertyTable properties;

    WorldActor(WorldState world, int id, long owner, Traits traits, Vec3 position) {
        this.world = world;
        this.id = id;
        this.owner = owner;
        this.traits = traits;
        this.position = position;
        archetype = traits.archetype();
        radius = traits.radius();
        height = traits.height();
        driver = owner != 0 ? Driver.CLIENT : Driver.COAST;
    }

    @Override
    public int id() {
        return id;
    }

    @Override
    public long owner() {
        return owner;
    }

    @Override
    public int archetype() {
        return archetype;
    }

    /** For an avatar. The caller must tell the clients. */
    public void setArchetype(int archetype) {
        this.archetype = archetype;
    }

    @Override
    public boolean exists() {
        return world.contains(this);
    }

    @Override
    public void teleport(Vec3 position, Vec3 velocity) {
        world.checkThread();
        Checks.vector("position", position);
        Checks.vector("velocity", velocity);
        world.events().checkSpaceFor("moves");
        if (exists()) {
            world.platforms().settle();
            if (!isPlayer()) {
                rotation = Rotation.NONE;
            }
            place(position, velocity);
        }
    }

    /** Teleports it to where game logic asks, or to the place that its {@link #setPlacement placement} gives for that. */
    public void place(Vec3 position, Vec3 velocity) {
        world.teleport(this, placement.apply(position), velocity);
    }

    /** Sets what keeps game logic from putting it in a solid. At first nothing does. */
    public void setPlacement(UnaryOperator<Vec3> placement) {
        this.placement = placement;
    }

    @Override
    public void applyImpulse(Vec3 impulse) {
        world.checkThread();
        Checks.vector("impulse", impulse);
        if (exists()) {
            world.push(this, impulse);
        }
    }

    /** Its traits when it was spawned. {@link #radius} and {@link #height} give its present shape. */
    public Traits traits() {
        return traits;
    }

    @Override
    public Vec3 position() {
        return position;
    }

    /** Travels in a straight line, through any marker volumes on the way. For a jump, see {@link WorldState#teleport}. */
    public void moveTo(Vec3 next) {
        Vec3 from = position;
        position = next;
        if (!next.equals(from)) {
            world.solids().update(this);
            world.moved(this, from);
        }
    }

    @Override
    public Vec3 feet() {
        return above(position, -lift);
    }

    @Override
    public Vec3 center() {
        return above(position, height / 2 - lift);
    }

    @Override
    public double radius() {
        return radius;
    }

    @Override
    public double height() {
        return height;
    }

    /** How far the position is above the feet: 0, or half the height for a body or a client that reports its centre. */
    public double lift() {
        return lift;
    }

    /** Changes its shape. The position stays, so a different lift moves the feet. */
    public void setShape(double radius, double height, double lift) {
        this.radius = radius;
        this.height = height;
        this.lift = lift;
        world.solids().update(this);
    }

    @Override
    public Vec3 velocity() {
        return velocity;
    }

    public void setVelocity(Vec3 velocity) {
        this.velocity = velocity;
    }

    @Override
    public Rotation rotation() {
        return rotation;
    }

    public void setRotation(Rotation rotation) {
        this.rotation = rotation;
    }

    @Override
    public double yaw() {
        return rotation.yaw(world.frame().up());
    }

    @Override
    public void face(Rotation rotation) {
        world.checkThread();
        Rotation unit = Checks.rotation("rotation", rotation);
        if (exists()) {
            this.rotation = unit;
            world.turned(this);
        }
    }

    @Override
    public void face(double yaw) {
        face(Rotation.ofYaw(world.frame().up(), Checks.finite("yaw", "yaw", yaw)));
    }

    @Override
    public PropertyTable properties() {
        world.checkThread();
        return properties == null ? adopt(new PropertyTable(world)) : properties;
    }

    /** Null if game logic has never asked for them. */
    public @Nullable PropertyTable propertiesOrNull() {
        return properties;
    }

    /** Takes the table as its properties. It must have none yet. */
    public PropertyTable adopt(PropertyTable table) {
        properties = table;
        table.actor = this;
        if (!exists()) {
            table.close();
        }
        return table;
    }

    void closeProperties() {
        if (properties != null) {
            properties.close();
        }
    }

    public Driver driver() {
        return driver;
    }

    public void setDriver(Driver driver) {
        this.driver = driver;
    }

    @Override
    public boolean isSteered() {
        return driver == Driver.CROWD;
    }

    @Override
    public void steer(Vec3 feet, Vec3 velocity, boolean teleported) {
        driver = Driver.CROWD;
        if (teleported) {
            world.teleport(this, above(feet, lift), velocity);
        } else {
            moveTo(above(feet, lift));
            this.velocity = velocity;
        }
    }

    /** With no rotation, an actor faces +Z where Y is up, as in Unity, and +X where Z is up, as in Unreal. */
    @Override
    public void turn(UpAxis up, double minSpeed, double seconds) {
        double forward = up == UpAxis.Y ? velocity.z() : velocity.x();
        double aside = up == UpAxis.Y ? velocity.x() : velocity.y();
        if (forward * forward + aside * aside <= minSpeed * minSpeed) {
            return;
        }
        double yaw = rotation.yaw(up);
        double wanted = StrictMath.atan2(aside, forward) - yaw;
        wanted -= 2 * Math.PI * Math.rint(wanted / (2 * Math.PI));
        if (Math.abs(wanted) > SMALLEST_TURN) {
            double most = TURN_RADIANS_PER_SECOND * seconds;
            rotation = Rotation.ofYaw(up, yaw + Math.max(-most, Math.min(wanted, most)));
        }
    }

    /** Hands the actor to its body, or lets it coast if it has none. */
    @Override
    public void release() {
        if (driver == Driver.CROWD) {
            driver = world.bodies().of(this) == null ? Driver.COAST : Driver.BODY;
        }
    }

    @Override
    public void report(CrowdEvent event) {
        world.npcs().onEvent(this, event);
    }

    void jumpTo(Vec3 next) {
        position = next;
        world.solids().update(this);
    }

    private Vec3 above(Vec3 point, double distance) {
        return distance == 0 ? point : point.plus(world.up().times(distance));
    }
}
