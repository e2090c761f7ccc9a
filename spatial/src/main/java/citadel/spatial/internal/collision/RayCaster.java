package citadel.spatial.internal.collision;

import static citadel.spatial.internal.collision.TriangleTree.WIDTH;

import citadel.spatial.internal.tree.BoxTree;

/**
 * Traces a ray through a {@link TriangleTree}, nearest child first, by the slab test of Kay and Kajiya (1986). Children
 * are tested and sorted without branches, which random rays would mispredict. Each thread has one, and it keeps no
 * reference to a map.
 */
final class RayCaster {
    private static final ThreadLocal<RayCaster> PER_THREAD = ThreadLocal.withInitial(RayCaster::new);
    /** Boxes are tested in floats, and widened by more than the rounding error so that none is wrongly skipped. */
    private static final float WIDEN = 0x1p-21f;
    /** The key of a child that is not hit. Any other key is the bits of the entry fraction, with the child in the last two. */
    private static final int NOT_HIT = Integer.MAX_VALUE;

    private final WatertightRay ray = new WatertightRay();
    /** Keys, and the offsets of their nodes. */
    private final int[] stack = new int[2 * WIDTH * BoxTree.MAX_DEPTH];

    static RayCaster get() {
        return PER_THREAD.get();
    }

    /** Finds the first hit on the segment, or with {@code anyHit} any hit. The result object is reused. */
    WatertightRay cast(
            TriangleTree tree, double x, double y, double z, double dx, double dy, double dz, boolean anyHit) {
        ray.aim(x, y, z, dx, dy, dz);
        float[] data = tree.data;
        if (data.length == 0) {
            return ray;
        }
        float inverseX = inverse(dx);
        float inverseY = inverse(dy);
        float inverseZ = inverse(dz);
        // For each axis: the row of a node that holds the face which the ray meets first, and the origin shifted by the
        // margin both ways.
        int nearX = WIDTH * isNegative(inverseX);
        int nearY = WIDTH * (2 + isNegative(inverseY));
        int nearZ = WIDTH * (4 + isNegative(inverseZ));
        float earlyX = (float) x + margin(x, inverseX);
        float earlyY = (float) y + margin(y, inverseY);
        float earlyZ = (float) z + margin(z, inverseZ);
        float lateX = (float) x - margin(x, inverseX);
        float lateY = (float) y - margin(y, inverseY);
        float lateZ = (float) z - margin(z, inverseZ);
        float limit = 1;
        int[] stack = this.stack;
        int depth = 0;
        int reference = 0;
        while (true) {
            int at = BoxTree.offset(reference);
            if (BoxTree.count(reference) == 0) {
                int inX = at + nearX;
                int inY = at + nearY;
                int inZ = at + nearZ;
                int outX = at + (nearX ^ WIDTH);
                int outY = at + (nearY ^ WIDTH);
                int outZ = at + (nearZ ^ WIDTH);
                int a = key(
                        0,
                        limit,
                        (data[inX] - earlyX) * inverseX,
                        (data[inY] - earlyY) * inverseY,
                        (data[inZ] - earlyZ) * inverseZ,
                        (data[outX] - lateX) * inverseX,
                        (data[outY] - lateY) * inverseY,
                        (data[outZ] - lateZ) * inverseZ);
                int d = key(
                        3,
                        limit,
                        (data[inX + 3] - earlyX) * inverseX,
                        (data[inY + 3] - earlyY) * inverseY,
                        (data[inZ + 3] - earlyZ) * inverseZ,
                        (data[outX + 3] - lateX) * inverseX,
                        (data[outY + 3] - lateY) * inverseY,
                        (data[outZ + 3] - lateZ) * inverseZ);
                int b = key(
                        1,
                        limit,
                        (data[inX + 1] - earlyX) * inverseX,
                        (data[inY + 1] - earlyY) * inverseY,
                        (data[inZ + 1] - earlyZ) * inverseZ,
                        (data[outX + 1] - lateX) * inverseX,
                        (data[outY + 1] - lateY) * inverseY,
                        (data[outZ + 1] - lateZ) * inverseZ);
                int c = key(
                        2,
                        limit,
                        (data[inX + 2] - earlyX) * inverseX,
                        (data[inY + 2] - earlyY) * inverseY,
                        (data[inZ + 2] - earlyZ) * inverseZ,
                        (data[outX + 2] - lateX) * inverseX,
                        (data[outY + 2] - lateY) * inverseY,
                        (data[outZ + 2] - lateZ) * inverseZ);
                int lowPair = Math.min(a, b);
                int otherLow = Math.min(c, d);
                int nearest = Math.min(lowPair, otherLow);
                if (nearest != NOT_HIT) {
                    int highPair = Math.max(a, b);
                    int otherHigh = Math.max(c, d);
                    int inner = Math.max(lowPair, otherLow);
                    int otherInner = Math.min(highPair, otherHigh);
                    depth = push(stack, depth, Math.max(highPair, otherHigh), at);
                    depth = push(stack, depth, Math.max(inner, otherInner), at);
                    depth = push(stack, depth, Math.min(inner, otherInner), at);
                    reference = child(data, at, nearest);
                    continue;
                }
            } else {
                for (int end = at + Quads.FLOATS * BoxTree.count(reference); at < end; at += Quads.FLOATS) {
                    ray.intersect(data, at);
                }
                if (anyHit && ray.triangle != WatertightRay.MISS) {
                    return ray;
                }
                limit = (float) ray.fraction;
            }
            int farthest = Float.floatToRawIntBits(limit * (1 + 2 * WIDEN)) | (WIDTH - 1);
            do {
                if (depth == 0) {
                    return ray;
                }
                depth -= 2;
            } while (stack[depth] > farthest);
            reference = child(data, stack[depth + 1], stack[depth]);
        }
    }

    private static int key(
            int child, float limit, float inX, float inY, float inZ, float outX, float outY, float outZ) {
        float entry = Math.max(Math.max(inX, inY), Math.max(inZ, 0));
        float exit = Math.min(Math.min(outX, outY), Math.min(outZ, limit));
        int missed = Float.floatToRawIntBits(exit * (1 + WIDEN) - entry) >> 31;
        return (Float.floatToRawIntBits(entry) & -WIDTH) | child | (missed >>> 1);
    }

    /** To avoid a branch, this always writes the entry, and advances the stack only if the child is hit. */
    private static int push(int[] stack, int depth, int key, int node) {
        stack[depth] = key;
        stack[depth + 1] = node;
        return depth + 2 * ((key - NOT_HIT) >>> 31);
    }

    private static int child(float[] data, int node, int key) {
        return Float.floatToRawIntBits(data[node + TriangleTree.REFERENCES + (key & (WIDTH - 1))]);
    }

    /** The result is finite even for 0, so that a ray in the plane of a box's face meets the box. */
    private static float inverse(double displacement) {
        return 1 / Math.copySign(Math.max(Math.abs((float) displacement), 1e-30f), (float) displacement);
    }

    private static int isNegative(float value) {
        return Float.floatToRawIntBits(value) >>> 31;
    }

    private static float margin(double coordinate, float direction) {
        return Math.copySign(Math.abs((float) coordinate) * WIDEN + 1e-12f, direction);
    }
}
