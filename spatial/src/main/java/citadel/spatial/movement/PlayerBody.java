package citadel.spatial.movement;

import citadel.map.Marker;
import citadel.map.UpAxis;
import citadel.map.Vec3;
import citadel.spatial.collision.Collision;
import citadel.spatial.collision.MarkerIndex;
import citadel.spatial.collision.Shape;
import java.util.List;

/**
 * Turns a player's intent into the moves of a {@link Body}, in fixed steps and in the map's axes and units. On a 2D map
 * or a layered grid, walls have no top, so the player stays on the ground. It belongs to one thread.
 *
 * <p>The JavaScript client has the same algorithm in {@code web/client/src/body}. Change both together.
 */
public final class PlayerBody {
    /** The cap on its whole velocity, in metres a second. It is a little less than a snapshot can give. */
    public static final double MAX_SPEED = 300;

    /** The parts of its velocity that a player may keep at the edge of a 2D map, in order of preference. Y is up. */
    private static final List<Vec3> ALONG_EDGE = List.of(new Vec3(1, 1, 0), new Vec3(0, 1, 1), new Vec3(0, 1, 0));

    /**
     * The size and abilities of a player.
     *
     * @param speed the cap on the wanted velocity
     * @param jump the height of a jump
     * @param surf whether it may cross the water of a layered grid
     */
    public record Settings(
            double radius,
            double height,
            double speed,
            double jump,
            double gravity,
            int airJumps,
            boolean fly,
            boolean surf) {}

    private final MovementRules rules;
    private final MarkerIndex markers;
    private final Collision collision;
    private final Vec3 up;
    private final int actor;
    private Settings settings;
    private BodyOptions options;
    private Body body;
    /** It has none until it has stood on something, or a player could climb by joining again and again. */
    private int jumpsLeft;

    private boolean floating;

    /** @param actor as for {@link MovementRules#newBody} */
    public PlayerBody(MovementRules rules, MarkerIndex markers, Settings settings, Vec3 feet, int actor) {
        this.rules = rules;
        this.markers = markers;
        this.settings = settings;
        this.actor = actor;
        collision = rules.collision();
        up = collision.frame().up().direction();
        options = optionsFor(settings);
        body = newBody(feet);
    }

    public Settings settings() {
        return settings;
    }

    /** It keeps its feet, its velocity and what it stands on. */
    public void setSettings(Settings next) {
        Vec3 feet = feet();
        Body.Motion motion = body.motion();
        BodyOptions before = options;
        boolean surfed = settings.surf;
        settings = next;
        options = optionsFor(next);
        jumpsLeft = Math.min(jumpsLeft, next.airJumps);
        if (options.equals(before) && surfed == next.surf) {
            return;
        }
        body = newBody(feet);
        body.restore(options.shape().equals(before.shape()) ? motion : motion.with(body.position(), motion.velocity()));
    }

    /** The body itself, to read its state. Changing the settings may replace it. */
    public Body body() {
        return body;
    }

    public Vec3 feet() {
        return body.position().minus(up.times(options.shape().halfHeight()));
    }

    /** Whether it stands on something, or floated in its last step. */
    public boolean isSupported() {
        return floating || body.isGrounded();
    }

    /** How many more times it may jump before it lands. */
    public int jumpsLeft() {
        return jumpsLeft;
    }

    /** Moves it without crossing what lies between, and out of any solid there. */
    public void place(Vec3 feet, Vec3 velocity) {
        floating = false;
        body.place(centreFor(feet), Vec3.ZERO);
        body.depenetrate();
        push(velocity);
    }

    /** As {@link Body#followObstacles}, except that nothing takes it over the edge of a 2D map. */
    public double followObstacles() {
        Body.Motion before = body.motion();
        double turn = body.followObstacles();
        Vec3 centre = body.position();
        if (collision.isFlat()
                && !centre.equals(before.centre())
                && !isOverGround(centre)
                && isOverGround(before.centre())) {
            body.restore(before);
        }
        return turn;
    }

