package citadel.spatial.internal.collision;

import static citadel.spatial.internal.collision.TriangleTree.WIDTH;

import citadel.map.UpAxis;
import citadel.map.Vec3;
import citadel.spatial.collision.Hit;
import citadel.spatial.collision.Shape;
import citadel.spatial.internal.tree.BoxTree;
import org.jspecify.annotations.Nullable;

/**
 * One sweep of a shape, or one search for its deepest overlap, in the upright frame.
 *
 * <p>The gap to a convex solid is a convex function along the move. Newton's method therefore approaches the first
 * touch from before it, and cannot step over it at any speed. This is the conservative advancement of Mirtich (1996)
 * and van den Bergen (2004). A solid blocks only if the gap would fall to {@code blockAt}, but the shape is stopped
 * earlier, at {@code restAt}. It then slides at a distance where the edges of the surface's other triangles do not
 * block it.
 */
final class ShapeQuery {
    private static final int MAX_STEPS = 48;
    /** The search stops after this many overlaps, so that a huge shape does not measure the whole map. */
    private static final int MAX_OVERLAPS = 512;

    private static final double MISS = Double.POSITIVE_INFINITY;

    private final UpAxis up;
    private final Shape shape;
    private final Vec3 from;
    private final Vec3 move;
    private final boolean still;
    private final double restAt;
    private final double blockAt;
    private final double tolerance;
    private final SweptBox swept;
    private final TrianglePiece triangle = new TrianglePiece();
    private final Gap gap = new Gap();
    private @Nullable ShapeContact best;
    private int overlaps;

    /** With no displacement, the query finds the piece with the least gap, if that is below {@code blockAt}. */
    ShapeQuery(UpAxis up, Shape shape, Vec3 origin, Vec3 displacement, double restAt, double blockAt) {
        this.up = up;
        this.shape = shape;
        this.from = up.upright(origin);
        this.move = up.upright(displacement);
        this.still = move.isZero();
        this.restAt = restAt;
        this.blockAt = blockAt;
        this.tolerance = 1e-5 * (restAt - blockAt);
        double margin = Math.max(0, blockAt) + tolerance;
        double radius = shape.radius() + margin;
        this.swept = new SweptBox(from, move, new Vec3(radius, shape.halfHeight() + margin, radius));
    }

    @Nullable
    ShapeContact result() {
        return best;
    }

    /** Only a solid tree's triangles have indices. */
    void search(TriangleTree tree, boolean solid) {
        if (tree.data.length > 0) {
            search(tree.data, 0, solid);
        }
    }

    /** Leaves out the obstacles that the shape would overlap with its centre at {@code ignoreOverlapsAt}. */
    void search(Obstacles obstacles, Obstacles.View view, @Nullable Vec3 ignoreOverlapsAt) {
        Vec3 ignoreAt = ignoreOverlapsAt == null ? null : up.upright(ignoreOverlapsAt);
        obstacles.visit(swept, view, prism -> {
            if (ignoreAt == null || gapAt(prism, ignoreAt) >= 0) {
                offer(prism);
            }
        });
    }

    /** As for obstacles. A sweep also leaves out an actor that it starts deep in, so that the two can always part. */
    void search(SolidActors actors, int self, @Nullable Vec3 ignoreOverlapsAt) {
        Vec3 ignoreAt = ignoreOverlapsAt == null ? null : up.upright(ignoreOverlapsAt);
        actors.visit(swept, self, SolidActors.MAX_TESTED, prism -> {
            double deep = -SolidActors.DEEP * Math.min(shape.radius(), prism.extent.x());
            if ((ignoreAt == null || gapAt(prism, ignoreAt) >= 0) && (still || gapAt(prism, from) >= deep)) {
                offer(prism);
            }
        });
    }

    void offer(Prism prism) {
        offer(prism, Hit.GROUND, prism.id);
    }

    private double gapAt(Prism prism, Vec3 centre) {
        prism.measure(shape, centre.x(), centre.y(), centre.z(), gap);
        return gap.size;
    }

    private void search(float[] data, int reference, boolean solid) {
        int at = BoxTree.offset(reference);
        if (BoxTree.count(reference) > 0) {
            for (int i = 0; i < BoxTree.count(reference); i++) {
                offerQuad(data, at + i * Quads.FLOATS, solid);
            }
            return;
        }
        double a = entry(data, at);
        double b = entry(data, at + 1);
        double c = entry(data, at + 2);
        double d = entry(data, at + 3);
        while (true) {
            double nearest = Math.min(Math.min(a, b), Math.min(c, d));
            if (nearest > swept.limit) {
                return;
            }
            int child = nearest == a ? 0 : nearest == b ? 1 : nearest == c ? 2 : 3;
            a = child == 0 ? MISS : a;
            b = child == 1 ? MISS : b;
            c = child == 2 ? MISS : c;
            d = child == 3 ? MISS : d;
            search(data, Float.floatToRawIntBits(data[at + TriangleTree.REFERENCES + child]), solid);
        }
    }

