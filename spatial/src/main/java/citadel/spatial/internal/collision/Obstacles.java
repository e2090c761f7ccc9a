package citadel.spatial.internal.collision;

import citadel.map.UpAxis;
import citadel.map.Vec3;
import citadel.spatial.collision.Hit;
import citadel.spatial.collision.Obstacle;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The obstacles and solid actors of one room. Changes and queries take logarithmic time. Times are in seconds. For that
 * room's thread.
 */
public final class Obstacles {
    /** How long an obstacle's earlier poses are kept, in seconds. */
    public static final double HISTORY_SECONDS = 6;

    /** Told of an obstacle's new pose, and whether its move has ended. */
    public interface Listener {
        void moved(long id, Obstacle pose, boolean ended);
    }

    /** Chooses the pose in which a query meets an obstacle. */
    interface View {
        View PRESENT = placed -> placed.prism;

        /** Returns null to leave the obstacle out. */
        @Nullable
        Prism of(PlacedObstacle placed);
    }

    private final UpAxis up;
    private final Map<Long, PlacedObstacle> byId = new HashMap<>();
    private final PrismTree tree = new PrismTree();
    private final SolidActors actors;
    /** Those that have a history. */
    private final Set<PlacedObstacle> recent = new LinkedHashSet<>();

    private long changes;
    private double now;
    private boolean moving;
    private boolean jumping;

    public Obstacles(UpAxis up) {
        this.up = up;
        actors = new SolidActors(up);
    }

    public SolidActors actors() {
        return actors;
    }

    /** The id must be above 0 and not in use. */
    public void add(long id, Obstacle obstacle) {
        PlacedObstacle placed = new PlacedObstacle(new Prism(id, obstacle, up));
        if (id <= 0 || byId.putIfAbsent(id, placed) != null) {
            throw new IllegalArgumentException("obstacle id " + id + " is in use or not above 0");
        }
        tree.add(placed);
        changes++;
    }

    /** Returns null if there is no such obstacle. */
    public @Nullable Obstacle remove(long id) {
        PlacedObstacle placed = byId.remove(id);
        if (placed == null) {
            return null;
        }
        tree.remove(placed);
        recent.remove(placed);
        changes++;
        return placed.prism.obstacle;
    }

    /** Starts a move at the time of the last {@link #advanceTo}. With no seconds, queries see the new pose at once. */
    public boolean move(long id, Vec3 centre, double yaw, double seconds) {
        PlacedObstacle placed = byId.get(id);
        if (placed == null) {
            return false;
        }
        Obstacle from = placed.prism.obstacle;
        Obstacle to = from.at(centre, yaw);
        if (placed.history == null) {
            placed.history = new PoseHistory(from);
            recent.add(placed);
        }
        placed.history.add(now, from, to, seconds);
        placed.hasMoved = true;
        if (yaw != from.yaw()) {
            placed.allowForTurns(up);
        }
        if (seconds == 0) {
            placed.prism = new Prism(id, to, up);
            placed.jumping = true;
            jumping = true;
        }
        moving = true;
        if (!placed.holds(up.upright(centre), placed.reach) || !placed.holds(up.upright(from.center()), placed.reach)) {
            refit(placed);
        }
        return true;
    }

    /**
     * Moves the obstacles to where they are at a time, which must not go back.
     *
     * @param moved told of each obstacle whose pose differs from that at the last call
     */
    public void advanceTo(double time, Listener moved) {
        now = time;
        actors.now = time;
        moving = false;
        jumping = false;
        if (!recent.isEmpty()) {
            recent.removeIf(placed -> !advance(placed, moved));
        }
    }

    /** Returns whether the obstacle still has a history. */
    private boolean advance(PlacedObstacle placed, Listener moved) {
        PoseHistory history = Objects.requireNonNull(placed.history);
        Obstacle pose = history.at(now);
        if (!pose.equals(placed.prism.obstacle)) {
            placed.prism = new Prism(placed.prism.id, pose, up);
        }
        placed.before = pose.equals(placed.settled.obstacle) ? null : placed.settled;
        placed.settled = placed.prism;
        placed.jumped = placed.jumping;
        placed.jumping = false;
        moving |= now < history.end();
        if (placed.before != null) {
            moved.moved(placed.prism.id, pose, now >= history.end());
        } else if (now > history.end() + HISTORY_SECONDS) {
            placed.history = null;
            placed.reach = placed.prism.extent;
            refit(placed);
        }
        return placed.history != null;
    }

