package citadel.spatial.internal.movement;

import citadel.map.Agent;
import citadel.map.UpAxis;
import citadel.map.Vec3;
import citadel.spatial.internal.crowd.grid.GridSteering;
import citadel.spatial.internal.crowd.grid.GridWalker;
import citadel.spatial.internal.layered.GridNavigator;
import citadel.spatial.movement.Crowd;
import citadel.spatial.movement.CrowdActor;
import citadel.spatial.movement.MovementRules;
import citadel.spatial.movement.WalkOptions;
import citadel.spatial.movement.WalkerStatus;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Walks actors on one layered grid. Every other actor, players included, holds the cell that it is on. */
final class GridCrowd implements Crowd {
    private final MovementRules rules;
    private final GridSteering simulation;
    private final Map<CrowdActor, GridWalker> members = new HashMap<>();
    private final Map<GridWalker, CrowdActor> actors = new HashMap<>();
    private final Set<CrowdActor> joined = new HashSet<>();
    /** The walker whose actor is being moved by this crowd, so that the notice of that move is ignored. */
    private @Nullable GridWalker steering;

    GridCrowd(MovementRules rules, GridNavigator navigator) {
        this.rules = rules;
        simulation = new GridSteering(
                navigator,
                (walker, event) -> Objects.requireNonNull(actors.get(walker)).report(event));
    }

    @Override
    public boolean serves(MovementRules other) {
        return rules.equals(other);
    }

    @Override
    public void add(CrowdActor actor) {
        member(actor);
    }

    @Override
    public void remove(CrowdActor actor) {
        joined.remove(actor);
        GridWalker member = members.remove(actor);
        if (member != null) {
            actors.remove(member);
            simulation.remove(member);
        }
    }

    @Override
    public void moved(CrowdActor actor) {
        GridWalker member = member(actor);
        if (member != steering) {
            member.put(actor.feet());
            if (joined.contains(actor) && !member.isBusy()) {
                actor.release();
            }
        }
    }

    @Override
    public void teleported(CrowdActor actor) {
        moved(actor);
    }

    @Override
    public Start join(CrowdActor actor, MovementRules rules, String agent, @Nullable Agent size) {
        joined.add(actor);
        return isWalker(actor) ? Start.STARTED : Start.START_OFF_MESH;
    }

    @Override
    public boolean isWalker(CrowdActor actor) {
        return joined.contains(actor) && member(actor).hasFooting();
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
        if (joined.contains(actor)) {
            member(actor).stop();
        }
    }

    @Override
    public @Nullable WalkerStatus statusOf(CrowdActor actor, int maxPoints) {
        return isWalker(actor) ? member(actor).status(maxPoints) : null;
    }

    @Override
    public void step(double seconds) {
        simulation.advance(seconds, this::steer);
    }

    private GridWalker member(CrowdActor actor) {
        GridWalker member = members.get(actor);
        if (member == null) {
            member = simulation.add(actor.id(), actor.feet());
            members.put(actor, member);
            actors.put(member, actor);
        }
        return member;
    }

    private void steer(GridWalker walker) {
        CrowdActor actor = Objects.requireNonNull(actors.get(walker));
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
