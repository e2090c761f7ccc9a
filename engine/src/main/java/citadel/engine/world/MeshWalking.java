package citadel.engine.world;

import citadel.api.Npc.Start;
import citadel.map.Agent;
import citadel.map.UpAxis;
import citadel.map.Vec3;
import citadel.spatial.Level;
import citadel.spatial.crowd.Crowd;
import citadel.spatial.crowd.CrowdEvent;
import citadel.spatial.crowd.CrowdMember;
import citadel.spatial.crowd.PassiveMember;
import citadel.spatial.crowd.WalkOptions;
import citadel.spatial.crowd.Walker;
import citadel.spatial.crowd.WalkerStatus;
import citadel.spatial.nav.MeshNavigator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Walks actors on navmeshes. All others, players among them, are bystanders in their crowd. */
final class MeshWalking implements Walking {
    /** Below this share of its speed a walker is only being jostled, and does not turn. */
    private static final double TURNING_SPEED = 0.2;

    private final WorldState world;
    private final BiConsumer<WorldActor, CrowdEvent> listener;
    private final Map<Long, CrowdPart> parts = new HashMap<>();

    /** Those whom something else has lately moved. The crowd need not hear of the rest again. */
    private final Set<CrowdPart> stirred = new LinkedHashSet<>();

    private @Nullable Crowd crowd;
    private boolean showingJump;

    /** The world is still being built, so this only keeps it. */
    MeshWalking(WorldState world, BiConsumer<WorldActor, CrowdEvent> listener) {
        this.world = world;
        this.listener = listener;
    }

    @Override
    public boolean isWalker(WorldActor actor) {
        return walker(actor) != null;
    }

    @Override
    public boolean isBuried(WorldActor actor) {
        Walker walker = walker(actor);
        return walker != null && walker.isBuried();
    }

    @Override
    public void walkTo(WorldActor actor, Vec3 goal, WalkOptions gait) {
        Walker walker = walker(actor);
        if (walker != null) {
            part(actor).speed = gait.speed();
            walker.walkTo(goal, gait);
        }
    }

    @Override
    public void follow(WorldActor actor, WorldActor leader, double distance, WalkOptions gait) {
        Walker walker = walker(actor);
        if (walker != null) {
            part(actor).speed = gait.speed();
            CrowdPart ahead = part(leader);
            walker.follow(ahead.member == null ? update(ahead) : ahead.member, distance, gait);
        }
    }

    @Override
    public void stop(WorldActor actor) {
        Walker walker = walker(actor);
        if (walker != null) {
            walker.stop();
        }
    }

    @Override
    public @Nullable WalkerStatus outlookOf(WorldActor actor, int maxCorners) {
        Walker walker = walker(actor);
        return walker == null ? null : WalkerStatus.of(walker, maxCorners);
    }

    @Override
    public void step(double seconds) {
        if (crowd != null) {
            if (crowd.wouldStep(seconds)) {
                stirred.removeIf(part -> !(update(part) instanceof PassiveMember bystander && bystander.isStirring()));
            }
            crowd.advance(seconds, this::show);
            crowd.deliverEvents();
        }
    }

    @Override
    public void spawned(WorldActor actor) {
        stir(actor);
    }

    @Override
    public void moved(WorldActor actor, Vec3 from) {
        stir(actor);
    }

    private void stir(WorldActor actor) {
        if (crowd != null && actor.driver() != WorldActor.Driver.CROWD) {
            stirred.add(part(actor));
        }
    }

    @Override
    public void teleported(WorldActor actor) {
        stir(actor);
        CrowdPart part = parts.get((long) actor.id());
        if (showingJump || part == null || !(part.member instanceof Walker walker)) {
            return;
        }
        boolean busy = walker.isBusy();
        if ((busy || actor.velocity().equals(Vec3.ZERO)) && walker.teleport(actor.feet())) {
            part.jumpsShown = walker.jumpCount();
            return;
        }
        standBy(part);
        if (busy) {
            listener.accept(actor, CrowdEvent.UNREACHABLE);
        }
    }

    @Override
    public void despawned(WorldActor actor) {
        CrowdPart part = parts.remove((long) actor.id());
        if (part != null) {
            stirred.remove(part);
            if (part.member != null) {
                crowd().remove(part.member);
            }
        }
    }

