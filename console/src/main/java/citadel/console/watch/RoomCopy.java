package citadel.console.watch;

import citadel.engine.logic.GameFault;
import citadel.engine.logic.RoomRunner;
import citadel.engine.maps.LoadedMap;
import citadel.engine.maps.MapSource;
import citadel.engine.room.Session;
import citadel.engine.sim.Simulation;
import citadel.engine.sync.RefusedMove;
import citadel.engine.world.WorldActor;
import citadel.engine.world.WorldState;
import citadel.map.Frame;
import citadel.map.Marker.Rotation;
import citadel.map.OffMeshLink;
import citadel.map.Vec3;
import citadel.spatial.Level;
import citadel.spatial.Overlay;
import citadel.spatial.collision.Obstacle;
import citadel.spatial.movement.WalkerStatus;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One room at one moment. It is immutable, holds nothing that the room can change, and keeps no old map in memory.
 *
 * @param seconds the room's age, on the clock of the refused moves
 * @param worldSeconds the time up to which the actors have been moved
 * @param level the room's, for as long as the room keeps it in memory
 */
record RoomCopy(
        double seconds,
        double worldSeconds,
        Frame frame,
        MapVersion mapVersion,
        WeakReference<@Nullable Level> level,
        Some<Player> players,
        Some<Npc> npcs,
        Some<Map.Entry<Long, Obstacle>> obstacles,
        Some<Map.Entry<Long, OffMeshLink>> links,
        List<RefusedMove> refusedMoves,
        List<GameFault> faults) {

    private static final int MAX_OF_EACH = 1000;
    private static final int MAX_PATHS = 200;
    private static final int MAX_CORNERS = 32;

    /** The room's map beside the catalog's of that name. */
    enum MapVersion {
        CURRENT,
        REPLACED,
        REMOVED,
        /** The room has no map. */
        NONE
    }

    /** The oldest of {@code total} things. */
    record Some<T>(List<T> items, int total) {}

    record Figure(int id, Vec3 feet, Vec3 velocity, Rotation rotation, double radius, double height) {
        static Figure of(WorldActor actor) {
            return new Figure(
                    actor.id(), actor.feet(), actor.velocity(), actor.rotation(), actor.radius(), actor.height());
        }
    }

    record Player(
            long id,
            @Nullable String userId,
            boolean suspended,
            @Nullable Figure avatar) {}

    record Npc(
            Figure figure,
            int archetype,
            WorldActor.Driver driver,
            boolean onPatrol,
            @Nullable WalkerStatus outlook) {}

    /** On the room's strand. */
    static RoomCopy of(RoomRunner room, MapSource maps) {
        Simulation simulation = (Simulation) room.roomWorld();
        WorldState world = simulation.state();
        Overlay overlay = world.overlay();
        return new RoomCopy(
                simulation.replication().now(),
                world.tick() * world.stepSeconds(),
                world.frame(),
                versionOf(overlay, maps.current().find(room.spec().map())),
                new WeakReference<>(overlay == null ? null : overlay.level()),
                new Some<>(
                        room.players().stream()
                                .map(Session.class::cast)
                                .limit(MAX_OF_EACH)
                                .map(member -> player(member, simulation))
                                .toList(),
                        room.players().size()),
                npcs(world),
                some(overlay == null ? Map.of() : overlay.obstacles()),
                some(overlay == null ? Map.of() : overlay.links()),
                simulation.replication().refusedMoves(),
                room.recentFaults());
    }

    private static MapVersion versionOf(@Nullable Overlay overlay, @Nullable LoadedMap newest) {
        if (overlay == null) {
            return MapVersion.NONE;
        }
        if (newest == null) {
            return MapVersion.REMOVED;
        }
        return newest.level().equals(overlay.level()) ? MapVersion.CURRENT : MapVersion.REPLACED;
    }

    private static Player player(Session member, Simulation simulation) {
        WorldActor avatar = simulation.replication().has(member.id())
                ? simulation.replication().avatarOf(member.id())
                : null;
        return new Player(
                member.id(), member.userId(), member.isSuspended(), avatar == null ? null : Figure.of(avatar));
    }

    private static Some<Npc> npcs(WorldState world) {
        List<Npc> npcs = new ArrayList<>();
        int paths = 0;
        for (WorldActor actor : world.actors()) {
            if (npcs.size() == MAX_OF_EACH) {
                break;
            }
            if (!actor.isPlayer()) {
                WalkerStatus outlook = world.npcs().statusOf(actor, paths < MAX_PATHS ? MAX_CORNERS : 0);
                paths += outlook == null || outlook.path().isEmpty() ? 0 : 1;
                npcs.add(new Npc(
                        Figure.of(actor),
                        actor.traits().archetype(),
                        actor.driver(),
                        world.npcs().isOnPatrol(actor),
                        outlook));
            }
        }
        return new Some<>(npcs, world.actors().size() - world.players().size());
    }

    private static <T> Some<Map.Entry<Long, T>> some(Map<Long, T> all) {
        return new Some<>(
                all.entrySet().stream()
                        .limit(MAX_OF_EACH)
                        .map(entry -> Map.entry(entry.getKey(), entry.getValue()))
                        .toList(),
                all.size());
    }
}
