package citadel.spatial.internal.body;

import citadel.map.Vec3;
import citadel.spatial.collision.Hit;
import citadel.spatial.collision.Shape;
import citadel.spatial.internal.collision.LevelCollision;
import citadel.spatial.internal.collision.MovingSolids;
import citadel.spatial.internal.collision.Probe;
import citadel.spatial.movement.Body;
import citadel.spatial.movement.BodyOptions;
import org.jspecify.annotations.Nullable;

/** A body that is stopped by the solids of a level. */
public final class SweptBody implements Body {
    /** The share of the difference between the wanted and the real velocity that is made up in a second. */
    private static final double STEERING = 12;
    /** In radii a second. A braking body that is slower than this has stopped. */
    private static final double CRAWL = 1.0 / 30;

    private final LevelCollision collision;
    private final BodyOptions options;
    /** It passes through actors. */
    private final Probe solids;

    private final BodyState state;
    private final GroundMove walk;
    private final Vec3 up;

    private Vec3 intent = Vec3.ZERO;
    /** The velocity that callers see. It leaves out what was gained since a wall last stopped the body. */
    private Vec3 velocity;

    private boolean grounded;
    private boolean floating;
    /** Whether the last step changed nothing. The next will not either, unless something else changes. */
    private boolean resting;

    private boolean justPlaced = true;
    /** Whether there is no way out of what it overlaps. */
    private boolean stuck;

    private long changesSeen;

    public SweptBody(LevelCollision collision, BodyOptions options, Vec3 position, Vec3 velocity) {
        this(collision, options, position, velocity, 0);
    }

    /** @param actor as for {@link Probe#meetingActors} */
    public SweptBody(LevelCollision collision, BodyOptions options, Vec3 position, Vec3 velocity, int actor) {
        this.collision = collision;
        this.options = options;
        this.velocity = velocity;
        this.solids = new Probe(collision, options.shape(), true);
        this.state = new BodyState(solids.meetingActors(actor), options, position, velocity);
        this.walk = new GroundMove(state, options.weight() > 0);
        this.up = state.up;
    }

    Shape shape() {
        return options.shape();
    }

    @Override
    public Vec3 position() {
        return state.position;
    }

    @Override
    public Vec3 velocity() {
        return velocity;
    }

    @Override
    public boolean isGrounded() {
        return grounded;
    }

    @Override
    public long standsOn() {
        return state.floor == null ? 0 : Math.max(0, state.carrier);
    }

    @Override
    public double followObstacles() {
        MovingSolids.Outcome outcome = justPlaced ? null : MovingSolids.follow(solids, state.position, standsOn());
        if (outcome == null) {
            return 0;
        }
        state.level += outcome.centre().minus(state.position).dot(up);
        state.position = outcome.centre();
        Vec3 push = outcome.push();
        if (push != null && state.support.isWalkable(push) && state.velocity.dot(up) <= 0) {
            // Something has risen under it, and will carry it from now on.
            state.floor = null;
            state.touchDown();
        }
        Vec3 free = Depenetration.from(solids, state.position, false);
        // A body that is crushed must not come out on top of a door, from where it could cross a wall.
        boolean tooHigh = free != null && free.minus(state.position).dot(up) > state.support.climb;
        moveOut(tooHigh ? Depenetration.from(solids, state.position, true) : free);
        return outcome.turn();
    }

    @Override
    public boolean isResting() {
        return resting && changesSeen == collision.changes();
    }

    @Override
    public void place(Vec3 position, Vec3 velocity) {
        state.position = position;
        state.velocity = velocity;
        state.floor = null;
        this.velocity = velocity;
        grounded = false;
        resting = false;
        justPlaced = true;
    }

    /** Moves the body back along the flat ground that it has just crossed, and keeps what it stands on. */
    public void holdAt(Vec3 position, Vec3 velocity) {
        state.position = position;
        state.velocity = velocity;
        this.velocity = velocity;
    }