    @Override
    public Start join(WorldActor actor, Level level, boolean isWorlds) {
        CrowdPart part = part(actor);
        if (part.member != null && update(part) instanceof Walker) {
            return Start.STARTED;
        }
        String agent = actor.traits().agent();
        MeshNavigator navigator =
                isWorlds ? Objects.requireNonNull(world.overlay()).navmesh(agent) : level.navmesh(agent);
        if (navigator == null) {
            return Start.NO_NAVMESH;
        }
        UpAxis up = level.map().requireFrame().up();
        if (crowd == null) {
            crowd = new Crowd(
                    world.overlay() == null ? up : world.frame().up(),
                    level.map().agentOrDefault().radius(),
                    (walker, event) -> listener.accept(part(walker).actor, event));
            world.actors().forEach(this::stir);
        }
        if (crowd.up() != up) {
            return Start.NO_NAVMESH;
        }
        Agent other = isWorlds ? null : level.agent(agent);
        double radius = other == null ? actor.radius() : other.radius();
        double height = other == null ? actor.height() : other.height();
        Walker walker = crowd.addWalker(actor.id(), navigator, actor.feet(), radius, height);
        if (walker == null) {
            MeshNavigator bare = Objects.requireNonNull(level.navmesh(agent));
            walker = crowd.addCoveredWalker(actor.id(), navigator, bare, actor.feet(), radius, height);
        }
        if (walker == null) {
            return Start.START_OFF_MESH;
        }
        become(part, walker);
        part.jumpsShown = 0;
        part.hasOwnSize = isWorlds;
        return Start.STARTED;
    }

    /** Tells the crowd where an actor is that something else may have moved. */
    private CrowdMember update(CrowdPart part) {
        WorldActor actor = part.actor;
        if (part.member instanceof Walker walker && (walker.isBusy() || !part.hasStrayed(walker, world.up()))) {
            return walker;
        }
        if (part.member instanceof PassiveMember bystander
                && bystander.radius() == actor.radius()
                && bystander.height() == actor.height()) {
            bystander.moveTo(actor.feet());
            return bystander;
        }
        return standBy(part);
    }

    private CrowdMember standBy(CrowdPart part) {
        WorldActor actor = part.actor;
        world.bodies().takeBack(actor);
        return become(part, crowd().addBystander(actor.id(), actor.feet(), actor.radius(), actor.height()));
    }

    private CrowdMember become(CrowdPart part, CrowdMember member) {
        if (part.member != null) {
            crowd().replace(part.member, member);
        }
        part.member = member;
        return member;
    }

    private void show(Walker walker) {
        CrowdPart part = part(walker);
        WorldActor actor = part.actor;
        Vec3 velocity = walker.velocity();
        boolean jumped = part.jumpsShown != walker.jumpCount();
        boolean resting = !walker.isBusy() && velocity.equals(Vec3.ZERO);
        if (resting && !jumped && actor.driver() != WorldActor.Driver.CROWD) {
            return;
        }
        actor.setDriver(WorldActor.Driver.CROWD);
        if (jumped) {
            part.jumpsShown = walker.jumpCount();
            showingJump = true;
            world.teleport(actor, walker.position().plus(world.up().times(actor.lift())), velocity);
            showingJump = false;
        } else {
            actor.moveFeetTo(walker.position());
            actor.setVelocity(velocity);
        }
        Facing.turn(actor, crowd().up(), TURNING_SPEED * part.speed, world.stepSeconds());
        if (resting) {
            world.bodies().takeBack(actor);
        }
    }

    private @Nullable Walker walker(WorldActor actor) {
        CrowdPart part = parts.get((long) actor.id());
        return part != null && part.member instanceof Walker walker ? walker : null;
    }

    private CrowdPart part(WorldActor actor) {
        return parts.computeIfAbsent((long) actor.id(), id -> new CrowdPart(actor));
    }

    private CrowdPart part(Walker walker) {
        return Objects.requireNonNull(parts.get(walker.id()));
    }

    private Crowd crowd() {
        return Objects.requireNonNull(crowd);
    }
}
