package citadel.engine.world;

import citadel.api.ArgumentException;
import citadel.api.Npc;
import citadel.api.Npc.OrderEnd;
import citadel.api.Npc.Start;
import citadel.map.Vec3;
import citadel.spatial.Level;
import citadel.spatial.Overlay;
import citadel.spatial.movement.Crowd;
import citadel.spatial.movement.CrowdEvent;
import citadel.spatial.movement.Displacement;
import citadel.spatial.movement.MovementRules;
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
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Keeps the orders and patrols of the actors that have been told to walk, and hands them to the {@link Crowd} of their map. */
public final class Npcs implements WorldState.Listener {
    final OrderWaits waits;

    private final WorldState world;
    /** Usually none or one. There are more only when actors walk on other maps. */
    private final List<Crowd> crowds = new ArrayList<>();

    private final Map<Integer, NpcOrders> npcs = new HashMap<>();
    /** The NPCs whose patrols are waiting at a waypoint. */
    private final Set<NpcOrders> pausing = new LinkedHashSet<>();

    private BiConsumer<WorldActor, CrowdEvent> listener = (actor, event) -> {};
    private int waypointCount;

    /** The world is still being constructed, so it must not be used here. */
    Npcs(WorldState world) {
        this.world = world;
        waits = new OrderWaits(world);
    }

    /** The listener is called in the middle of a step, so it must not run game code. */
    public void setListener(BiConsumer<WorldActor, CrowdEvent> listener) {
        this.listener = listener;
    }

    /**
     * Has an actor walk on a map other than the world's, with the size of that map's agent and no obstacles. Call it
     * before the actor's first order.
     */
    public void useLevel(WorldActor actor, Level level) {
        npc(actor).otherLevel = level;
    }

    /** The map that an actor walks on, if there is one. */
    public @Nullable Level levelOf(WorldActor actor) {
        NpcOrders npc = npcs.get(actor.id());
        Overlay overlay = world.overlay();
        return npc != null && npc.otherLevel != null ? npc.otherLevel : overlay == null ? null : overlay.level();
    }

    /** Throws unless a patrol may have these waypoints. */
    public void checkWaypoints(List<Vec3> waypoints) {
        if (waypoints.isEmpty()) {
            throw new ArgumentException("waypoints", "waypoints must be a list of one or more points");
        }
        if (waypoints.size() > Npc.MAX_WAYPOINTS - waypointCount) {
            throw new ArgumentException(
                    "waypoints", "a room's patrols may have " + Npc.MAX_WAYPOINTS + " waypoints in all");
        }
        waypoints.forEach(point -> Checks.vector("waypoints", point));
    }

    /** The number of waypoints in all patrols. */
    public int waypointCount() {
        return waypointCount;
    }

    /** Returns null for an actor that has no order and is not a walker. */
    public @Nullable WalkerStatus statusOf(WorldActor actor, int maxCorners) {
        NpcOrders npc = npcs.get(actor.id());
        if (npc == null) {
            return null;
        }
        WalkerStatus status = npc.crowd == null ? null : npc.crowd.statusOf(actor, maxCorners);
        return status != null || npc.refused == null
                ? status
                : new WalkerStatus(
                        WalkerStatus.State.OFF_MESH, npc.refused instanceof Vec3 goal ? goal : null, 0, List.of());
    }

    public boolean isOnPatrol(WorldActor actor) {
        NpcOrders npc = npcs.get(actor.id());
        return npc != null && npc.onPatrol;
    }

    public Start walkTo(WorldActor actor, Vec3 goal, WalkOptions options) {
        NpcOrders npc = npc(actor);
        leavePatrol(npc);
        Start start = beginOrder(npc, options, goal);
        npc.walkTo(goal);
        return start;
    }

    /** The distance is between centres. */
    public Start follow(WorldActor actor, WorldActor leader, double distance, WalkOptions options) {
        NpcOrders npc = npc(actor);
        leavePatrol(npc);
        Start start = beginOrder(npc, options, leader);
        if (npc.crowd != null) {
            npc.crowd.follow(actor, leader, distance, options);
        }
        return start;
    }

