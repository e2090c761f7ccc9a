package citadel.server.world;

import citadel.map.Agent;
import citadel.map.UpAxis;
import citadel.map.Vec3;
import citadel.spatial.Level;
import citadel.spatial.Overlay;
import citadel.spatial.crowd.Bystander;
import citadel.spatial.crowd.Crowd;
import citadel.spatial.crowd.CrowdEvent;
import citadel.spatial.crowd.Gait;
import citadel.spatial.crowd.Member;
import citadel.spatial.crowd.Outlook;
import citadel.spatial.crowd.Walker;
import citadel.spatial.nav.MeshNavigator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Moves the actors that have been told to walk. All others, players among them, are bystanders in their crowd. */
public final class Npcs implements World.Listener {
    /** Below this share of its speed a walker is only being jostled, and does not turn. */
    private static final double TURNING_SPEED = 0.2;

    /** Whether an order could begin. One that could not is also reported as unreachable. */
    public enum Start {
        STARTED,
        NO_NAVMESH,
        START_OFF_MESH
    }

    private final World world;
    private final Map<Long, Npc> npcs = new HashMap<>();
    /** Patrols between two waypoints. */
    private final Set<Npc> pausing = new LinkedHashSet<>();

    /** Those whom something else has lately moved. The crowd need not hear of the rest again. */
    private final Set<Npc> stirred = new LinkedHashSet<>();

    private BiConsumer<Actor, CrowdEvent> listener = (actor, event) -> {};
    private @Nullable Crowd crowd;
    private int waypointCount;
    private boolean showingJump;

    /** The world is still being built, so this only keeps it. */
    Npcs(World world) {
        this.world = world;
    }

    /** The listener is told at once, so it must not run game code. */
    public void setListener(BiConsumer<Actor, CrowdEvent> listener) {
        this.listener = listener;
    }

    /** Has an actor that is yet to walk use a map other than the world's, as that map's agent, with no obstacles. */
    public void useLevel(Actor actor, Level level) {
        npc(actor).otherLevel = level;
    }

    /** The map that an actor walks on, if there is one. */
    public @Nullable Level levelOf(Actor actor) {
        Npc npc = npcs.get((long) actor.id());
        Overlay overlay = world.overlay();
        return npc != null && npc.otherLevel != null ? npc.otherLevel : overlay == null ? null : overlay.level();
    }

    /** Over all patrols. */
    public int waypointCount() {
        return waypointCount;
    }

    /** Null for an actor that has no order and is not one of the walkers. */
    public @Nullable Outlook outlookOf(Actor actor, int maxCorners) {
        Npc npc = npcs.get((long) actor.id());
        if (npc == null) {
            return null;
        }
        if (npc.member instanceof Walker walker) {
            return Outlook.of(walker, maxCorners);
        }
        return npc.refused == null
                ? null
                : new Outlook(Outlook.State.OFF_MESH, npc.refused instanceof Vec3 goal ? goal : null, 0, List.of());
    }

    public boolean isOnPatrol(Actor actor) {
        Npc npc = npcs.get((long) actor.id());
        return npc != null && npc.onPatrol;
    }

    public Start walkTo(Actor actor, Vec3 goal, Gait gait) {
        Npc npc = npc(actor);
        leavePatrol(npc);
        Start start = enlist(npc, gait, goal);
        if (npc.member instanceof Walker walker) {
            walker.walkTo(goal, gait);
        }
        return start;
    }

    /** The distance is between centres. */
    public Start follow(Actor actor, Actor leader, double distance, Gait gait) {
        Npc npc = npc(actor);
        leavePatrol(npc);
        Start start = enlist(npc, gait, leader);
        if (npc.member instanceof Walker walker) {
            Npc ahead = npc(leader);
            walker.follow(ahead.member == null ? update(ahead) : ahead.member, distance, gait);
        }
        return start;
    }