    private int upIndex() {
        return up == UpAxis.Y ? 1 : 2;
    }

    private double entry(float[] data, int box) {
        int y = box + 2 * WIDTH * upIndex();
        int z = box + 2 * WIDTH * (3 - upIndex());
        return swept.entry(data[box], data[box + WIDTH], data[y], data[y + WIDTH], data[z], data[z + WIDTH]);
    }

    private void offerQuad(float[] data, int at, boolean solid) {
        boolean lone = data[at + 6] == data[at + 9] && data[at + 7] == data[at + 10] && data[at + 8] == data[at + 11];
        int first = Float.floatToRawIntBits(data[at + Quads.FLOATS - 1]);
        for (int half = 0; half < (lone ? 1 : 2); half++) {
            triangle.load(data, at + 3 * half, upIndex());
            if (!triangle.planeIsClear(
                    shape, Math.max(0, blockAt), from.x(), from.y(), from.z(), move.x(), move.y(), move.z())) {
                offer(triangle, solid ? first + half : Hit.GROUND, 0);
            }
        }
    }

    private void offer(ConvexSolid piece, int index, long obstacle) {
        if (still) {
            piece.measureToLeave(shape, from.x(), from.y(), from.z(), gap);
            if (gap.size < (best == null ? blockAt : best.gap())) {
                best = contact(0, gap.size, 0, index, obstacle);
            }
            if (gap.size < blockAt && ++overlaps == MAX_OVERLAPS) {
                swept.limit = -1;
            }
            return;
        }
        measure(piece, 0);
        double stop = advance(piece, 0, restAt);
        if (stop == MISS) {
            return;
        }
        double left = gap.size;
        double block = advance(piece, stop, blockAt);
        if (block < swept.limit || (block == swept.limit && winsTie(index, obstacle))) {
            swept.limit = block;
            // A shape with no skin needs the exact point of touch. One with a skin needs the face that it will slide
            // along.
            double measuredAt = restAt == 0 ? stop : block;
            if (measuredAt != block) {
                measure(piece, measuredAt);
            }
            best = contact(stop, left, measuredAt, index, obstacle);
        }
    }

    private boolean winsTie(int index, long obstacle) {
        return best == null
                || (obstacle == best.obstacle()
                        ? Integer.compareUnsigned(index, best.triangle()) < 0
                        : obstacle < best.obstacle());
    }

    /**
     * Returns the first fraction after {@code start} at which the gap is closing and has fallen to {@code level}. The
     * gap must have been measured at {@code start}.
     */
    private double advance(ConvexSolid piece, double start, double level) {
        double fraction = start;
        for (int step = 0; step < MAX_STEPS; step++) {
            double closing = -(gap.x * move.x() + gap.y * move.y() + gap.z * move.z());
            if (!(closing > tolerance)) {
                return MISS;
            }
            if (gap.size <= level + tolerance) {
                break;
            }
            fraction += (gap.size - level) / closing;
            if (fraction > swept.limit) {
                return MISS;
            }
            measure(piece, fraction);
        }
        return fraction;
    }

    private void measure(ConvexSolid piece, double fraction) {
        piece.measure(
                shape,
                from.x() + fraction * move.x(),
                from.y() + fraction * move.y(),
                from.z() + fraction * move.z(),
                gap);
    }

    private ShapeContact contact(double stop, double left, double measuredAt, int index, long obstacle) {
        // Adding 0 turns -0 into 0.
        Vec3 normal = new Vec3(gap.x + 0.0, gap.y + 0.0, gap.z + 0.0);
        Vec3 onCore = shape.isBox()
                ? new Vec3(
                        -Math.signum(gap.x) * shape.coreWidth(),
                        -Math.signum(gap.y) * shape.coreHeight(),
                        -Math.signum(gap.z) * shape.coreWidth())
                : new Vec3(0, gap.along, 0);
        Vec3 point = from.plus(move.times(measuredAt)).plus(onCore).minus(normal.times(shape.rounding() + gap.size));
        return new ShapeContact(stop, left, up.upright(normal), up.upright(point), index, obstacle);
    }
}
