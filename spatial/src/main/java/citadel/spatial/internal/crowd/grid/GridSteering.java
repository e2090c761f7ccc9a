package citadel.spatial.internal.crowd.grid;

import citadel.map.Vec3;
import citadel.spatial.internal.layered.GridNavigator;
import citadel.spatial.movement.CrowdEvent;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Simulates everything that stands or walks on one layered grid in one room. The same calls give the same run. */
public final class GridSteering {
    /** How many states all searches together may visit in a second. Walkers that need more wait their turn. */
    private static final double WORK_PER_SECOND = 1_000_000;

    private static final double MOST_WORK_SAVED = WORK_PER_SECOND / 20;

    private record QueuedEvent(GridWalker walker, int order, CrowdEvent event) {}

    final GridNavigator navigator;
    final CellClaims claims;

    /** The walkers that have an order, or a step to finish. */
    final Set<GridWalker> awake = new LinkedHashSet<>();

    /** The walkers that need a route, longest waiting first. */
    final Set<GridWalker> planning = new LinkedHashSet<>();

    double now;

    /** The remaining search budget. A search may overdraw it, and later steps then pay that back. */
    double work = MOST_WORK_SAVED;

    private final BiConsumer<GridWalker, CrowdEvent> listener;
    private final List<QueuedEvent> queuedEvents = new ArrayList<>();

    /** @param listener called at the end of {@link #advance}; it may give orders */
    public GridSteering(GridNavigator navigator, BiConsumer<GridWalker, CrowdEvent> listener) {
        this.navigator = navigator;
        this.listener = listener;
        claims = new CellClaims(navigator.layers());
    }

    /** Adds a walker that stands there until it is given an order. */
    public GridWalker add(long id, Vec3 feet) {
        return new GridWalker(this, id, feet);
    }

    /** Removes a walker. Its followers stop, and report that it is unreachable. */
    public void remove(GridWalker walker) {
        walker.stop();
        walker.release();
        walker.removed = true;
        awake.remove(walker);
    }

    /**
     * Lets time pass. Each walker that is awake is passed to {@code moved} at the end, and at the middle of each cell
     * on its way.
     */
    public void advance(double seconds, Consumer<GridWalker> moved) {
        now += seconds;
        work = Math.min(MOST_WORK_SAVED, work + WORK_PER_SECOND * seconds);
        int version = navigator.version();
        for (GridWalker walker : awake) {
            walker.order.review(version);
        }
        while (work > 0 && !planning.isEmpty()) {
            GridWalker first = planning.iterator().next();
            planning.remove(first);
            first.order.plan();
        }
        for (Iterator<GridWalker> walkers = awake.iterator(); walkers.hasNext(); ) {
            GridWalker walker = walkers.next();
            walker.advance(seconds, moved);
            if (!walker.isBusy()) {
                walkers.remove();
            }
        }
        for (int i = 0; i < queuedEvents.size(); i++) {
            QueuedEvent item = queuedEvents.get(i);
            if (item.order == item.walker.order.number) {
                listener.accept(item.walker, item.event);
            }
        }
        queuedEvents.clear();
    }

    void report(GridWalker walker, CrowdEvent event) {
        queuedEvents.add(new QueuedEvent(walker, walker.order.number, event));
    }
}
