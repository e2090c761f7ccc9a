package citadel.spatial.internal.layered;

import citadel.map.Vec3;
import citadel.spatial.internal.body.SweptBody;
import citadel.spatial.internal.collision.LevelCollision;
import citadel.spatial.internal.collision.Probe;
import citadel.spatial.layered.LayeredNavigator;
import citadel.spatial.movement.Body;
import citadel.spatial.movement.BodyOptions;
import citadel.spatial.rate.TokenBucket;

/**
 * A body on a layered grid, which can go only where a walker could step. The simulated body moves as if its floor were
 * at 0, and this class adds the height of the level that it is on.
 */
final class GridBody implements Body {
    /** The most search states that one step may visit. */
    private static final int MAX_STATES = 1024;

    private final LevelCollision collision;
    private final LayeredNavigator navigator;
    private final int actor;
    private final double radius;
    private final double margin;
    private final GridTrack track = new GridTrack();
    private final double halfHeight;
    private final SweptBody body;

    /** @param margin how far ahead of its centre the grid must be open for a step */
    GridBody(
            LevelCollision collision,
            LayeredNavigator navigator,
            BodyOptions options,
            Vec3 position,
            Vec3 feet,
            Vec3 velocity,
            int actor,
            double margin) {
        this.margin = margin;
        this.collision = collision;
        this.navigator = navigator;
        this.actor = actor;
        radius = options.shape().radius();
        halfHeight = options.shape().halfHeight();
        body = new SweptBody(collision, options, enterLevel(position, feet), velocity, Probe.NO_ACTORS);
    }

    @Override
    public Vec3 position() {
        return body.position().plus(new Vec3(0, track.position().y(), 0));
    }

    @Override
    public Vec3 velocity() {
        return body.velocity();
    }

    @Override
    public boolean isGrounded() {
        return body.isGrounded();
    }

    @Override
    public long standsOn() {
        return body.standsOn();
    }

    @Override
    public double followObstacles() {
        double turn = body.followObstacles();
        confine(false);
        // An obstacle that fills only some heights may close the cell and yet miss the simulated body.
        Vec3 pushed = GridPush.from(collision, navigator, track.position(), true);
        if (pushed != null) {
            place(pushed.plus(new Vec3(0, body.position().y(), 0)), body.velocity());
        }
        return turn;
    }

    @Override
    public boolean isResting() {
        return body.isResting();
    }

    @Override
    public void place(Vec3 position, Vec3 velocity) {
        body.place(enterLevel(position, position.minus(new Vec3(0, halfHeight, 0))), velocity);
    }

    @Override
    public Motion motion() {
        Motion flat = body.motion();
        return flat.with(position(), flat.velocity());
    }

    @Override
    public void restore(Motion motion) {
        Vec3 centre = enterLevel(motion.centre(), motion.centre().minus(new Vec3(0, halfHeight, 0)));
        body.restore(motion.with(centre, motion.velocity()));
    }

    @Override
    public void setFloating(boolean floating) {
        body.setFloating(floating);
    }

    @Override
    public void addVelocity(Vec3 change) {
        body.addVelocity(change);
    }

    @Override
    public void setIntent(Vec3 wanted) {
        body.setIntent(wanted);
    }

    @Override
    public void step(double seconds) {
        body.step(seconds);
        confine(true);
    }

    @Override
    public void depenetrate() {
        body.depenetrate();
        confine(false);
    }

    /** Takes the level from the feet, and returns the position for the simulated body. */
    private Vec3 enterLevel(Vec3 position, Vec3 feet) {
        track.place(navigator, feet);
        return position.minus(new Vec3(0, track.position().y(), 0));
    }

    /** Takes back the part of the last move that the grid refuses. */
    private void confine(boolean ownMove) {
        Vec3 from = track.position();
        Vec3 to = body.position();
        Vec3 velocity = body.velocity();
        if (tryMove(to.x(), to.z(), ownMove)) {
            return;
        }
        if (tryMove(to.x(), from.z(), ownMove)) {
            body.holdAt(new Vec3(to.x(), to.y(), from.z()), new Vec3(velocity.x(), velocity.y(), 0));
        } else if (tryMove(from.x(), to.z(), ownMove)) {
            body.holdAt(new Vec3(from.x(), to.y(), to.z()), new Vec3(0, velocity.y(), velocity.z()));
        } else {
            body.holdAt(new Vec3(from.x(), to.y(), from.z()), new Vec3(0, velocity.y(), 0));
        }
    }

    private boolean tryMove(double x, double z, boolean ownMove) {
        Vec3 point = new Vec3(x, 0, z);
        if (ownMove && GridActors.block(collision, actor, track.position(), point, radius)) {
            return false;
        }
        if (ownMove && margin > 0 && !isOpenAhead(point)) {
            return false;
        }
        GridTrack.Way way = wayTo(point);
        if (!way.spots().isEmpty()) {
            track.take(way, point);
        }
        return !way.spots().isEmpty();
    }

    private boolean isOpenAhead(Vec3 point) {
        Vec3 move = point.minus(track.position());
        return !wayTo(point.plus(new Vec3(Math.signum(move.x()) * margin, 0, 0)))
                        .spots()
                        .isEmpty()
                && !wayTo(point.plus(new Vec3(0, 0, Math.signum(move.z()) * margin)))
                        .spots()
                        .isEmpty();
    }

    private GridTrack.Way wayTo(Vec3 point) {
        return track.wayTo(navigator, point, new TokenBucket(0, MAX_STATES));
    }
}
