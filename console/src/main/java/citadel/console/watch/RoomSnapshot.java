package citadel.console.watch;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_NULL;

import citadel.api.PlainValue;
import citadel.api.PropertySet;
import citadel.engine.logic.GameFault;
import citadel.engine.logic.RoomRunner;
import citadel.engine.maps.LoadedMap;
import citadel.engine.maps.MapSource;
import citadel.engine.session.Session;
import citadel.engine.sim.Simulation;
import citadel.engine.sync.RefusedMove;
import citadel.engine.world.WorldActor;
import citadel.engine.world.WorldState;
import citadel.map.OffMeshLink;
import citadel.map.UpAxis;
import citadel.map.Vec3;
import citadel.server.http.Json;
import citadel.spatial.Overlay;
import citadel.spatial.collision.Obstacle;
import citadel.spatial.movement.MoveVerdict;
import citadel.spatial.movement.WalkerStatus;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * All that is in a room at one moment. Vectors are rounded to four decimals.
 *
 * @param time the age of the room's world, in seconds
 * @param mapVersion `current` if the room has the catalog's version of its map, `replaced` or `removed` if the catalog has
 *     changed since, and `none` if the room has no map
 * @param totals how many of each there are, since the lists may be cut short
 * @param properties the room's own, as text. It is absent if there are none.
 */
record RoomSnapshot(
        double time,
        MapState mapVersion,
        UpAxis up,
        double unitsPerMeter,
        RoomTotals totals,
        @JsonInclude(NON_NULL) @Nullable Map<String, String> properties,
        List<PlayerJson> players,
        List<NpcJson> npcs,
        List<ObstacleJson> obstacles,
        List<RoomLink> links,
        List<RefusedMoveJson> refusedMoves,
        List<ScriptError> errors) {
    /** Four decimals halve the text, and lose nothing that can be seen. */
    static final Json WRITER = new Json(RoomSnapshot::rounded);

    private static final int MAX_OF_EACH = 1000;
    private static final int MAX_PATHS = 200;
    private static final int MAX_CORNERS = 32;
    private static final int MAX_PROPERTIES = 32;
    private static final int MAX_PROPERTY_BYTES = 512;

    private static final WalkerStatus NOT_WALKING = new WalkerStatus(WalkerStatus.State.IDLE, null, 0, List.of());

    enum MapState {
        CURRENT,
        REPLACED,
        REMOVED,
        NONE
    }

    /** What moves an NPC that has no order. */
    enum Drift {
        PHYSICS,
        COASTING
    }

    enum Severity {
        ERROR,
        WARNING
    }

    record RoomTotals(int players, int npcs, int obstacles, int links) {}

    /**
     * The place and size of an actor.
     *
     * @param rotation a quaternion: x, y, z, w
     * @param properties as text. It is absent if there are none.
     */
    record ActorJson(
            int id,
            Vec3 feet,
            Vec3 velocity,
            List<Number> rotation,
            double radius,
            double height,
            @JsonInclude(NON_NULL) @Nullable Map<String, String> properties) {}

    record PlayerJson(
            long id,
            @Nullable String userId,
            boolean suspended,
            @Nullable ActorJson avatar) {}

    /**
     * An actor that is not an avatar.
     *
     * @param following the id of the actor that it follows
     * @param path the corners of its route. A path that is cut short ends before `goal`
     */
    record NpcJson(
            @JsonUnwrapped ActorJson actor,
            int archetype,

            @Json.OneOf({WalkerStatus.State.class, Drift.class})
            Enum<?> state,

            boolean patrolling,
            @Nullable Long following,
            @Nullable Vec3 goal,
            List<Vec3> path) {}

    /** A box has `size` and `yaw`, and a cylinder has `radius` and `height`. */
    @JsonInclude(NON_NULL)
    record ObstacleJson(
            long id,
            Vec3 center,
            @Nullable Vec3 size,
            @Nullable Double yaw,
            @Nullable Double radius,
            @Nullable Double height) {}

    record RoomLink(long id, @JsonUnwrapped OffMeshLink link) {}

    /** Moves of one player that were refused for one reason, within two radii of each other. */
    record RefusedMoveJson(
            long player,

            @Json.OneOf(value = MoveVerdict.class, except = "ACCEPTED")
            MoveVerdict reason,

            Vec3 from,
            Vec3 to,
            long count,
            double secondsAgo) {}

    /**
     * The failures of one hook at one line, with the latest message and room.
     *
     * @param node present only in a cluster
     */
    record ScriptError(
            GameFault.Site where,
            @Nullable Long room,
            Severity level,
            String hook,
            String message,
            long count,
            Instant lastAt,
            List<String> traceback,
            @JsonInclude(NON_NULL) @Nullable String node) {
        ScriptError(GameFault fault) {
            this(
                    fault.site(),
                    fault.roomId() == 0 ? null : fault.roomId(),
                    fault.isWarning() ? Severity.WARNING : Severity.ERROR,
                    fault.hook(),
                    fault.message(),
                    fault.count(),
                    fault.lastAt().truncatedTo(ChronoUnit.MILLIS),
                    fault.traceback(),
                    null);
        }
    }

    /** Call it on the room's thread. The result is immutable, and holds nothing that the room can change. */
    static RoomSnapshot of(RoomRunner room, MapSource maps) {
        Simulation simulation = room.simulation();
        WorldState world = simulation.state();
        Overlay overlay = world.overlay();
        Map<Long, Obstacle> obstacles = overlay == null ? Map.of() : overlay.obstacles();
        Map<Long, OffMeshLink> links = overlay == null ? Map.of() : overlay.links();
        double now = simulation.replication().now();
        return new RoomSnapshot(
                rounded(world.tick() * world.stepSeconds()),
                mapState(overlay, maps.current().find(room.spec().map())),
                world.frame().up(),
                world.frame().unitsPerMeter(),
                new RoomTotals(
                        room.players().size(),
                        world.actors().size() - world.players().size(),
                        obstacles.size(),
                        links.size()),
                properties(world.propertiesOrNull()),
                first(room.players(), member -> player((Session) member, simulation)),
                npcs(world),
                first(obstacles.entrySet(), entry -> obstacle(entry.getKey(), entry.getValue())),
                first(links.entrySet(), entry -> new RoomLink(entry.getKey(), entry.getValue())),
                first(simulation.replication().refusedMoves(), move -> refusedMove(move, now)),
                first(room.recentFaults(), ScriptError::new));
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
                rounded(actor.height()),
                properties(actor.propertiesOrNull()));
    }

    /** As text, because a value may hold what JSON cannot, such as NaN or a table that is a key. */
    private static @Nullable Map<String, String> properties(@Nullable PropertySet set) {
        if (set == null) {
            return null;
        }
        Map<String, String> shown = new TreeMap<>();
        set.toMap().entrySet().stream().limit(MAX_PROPERTIES).forEach(entry -> {
            PlainValue value = entry.getValue();
            shown.put(entry.getKey(), value.sizeBytes() <= MAX_PROPERTY_BYTES ? value.toString() : "…");
        });
        return shown.isEmpty() ? null : shown;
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
                        actor.archetype(),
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
            return Drift.PHYSICS;
        }
        boolean coasts =
                actor.driver() == WorldActor.Driver.COAST && actor.velocity().length() > 0;
        return coasts ? Drift.COASTING : WalkerStatus.State.IDLE;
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

    private static double rounded(double value) {
        return Math.rint(value * 1e4) / 1e4 + 0.0;
    }
}
