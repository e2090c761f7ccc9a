package citadel.spatial.internal.crowd;

import citadel.map.Agent;
import citadel.map.UpAxis;
import citadel.map.Vec3;
import citadel.spatial.internal.collision.LevelCollision;
import citadel.spatial.internal.crowd.ObstacleWalk.Order;
import citadel.spatial.internal.nav.MeshNavigator;
import citadel.spatial.movement.Crowd;
import citadel.spatial.movement.CrowdActor;
import citadel.spatial.movement.CrowdEvent;
import citadel.spatial.movement.Displacement;
import citadel.spatial.movement.WalkOptions;
import citadel.spatial.movement.WalkerStatus;
import citadel.spatial.nav.Navigator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Walks actors on navmeshes, which may belong to different levels with one up axis. Every other actor, players
 * included, is a passive member of the simulation.
 */
public final class MeshCrowd implements Crowd {
    /** Below this share of its speed a walker is only being pushed by others, and does not turn. */
    private static final double TURNING_SPEED = 0.2;
    /** In radii. An actor that has moved less than this, as a settling body does, is still where the crowd left it. */
    private static final double SETTLING = 0.1;

    /** One actor's state in the simulation. */
    private static final class Entry {
        final CrowdActor actor;
        /** A walker from the time it joins until something else moves it, and otherwise a passive member. */
        @Nullable
        CrowdMember member;
        /** False if it joined with a given size. */
        boolean hasOwnSize = true;
        /** The speed of its last order. */
        double speed = 1;
        /** How many of the walker's teleports the actor has been given. */
        int jumpsApplied;
        /** Set while it takes orders off the navmesh, because of an obstacle. Its member is then passive. */
        @Nullable
        ObstacleWalk walk;
        /** Set while a walker heads for the place where it steps on to the obstacle that its goal is on. */
        @Nullable
        Boarding boarding;

        Entry(CrowdActor actor) {
            this.actor = actor;
        }
    }

    /** @param way its corners, from the navmesh to the goal */
    private record Boarding(Order order, List<Vec3> way) {}

    private record Shift(Entry entry, Walker walker, Displacement displacement) {}

    private final Steering simulation;
    private final Vec3 up;
    private final Map<Integer, Entry> entries = new HashMap<>();
    /** The actors that something else has moved lately. The simulation already knows where the rest are. */
    private final Set<Entry> dirty = new LinkedHashSet<>();

    /** The actors with an order under way that is an {@link ObstacleWalk}'s. */
    private final Set<Entry> offMesh = new LinkedHashSet<>();
    /** A shift may have the mesh cut again, so it waits until every walker that a lift has taken is off the mesh. */
    private final List<Shift> shifts = new ArrayList<>();

    private final Consumer<Walker> steer = this::steer;
    private double stepSeconds;
    /** True while this crowd teleports an actor, so that the notice of that teleport is ignored. */
    private boolean teleporting;

    public MeshCrowd(UpAxis up, double usualRadius) {
        this.up = up.direction();
        simulation = new Steering(up, usualRadius, this::report);
    }

    @Override
    public boolean serves(Navigator navigator) {
        return navigator instanceof MeshNavigator;
    }

    @Override
    public void remove(CrowdActor actor) {
        Entry entry = entries.remove(actor.id());
        if (entry != null) {
            dirty.remove(entry);
            offMesh.remove(entry);
            actor.release();
            if (entry.member != null) {
                simulation.remove(entry.member);
            }
        }
    }

    @Override
    public void moved(CrowdActor actor) {
        if (!actor.isSteered()) {
            dirty.add(entry(actor));
        }
    }

    @Override
    public void teleported(CrowdActor actor) {
        moved(actor);
        Entry entry = entries.get(actor.id());
        if (entry != null && entry.walk != null) {
            entry.walk.teleported();
        }
        if (teleporting || entry == null || !(entry.member instanceof Walker walker)) {
            return;
        }
        shifts.removeIf(shift -> shift.walker == walker);
        boolean busy = walker.isBusy();
        if ((busy || actor.velocity().equals(Vec3.ZERO)) && walker.teleport(actor.feet())) {
            entry.jumpsApplied = walker.jumps;
            return;
        }
        makePassive(entry);
        if (busy) {
            actor.report(CrowdEvent.UNREACHABLE);
        }
    }

