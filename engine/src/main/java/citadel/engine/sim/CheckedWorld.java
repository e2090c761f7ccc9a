package citadel.engine.sim;

import static citadel.engine.world.Checks.vector;

import citadel.api.Actor;
import citadel.api.ActorHit;
import citadel.api.ActorSpec;
import citadel.api.ArgumentException;
import citadel.api.Interest;
import citadel.api.LevelMap;
import citadel.api.LimitException;
import citadel.api.Npc;
import citadel.api.ObstacleMove;
import citadel.api.Player;
import citadel.api.PlayerLimits;
import citadel.api.PropertySet;
import citadel.api.World;
import citadel.engine.maps.LoadedMap;
import citadel.engine.maps.MapView;
import citadel.engine.query.CheckedQueries;
import citadel.engine.sync.Replication;
import citadel.engine.world.Checks;
import citadel.engine.world.NpcActor;
import citadel.engine.world.VolumeTracker;
import citadel.engine.world.WorldActor;
import citadel.engine.world.WorldState;
import citadel.map.Agent;
import citadel.map.Frame;
import citadel.map.Marker;
import citadel.map.OffMeshLink;
import citadel.map.Vec3;
import citadel.spatial.Level;
import citadel.spatial.Overlay;
import citadel.spatial.collision.Obstacle;
import citadel.spatial.movement.MovementRules;
import citadel.spatial.movement.WalkOptions;
import citadel.spatial.nav.Navigator;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The {@link World} of one room or of the lobby. It checks what game logic asks for, and applies the room's limits. */
final class CheckedWorld extends CheckedQueries implements World {
    private static final String SPEC = "spec";
    private static final String OBSTACLE = "obstacle";
    /** In squares of the agent's radius. An obstacle costs time and memory for each polygon that it covers. */
    private static final double MAX_OBSTACLE_AREA = 1e8;

    private final WorldState state;
    private final Replication replication;
    private final @Nullable LoadedMap map;
    private final @Nullable LevelMap ownMap;
    private final MapView maps;
    private final WorldLimits limits;
    private boolean wantsNpcEvents = true;
    private boolean wantsVolumeEvents = true;
    private @Nullable VolumeTracker volumes;

    CheckedWorld(WorldState state, Replication replication, @Nullable LoadedMap map, MapView maps, WorldLimits limits) {
        super(map, state.overlay(), limits.queries, limits.random);
        this.state = state;
        this.replication = replication;
        this.map = map;
        this.maps = maps;
        this.limits = limits;
        ownMap = map == null ? null : limits.queried(map);
        state.npcs().setListener((npc, event) -> {
            if (wantsNpcEvents) {
                state.post(() -> state.callHook("onNpcEvent", logic -> logic.onNpcEvent((Npc) npc, event)));
            }
        });
    }

    /** Volumes are watched from here on, unless the game has turned that off while it was being made. */
    void start(boolean hearsNpcs, boolean hearsVolumes) {
        wantsNpcEvents &= hearsNpcs;
        setEventsEnabled(EventType.VOLUME, wantsVolumeEvents && hearsVolumes);
    }

    @Override
    public void setEventsEnabled(EventType type, boolean enabled) {
        checkThread();
        if (type == EventType.NPC) {
            wantsNpcEvents = enabled;
            return;
        }
        wantsVolumeEvents = enabled;
        if (enabled && volumes == null && map != null) {
            volumes = VolumeTracker.start(state, map.markers(), this::crossed);
        } else if (!enabled && volumes != null) {
            state.removeListener(volumes);
            volumes = null;
        }
    }

    @Override
    protected void checkThread() {
        state.checkThread();
    }

    private void crossed(Actor actor, Marker volume, boolean entered) {
        if (entered) {
            state.callHook("onVolumeEnter", logic -> logic.onVolumeEnter(actor, volume));
        } else {
            state.callHook("onVolumeExit", logic -> logic.onVolumeExit(actor, volume));
        }
    }

    @Override
    public Frame frame() {
        return state.frame();
    }

    @Override
    public @Nullable LevelMap map() {
        return ownMap;
    }

    @Override
    public @Nullable LevelMap map(String name) {
        checkThread();
        LoadedMap found = maps.find(name);
        return found == null ? null : limits.queried(found);
    }

    @Override
    public List<String> mapNames() {
        checkThread();
        return maps.names();
    }

    @Override
    public long memoryBytes() {
        checkThread();
        return state.heapBytes();
    }

