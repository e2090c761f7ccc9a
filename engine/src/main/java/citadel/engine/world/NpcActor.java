package citadel.engine.world;

import citadel.api.Actor;
import citadel.api.ArgumentException;
import citadel.api.BodySpec;
import citadel.api.MapQueries;
import citadel.api.Npc;
import citadel.api.OrderOptions;
import citadel.map.Traits;
import citadel.map.Vec3;
import citadel.spatial.Level;
import citadel.spatial.collision.Shape;
import citadel.spatial.movement.Body;
import citadel.spatial.movement.BodyOptions;
import citadel.spatial.movement.WalkOptions;
import citadel.spatial.nav.Costs;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** An actor that game logic has spawned. It checks the game's orders, and passes them to {@link Npcs} and {@link ActorBodies}. */
public final class NpcActor extends WorldActor implements Npc {
    private static final String OPTIONS = "options";
    private static final String SPEC = "spec";
    /** A follower's default distance, as a multiple of the distance at which the two touch. */
    private static final double FOLLOW_DISTANCE = 2;
    // The sizes of a body, in default radii. A larger body would meet too many triangles in each step.
    private static final double SMALLEST_BODY = 0.01;
    private static final double LARGEST_BODY = 200;
    private static final double STEEPEST_SLOPE = 89;

    NpcActor(WorldState world, int id, Traits traits, Vec3 position) {
        super(world, id, 0, traits, position);
    }

    @Override
    public Start walkTo(Vec3 goal, OrderOptions options) {
        Checks.vector("goal", goal);
        return takesOrders() ? world.npcs().walkTo(this, goal, walkOptions(options)) : Start.UNKNOWN_ACTOR;
    }

    @Override
    public Start follow(Actor leader, OrderOptions options) {
        if (!takesOrders() || !(leader instanceof WorldActor other) || !world.contains(other)) {
            return Start.UNKNOWN_ACTOR;
        }
        if (other == this) {
            throw new ArgumentException("leader", "an actor cannot follow itself");
        }
        double distance = Objects.requireNonNullElse(options.distance(), FOLLOW_DISTANCE * (radius() + other.radius()));
        return world.npcs()
                .follow(this, other, Checks.notNegative(OPTIONS, "distance", distance), walkOptions(options));
    }

    @Override
    public Start patrol(List<Vec3> waypoints, OrderOptions options) {
        world.npcs().checkWaypoints(waypoints);
        double wait = Checks.notNegative(OPTIONS, "wait", options.waitSeconds());
        return takesOrders()
                ? world.npcs().patrol(this, waypoints, wait, walkOptions(options.withPartial(false)))
                : Start.UNKNOWN_ACTOR;
    }

    @Override
    public void stop() {
        if (takesOrders()) {
            world.npcs().stop(this);
        }
    }

    @Override
    public CompletionStage<OrderEnd> whenOrderEnds() {
        boolean exists = takesOrders();
        OrderWaits waits = world.npcs().waits;
        CompletionStage<OrderEnd> end = waits.add(this);
        if (!exists) {
            waits.end(this, OrderEnd.DESPAWNED);
        }
        return end;
    }

    private boolean takesOrders() {
        world.checkThread();
        world.events().checkSpaceFor("orders");
        world.platforms().settle();
        return exists();
    }

    private WalkOptions walkOptions(OrderOptions options) {
        if (options.speed() == null && traits().speed() == 0) {
            throw new ArgumentException("npc", "this actor was spawned with speed 0; give a speed among the options");
        }
        Level level = world.npcs().levelOf(this);
        Costs costs = level == null ? Costs.OF_THE_MAP : Checks.costs(level, options.costs());
        double speed = options.speed() == null ? traits().speed() : Checks.positive(OPTIONS, "speed", options.speed());
        return new WalkOptions(speed, costs, options.partial(), options.surf());
    }

    @Override
    public void attachBody(BodySpec spec) {
        BodyOptions usual = bodies().defaults();
        double unit = usual.shape().radius();
        // The same code may run in the lobby, where sizes meant for a map would be judged in other units.
        double smallest = world.overlay() == null ? 1e-6 : SMALLEST_BODY * unit;
        double largest = world.overlay() == null ? MapQueries.MAX_MAGNITUDE : LARGEST_BODY * unit;
        double radius = within("radius", spec.radius(), unit, smallest, largest / 4);
        double height = within("height", spec.height(), 2 * usual.shape().halfHeight(), smallest, largest);
        BodyOptions options = new BodyOptions(
                spec.box() ? Shape.box(radius, height) : Shape.capsule(radius, height),
                Checks.finite(SPEC, "gravity", Objects.requireNonNullElse(spec.gravity(), usual.gravity())),
                Checks.finite(SPEC, "buoyancy", spec.buoyancy()),
                Checks.within(SPEC, "drag", spec.drag(), 0, MapQueries.MAX_MAGNITUDE),
                within("max_speed", spec.maxSpeed(), usual.maxSpeed(), 0, MapQueries.MAX_MAGNITUDE),
                within("climb", spec.climb(), usual.climb(), 0, largest),
                within("slope", spec.slope(), usual.slope(), 0, STEEPEST_SLOPE));
        if (exists()) {
            bodies().attach(this, options);
        }
    }

    private static double within(String field, @Nullable Double value, double fallback, double min, double max) {
        return value == null ? fallback : Checks.within(SPEC, field, value, min, max);
    }

    @Override
    public void detachBody() {
        bodies().detach(this);
    }

    @Override
    public boolean hasBody() {
        return bodies().of(this) != null;
    }

    @Override
    public boolean isGrounded() {
        Body body = bodies().of(this);
        return body != null && (body.isGrounded() || driver() == Driver.CROWD);
    }

    @Override
    public void applyImpulse(Vec3 impulse) {
        bodies().push(this, Checks.vector("impulse", impulse));
    }

    @Override
    public void setMoveIntent(Vec3 velocity) {
        Checks.vector("velocity", velocity);
        Body body = bodies().of(this);
        if (body != null) {
            body.setIntent(velocity);
        }
    }

    @Override
    public void despawn() {
        world.checkThread();
        world.despawn(this);
    }

    private ActorBodies bodies() {
        world.checkThread();
        return world.bodies();
    }
}
