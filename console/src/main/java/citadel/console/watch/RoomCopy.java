package citadel.console.watch;

import static citadel.console.watch.RoomSnapshot.rounded;

import citadel.console.watch.RoomSnapshot.ActorJson;
import citadel.console.watch.RoomSnapshot.MapState;
import citadel.console.watch.RoomSnapshot.NpcJson;
import citadel.console.watch.RoomSnapshot.ObstacleJson;
import citadel.console.watch.RoomSnapshot.PlayerJson;
import citadel.console.watch.RoomSnapshot.RefusedMoveJson;
import citadel.console.watch.RoomSnapshot.RoomLink;
import citadel.console.watch.RoomSnapshot.RoomTotals;
import citadel.console.watch.RoomSnapshot.ScriptError;
import citadel.engine.logic.RoomRunner;
import citadel.engine.maps.LoadedMap;
import citadel.engine.maps.MapSource;
import citadel.engine.session.Session;
import citadel.engine.sim.Simulation;
import citadel.engine.sync.RefusedMove;
import citadel.engine.world.WorldActor;
import citadel.engine.world.WorldState;
import citadel.map.OffMeshLink;
import citadel.spatial.Level;
import citadel.spatial.Overlay;
import citadel.spatial.collision.Obstacle;
import citadel.spatial.movement.WalkerStatus;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One room at one moment. It is immutable, holds nothing that the room can change, and keeps no old map in memory.
 *
 * @param level the room's, for as long as the room keeps it in memory
 */
record RoomCopy(RoomSnapshot snapshot, WeakReference<@Nullable Level> level) {
    private static final int MAX_OF_EACH = 1000;
    private static final int MAX_PATHS = 200;
    private static final int MAX_CORNERS = 32;

    private static final WalkerStatus NOT_WALKING = new WalkerStatus(WalkerStatus.State.IDLE, null, 0, List.of());

    /** Call it on the room's thread. */
    static RoomCopy of(RoomRunner room, MapSource maps) {
        Simulation simulation = room.simulation();
        WorldState world = simulation.state();
        Overlay overlay = world.overlay();
        Map<Long, Obstacle> obstacles = overlay == null ? Map.of() : overlay.obstacles();
        Map<Long, OffMeshLink> links = overlay == null ? Map.of() : overlay.links();
        double now = simulation.replication().now();
        RoomSnapshot snapshot = new RoomSnapshot(
                rounded(world.tick() * world.stepSeconds()),
                mapState(overlay, maps.current().find(room.spec().map())),
                world.frame().up(),
                world.frame().unitsPerMeter(),
                new RoomTotals(
                        room.players().size(),
                        world.actors().size() - world.players().size(),
                        obstacles.size(),
                        links.size()),
                first(room.players(), member -> player((Session) member, simulation)),
                npcs(world),
                first(obstacles.entrySet(), entry -> obstacle(entry.getKey(), entry.getValue())),
                first(links.entrySet(), entry -> new RoomLink(entry.getKey(), entry.getValue())),
                first(simulation.replication().refusedMoves(), move -> refusedMove(move, now)),
                first(room.recentFaults(), ScriptError::new));
        return new RoomCopy(snapshot, new WeakReference<>(overlay == null ? null : overlay.level()));
    }

    private static <T, J> List<J> first(Collection<T> items, Function<T, J> describe) {
        return items.stream().limit(MAX_OF_EACH).map(describe).toList();
    }

    private static MapState mapState(@Nullable Overlay overlay, @Nullable LoadedMap newest) {
        if (overlay == null) {
            return MapState.NONE;
        }
        if (newest == null) {
            return MapState.REMOVED;
        }
        return newest.level().equals(overlay.level()) ? MapState.CURRENT : MapState.REPLACED;
    }

    private static PlayerJson player(Session member, Simulation simulation) {
        WorldActor avatar = simulation.replication().has(member.id())
                ? simulation.replication().avatarOf(member.id())
                : null;
        return new PlayerJson(
                member.id(), member.userId(), member.isSuspended(), avatar == null ? null : actor(avatar));
    }

    private static ActorJson actor(WorldActor actor) {
        var turn = actor.rotation();
        return new ActorJson(
                actor.id(),
                actor.feet(),
                actor.velocity(),
                List.of(turn.x(), turn.y(), turn.z(), turn.w()),
                rounded(actor.radius()),
                rounded(actor.height()));
    }

    private static List<NpcJson> npcs(WorldState world) {
        List<NpcJson> npcs = new ArrayList<>();
        int paths = 0;
        for (WorldActor actor : world.actors()) {
            if (npcs.size() == MAX_OF_EACH) {
                break;
            }
            if (!actor.isPlayer()) {
                WalkerStatus status = Objects.requireNonNullElse(
                        world.npcs().statusOf(actor, paths < MAX_PATHS ? MAX_CORNERS : 0), NOT_WALKING);
                paths += status.path().isEmpty() ? 0 : 1;
                npcs.add(new NpcJson(
                        actor(actor),
                        actor.traits().archetype(),
                        stateOf(actor, status),
                        world.npcs().isOnPatrol(actor),
                        status.leader() == 0 ? null : status.leader(),
                        status.goal(),
                        status.path()));
            }
        }
        return npcs;
    }

    private static Enum<?> stateOf(WorldActor actor, WalkerStatus status) {
        if (status.state() != WalkerStatus.State.IDLE) {
            return status.state();
        }
        if (actor.driver() == WorldActor.Driver.BODY) {
            return RoomSnapshot.Drift.PHYSICS;
        }
        boolean coasts =
                actor.driver() == WorldActor.Driver.COAST && actor.velocity().length() > 0;
        return coasts ? RoomSnapshot.Drift.COASTING : WalkerStatus.State.IDLE;
    }

    private static ObstacleJson obstacle(long id, Obstacle obstacle) {
        if (obstacle instanceof Obstacle.Box box) {
            return new ObstacleJson(id, box.center(), box.size(), box.yaw(), null, null);
        }
        Obstacle.Cylinder cylinder = (Obstacle.Cylinder) obstacle;
        return new ObstacleJson(id, cylinder.center(), null, null, cylinder.radius(), cylinder.height());
    }

    private static RefusedMoveJson refusedMove(RefusedMove move, double now) {
        return new RefusedMoveJson(
                move.player(), move.verdict(), move.from(), move.to(), move.count(), rounded(now - move.atSeconds()));
    }
}