    @Override
    public Start join(CrowdActor actor, Navigator navigator, @Nullable Agent size) {
        Entry entry = entry(actor);
        if (entry.member != null && update(entry) instanceof Walker) {
            return Start.STARTED;
        }
        if (!(navigator instanceof MeshNavigator mesh) || mesh.terrain().frame().up() != simulation.up) {
            return Start.NO_NAVMESH;
        }
        if (entry.walk != null && entry.walk.order() != null) {
            return Start.STARTED;
        }
        ObstacleExits exits = exitsFor(actor, mesh);
        if (exits != null && ObstacleWalk.isNeeded(exits, actor.feet())) {
            entry.walk = entry.walk == null ? new ObstacleWalk(actor, exits) : entry.walk;
            return Start.STARTED;
        }
        return addWalker(entry, mesh, size);
    }

    private Start addWalker(Entry entry, MeshNavigator mesh, @Nullable Agent size) {
        CrowdActor actor = entry.actor;
        entry.walk = null;
        entry.boarding = null;
        double radius = size == null ? actor.radius() : size.radius();
        double height = size == null ? actor.height() : size.height();
        Walker walker = simulation.addWalker(actor.id(), mesh, actor.feet(), radius, height);
        if (walker == null) {
            return Start.START_OFF_MESH;
        }
        setMember(entry, walker);
        entry.jumpsApplied = 0;
        entry.hasOwnSize = size == null;
        return Start.STARTED;
    }

    @Override
    public boolean isWalker(CrowdActor actor) {
        return walker(actor) != null || walk(actor) != null;
    }

    @Override
    public boolean isBuried(CrowdActor actor) {
        Walker walker = walker(actor);
        return walker != null && walker.isBuried();
    }

    @Override
    public void walkTo(CrowdActor actor, Vec3 goal, WalkOptions options) {
        if (isWalker(actor)) {
            give(entry(actor), new Order(goal, null, 0, options), true);
        }
    }

    @Override
    public void follow(CrowdActor actor, CrowdActor leader, double distance, WalkOptions options) {
        if (isWalker(actor)) {
            give(entry(actor), new Order(leader.feet(), leader, distance, options), false);
        }
    }

    /** @param mayBoard whether it may leave the navmesh for a goal that is on an obstacle */
    private void give(Entry entry, Order order, boolean mayBoard) {
        entry.speed = order.options().speed();
        Entry ahead = order.leader() == null ? null : entry(order.leader());
        if (!(entry.member instanceof Walker walker)) {
            giveOffMesh(entry, order, List.of());
        } else if (ahead != null) {
            entry.boarding = null;
            walker.follow(ahead.member == null ? update(ahead) : ahead.member, order.distance(), order.options());
        } else {
            if (entry.boarding == null || !order.isRepeatOf(entry.boarding.order) || !walker.isBusy()) {
                boolean underWay = walker.isBusy() && order.goal().equals(walker.order.goal);
                ObstacleExits exits = mayBoard && !underWay ? exitsFor(entry.actor, walker.ground.navigator) : null;
                List<Vec3> way = exits == null
                        ? List.of()
                        : exits.wayOn(
                                entry.actor.feet(),
                                order.goal(),
                                order.options().costs());
                entry.boarding = way.isEmpty() ? null : new Boarding(order, way);
            }
            walker.walkTo(entry.boarding == null ? order.goal() : entry.boarding.way.get(0), order.options());
        }
    }

    private void giveOffMesh(Entry entry, Order order, List<Vec3> way) {
        Objects.requireNonNull(entry.walk).give(order, way, simulation.now * Steering.STEP);
        offMesh.add(entry);
    }

