package citadel.spatial.internal.layered;

import citadel.map.Agent;
import citadel.map.UpAxis;
import citadel.map.Vec3;
import citadel.spatial.movement.Crowd;
import citadel.spatial.movement.CrowdActor;
import citadel.spatial.movement.CrowdEvent;
import citadel.spatial.movement.WalkOptions;
import citadel.spatial.movement.WalkerStatus;
import citadel.spatial.nav.Navigator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Walks actors on one layered grid. Every other actor, players included, holds the cell that it is on. */
final class GridCrowd implements Crowd {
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

    private final Map<CrowdActor, GridWalker> members = new HashMap<>();
    private final List<QueuedEvent> queuedEvents = new ArrayList<>();
    /** The walker whose actor is being moved by this crowd, so that the notice of that move is ignored. */
    private @Nullable GridWalker steering;

    GridCrowd(GridNavigator navigator) {
        this.navigator = navigator;
        claims = new CellClaims(navigator.layers());
    }

    @Override
    public boolean serves(Navigator other) {
        return navigator.equals(other);
    }

    @Override
    public void remove(CrowdActor actor) {

        GridWalker member = members.remove(actor);
        if (member != null) {
            member.stop();
            member.release();
            member.removed = true;
            awake.remove(member);
            actor.release();
        }
    }

    @Override
    public void moved(CrowdActor actor) {
        GridWalker member = member(actor);
        if (member != steering) {
            member.put(actor.feet());
            if (member.joined && !member.isBusy()) {
                actor.release();
            }
        }
    }

    @Override
    public void teleported(CrowdActor actor) {
        moved(actor);
    }

    @Override
    public Start join(CrowdActor actor, Navigator navigator, @Nullable Agent size) {
        member(actor).joined = true;
        return isWalker(actor) ? Start.STARTED : Start.START_OFF_MESH;
    }

    @Override
    public boolean isWalker(CrowdActor actor) {
        GridWalker member = members.get(actor);
        return member != null && member.joined && member.hasFooting();
    }

    /** A walker on a grid can always step out from under an obstacle. */
    @Override
    public boolean isBuried(CrowdActor actor) {
        return false;
    }

    @Override
    public void walkTo(CrowdActor actor, Vec3 goal, WalkOptions options) {
        if (isWalker(actor)) {
            member(actor).walkTo(goal, options);
        }
    }

    @Override
    public void follow(CrowdActor actor, CrowdActor leader, double distance, WalkOptions options) {
        if (isWalker(actor)) {
            member(actor).follow(member(leader), distance, options);
        }
    }

    @Override
    public void stop(CrowdActor actor) {
        GridWalker member = members.get(actor);
        if (member != null) {
            member.stop();
        }
    }

    @Override
    public @Nullable WalkerStatus statusOf(CrowdActor actor, int maxPoints) {
        return isWalker(actor) ? member(actor).status(maxPoints) : null;
    }

    @Override
    public void step(double seconds) {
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
            walker.advance(seconds);
            if (!walker.isBusy()) {
                walkers.remove();
            }
        }
        for (int i = 0; i < queuedEvents.size(); i++) {
            QueuedEvent item = queuedEvents.get(i);
            if (item.order == item.walker.order.number) {
                item.walker.actor.report(item.event);
            }
        }
        queuedEvents.clear();
    }

    void report(GridWalker walker, CrowdEvent event) {
        queuedEvents.add(new QueuedEvent(walker, walker.order.number, event));
    }

    GridWalker member(CrowdActor actor) {
        GridWalker member = members.get(actor);
        if (member == null) {
            member = new GridWalker(this, actor);
            members.put(actor, member);
        }
        return member;
    }

    /** Moves a walker's actor. This happens at the middle of each cell on its way, and at the end of the step. */
    void steer(GridWalker walker) {
        CrowdActor actor = walker.actor;
        steering = walker;
        actor.steer(walker.position(), walker.velocity(), false);
        steering = null;
        // It turns at once, because a step may be over before a gradual turn would be.
        actor.turn(UpAxis.Y, 0, 1);
        if (!walker.isBusy()) {
            actor.release();
        }
    }
}
