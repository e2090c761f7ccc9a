package citadel.engine.world;

import citadel.map.Marker.Rotation;
import citadel.map.Vec3;
import citadel.spatial.Overlay;
import citadel.spatial.collision.Obstacle;
import citadel.spatial.movement.Body;
import citadel.spatial.movement.Displacement;
import citadel.spatial.movement.MoveValidator;
import citadel.spatial.movement.PlayerBody;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Changes a world's obstacles, and has those that move carry and push its actors. */
public final class Platforms implements WorldState.Listener {
    /** The memory of one {@link Move}. */
    private static final long MOVE_BYTES = 250;

    /** An obstacle's latest move, which began at a tick of the world. It may have ended. */
    public record Move(Obstacle from, Obstacle to, long tick, double seconds) {}

    /** Told of each obstacle that is added, removed or given a move. */
    public interface ChangeListener {
        void changed(long id, boolean added);
    }

    private final WorldState world;
    private final Overlay overlay;
    private final Map<Long, Move> moves = new HashMap<>();
    private final Map<WorldActor, PlayerBody> riders = new HashMap<>();
    private final Map<WorldActor, MoveValidator> reporters = new HashMap<>();
    private Runnable beforeChange = () -> {};
    private ChangeListener afterChange = (id, added) -> {};

    /** The world is still being constructed, so it must not be used here. */
    Platforms(WorldState world, Overlay overlay) {
        this.world = world;
        this.overlay = overlay;
    }

    /** Sets what brings a sleeping world's tick up to date, so that a move does not begin in the past. */
    public void beforeChange(Runnable wake) {
        beforeChange = wake;
    }

    public void afterChange(ChangeListener listener) {
        afterChange = listener;
    }

    public long add(Obstacle obstacle) {
        beforeChange.run();
        long id = overlay.addObstacle(obstacle);
        afterChange.changed(id, true);
        return id;
    }

    public boolean remove(long id) {
        if (!overlay.obstacles().containsKey(id)) {
            return false;
        }
        beforeChange.run();
        if (moves.remove(id) != null) {
            settle();
            dropRiders(id);
        }
        overlay.removeObstacle(id);
        afterChange.changed(id, false);
        return true;
    }

    /** A null keeps that part of the present pose. Returns false if there is no such obstacle. */
    public boolean move(long id, @Nullable Vec3 center, @Nullable Double yaw, double seconds) {
        beforeChange.run();
        Obstacle from = overlay.obstacles().get(id);
        if (from == null) {
            return false;
        }
        Obstacle to =
                from.at(Objects.requireNonNullElse(center, from.center()), Objects.requireNonNullElse(yaw, from.yaw()));
        if (!to.equals(from) || isMoving(id)) {
            double time = to.equals(from) ? 0 : seconds;
            overlay.moveObstacle(id, to.center(), to.yaw(), time);
            moves.put(id, new Move(from, to, world.tick(), time));
            afterChange.changed(id, false);
        }
        return true;
    }

    /** An obstacle that has never moved has a move of no length. Returns null if there is no such obstacle. */
    public @Nullable Move moveOf(long id) {
        Move move = moves.get(id);
        Obstacle still = move == null ? overlay.obstacles().get(id) : null;
        return still == null ? move : new Move(still, still, world.tick(), 0);
    }

    public boolean isMoving(long id) {
        Move move = moves.get(id);
        return move != null && !move.to.equals(overlay.obstacles().get(id));
    }

    /** Has obstacles move a simulated player. */
    public void addRider(WorldActor actor, PlayerBody body) {
        riders.put(actor, body);
    }

    /** Has obstacles move a player through its move check, whenever it is not simulated. */
    public void addReporter(WorldActor actor, MoveValidator validator) {
        reporters.put(actor, validator);
    }

    public void removeRider(WorldActor actor) {
        riders.remove(actor);
    }

    @Override
    public void despawned(WorldActor actor) {
        removeRider(actor);
        reporters.remove(actor);
    }

    /**
     * Lets the actors follow the obstacles that have been moved at once. Each move does not do this itself, because a
     * script may make thousands in one tick. Call it before an actor is moved, or is shown to clients.
     */
    public void settle() {
        if (overlay.hasJumped()) {
            advance();
        }
    }