    @Override
    public void stop(CrowdActor actor) {
        Entry entry = entries.get(actor.id());
        if (entry != null && entry.walk != null) {
            entry.walk.stop();
        } else if (entry != null && entry.member instanceof Walker walker) {
            entry.boarding = null;
            walker.stop();
        }
    }

    @Override
    public @Nullable WalkerStatus statusOf(CrowdActor actor, int maxPoints) {
        Walker walker = walker(actor);
        ObstacleWalk walk = walk(actor);
        return walk != null ? walk.status(maxPoints) : walker == null ? null : StatusReader.of(walker, maxPoints);
    }

    @Override
    public void step(double seconds) {
        stepSeconds = seconds;
        if (!shifts.isEmpty()) {
            shifts.forEach(this::apply);
            shifts.clear();
        }
        if (!offMesh.isEmpty()) {
            List.copyOf(offMesh).forEach(this::stepOffMesh);
        }
        if (simulation.wouldStep(seconds)) {
            dirty.removeIf(entry -> !(update(entry) instanceof PassiveMember passive && passive.needsUpdate));
        }
        simulation.advance(seconds, steer);
        simulation.deliverEvents();
    }

    @Override
    public void displaced(CrowdActor actor, Displacement displacement) {
        Entry entry = entry(actor);
        if (entry.walk != null) {
            entry.walk.pushed();
            dirty.add(entry);
        } else if (entry.member instanceof Walker walker && walker.crossing == null) {
            if (walker.isBusy() && !displacement.lifted()) {
                shifts.add(new Shift(entry, walker, displacement));
            } else {
                leaveMesh(entry, walker, List.of());
            }
        }
    }

    private void apply(Shift shift) {
        Walker walker = shift.walker;
        if (walker.removed) {
            return;
        }
        walker.ground.refresh();
        boolean inPlace = shift.entry.jumpsApplied == walker.jumps && !walker.buried;
        // A walker who is crossing a moving floor to a goal stays at the mesh's edge, and goes on from there.
        boolean stays = shift.displacement.carried() && walker.order.leader == null;
        if (inPlace && !walker.shift(shift.displacement.offset()) && !stays) {
            leaveMesh(shift.entry, walker, List.of());
            Objects.requireNonNull(shift.entry.walk).pushed();
        }
    }

    /** Hands a walker and its order to an {@link ObstacleWalk}. */
    private void leaveMesh(Entry entry, Walker walker, List<Vec3> way) {
        Order order = orderOf(entry, walker, !way.isEmpty());
        if (entry.actor.isSteered()) {
            entry.actor.steer(entry.actor.feet(), Vec3.ZERO, false);
        }
        makePassive(entry);
        entry.boarding = null;
        entry.walk =
                new ObstacleWalk(entry.actor, Objects.requireNonNull(exitsFor(entry.actor, walker.ground.navigator)));
        if (order != null) {
            giveOffMesh(entry, order, way);
        }
    }

    private @Nullable Order orderOf(Entry entry, Walker walker, boolean boards) {
        WalkOrder order = walker.order;
        if (entry.boarding != null && (boards || order.active)) {
            return entry.boarding.order;
        }
        Entry leader = order.leader == null ? null : entries.get((int) order.leader.id);
        return order.goal != null && (order.active || leader != null)
                ? new Order(order.goal, leader == null ? null : leader.actor, order.distance, order.options)
                : null;
    }

    private void stepOffMesh(Entry entry) {
        ObstacleWalk walk = entry.walk;
        Order order = walk == null ? null : walk.order();
        if (walk == null || order == null) {
            offMesh.remove(entry);
            return;
        }
        dirty.add(entry);
        Entry leader =
                order.leader() == null ? null : entries.get(order.leader().id());
        if (order.leader() != null && (leader == null || !leader.actor.equals(order.leader()))) {
            walk.stop();
            walk.end(CrowdEvent.UNREACHABLE);
            return;
        }
        switch (walk.step(order, simulation.up, stepSeconds)) {
            case CARRY_ON -> {}
            case ARRIVED -> walk.end(CrowdEvent.ARRIVED);
            case UNREACHABLE -> walk.end(CrowdEvent.UNREACHABLE);
            case REJOIN -> {
                if (addWalker(entry, walk.exits.navigator, null) == Start.STARTED) {
                    give(entry, order, walk.mayBoard());
                } else {
                    entry.walk = walk;
                    walk.end(CrowdEvent.UNREACHABLE);
                }
            }
        }
    }

