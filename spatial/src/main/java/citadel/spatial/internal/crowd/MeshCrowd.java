package citadel.spatial.internal.crowd;

import citadel.map.Agent;
import citadel.map.UpAxis;
import citadel.map.Vec3;
import citadel.spatial.internal.nav.MeshNavigator;
import citadel.spatial.movement.Crowd;
import citadel.spatial.movement.CrowdActor;
import citadel.spatial.movement.CrowdEvent;
import citadel.spatial.movement.WalkOptions;
import citadel.spatial.movement.WalkerStatus;
import citadel.spatial.nav.Navigator;
import java.util.HashMap;
import java.util.LinkedHashSet;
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

        Entry(CrowdActor actor) {
            this.actor = actor;
        }
    }

    private final Steering simulation;
    private final Vec3 up;
    private final Map<Integer, Entry> entries = new HashMap<>();
    /** The actors that something else has moved lately. The simulation already knows where the rest are. */
    private final Set<Entry> dirty = new LinkedHashSet<>();

    private final Consumer<Walker> steer = this::steer;
    private double stepSeconds;
    /** True while this crowd teleports an actor, so that the notice of that teleport is ignored. */
    private boolean teleporting;

    public MeshCrowd(UpAxis up, double usualRadius) {
        this.up = up.direction();
        simulation = new Steering(
                up, usualRadius, (walker, event) -> entry(walker).actor.report(event));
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
        if (teleporting || entry == null || !(entry.member instanceof Walker walker)) {
            return;
        }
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
        return walker(actor) != null;
    }

    @Override
    public boolean isBuried(CrowdActor actor) {
        Walker walker = walker(actor);
        return walker != null && walker.isBuried();
    }

    @Override
    public void walkTo(CrowdActor actor, Vec3 goal, WalkOptions options) {
        Walker walker = walker(actor);
        if (walker != null) {
            entry(actor).speed = options.speed();
            walker.walkTo(goal, options);
        }
    }

    @Override
    public void follow(CrowdActor actor, CrowdActor leader, double distance, WalkOptions options) {
        Walker walker = walker(actor);
        if (walker != null) {
            entry(actor).speed = options.speed();
            Entry ahead = entry(leader);
            walker.follow(ahead.member == null ? update(ahead) : ahead.member, distance, options);
        }
    }

    @Override
    public void stop(CrowdActor actor) {
        Walker walker = walker(actor);
        if (walker != null) {
            walker.stop();
        }
    }

    @Override
    public @Nullable WalkerStatus statusOf(CrowdActor actor, int maxPoints) {
        Walker walker = walker(actor);
        return walker == null ? null : StatusReader.of(walker, maxPoints);
    }

    @Override
    public void step(double seconds) {
        stepSeconds = seconds;
        if (simulation.wouldStep(seconds)) {
            dirty.removeIf(entry -> !(update(entry) instanceof PassiveMember passive && passive.needsUpdate));
        }
        simulation.advance(seconds, steer);
        simulation.deliverEvents();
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

    private Entry entry(CrowdActor actor) {
        return entries.computeIfAbsent(actor.id(), id -> new Entry(actor));
    }

    private Entry entry(Walker walker) {
        return Objects.requireNonNull(entries.get((int) walker.id));
    }
}