    @Override
    public Npc spawn(ActorSpec spec) {
        checkThread();
        Level otherLevel = otherLevel(spec.map());
        WorldActor.Traits traits = traits(spec, otherLevel);
        vector("position", spec.position());
        Marker.Rotation rotation = Checks.rotation(SPEC, spec.rotation());
        List<Vec3> waypoints = spec.waypoints();
        if (waypoints != null) {
            state.npcs().checkWaypoints(waypoints);
        }
        if (!state.admitsActor()) {
            throw new LimitException("a room may have " + limits.actorsPerRoom
                    + " actors; despawn those it no longer needs, or raise limits." + WorldLimits.ACTORS);
        }
        if (!replication.hasSpaceForActor()) {
            throw new LimitException("there is no memory to tell this room's players of another actor;"
                    + " despawn some, or raise limits.replication_bytes");
        }
        state.events().checkSpaceFor("moves");
        NpcActor npc = state.spawn(traits, spec.position(), rotation);
        state.solids().set(npc, spec.solid());
        if (otherLevel != null) {
            state.npcs().useLevel(npc, otherLevel);
        }
        if (waypoints != null && traits.speed() > 0) {
            state.npcs().patrol(npc, waypoints, 0, WalkOptions.at(traits.speed()));
        }
        return npc;
    }

    private WorldActor.Traits traits(ActorSpec spec, @Nullable Level otherLevel) {
        int archetype = spec.archetype();
        Checks.require(
                archetype >= 0 && archetype <= Actor.MAX_ARCHETYPE,
                SPEC,
                "archetype",
                "an integer from 0 to 65535",
                archetype);
        // With no map any agent will do, since the same code may run in the lobby too.
        Agent agent = map == null ? state.defaultAgent() : Checks.agent(SPEC, map.level(), spec.agent());
        double scale =
                otherLevel == null ? 1 : otherLevel.map().requireFrame().unitsPerMeter() / frame().unitsPerMeter();
        double speed = Objects.requireNonNullElse(
                spec.speed(), scale * state.defaultTraits(archetype).speed());
        return new WorldActor.Traits(
                archetype,
                spec.agent(),
                Checks.positive(SPEC, "radius", Objects.requireNonNullElse(spec.radius(), agent.radius())),
                Checks.positive(SPEC, "height", Objects.requireNonNullElse(spec.height(), agent.height())),
                Math.max(0, Checks.finite(SPEC, "speed", speed)));
    }

    /** The map of that name, or null if that is the room's own. */
    private @Nullable Level otherLevel(@Nullable String name) {
        LoadedMap found = name == null ? map : maps.find(name);
        if (name != null && found == null) {
            throw new ArgumentException(SPEC, "there is no map '" + name + "'; map_names() lists the maps");
        }
        return found == null || (map != null && map.name().equals(found.name())) ? null : found.level();
    }

    @Override
    public @Nullable Actor actor(int id) {
        checkThread();
        return state.actor(id);
    }

    @Override
    public List<Actor> actors() {
        checkThread();
        return List.copyOf(state.actors());
    }

    @Override
    public List<Actor> actorsNear(Vec3 point, double radius) {
        checkThread();
        vector("point", point);
        Checks.length("radius", radius);
        return state.actors().stream()
                .filter(actor -> actor.position().distanceTo(point) <= radius)
                .sorted(Comparator.comparingDouble(actor -> actor.position().distanceTo(point)))
                .map(Actor.class::cast)
                .toList();
    }

    @Override
    public @Nullable ActorHit raycastActors(
            Vec3 origin, Vec3 displacement, @Nullable Player seenBy, @Nullable Actor ignored) {
        checkThread();
        return replication.raycast(
                vector("origin", origin),
                vector("displacement", displacement),
                seenBy != null && isHere(seenBy) ? seenBy.id() : 0,
                ignored instanceof WorldActor actor ? actor : null);
    }

    @Override
    public long addObstacle(Obstacle obstacle) {
        vector("center", obstacle.center());
        Checks.finite(OBSTACLE, "yaw", obstacle.yaw());
        if (obstacle instanceof Obstacle.Box box) {
            Vec3 size = vector("size", box.size());
            if (size.x() <= 0 || size.y() <= 0 || size.z() <= 0) {
                throw new ArgumentException(OBSTACLE, "each part of size must be above 0");
            }
        } else if (obstacle instanceof Obstacle.Cylinder cylinder) {
            Checks.positive(OBSTACLE, "radius", cylinder.radius());
            Checks.positive(OBSTACLE, "height", cylinder.height());
        }
        Overlay overlay = requireOverlay();
        checkSpaceFor(overlay.obstacles().size(), "obstacles");
        if (overlay.coveredAreaWith(obstacle) > MAX_OBSTACLE_AREA) {
            throw new LimitException("a room's obstacles may together cover a square that is 10000 agent radii wide");
        }
        return state.platforms().add(obstacle);
    }

