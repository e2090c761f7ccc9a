package citadel.spatial.collision;

import citadel.spatial.tree.BoxTree;

/** Walks a ray through a triangle tree, nearer child first. One per thread; it keeps no reference to a map. */
final class RayCaster {
    static final int MISS = -1;

    private static final ThreadLocal<RayCaster> PER_THREAD = ThreadLocal.withInitial(RayCaster::new);
    /** Boxes are tested in floats, widened by more than their rounding so that none is wrongly passed over. */
    private static final float WIDEN = 0x1p-21f;
    /** Hits that differ by less than this fraction are a tie, which the lower triangle index wins. */
    private static final double TIE = 1e-12;

    private final WatertightRay ray = new WatertightRay();
    private final int[] stack = new int[BoxTree.MAX_DEPTH];
    private final float[] stackEntry = new float[BoxTree.MAX_DEPTH];
    private double fraction;
    private int triangle;

    static RayCaster get() {
        return PER_THREAD.get();
    }

    /** How far along the displacement the last hit lay. */
    double fraction() {
        return fraction;
    }

    /** Returns the first triangle on the segment, or with {@code anyHit} whichever is found first, or {@link #MISS}. */
    int cast(TriangleIndex index, double x, double y, double z, double dx, double dy, double dz, boolean anyHit) {
        float[] nodes = index.tree.nodes();
        if (nodes.length == 0) {
            return MISS;
        }
        ray.aim(x, y, z, dx, dy, dz);
        fraction = 1;
        triangle = MISS;

        float inverseX = inverse(dx);
        float inverseY = inverse(dy);
        float inverseZ = inverse(dz);
        float lowX = (float) x + margin(x);
        float lowY = (float) y + margin(y);
        float lowZ = (float) z + margin(z);
        float highX = (float) x - margin(x);
        float highY = (float) y - margin(y);
        float highZ = (float) z - margin(z);
        float limit = 1;
        int depth = 0;
        int reference = 0;
        while (true) {
            int at = BoxTree.offset(reference);
            if (BoxTree.count(reference) == 0) {
                float x0 = (nodes[at] - lowX) * inverseX;
                float y0 = (nodes[at + 1] - lowY) * inverseY;
                float z0 = (nodes[at + 2] - lowZ) * inverseZ;
                float x1 = (nodes[at + 3] - highX) * inverseX;
                float y1 = (nodes[at + 4] - highY) * inverseY;
                float z1 = (nodes[at + 5] - highZ) * inverseZ;
                float firstEntry = entry(x0, x1, y0, y1, z0, z1);
                boolean hitsFirst = firstEntry <= exit(x0, x1, y0, y1, z0, z1, limit);
                x0 = (nodes[at + 6] - lowX) * inverseX;
                y0 = (nodes[at + 7] - lowY) * inverseY;
                z0 = (nodes[at + 8] - lowZ) * inverseZ;
                x1 = (nodes[at + 9] - highX) * inverseX;
                y1 = (nodes[at + 10] - highY) * inverseY;
                z1 = (nodes[at + 11] - highZ) * inverseZ;
                float secondEntry = entry(x0, x1, y0, y1, z0, z1);
                boolean hitsSecond = secondEntry <= exit(x0, x1, y0, y1, z0, z1, limit);
                int first = Float.floatToRawIntBits(nodes[at + BoxTree.REFERENCES]);
                int second = Float.floatToRawIntBits(nodes[at + BoxTree.REFERENCES + 1]);
                if (hitsFirst && hitsSecond) {
                    boolean firstIsNearer = firstEntry <= secondEntry;
                    stack[depth] = firstIsNearer ? second : first;
                    stackEntry[depth++] = Math.max(firstEntry, secondEntry);
                    reference = firstIsNearer ? first : second;
                    continue;
                }
                if (hitsFirst || hitsSecond) {
                    reference = hitsFirst ? first : second;
                    continue;
                }
            } else if (hitLeaf(index, at, BoxTree.count(reference))) {
                if (anyHit) {
                    return triangle;
                }
                limit = (float) fraction;
            }
            do {
                if (depth == 0) {
                    return triangle;
                }
                reference = stack[--depth];
            } while (stackEntry[depth] > limit * (1 + WIDEN));
        }
    }

    private boolean hitLeaf(TriangleIndex index, int first, int count) {
        boolean hit = false;
        for (int i = first; i < first + count; i++) {
            double candidate = ray.intersect(index.corners, 9 * i);
            if (candidate >= 0 && candidate <= fraction * (1 + TIE)) {
                int item = index.tree.items()[i];
                if (triangle == MISS || item < triangle || candidate < fraction * (1 - TIE)) {
                    fraction = candidate;
                    triangle = item;
                    hit = true;
                }
            }
        }
        return hit;
    }

    private static float entry(float x0, float x1, float y0, float y1, float z0, float z1) {
        return Math.max(Math.max(Math.min(x0, x1), Math.min(y0, y1)), Math.max(Math.min(z0, z1), 0));
    }

    private static float exit(float x0, float x1, float y0, float y1, float z0, float z1, float limit) {
        return Math.min(Math.min(Math.max(x0, x1), Math.max(y0, y1)), Math.min(Math.max(z0, z1), limit)) * (1 + WIDEN);
    }

    /** Finite even for 0, so that a ray in the plane of a box's face meets the box. */
    private static float inverse(double displacement) {
        return (float) (1 / Math.copySign(Math.max(Math.abs(displacement), 1e-30), displacement));
    }

    private static float margin(double coordinate) {
        return Math.abs((float) coordinate) * WIDEN + 1e-12f;
    }
}