    boolean isIdle() {
        return !overlay.isMoving();
    }

    long heapBytes() {
        return MOVE_BYTES * moves.size() + overlay.heapBytes();
    }

    /** Moves the obstacles to the world's present tick, and the actors with them. */
    void advance() {
        if (overlay.advanceTo(world.tick() * world.stepSeconds())) {
            world.actors().forEach(this::follow);
        }
    }

    /** An actor with no body has no weight, so it would stay in the air where a lift had taken it. */
    private void dropRiders(long id) {
        Obstacle obstacle = Objects.requireNonNull(overlay.obstacles().get(id));
        double reach = obstacle.reach();
        for (WorldActor actor : world.actors()) {
            boolean mayRide = !actor.isPlayer()
                    && actor.driver() != WorldActor.Driver.BODY
                    && actor.position().distanceTo(obstacle.center()) <= reach + actor.height()
                    && walksHere(actor);
            Vec3 landing =
                    mayRide ? world.rules().landingWithout(id, actor.feet(), actor.radius(), actor.height()) : null;
            if (landing != null) {
                displace(actor, new Displacement(landing.minus(actor.feet()), 0, false, false));
            }
        }
    }

    private void follow(WorldActor actor) {
        PlayerBody rider = actor.isPlayer() ? riders.get(actor) : null;
        MoveValidator reporter = actor.isPlayer() ? reporters.get(actor) : null;
        Body body = actor.driver() == WorldActor.Driver.BODY ? world.bodies().caughtUp(actor) : null;
        if (rider != null) {
            turn(actor, rider.followObstacles());
            actor.moveTo(rider.feet().plus(world.up().times(actor.lift())));
        } else if (reporter != null) {
            turn(actor, reporter.followObstacles());
            actor.moveTo(reporter.position());
        } else if (body != null) {
            followWithBody(actor, body);
        } else if (!actor.isPlayer()) {
            followWithoutBody(actor);
        }
    }

    private void followWithBody(WorldActor actor, Body body) {
        double turn = body.followObstacles();
        turn(actor, turn);
        Vec3 offset = body.position().minus(actor.position());
        actor.moveTo(body.position());
        if (!offset.isZero() && walksHere(actor)) {
            boolean carried = body.standsOn() != 0;
            world.npcs()
                    .displaced(actor, new Displacement(offset, turn, carried, carried && offset.dot(world.up()) != 0));
        }
    }

    private void followWithoutBody(WorldActor actor) {
        Displacement moved = world.rules().followObstacles(actor.feet(), actor.radius(), actor.height());
        // An actor that coasts passes through everything.
        boolean coasts =
                actor.driver() == WorldActor.Driver.COAST && !actor.velocity().isZero();
        if (moved != null && (moved.carried() || !coasts) && walksHere(actor)) {
            displace(actor, moved);
        }
    }

    private void displace(WorldActor actor, Displacement moved) {
        turn(actor, moved.turn());
        actor.moveTo(actor.position().plus(moved.offset()));
        world.npcs().displaced(actor, moved);
    }

    /** An actor that walks on another map meets none of the room's obstacles there. */
    private boolean walksHere(WorldActor actor) {
        return world.npcs().levelOf(actor) == overlay.level();
    }

    private void turn(WorldActor actor, double yaw) {
        if (yaw == 0) {
            return;
        }
        Rotation old = actor.rotation();
        Vec3 oldAxis = new Vec3(old.x(), old.y(), old.z());
        Vec3 turnAxis = world.up().times(StrictMath.sin(yaw / 2));
        double cosine = StrictMath.cos(yaw / 2);
        Vec3 axis = oldAxis.times(cosine).plus(turnAxis.times(old.w())).plus(turnAxis.cross(oldAxis));
        double w = cosine * old.w() - turnAxis.dot(oldAxis);
        // Rounding to floats at each step would otherwise add up.
        double length = Math.sqrt(axis.dot(axis) + w * w);
        if (length > 0) {
            Vec3 unit = axis.times(1 / length);
            actor.setRotation(new Rotation((float) unit.x(), (float) unit.y(), (float) unit.z(), (float) (w / length)));
        }
    }
}