    /**
     * Walks the waypoints in a loop. Given the same waypoints as the actor's last patrol, it resumes that patrol.
     *
     * @param wait seconds at each waypoint
     */
    public Start patrol(WorldActor actor, List<Vec3> waypoints, double wait, WalkOptions options) {
        NpcOrders npc = npc(actor);
        Patrol patrol = npc.patrol;
        if (patrol == null || !patrol.waypoints.equals(waypoints)) {
            dropPatrol(npc);
            patrol = new Patrol(waypoints);
            npc.patrol = patrol;
            waypointCount += waypoints.size();
        }
        patrol.wait = wait;
        if (!npc.onPatrol) {
            npc.onPatrol = true;
            patrol.resume();
            return nextLeg(npc, patrol, options);
        }
        Start start = beginOrder(npc, options, patrol);
        if (!pausing.contains(npc)) {
            npc.walkTo(patrol.goal());
        }
        return start;
    }

    /**
     * Ends any order. An actor that was coasting loses its velocity and joins the crowd, so on a navmesh it makes way
     * for others from then on.
     */
    public void stop(WorldActor actor) {
        NpcOrders npc = npc(actor);
        leavePatrol(npc);
        npc.refused = null;
        npc.target = null;
        waits.end(actor, OrderEnd.STOPPED);
        if (actor.driver() == WorldActor.Driver.COAST) {
            actor.setVelocity(Vec3.ZERO);
            join(npc);
        }
        npc.stop();
    }

    void step(double seconds) {
        for (int i = 0; i < crowds.size(); i++) {
            crowds.get(i).step(seconds);
        }
        if (!pausing.isEmpty()) {
            resumePatrols(seconds);
        }
        waits.poll(this::endOf);
    }

    @Override
    public void spawned(WorldActor actor) {
        crowds.forEach(crowd -> crowd.add(actor));
    }

    @Override
    public void moved(WorldActor actor, Vec3 from) {
        for (int i = 0; i < crowds.size(); i++) {
            crowds.get(i).moved(actor);
        }
    }

    void displaced(WorldActor actor, Displacement displacement) {
        crowds.forEach(crowd -> crowd.displaced(actor, displacement));
    }

    @Override
    public void teleported(WorldActor actor) {
        crowds.forEach(crowd -> crowd.teleported(actor));
    }

    @Override
    public void despawned(WorldActor actor) {
        NpcOrders npc = npcs.remove(actor.id());
        if (npc != null) {
            dropPatrol(npc);
        }
        waits.end(actor, OrderEnd.DESPAWNED);
        crowds.forEach(crowd -> crowd.remove(actor));
    }

    /** How the actor's last order has ended, or null if it is still under way. */
    private @Nullable OrderEnd endOf(WorldActor actor) {
        NpcOrders npc = npcs.get(actor.id());
        if (npc == null || npc.target == null) {
            return OrderEnd.STOPPED;
        }
        WalkerStatus status = statusOf(actor, 0);
        if (status == null || npc.refused != null || (npc.target instanceof WorldActor leader && !leader.exists())) {
            return OrderEnd.UNREACHABLE;
        }
        return switch (status.state()) {
            case PLANNING, WALKING, ON_LINK -> null;
            // A patrol that is pausing has its next waypoint ahead of it.
            case IDLE -> npc.onPatrol ? null : OrderEnd.ARRIVED;
            case STUCK -> OrderEnd.STUCK;
            case UNREACHABLE, BURIED, OFF_MESH -> OrderEnd.UNREACHABLE;
        };
    }

    private NpcOrders npc(WorldActor actor) {
        return npcs.computeIfAbsent(actor.id(), id -> new NpcOrders(actor));
    }

    /** Makes the actor a walker for an order. An order that is refused again and again is reported once. */
    private Start beginOrder(NpcOrders npc, WalkOptions options, Object target) {
        if (!target.equals(npc.target)) {
            waits.end(npc.actor, npc.target == null ? OrderEnd.STOPPED : OrderEnd.REPLACED);
        }
        npc.target = target;
        npc.options = options;
        Start start = join(npc);
        if (start == Start.STARTED) {
            npc.refused = null;
            // A buried walker still takes the order, and the crowd reports the goal as unreachable.
            return Objects.requireNonNull(npc.crowd).isBuried(npc.actor) ? Start.START_OFF_MESH : start;
        }
        boolean recent = target instanceof Patrol || world.tick() - npc.refusedTick <= world.simHz();
        if (!(recent && target.equals(npc.refused))) {
            listener.accept(npc.actor, CrowdEvent.UNREACHABLE);
        }
        npc.refused = target;
        npc.refusedTick = world.tick();
        return start;
    }