    /** Applies an impulse. */
    public void push(Vec3 change) {
        body.addVelocity(collision.isFlat() ? change.without(up) : change);
    }

    /**
     * Takes one step. Pass the same number of seconds at each call.
     *
     * @param wanted the velocity to steer towards; its part along the up axis counts only in flight, in water or on a
     *     ladder
     */
    public void step(Vec3 wanted, boolean jump, double seconds) {
        boolean flat = collision.isFlat();
        floating = !flat && (settings.fly || isHeldUp());
        if (isSupported()) {
            jumpsLeft = settings.airJumps;
        }
        // In flight, jumps would be a way past the speed limit.
        if (jump && !flat && !settings.fly && settings.jump > 0) {
            jump(isSupported(), seconds);
        }
        body.setFloating(floating);
        body.setIntent((floating ? wanted : wanted.without(up)).capped(settings.speed));
        if (flat && !body.isResting()) {
            stepOnGround(seconds);
        } else {
            body.step(seconds);
        }
    }

    /** A ladder holds whoever touches it. Water holds the body's middle, so that a swimmer floats at that depth. */
    private boolean isHeldUp() {
        return markers.touches(
                        Marker::isLadder,
                        body.position(),
                        settings.radius,
                        2 * options.shape().halfHeight())
                || markers.touches(Marker::isWater, body.position(), 0, 0);
    }

    private void jump(boolean supported, double seconds) {
        if (!supported && jumpsLeft == 0) {
            return;
        }
        jumpsLeft -= supported ? 0 : 1;
        // A step moves before gravity acts, which would add half a step's travel to the height.
        double speed = Math.sqrt(2 * settings.gravity * settings.jump) - settings.gravity * seconds / 2;
        speed += riseOfCarrier(seconds) / seconds;
        body.addVelocity(up.times(Math.max(0, speed - body.motion().velocity().dot(up))));
    }

    /**
     * How far the obstacle under it rises in a step. A jump keeps that speed, or the lift would catch up at once. It is
     * the lesser of the last two steps, so that an obstacle that is moved at once throws nobody.
     */
    private double riseOfCarrier(double seconds) {
        Vec3 last = collision.carry(body.standsOn(), Vec3.ZERO, seconds, 0);
        Vec3 earlier = collision.carry(body.standsOn(), Vec3.ZERO, 2 * seconds, seconds);
        return Math.max(0, Math.min(last.dot(up), earlier.dot(up)));
    }

    /** The edge of a 2D map is a wall. A step that crosses it is taken again, along it. */
    private void stepOnGround(double seconds) {
        Body.Motion before = body.motion();
        body.step(seconds);
        for (Vec3 kept : ALONG_EDGE) {
            if (isOverGround(body.position()) || !isOverGround(before.centre())) {
                return;
            }
            UpAxis axis = collision.frame().up();
            Vec3 velocity = axis.upright(before.velocity());
            body.restore(before.with(
                    before.centre(), axis.vector(velocity.x() * kept.x(), velocity.y(), velocity.z() * kept.z())));
            body.step(seconds);
        }
    }

    private boolean isOverGround(Vec3 point) {
        return collision.groundBelow(point.without(up), 0) != null;
    }

    private Body newBody(Vec3 feet) {
        Body made = rules.newPlayerBody(options, centreFor(feet), feet, actor, settings.surf);
        made.depenetrate();
        return made;
    }

    private Vec3 centreFor(Vec3 feet) {
        return feet.plus(up.times(options.shape().halfHeight()));
    }

    private BodyOptions optionsFor(Settings wanted) {
        return new BodyOptions(
                Shape.capsule(wanted.radius, wanted.height),
                wanted.gravity,
                0,
                0,
                MAX_SPEED * collision.frame().unitsPerMeter(),
                collision.agent().climb(),
                collision.agent().slope());
    }
}
