package citadel.console.watch;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_NULL;

import citadel.engine.logic.GameFault;
import citadel.map.OffMeshLink;
import citadel.map.UpAxis;
import citadel.map.Vec3;
import citadel.server.http.Json;
import citadel.spatial.movement.MoveVerdict;
import citadel.spatial.movement.WalkerStatus;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that is in a room at one moment. Vectors are rounded to four decimals.
 *
 * @param time the age of the room's world, in seconds
 * @param mapVersion `current` if the room has the catalog's version of its map, `replaced` or `removed` if the catalog has
 *     changed since, and `none` if the room has no map
 * @param totals how many of each there are, since the lists may be cut short
 */
record RoomSnapshot(
        double time,
        MapState mapVersion,
        UpAxis up,
        double unitsPerMeter,
        RoomTotals totals,
        List<PlayerJson> players,
        List<NpcJson> npcs,
        List<ObstacleJson> obstacles,
        List<RoomLink> links,
        List<RefusedMoveJson> refusedMoves,
        List<ScriptError> errors) {
    /** Four decimals halve the text, and lose nothing that can be seen. */
    static final Json WRITER = new Json(RoomSnapshot::rounded);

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
     */
    record ActorJson(int id, Vec3 feet, Vec3 velocity, List<Number> rotation, double radius, double height) {}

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

    static double rounded(double value) {
        return Math.rint(value * 1e4) / 1e4 + 0.0;
    }
}
