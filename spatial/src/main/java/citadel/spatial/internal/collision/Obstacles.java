package citadel.spatial.internal.collision;

import citadel.map.UpAxis;
import citadel.map.Vec3;
import citadel.spatial.collision.Hit;
import citadel.spatial.collision.Obstacle;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The obstacles of one room, as solids. Changes and queries take logarithmic time. For that room's thread. */
public final class Obstacles {
    private final UpAxis up;
    private final Map<Long, PrismTree.Leaf> byId = new HashMap<>();
    private final PrismTree tree = new PrismTree();
    private long changes;

    public Obstacles(UpAxis up) {
        this.up = up;
    }

    /** The id must be above 0 and not in use. */
    public void add(long id, Obstacle obstacle) {
        PrismTree.Leaf leaf = new PrismTree.Leaf(new Prism(id, obstacle, up));
        if (id <= 0 || byId.putIfAbsent(id, leaf) != null) {
            throw new IllegalArgumentException("obstacle id " + id + " is in use or not above 0");
        }
        tree.add(leaf);
        changes++;
    }

    /** Returns null if there is no such obstacle. */
    public @Nullable Obstacle remove(long id) {
        PrismTree.Leaf leaf = byId.remove(id);
        if (leaf == null) {
            return null;
        }
        tree.remove(leaf);
        changes++;
        return leaf.prism.obstacle;
    }

    int size() {
        return byId.size();
    }

    long changes() {
        return changes;
    }

    /** The box is in the upright frame. */
    void visit(SweptBox swept, Consumer<Prism> visitor) {
        tree.visit(swept, visitor);
    }

    /** The first obstacle's surface on the segment, ends included. The lower id wins a tie. */
    @Nullable
    Hit raycast(Vec3 origin, Vec3 displacement) {
        FirstCrossing first = new FirstCrossing(up.upright(origin), up.upright(displacement));
        tree.visit(first.swept, first);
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
