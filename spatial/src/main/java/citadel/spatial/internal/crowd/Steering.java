package citadel.spatial.internal.crowd;

import citadel.map.UpAxis;
import citadel.map.Vec3;
import citadel.spatial.internal.mesh.MeshPoint;
import citadel.spatial.internal.nav.MeshNavigator;
import citadel.spatial.movement.CrowdEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Simulates the walkers and passive members of one room, in the map's own axes and units. The same calls give the same
 * run, bit for bit.
 *
 * <p>It moves in fixed steps of {@link #STEP}, however it is advanced, and interpolates positions within a step.
 */
public final class Steering {
    /** The length of a step, in seconds. */
    public static final double STEP = 0.05;

    private static final double CELL_RADII = 12;
    /** A margin that makes three sixtieths of a second count as one step. */
    private static final double ROUNDING = 1e-9;

    private record QueuedEvent(Walker walker, int order, CrowdEvent event) {}

    final UpAxis up;
    final NeighbourGrid grid;
    final RoutePlanner planner = new RoutePlanner();
    final List<Walker> awake = new ArrayList<>();
    /** The number of the present step. */
    long now;

    private final BiConsumer<Walker, CrowdEvent> listener;
    private final List<CrowdMesh> grounds = new ArrayList<>();
    private final List<QueuedEvent> queuedEvents = new ArrayList<>();
    private final Stepper stepper = new Stepper();
    private long walkersAdded;
    private double intoStep = STEP;

    /**
     * @param usualRadius the radius of most members, which only tunes the search for neighbours
     * @param listener called by {@link #deliverEvents}; it may give orders, and add and remove members
     */
    public Steering(UpAxis up, double usualRadius, BiConsumer<Walker, CrowdEvent> listener) {
        this.up = up;
        this.listener = listener;
        grid = new NeighbourGrid(CELL_RADII * usualRadius);
    }

    /**
     * Returns null if the place is off the mesh. If that is only because obstacles cover it, the walker jumps out by the
     * nearest side, or is buried. The radius is what others keep clear of, and must be above 0.
     */
    public @Nullable Walker addWalker(long id, MeshNavigator navigator, Vec3 feet, double radius, double height) {
        CrowdMesh ground = groundOf(navigator);
        ground.refresh();
        MeshPoint place = new MeshPoint();
        boolean covered = !ground.terrain.snap(feet, place);
        Vec3 floor = covered ? ground.terrain.coveredFloor(feet, place) : ground.feetAt(place);
        if (floor == null) {
            return null;
        }
        Walker walker = new Walker(this, id, walkersAdded++, ground, place, radius, height);
        ground.walkers.add(walker);
        grid.add(walker);
        walker.setFeet(floor);
        walker.stepPath.begin(walker.x, walker.y, walker.z);
        walker.wake();
        if (covered) {
            walker.findFooting();
        }
        return walker;
    }

    public PassiveMember addPassive(long id, Vec3 feet, double radius, double height) {
        PassiveMember passive = new PassiveMember(this, id, radius, height);
        grid.add(passive);
        passive.setFeet(feet);
        return passive;
    }

    /** Removes a member. Its followers stop, and report that it is unreachable. */
    public void remove(CrowdMember member) {
        if (member.removed) {
            return;
        }
        member.removed = true;
        grid.remove(member);
        if (member instanceof Walker walker) {
            walker.stop();
            walker.ground.walkers.remove(walker);
            if (walker.gathering != null) {
                walker.gathering.leave(walker);
            }
        }
    }

    /** Removes a member, and has its followers follow another in its place. */
    void replace(CrowdMember member, CrowdMember successor) {
        for (Walker walker : awake) {
            if (walker.order.leader == member) {
                walker.order.leader = successor;
            }
        }
        remove(member);
    }

    /** Whether advancing by this much would take a step. If so, update the passive members first. */
    boolean wouldStep(double seconds) {
        return intoStep + seconds > STEP + ROUNDING;
    }

    /** Lets time pass, and gives each walker that may have moved to {@code moved}, which must not change the crowd. */
    public void advance(double seconds, Consumer<Walker> moved) {
        intoStep += seconds;
        while (intoStep > STEP + ROUNDING) {
            intoStep -= STEP;
            step(moved);
        }
        for (int i = 0; i < awake.size(); i++) {
            if (!awake.get(i).removed) {
                moved.accept(awake.get(i));
            }
        }
    }

    /** Sends the queued events to the listener. An event of an order that has since been replaced is dropped. */
    public void deliverEvents() {
        for (int i = 0; i < queuedEvents.size(); i++) {
            QueuedEvent item = queuedEvents.get(i);
            if (item.order() == item.walker().order.number
                    || (item.event() == CrowdEvent.LINK && !item.walker().removed)) {
                listener.accept(item.walker(), item.event());
            }
        }
        queuedEvents.clear();
    }

    private void step(Consumer<Walker> moved) {
        now++;
        for (int i = 0; i < grounds.size(); i++) {
            if (!grounds.get(i).walkers.isEmpty()) {
                grounds.get(i).refresh();
            }
        }
        for (int i = 0; i < awake.size(); i++) {
            Walker walker = awake.get(i);
            if (walker.order.leader != null) {
                Following.update(walker, walker.order.leader);
            }
        }
        planner.work();
        int kept = 0;
        // Walkers that are woken during this loop join the end of the list, and move in this step too.
        for (int i = 0; i < awake.size(); i++) {
            Walker walker = awake.get(i);
            // One that has had its turn waits for the next step, or two could wake each other for ever.
            walker.awake = !walker.removed && (walker.lastStep == now || stepper.step(walker));
            walker.lastStep = now;
            if (walker.awake) {
                awake.set(kept++, walker);
            } else if (!walker.removed) {
                moved.accept(walker);
            }
        }
        while (awake.size() > kept) {
            awake.remove(awake.size() - 1);
        }
    }

    private CrowdMesh groundOf(MeshNavigator navigator) {
        for (CrowdMesh ground : grounds) {
            if (ground.navigator.equals(navigator)) {
                return ground;
            }
        }
        grounds.add(new CrowdMesh(this, navigator));
        return grounds.get(grounds.size() - 1);
    }

    void report(Walker walker, CrowdEvent event) {
        queuedEvents.add(new QueuedEvent(walker, walker.order.number, event));
    }

    double stepFraction() {
        return intoStep > STEP - ROUNDING ? 1 : intoStep / STEP;
    }
}