    @Override
    public boolean removeObstacle(long id) {
        checkThread();
        return state.platforms().remove(id);
    }

    @Override
    public boolean moveObstacle(long id, ObstacleMove move) {
        checkThread();
        vector("center", Objects.requireNonNullElse(move.center(), Vec3.ZERO));
        Checks.finite("move", "yaw", Objects.requireNonNullElse(move.yaw(), 0.0));
        Checks.within("move", "seconds", move.seconds(), 0, ObstacleMove.MAX_SECONDS);
        return state.platforms().move(id, move.center(), move.yaw(), move.seconds());
    }

    @Override
    public @Nullable Obstacle obstacle(long id) {
        checkThread();
        return map == null ? null : requireOverlay().obstacles().get(id);
    }

    @Override
    public boolean isObstacleMoving(long id) {
        checkThread();
        return state.platforms().isMoving(id);
    }

    @Override
    public long addLink(OffMeshLink link) {
        Overlay overlay = requireOverlay();
        String problem = overlay.rules().whyUnsupported(MovementRules.Feature.LINKS);
        if (problem != null) {
            throw new LimitException(problem);
        }
        checkSpaceFor(overlay.links().size(), "links");
        checkWalkable("from", overlay.level(), link.from());
        checkWalkable("to", overlay.level(), link.to());
        return overlay.addLink(link);
    }

    @Override
    public boolean removeLink(long id) {
        return map != null && requireOverlay().removeLink(id);
    }

    /** Any agent will do. Obstacles do not count, since one that is there now may be removed. */
    private static void checkWalkable(String end, Level level, Vec3 point) {
        vector(end, point);
        for (String agent : level.agentNames()) {
            Navigator navigator = level.navigator(agent);
            if (navigator != null && navigator.isReachable(point, point)) {
                return;
            }
        }
        throw new ArgumentException(end, "must be on the navmesh");
    }

    private void checkSpaceFor(int count, String what) {
        if (count >= limits.obstaclesPerRoom) {
            limits.refused(WorldLimits.OBSTACLES);
            throw new LimitException("a room may have " + limits.obstaclesPerRoom + " " + what
                    + "; remove some, or raise limits." + WorldLimits.OBSTACLES);
        }
    }

    private Overlay requireOverlay() {
        checkThread();
        Overlay overlay = state.overlay();
        if (overlay == null) {
            throw new NoMapException();
        }
        return overlay;
    }

    @Override
    public @Nullable Actor avatar(Player player) {
        return isHere(player) ? replication.avatarOf(player.id()) : null;
    }

    @Override
    public boolean place(Player player, Vec3 position) {
        vector("position", position);
        return ifHere(player, () -> replication.place(player.id(), position));
    }

    @Override
    public List<Vec3> spawnPoints() {
        checkThread();
        return replication.spawnPoints();
    }

    @Override
    public PropertySet properties() {
        checkThread();
        return state.properties();
    }

    @Override
    public @Nullable PropertySet properties(Player player) {
        return isHere(player) ? replication.propertiesOf(player.id()) : null;
    }

    @Override
    public PlayerLimits limits() {
        checkThread();
        return replication.limits();
    }

    @Override
    public PlayerLimits limits(Player player) {
        return isHere(player) ? replication.limits(player.id()) : limits();
    }

    @Override
    public void setLimits(@Nullable PlayerLimits playerLimits) {
        checkThread();
        LimitChecks.check(playerLimits);
        replication.setLimits(playerLimits);
    }

    @Override
    public boolean setLimits(Player player, @Nullable PlayerLimits playerLimits) {
        LimitChecks.check(playerLimits);
        return ifHere(player, () -> replication.setLimits(player.id(), playerLimits));
    }

    @Override
    public void setInterest(@Nullable Interest interest) {
        checkThread();
        check(interest);
        replication.setInterest(Objects.requireNonNullElse(interest, Interest.EVERYTHING));
    }

    @Override
    public boolean setInterest(Player player, @Nullable Interest interest) {
        check(interest);
        return ifHere(player, () -> replication.setInterest(player.id(), interest));
    }

    private static void check(@Nullable Interest interest) {
        if (interest != null) {
            Checks.limit("interest", "distance", interest.distance());
            vector("from", Objects.requireNonNullElse(interest.fromPoint(), Vec3.ZERO));
        }
    }

    /** The lobby's players include those who are in rooms, and they have no part in the lobby's world. */
    private boolean isHere(Player player) {
        checkThread();
        return replication.has(player.id());
    }

    private boolean ifHere(Player player, Runnable change) {
        boolean here = isHere(player);
        if (here) {
            change.run();
        }
        return here;
    }
}