    /**
     * Walks the waypoints in a loop. Given the waypoints of the actor's last patrol, it takes that up where it left off.
     *
     * @param wait seconds at each waypoint
     */
    public Start patrol(Actor actor, List<Vec3> waypoints, double wait, Gait gait) {
        Npc npc = npc(actor);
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
            return nextLeg(npc, patrol, gait);
        }
        Start start = enlist(npc, gait, patrol);
        if (npc.member instanceof Walker walker && !pausing.contains(npc)) {
            walker.walkTo(patrol.goal(), gait);
        }
        return start;
    }

    /** Ends any order. One who was not walking loses its velocity, and from then on makes way for others. */
    public void stop(Actor actor) {
        Npc npc = npc(actor);
        leavePatrol(npc);
        npc.refused = null;
        if (actor.driver() == Actor.Driver.COAST) {
            actor.setVelocity(Vec3.ZERO);
            join(npc);
        }
        if (npc.member instanceof Walker walker) {
            walker.stop();
        }
    }

    void step(double seconds) {
        if (crowd != null) {
            if (crowd.wouldStep(seconds)) {
                stirred.removeIf(npc -> !(update(npc) instanceof Bystander bystander && bystander.isStirring()));
            }
            crowd.advance(seconds, this::show);
            crowd.deliverEvents();
        }
        if (!pausing.isEmpty()) {
            resumePatrols(seconds);
        }
    }

    @Override
    public void spawned(Actor actor) {
        stir(actor);
    }

    @Override
    public void moved(Actor actor, Vec3 from) {
        stir(actor);
    }

    private void stir(Actor actor) {
        if (crowd != null && actor.driver() != Actor.Driver.CROWD) {
            stirred.add(npc(actor));
        }
    }

    @Override
    public void teleported(Actor actor) {
        stir(actor);
        Npc npc = npcs.get((long) actor.id());
        if (showingJump || npc == null || !(npc.member instanceof Walker walker)) {
            return;
        }
        boolean busy = walker.isBusy();
        if ((busy || actor.velocity().equals(Vec3.ZERO)) && walker.teleport(actor.feet())) {
            npc.jumpsShown = walker.jumpCount();
            return;
        }
        standBy(npc);
        if (busy) {
            happened(npc, CrowdEvent.UNREACHABLE);
        }
    }

    @Override
    public void despawned(Actor actor) {
        Npc npc = npcs.remove((long) actor.id());
        if (npc != null) {
            stirred.remove(npc);
            dropPatrol(npc);
            if (npc.member != null) {
                crowd().remove(npc.member);
            }
        }
    }

    private Npc npc(Actor actor) {
        return npcs.computeIfAbsent((long) actor.id(), id -> new Npc(actor));
    }

    private Npc npc(Walker walker) {
        return Objects.requireNonNull(npcs.get(walker.id()));
    }

    private Crowd crowd() {
        return Objects.requireNonNull(crowd);
    }

    /** Makes the actor a walker for an order. An order that is refused again and again is reported once. */
    private Start enlist(Npc npc, Gait gait, Object target) {
        npc.gait = gait;
        Start start = join(npc);
        if (start == Start.STARTED) {
            npc.refused = null;
            // One who is buried takes the order all the same, and the crowd reports it as unreachable.
            return npc.member instanceof Walker walker && walker.isBuried() ? Start.START_OFF_MESH : start;
        }
        boolean recent = target instanceof Patrol || world.tick() - npc.refusedTick <= world.simHz();
        if (!(recent && target.equals(npc.refused))) {
            listener.accept(npc.actor, CrowdEvent.UNREACHABLE);
        }
        npc.refused = target;
        npc.refusedTick = world.tick();
        return start;
    }

    private Start join(Npc npc) {
        if (npc.member != null && update(npc) instanceof Walker) {
            return Start.STARTED;
        }
        Actor actor = npc.actor;
        Level level = levelOf(actor);
        MeshNavigator navigator = navigator(npc);
        if (level == null || navigator == null) {
            return Start.NO_NAVMESH;
        }
        UpAxis up = level.map().requireFrame().up();
        if (crowd == null) {
            crowd = new Crowd(
                    world.overlay() == null ? up : world.frame().up(),
                    level.map().agentOrDefault().radius(),
                    (walker, event) -> happened(npc(walker), event));
            world.actors().forEach(this::stir);
        }
        if (crowd.up() != up) {
            return Start.NO_NAVMESH;
        }
        Agent other = npc.otherLevel == null ? null : level.agent(actor.traits().agent());
        double radius = other == null ? actor.radius() : other.radius();
        double height = other == null ? actor.height() : other.height();
        Walker walker = crowd.addWalker(actor.id(), navigator, actor.feet(), radius, height);
        if (walker == null) {
            MeshNavigator bare =
                    Objects.requireNonNull(level.navmesh(actor.traits().agent()));
            walker = crowd.addCoveredWalker(actor.id(), navigator, bare, actor.feet(), radius, height);
        }
        if (walker == null) {
            return Start.START_OFF_MESH;
        }
        become(npc, walker);
        npc.jumpsShown = 0;
        return Start.STARTED;
    }

    private @Nullable MeshNavigator navigator(Npc npc) {
        String agent = npc.actor.traits().agent();
        Overlay overlay = world.overlay();
        if (npc.otherLevel != null) {
            return npc.otherLevel.navmesh(agent);
        }
        return overlay == null ? null : overlay.navmesh(agent);
    }

    /** Tells the crowd where an actor is that something else may have moved. */
    private Member update(Npc npc) {
        Actor actor = npc.actor;
        if (npc.member instanceof Walker walker && (walker.isBusy() || !npc.hasStrayed(walker, world.up()))) {
            return walker;
        }
        if (npc.member instanceof Bystander bystander
                && bystander.radius() == actor.radius()
                && bystander.height() == actor.height()) {
            bystander.moveTo(actor.feet());
            return bystander;
        }
        return standBy(npc);
    }

    private Member standBy(Npc npc) {
        Actor actor = npc.actor;
        release(actor);
        return become(npc, crowd().addBystander(actor.id(), actor.feet(), actor.radius(), actor.height()));
    }

    private Member become(Npc npc, Member member) {
        if (npc.member != null) {
            crowd().replace(npc.member, member);
        }
        npc.member = member;
        return member;
    }

    private void show(Walker walker) {
        Npc npc = npc(walker);
        Actor actor = npc.actor;
        Vec3 velocity = walker.velocity();
        boolean jumped = npc.jumpsShown != walker.jumpCount();
        boolean resting = !walker.isBusy() && velocity.equals(Vec3.ZERO);
        if (resting && !jumped && actor.driver() != Actor.Driver.CROWD) {
            return;
        }
        actor.setDriver(Actor.Driver.CROWD);
        if (jumped) {
            npc.jumpsShown = walker.jumpCount();
            showingJump = true;
            world.teleport(actor, walker.position().plus(world.up().times(actor.lift())), velocity);
            showingJump = false;
        } else {
            actor.moveFeetTo(walker.position());
            actor.setVelocity(velocity);
        }
        Facing.turn(actor, crowd().up(), TURNING_SPEED * npc.gait.speed(), world.stepSeconds());
        if (resting) {
            release(actor);
        }
    }

    private void release(Actor actor) {
        if (actor.driver() == Actor.Driver.CROWD) {
            actor.setDriver(world.bodies().of(actor) != null ? Actor.Driver.BODY : Actor.Driver.COAST);
        }
    }

    private void happened(Npc npc, CrowdEvent event) {
        boolean isNews = true;
        if (npc.onPatrol && npc.patrol != null && event != CrowdEvent.LINK) {
            isNews = npc.patrol.moveOn(event);
            pausing.add(npc);
            if (npc.member instanceof Walker walker) {
                walker.stop();
            }
        }
        if (isNews) {
            listener.accept(npc.actor, event);
        }
    }

    private void resumePatrols(double seconds) {
        List<Npc> due = new ArrayList<>();
        for (Npc npc : pausing) {
            Patrol patrol = Objects.requireNonNull(npc.patrol);
            patrol.pause -= seconds;
            if (patrol.pause <= 0) {
                due.add(npc);
            }
        }
        for (Npc npc : due) {
            pausing.remove(npc);
            nextLeg(npc, Objects.requireNonNull(npc.patrol), npc.gait);
        }
    }

    private Start nextLeg(Npc npc, Patrol patrol, Gait gait) {
        Start start = enlist(npc, gait, patrol);
        if (npc.member instanceof Walker walker) {
            // An earlier order to the same place must not pass for this one.
            walker.stop();
            walker.walkTo(patrol.goal(), gait);
        } else {
            patrol.pause = Patrol.RETRY;
            pausing.add(npc);
        }
        return start;
    }

    private void leavePatrol(Npc npc) {
        if (npc.onPatrol && npc.member instanceof Walker walker) {
            walker.stop();
        }
        npc.onPatrol = false;
        pausing.remove(npc);
    }

    private void dropPatrol(Npc npc) {
        leavePatrol(npc);
        waypointCount -= npc.patrol == null ? 0 : npc.patrol.waypoints.size();
        npc.patrol = null;
    }
}