    private void report(Walker walker, CrowdEvent event) {
        Entry entry = entry(walker);
        if (event == CrowdEvent.ARRIVED && entry.boarding != null) {
            leaveMesh(entry, walker, entry.boarding.way);
        } else {
            entry.actor.report(event);
        }
    }

    /** Returns null unless the navigator is that of a room which has had obstacles. */
    private static @Nullable ObstacleExits exitsFor(CrowdActor actor, MeshNavigator navigator) {
        LevelCollision collision = navigator.terrain().roomCollision();
        return collision == null || collision.changes() == 0
                ? null
                : new ObstacleExits(collision, navigator, actor.radius(), actor.height());
    }

    /** Tells the simulation where an actor is, after something else may have moved it. */
    private CrowdMember update(Entry entry) {
        CrowdActor actor = entry.actor;
        if (entry.member instanceof Walker walker && (walker.isBusy() || !hasStrayed(entry, walker))) {
            return walker;
        }
        if (entry.member instanceof PassiveMember passive
                && passive.radius == actor.radius()
                && passive.height == actor.height()) {
            passive.moveTo(actor.feet());
            return passive;
        }
        return makePassive(entry);
    }

    /** Whether something else has resized the actor, or moved it from where the crowd left it. */
    private boolean hasStrayed(Entry entry, Walker walker) {
        CrowdActor actor = entry.actor;
        if (actor.isSteered() || entry.jumpsApplied != walker.jumps) {
            return false;
        }
        if (entry.hasOwnSize && actor.radius() != walker.radius) {
            return true;
        }
        Vec3 offset = actor.feet().minus(walker.position());
        double rise = offset.dot(up);
        double aside = SETTLING * walker.radius;
        return Math.abs(rise) > walker.height || offset.dot(offset) - rise * rise > aside * aside;
    }

    private CrowdMember makePassive(Entry entry) {
        CrowdActor actor = entry.actor;
        actor.release();
        return setMember(entry, simulation.addPassive(actor.id(), actor.feet(), actor.radius(), actor.height()));
    }

    private CrowdMember setMember(Entry entry, CrowdMember member) {
        if (entry.member != null) {
            simulation.replace(entry.member, member);
        }
        entry.member = member;
        return member;
    }

    private void steer(Walker walker) {
        Entry entry = entry(walker);
        CrowdActor actor = entry.actor;
        Vec3 velocity = walker.velocity();
        boolean jumped = entry.jumpsApplied != walker.jumps;
        boolean resting = !walker.isBusy() && velocity.equals(Vec3.ZERO);
        if (resting && !jumped && !actor.isSteered()) {
            return;
        }
        entry.jumpsApplied = walker.jumps;
        teleporting = jumped;
        actor.steer(walker.position(), velocity, jumped);
        teleporting = false;
        actor.turn(simulation.up, TURNING_SPEED * entry.speed, stepSeconds);
        if (resting) {
            actor.release();
        }
    }

    private @Nullable Walker walker(CrowdActor actor) {
        Entry entry = entries.get(actor.id());
        return entry != null && entry.member instanceof Walker walker ? walker : null;
    }

    private @Nullable ObstacleWalk walk(CrowdActor actor) {
        Entry entry = entries.get(actor.id());
        return entry == null ? null : entry.walk;
    }

    private Entry entry(CrowdActor actor) {
        return entries.computeIfAbsent(actor.id(), id -> new Entry(actor));
    }

    private Entry entry(Walker walker) {
        return Objects.requireNonNull(entries.get((int) walker.id));
    }
}