    private void refit(PlacedObstacle placed) {
        tree.remove(placed);
        placed.fit(up);
        tree.add(placed);
    }

    /** Whether a later {@link #advanceTo} would have something to move. */
    public boolean isMoving() {
        return moving;
    }

    /** Whether an obstacle has been moved at once since the last {@link #advanceTo}. */
    public boolean hasJumped() {
        return jumping;
    }

    /** The memory of the earlier poses, and of the solid actors. */
    public long heapBytes() {
        return actors.heapBytes()
                + recent.stream()
                        .mapToLong(
                                placed -> Objects.requireNonNull(placed.history).heapBytes())
                        .sum();
    }

    /** The view of some seconds ago. */
    View ago(double seconds) {
        double time = now - seconds;
        return seconds <= 0 || recent.isEmpty() ? View.PRESENT : placed -> placed.at(time, up);
    }

    /** The ids of the obstacles that have moved in the last seconds, and whose way may have come near a box. */
    List<Long> movedNear(SweptBox swept, double seconds) {
        if (recent.isEmpty()) {
            return List.of();
        }
        List<Long> ids = new ArrayList<>();
        visit(swept, placed -> {
            if (placed.history != null && placed.history.end() >= now - seconds) {
                ids.add(placed.prism.id);
            }
        });
        return ids;
    }

    @Nullable
    PlacedObstacle get(long id) {
        return byId.get(id);
    }

    int size() {
        return byId.size();
    }

    long changes() {
        return changes;
    }

    /** The box is in the upright frame. */
    void visit(SweptBox swept, Consumer<PlacedObstacle> visitor) {
        tree.visit(swept, leaf -> visitor.accept((PlacedObstacle) leaf));
    }

    /** The box is in the upright frame. */
    void visit(SweptBox swept, View view, Consumer<Prism> visitor) {
        tree.visit(swept, leaf -> {
            Prism prism = view.of((PlacedObstacle) leaf);
            // The box of an obstacle that moves covers its whole way.
            if (prism != null
                    && (((PlacedObstacle) leaf).history == null
                            || swept.meets(prism.centre, prism.centre, prism.extent))) {
                visitor.accept(prism);
            }
        });
    }

    /** The first obstacle's surface on the segment, ends included. The lower id wins a tie. */
    @Nullable
    Hit raycast(Vec3 origin, Vec3 displacement, View view) {
        FirstCrossing first = new FirstCrossing(up.upright(origin), up.upright(displacement));
        visit(first.swept, view, first);
        Prism prism = first.prism;
        if (prism == null) {
            return null;
        }
        double fraction = first.swept.limit;
        Vec3 reached = first.origin.plus(first.displacement.times(fraction));
        // A hit on the top or bottom gets exactly that face's height.
        double height = first.normal.y() == 0
                ? reached.y()
                : prism.centre.y() + Math.copySign(prism.extent.y(), reached.y() - prism.centre.y());
        Vec3 point = up.upright(new Vec3(reached.x(), height, reached.z()));
        Vec3 normal = up.upright(first.normal);
        return new Hit(point, normal, Math.abs(fraction * displacement.length()), Hit.GROUND, null, prism.id);
    }

    private static final class FirstCrossing implements Consumer<Prism> {
        final Vec3 origin;
        final Vec3 displacement;
        final SweptBox swept;
        final Gap crossing = new Gap();
        Vec3 normal = Vec3.ZERO;

        @Nullable
        Prism prism;

        FirstCrossing(Vec3 origin, Vec3 displacement) {
            this.origin = origin;
            this.displacement = displacement;
            // The ray is given a tiny size, so that it still meets a bounding box when it runs in the plane of a face.
            double size = 1e-12 * (1 + origin.length());
            swept = new SweptBox(origin, displacement, new Vec3(size, size, size));
        }

        @Override
        public void accept(Prism candidate) {
            candidate.cross(origin, displacement, crossing);
            if (crossing.size < swept.limit
                    || (crossing.size == swept.limit && (prism == null || candidate.id < prism.id))) {
                swept.limit = crossing.size;
                prism = candidate;
                // Adding 0 turns -0 into 0.
                normal = new Vec3(crossing.x + 0.0, crossing.y + 0.0, crossing.z + 0.0);
            }
        }
    }
}
