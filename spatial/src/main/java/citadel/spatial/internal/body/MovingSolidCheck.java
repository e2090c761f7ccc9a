package citadel.spatial.internal.body;

import citadel.map.Vec3;
import citadel.spatial.collision.Obstacle;
import citadel.spatial.collision.Shape;
import citadel.spatial.internal.collision.LevelCollision;
import citadel.spatial.movement.MoveLimits;
import citadel.spatial.movement.MoveVerdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Checks one player's moves against the solid actors and the moving obstacles near it, each with a {@link SolidTrack}. */
public final class MovingSolidCheck {
    /** How many obstacles are followed at once, and how many actors. Further obstacles count where they are now. */
    public static final int MAX_TRACKS = 16;

    private static final Outcome NONE = new Outcome(MoveVerdict.ACCEPTED, List.of());

    /** The result of a move, which counts only once it is {@linkplain #take taken}. */
    public static final class Outcome {
        public final MoveVerdict verdict;
        final List<SolidTrack> tracks;

        private Outcome(MoveVerdict verdict, List<SolidTrack> tracks) {
            this.verdict = verdict;
            this.tracks = tracks;
        }
    }

    private final LevelCollision collision;
    private List<SolidTrack> tracks = List.of();
    private int self;

    public MovingSolidCheck(LevelCollision collision) {
        this.collision = collision;
    }

    /** Sets the player's own actor, which is not in its way. */
    public void setActor(int actor) {
        self = actor;
    }

    int actor() {
        return self;
    }

    /** The obstacles near a move that a lagging client may have seen somewhere else. */
    List<Long> obstaclesNear(Vec3 from, Vec3 to, MoveLimits limits) {
        // A platform that the player has jumped from still counts.
        Vec3 below = collision.frame().up().direction().times(limits.jump() / 2);
        double reach = reach(from, to, limits) + limits.jump() / 2;
        return nearest(collision.movedNear(from.lerp(to, 0.5).minus(below), reach, limits.lag()), to);
    }

    /** Follows a move past these obstacles, and past the solid actors near it. */
    public Outcome follow(List<Long> obstacles, CoreMove move, MoveLimits limits) {
        Vec3 from = move.from();
        Vec3 to = move.to();
        List<Long> actors = nearest(collision.actorsNear(from.lerp(to, 0.5), reach(from, to, limits), self), from);
        if (obstacles.isEmpty() && actors.isEmpty()) {
            return NONE;
        }
        List<SolidTrack> next = new ArrayList<>();
        for (List<Long> ids : List.of(obstacles, actors)) {
            for (long id : ids) {
                SolidTrack track = SolidTrack.follow(collision, id, limits.lag(), trackOf(id), move);
                if (track == null) {
                    return new Outcome(id > 0 ? MoveVerdict.OBSTACLE : MoveVerdict.ACTOR, List.of());
                }
                next.add(track);
            }
        }
        return new Outcome(MoveVerdict.ACCEPTED, next);
    }

    /** Whether a line of the core meets a solid actor anywhere that a lagging client may have seen it. */
    boolean meetsActor(Shape core, Vec3 from, Vec3 to, MoveLimits limits) {
        return collision.actorsNear(from.lerp(to, 0.5), reach(from, to, limits), self).stream()
                .anyMatch(id -> SolidTrack.everMeets(collision, id, core, limits.lag(), from, to));
    }

    /** Whether the last move was followed for each of these solids. */
    boolean hasTracks(List<Long> ids) {
        return ids.stream().allMatch(id -> trackOf(id) != null);
    }

    public void take(Outcome outcome) {
        tracks = outcome.tracks;
    }

    /** Call this when the player has been put somewhere else. */
    public void forget() {
        tracks = List.of();
    }

    /** Call this when obstacles have moved the player, so that it is no longer where their tracks have it. */
    void forgetObstacles() {
        tracks = tracks.stream().filter(track -> !track.isObstacle()).toList();
    }

    private @Nullable SolidTrack trackOf(long id) {
        for (SolidTrack track : tracks) {
            if (track.id == id) {
                return track;
            }
        }
        return null;
    }

    private static double reach(Vec3 from, Vec3 to, MoveLimits limits) {
        return from.distanceTo(to) / 2 + limits.height() + 2 * limits.radius();
    }

    private List<Long> nearest(List<Long> ids, Vec3 point) {
        if (ids.size() <= MAX_TRACKS) {
            return ids;
        }
        return ids.stream()
                .sorted(Comparator.comparingDouble(id -> distance(id, point)))
                .limit(MAX_TRACKS)
                .toList();
    }

    /** To the solid's bounding sphere, so that a large one near by is not left out for small ones. */
    private double distance(long id, Vec3 point) {
        Obstacle solid = Objects.requireNonNull(collision.obstacleAgo(id, 0));
        double size =
                solid instanceof Obstacle.Box box ? box.size().length() / 2 : ((Obstacle.Cylinder) solid).radius();
        return solid.center().distanceTo(point) - size;
    }
}
