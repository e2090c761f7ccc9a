package citadel.engine.world;

import citadel.api.Actor;
import citadel.map.Marker.Rotation;
import citadel.map.Vec3;

/** A script's actor or a player's avatar: an upright capsule, in the map's axes and units. For its world's thread. */
public sealed class WorldActor implements Actor permits NpcActor {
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

    final WorldState world;
    private final int id;
    private final long owner;
    private final Traits traits;
    private Vec3 position;
    private Vec3 velocity = Vec3.ZERO;
    private Rotation rotation = Rotation.NONE;
    private double radius;
    private double height;
    private double lift;
    private Driver driver;

    WorldActor(WorldState world, int id, long owner, Traits traits, Vec3 position) {
        this.world = world;
        this.id = id;
        this.owner = owner;
        this.traits = traits;
        this.position = position;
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
    public boolean exists() {
        return world.contains(this);
    }

    @Override
    public void teleport(Vec3 position, Vec3 velocity) {
        Checks.vector("position", position);
        Checks.vector("velocity", velocity);
        world.events().checkSpaceFor("moves");
        if (exists()) {
            if (!isPlayer()) {
                rotation = Rotation.NONE;
            }
            world.teleport(this, position, velocity);
        }
    }

    /** As it was spawned; {@link #radius} and {@link #height} give its present shape. */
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
            world.moved(this, from);
        }
    }

    public Vec3 feet() {
        return above(position, -lift);
    }

    /** As {@link #moveTo}, for the feet. */
    public void moveFeetTo(Vec3 feet) {
        moveTo(above(feet, lift));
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

    /** The position stays, so another lift puts the feet elsewhere. */
    public void setShape(double radius, double height, double lift) {
        this.radius = radius;
        this.height = height;
        this.lift = lift;
    }

    @Override
    public Vec3 velocity() {
        return velocity;
    }

    public void setVelocity(Vec3 velocity) {
        this.velocity = velocity;
    }

    public Rotation rotation() {
        return rotation;
    }

    public void setRotation(Rotation rotation) {
        this.rotation = rotation;
    }

    public Driver driver() {
        return driver;
    }

    public void setDriver(Driver driver) {
        this.driver = driver;
    }

    void jumpTo(Vec3 next) {
        position = next;
    }

    private Vec3 above(Vec3 point, double distance) {
        return distance == 0 ? point : point.plus(world.up().times(distance));
    }
}
