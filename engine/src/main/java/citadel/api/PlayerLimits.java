package citadel.api;

import citadel.map.Agent;
import citadel.map.Frame;
import citadel.spatial.movement.MoveLimits;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What the server lets a player do, in map units and seconds. It is immutable. The defaults depend on the map, so start
 * from {@link World#limits()}:
 *
 * <pre>{@code
 * world.setLimits(player, world.limits().withSpeed(14));
 * }</pre>
 */
public final class PlayerLimits implements Cloneable {
    /** The most that {@link #rewind()} and {@link #viewDelay()} may be, in seconds. Older positions are not kept. */
    public static final double MAX_REWIND = 1;

    /** The most that {@link #lag()} may be, in seconds. */
    public static final double MAX_LAG = 5;

    /** The most that {@link #airJumps()} may be. */
    public static final int MAX_AIR_JUMPS = 100;

    /** Who moves the player. */
    public enum Movement {
        /** The client moves itself, and the server checks each position that it reports. */
        REPORTED,
        /** The client sends its intent, and the server moves it. */
        SIMULATED
    }

    /** The point of its body that a client reports. */
    public enum Origin {
        /** The server decides from the point's height above the ground. */
        AUTO,
        /** As Unity and Godot do. */
        FEET,
        /** As Unreal does. */
        CENTER
    }

    private Movement movement = Movement.REPORTED;
    private boolean checks = true;
    private double speed;
    private double jump;
    private double gravity;
    private int airJumps;
    private boolean fly;
    private double lag = MoveLimits.DEFAULT_LAG;
    private double radius;
    private double height;
    private boolean solid;
    private boolean surf;
    private Origin origin = Origin.AUTO;
    private @Nullable List<Integer> archetypes;
    private double reach;
    private double rewind = 0.5;
    private double viewDelay;

    /** The defaults for a map that has this scale and this default agent. */
    public PlayerLimits(Frame frame, Agent agent) {
        speed = MoveLimits.DEFAULT_SPEED * frame.unitsPerMeter();
        jump = MoveLimits.DEFAULT_JUMP * frame.unitsPerMeter();
        gravity = MoveLimits.DEFAULT_GRAVITY * frame.unitsPerMeter();
        radius = agent.radius();
        height = agent.height();
        reach = height + radius;
    }

    /** At first {@link Movement#REPORTED}. */
    public Movement movement() {
        return movement;
    }

    public PlayerLimits withMovement(Movement movement) {
        return with(copy -> copy.movement = movement);
    }

    /** False accepts every finite move, and a shot from anywhere. */
    public boolean checks() {
        return checks;
    }

    public PlayerLimits withChecks(boolean checks) {
        return with(copy -> copy.checks = checks);
    }

    /** Along the ground, in units a second. It may be infinite, and is 20 metres a second at first. */
    public double speed() {
        return speed;
    }

    public PlayerLimits withSpeed(double speed) {
        return with(copy -> copy.speed = speed);
    }

    /** The height of a jump. At first 2.6 metres. */
    public double jump() {
        return jump;
    }

    public PlayerLimits withJump(double jump) {
        return with(copy -> copy.jump = jump);
    }

    /** At first 9.8 metres a second squared. A client that reports its position may fall faster. */
    public double gravity() {
        return gravity;
    }

    public PlayerLimits withGravity(double gravity) {
        return with(copy -> copy.gravity = gravity);
    }

    /** How many more times the player may jump before it lands. At first 0. */
    public int airJumps() {
        return airJumps;
    }

    public PlayerLimits withAirJumps(int airJumps) {
        return with(copy -> copy.airJumps = airJumps);
    }

    /** Whether the player needs nothing to hold it up. */
    public boolean fly() {
        return fly;
    }

    public PlayerLimits withFly(boolean fly) {
        return with(copy -> copy.fly = fly);
    }

    /** The longest delay of a client's moves that the server makes up for. At first one second. */
    public double lag() {
        return lag;
    }

    public PlayerLimits withLag(double lag) {
        return with(copy -> copy.lag = lag);
    }

    /** The radius of the player's body, for moves, sight and shots. At first the default agent's. */
    public double radius() {
        return radius;
    }

    /** The height of the player's body. At first the default agent's. */
    public double height() {
        return height;
    }

    public PlayerLimits withSize(double radius, double height) {
        return with(copy -> {
            copy.radius = radius;
            copy.height = height;
        });
    }

    /** Whether the player blocks other players and bodies. */
    public boolean solid() {
        return solid;
    }

    public PlayerLimits withSolid(boolean solid) {
        return with(copy -> copy.solid = solid);
    }

    /** Whether the player may enter the water of a layered grid. */
    public boolean surf() {
        return surf;
    }

    public PlayerLimits withSurf(boolean surf) {
        return with(copy -> copy.surf = surf);
    }

    public Origin origin() {
        return origin;
    }

    public PlayerLimits withOrigin(Origin origin) {
        return with(copy -> copy.origin = origin);
    }

    /** The archetypes that the avatar may have. One that has or asks for another gets the first. Null, as at first, allows any. */
    public @Nullable List<Integer> archetypes() {
        return archetypes;
    }

    public PlayerLimits withArchetypes(@Nullable List<Integer> archetypes) {
        return with(copy -> copy.archetypes = archetypes == null ? null : List.copyOf(archetypes));
    }

    /** How far from the middle of the body a shot may start. Raise it for a third-person camera. */
    public double reach() {
        return reach;
    }

    public PlayerLimits withReach(double reach) {
        return with(copy -> copy.reach = reach);
    }

    /** The furthest that a shot looks into the past. At first half a second. */
    public double rewind() {
        return rewind;
    }

    public PlayerLimits withRewind(double rewind) {
        return with(copy -> copy.rewind = rewind);
    }

    /** How far behind its newest snapshot the client draws the others. */
    public double viewDelay() {
        return viewDelay;
    }

    public PlayerLimits withViewDelay(double viewDelay) {
        return with(copy -> copy.viewDelay = viewDelay);
    }

    private PlayerLimits with(Consumer<PlayerLimits> change) {
        try {
            PlayerLimits copy = (PlayerLimits) clone();
            change.accept(copy);
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }
}