    /** Makes the actor a walker in the crowd that serves its level, which is made when it is first needed. */
    private Start join(NpcOrders npc) {
        Level other = npc.otherLevel;
        MovementRules rules = other == null ? world.rules() : other.rules();
        String agent = npc.actor.traits().agent();
        boolean otherAxes = other != null
                && world.overlay() != null
                && other.collision().frame().up() != world.frame().up();
        Navigator navigator = rules.navigator(agent, false);
        if (otherAxes || navigator == null) {
            return Start.NO_NAVMESH;
        }
        if (npc.crowd == null || !npc.crowd.serves(navigator)) {
            npc.crowd = crowdFor(rules, navigator);
        }
        return switch (npc.crowd.join(npc.actor, navigator, other == null ? null : other.agent(agent))) {
            case STARTED -> Start.STARTED;
            case NO_NAVMESH -> Start.NO_NAVMESH;
            case START_OFF_MESH -> Start.START_OFF_MESH;
        };
    }

    private Crowd crowdFor(MovementRules rules, Navigator navigator) {
        for (Crowd crowd : crowds) {
            if (crowd.serves(navigator)) {
                return crowd;
            }
        }
        Crowd crowd = rules.newCrowd();
        world.actors().forEach(crowd::add);
        crowds.add(crowd);
        return crowd;
    }

    void onEvent(WorldActor actor, CrowdEvent event) {
        NpcOrders npc = npc(actor);
        boolean isNew = true;
        if (npc.onPatrol && npc.patrol != null && event != CrowdEvent.LINK) {
            isNew = npc.patrol.moveOn(event);
            pausing.add(npc);
            npc.stop();
        }
        if (isNew) {
            listener.accept(npc.actor, event);
        }
        switch (event) {
            case ARRIVED -> waits.end(actor, OrderEnd.ARRIVED);
            case UNREACHABLE -> waits.end(actor, OrderEnd.UNREACHABLE);
            case STUCK -> waits.end(actor, OrderEnd.STUCK);
            case LINK -> {}
        }
    }

    private void resumePatrols(double seconds) {
        List<NpcOrders> due = new ArrayList<>();
        for (NpcOrders npc : pausing) {
            Patrol patrol = Objects.requireNonNull(npc.patrol);
            patrol.pause -= seconds;
            if (patrol.pause <= 0) {
                due.add(npc);
            }
        }
        for (NpcOrders npc : due) {
            pausing.remove(npc);
            nextLeg(npc, Objects.requireNonNull(npc.patrol), npc.options);
        }
    }

    private Start nextLeg(NpcOrders npc, Patrol patrol, WalkOptions options) {
        Start start = beginOrder(npc, options, patrol);
        if (npc.crowd != null && npc.crowd.isWalker(npc.actor)) {
            // Stop first, so that the crowd does not take this for a repeat of an earlier order to the same place.
            npc.stop();
            npc.walkTo(patrol.goal());
        } else {
            patrol.pause = Patrol.RETRY;
            pausing.add(npc);
        }
        return start;
    }

    private void leavePatrol(NpcOrders npc) {
        if (npc.onPatrol) {
            npc.stop();
        }
        npc.onPatrol = false;
        pausing.remove(npc);
    }

    private void dropPatrol(NpcOrders npc) {
        leavePatrol(npc);
        waypointCount -= npc.patrol == null ? 0 : npc.patrol.waypoints.size();
        npc.patrol = null;
    }

    /** The current order of one NPC. */
    private static final class NpcOrders {
        final WorldActor actor;
        /** The map that it walks on, or null for the world's. */
        @Nullable
        Level otherLevel;

        /** Null until it has had an order on a map where it could walk. */
        @Nullable
        Crowd crowd;

        /** The goal, the leader or the patrol of its last order, or null if it has been stopped since. */
        @Nullable
        Object target;

        WalkOptions options = WalkOptions.at(1);
        /** The patrol is kept during other orders, so that it can be resumed. */
        @Nullable
        Patrol patrol;

        boolean onPatrol;
        /** The goal or the leader of the last order that could not begin, and the tick at which it was last given. */
        @Nullable
        Object refused;

        long refusedTick;

        NpcOrders(WorldActor actor) {
            this.actor = actor;
        }

        void walkTo(Vec3 goal) {
            if (crowd != null) {
                crowd.walkTo(actor, goal, options);
            }
        }

        void stop() {
            if (crowd != null) {
                crowd.stop(actor);
            }
        }
    }
}