    @Override
    public Motion motion() {
        return new Motion(state.position, state.velocity, state.floor, state.level, standsOn(), grounded);
    }

    @Override
    public void restore(Motion motion) {
        holdAt(motion.centre(), motion.velocity());
        state.floor = motion.floor();
        state.level = motion.level();
        state.carrier = motion.carrier();
        grounded = motion.grounded();
        resting = false;
    }

    @Override
    public void setFloating(boolean floating) {
        resting &= floating == this.floating;
        this.floating = floating;
    }

    @Override
    public void addVelocity(Vec3 change) {
        state.velocity = state.velocity.plus(change);
        velocity = velocity.plus(change);
        resting = false;
    }

    @Override
    public void setIntent(Vec3 wanted) {
        Vec3 usable = floating ? wanted : wanted.without(up);
        resting &= usable.equals(intent);
        intent = usable;
    }

    @Override
    public void step(double time) {
        if (isResting()) {
            return;
        }
        depenetrate();
        if (stuck) {
            state.velocity = Vec3.ZERO;
            velocity = Vec3.ZERO;
            resting = true;
            return;
        }
        Vec3 start = state.position;
        Vec3 startVelocity = state.velocity;
        boolean wasGrounded = grounded;
        move(time);
        Vec3 moved = state.velocity;
        // A body can also be held up between surfaces that are each too steep.
        double fall = startVelocity.dot(up);
        grounded = state.floor != null || (fall < 0 && state.blocked && moved.dot(up) > 0.01 * fall);
        accelerate(time);
        velocity = state.blocked ? moved : state.velocity;
        // An actor may walk away at any time, so a body that touches one stays awake.
        resting = !state.metActor
                && grounded == wasGrounded
                && state.position.equals(start)
                && state.velocity.equals(startVelocity);
    }

    private void move(double time) {
        state.blocked = false;
        state.metActor = false;
        state.velocity = state.velocity.capped(options.maxSpeed());
        if (state.velocity.dot(up) > 0) {
            state.floor = null;
        }
        double left = time;
        for (int phase = 0; phase < 3 && left > 0; phase++) {
            left = state.floor == null ? AirMove.run(state, left) : walk.run(left);
        }
    }

    private void accelerate(double time) {
        Vec3 steered = floating ? state.velocity : state.velocity.without(up);
        boolean braking = (grounded || floating) && intent.isZero();
        if (braking || !intent.isZero()) {
            steered = steered.lerp(intent, Math.min(1, STEERING * time));
        }
        if (braking && steered.length() < CRAWL * shape().radius()) {
            steered = Vec3.ZERO;
        }
        double rise = floating ? steered.dot(up) : state.velocity.dot(up) - options.weight() * time;
        if (state.floor != null) {
            rise = Math.max(0, rise);
        }
        Vec3 slowed = steered.without(up).plus(up.times(rise)).times(Math.max(0, 1 - options.drag() * time));
        // Adding 0 turns -0 into 0.
        state.velocity = slowed.capped(options.maxSpeed()).plus(Vec3.ZERO);
    }

    @Override
    public void depenetrate() {
        if (justPlaced || changesSeen != collision.changes()) {
            moveOut(Depenetration.from(solids, justPlaced ? offTheFloor() : state.position, false));
        }
    }

    /** Takes the free place that was found, or null if there is none. */
    private void moveOut(@Nullable Vec3 free) {
        resting = false;
        justPlaced = false;
        changesSeen = collision.changes();
        stuck = free == null;
        if (free != null && !free.equals(state.position)) {
            state.position = free;
            state.floor = null;
        }
    }

    /**
     * Callers often give a body the position of its feet. It is then meant to stand on that floor, even if it is a
     * little below it.
     */
    private Vec3 offTheFloor() {
        double margin = Math.min(shape().radius(), shape().halfHeight()) / 2;
        Hit floor = collision.groundBelow(state.position.plus(up.times(margin)), 2 * margin);
        return floor == null ? state.position : floor.point().plus(up.times(margin));
    }
}
