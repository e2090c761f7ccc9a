package citadel.cook.geometry;

import citadel.cook.geometry.Lattice.Outline;
import citadel.map.FloatList;
import citadel.map.MapException;
import java.util.Arrays;

/**
 * The union of axis-aligned rectangles, as rectangles that do not overlap and the edges around them. It sweeps down z in
 * bands, and a band holds only the rectangles that cross it, so the work on a tile map follows its runs of tiles. A
 * general overlay, such as JTS's, takes many times as long there. Not thread-safe.
 */
final class RectangleUnion {
    /** Rectangles, each counted once for every band it crosses. On a plain tile map that is once. */
    private static final int MAX_PIECES = 20_000_000;

    /** Receives the union. */
    interface Outline {
        void area(float x0, float z0, float x1, float z1) throws MapException;

        /** The inside is on the right of the edge, seen with x to the right and z down. */
        default void edge(float x0, float z0, float x1, float z1) throws MapException {}
    }

    /** A covered interval of a band, with the z at which its area and each of its sides began. */
    private static final class Span {
        final float left;
        float right;
        float areaStart;
        float leftStart;
        float rightStart;

        Span(float left, float right, float z) {
            this.left = left;
            this.right = right;
            areaStart = z;
            leftStart = z;
            rightStart = z;
        }
    }

    private final FloatList lefts = new FloatList();
    private final FloatList tops = new FloatList();
    private final FloatList rights = new FloatList();
    private final FloatList bottoms = new FloatList();

    // The newest rectangle is held back while tiles go on extending it to the right.
    private float runLeft;
    private float runTop;
    private float runRight;
    private float runBottom;

    void add(float left, float top, float right, float bottom) throws MapException {
        if (top == runTop && bottom == runBottom && left >= runLeft && left <= runRight) {
            runRight = Math.max(runRight, right);
            return;
        }
        storeRun();
        runLeft = left;
        runTop = top;
        runRight = right;
        runBottom = bottom;
    }

    private void storeRun() throws MapException {
        if (runLeft < runRight && runTop < runBottom) {
            checkPieces(lefts.size() + 1L);
            lefts.add(runLeft);
            tops.add(runTop);
            rights.add(runRight);
            bottoms.add(runBottom);
        }
    }

    /** Call once. */
    void trace(Outline outline) throws MapException {
        storeRun();
        long[] waiting = new long[tops.size()];
        Arrays.setAll(waiting, i -> sortKey(tops.get(i), i));
        Arrays.sort(waiting);
        long[] active = new long[waiting.length];
        int activeCount = 0;
        int next = 0;
        long pieces = 0;
        float firstBottom = Float.POSITIVE_INFINITY;
        Span[] above = {};
        while (next < waiting.length || activeCount > 0) {
            float z = next < waiting.length ? Math.min(firstBottom, tops.get((int) waiting[next])) : firstBottom;
            int kept = 0;
            for (int i = 0; i < activeCount; i++) {
                if (bottoms.get((int) active[i]) > z) {
                    active[kept++] = active[i];
                }
            }
            activeCount = kept;
            for (; next < waiting.length && tops.get((int) waiting[next]) == z; next++) {
                active[activeCount++] = sortKey(lefts.get((int) waiting[next]), (int) waiting[next]);
            }
            pieces += activeCount;
            checkPieces(pieces);
            Arrays.sort(active, 0, activeCount);
            firstBottom = Float.POSITIVE_INFINITY;
            for (int i = 0; i < activeCount; i++) {
                firstBottom = Math.min(firstBottom, bottoms.get((int) active[i]));
            }
            Span[] below = spans(active, activeCount, z);
            carryOrClose(above, below, z, outline);
            uncovered(below, above, (left, right) -> outline.edge(left, z, right, z));
            uncovered(above, below, (left, right) -> outline.edge(right, z, left, z));
            above = below;
        }
    }

    private Span[] spans(long[] active, int count, float z) {
        Span[] spans = new Span[count];
        int size = 0;
        for (int i = 0; i < count; i++) {
            float left = lefts.get((int) active[i]);
            float right = rights.get((int) active[i]);
            if (size > 0 && left <= spans[size - 1].right) {
                spans[size - 1].right = Math.max(spans[size - 1].right, right);
            } else {
                spans[size++] = new Span(left, right, z);
            }
        }
        return Arrays.copyOf(spans, size);
    }

    /** Each side and area of the band above either goes on in the band below or ends at z. */
    private static void carryOrClose(Span[] above, Span[] below, float z, Outline outline) throws MapException {
        int byLeft = 0;
        int byRight = 0;
        for (Span span : above) {
            while (byLeft < below.length && below[byLeft].left < span.left) {
                byLeft++;
            }
            while (byRight < below.length && below[byRight].right < span.right) {
                byRight++;
            }
            boolean leftGoesOn = byLeft < below.length && below[byLeft].left == span.left;
            boolean rightGoesOn = byRight < below.length && below[byRight].right == span.right;
            if (leftGoesOn) {
                below[byLeft].leftStart = span.leftStart;
            } else {
                outline.edge(span.left, z, span.left, span.leftStart);
            }
            if (rightGoesOn) {
                below[byRight].rightStart = span.rightStart;
            } else {
                outline.edge(span.right, span.rightStart, span.right, z);
            }
            if (leftGoesOn && rightGoesOn && byLeft == byRight) {
                below[byLeft].areaStart = span.areaStart;
            } else {
                outline.area(span.left, span.areaStart, span.right, z);
            }
        }
    }

    private interface Stretch {
        void accept(float left, float right) throws MapException;
    }

    /** Reports the parts of {@code spans} that are not under {@code cover}. */
    private static void uncovered(Span[] spans, Span[] cover, Stretch stretch) throws MapException {
        int first = 0;
        for (Span span : spans) {
            while (first < cover.length && cover[first].right <= span.left) {
                first++;
            }
            float from = span.left;
            for (int i = first; i < cover.length && cover[i].left < span.right; i++) {
                if (cover[i].left > from) {
                    stretch.accept(from, cover[i].left);
                }
                from = cover[i].right;
            }
            if (from < span.right) {
                stretch.accept(from, span.right);
            }
        }
    }

    /** A key that sorts by the value. Casting it to an int gives the index. */
    private static long sortKey(float value, int index) {
        int bits = Float.floatToIntBits(value);
        return ((long) (bits < 0 ? bits ^ Integer.MAX_VALUE : bits) << 32) | index;
    }

    private static void checkPieces(long pieces) throws MapException {
        if (pieces > MAX_PIECES) {
            throw new MapException("the solid tiles make more than the limit of 20 million strips; split the map");
        }
    }
}
