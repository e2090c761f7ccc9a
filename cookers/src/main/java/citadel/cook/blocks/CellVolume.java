package citadel.cook.blocks;

import citadel.cook.io.LimitedCount;
import citadel.map.MapException;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * A sparse 3D array of integers that start as 0. Space is cut into slabs along Y, slabs into strips along Z, and strips
 * into runs along X, but only where a box begins or ends. Filling a box therefore costs the same whatever its size. Not
 * thread-safe.
 */
final class CellVolume {
    private static final int STEPS_PER_ROW = 32;

    /** Gives the new value for a run of equal cells that starts at (x, y, z). */
    interface Change {
        int apply(int value, int x, int y, int z) throws MapException;
    }

    interface BoxVisitor {
        void visit(CellBox cells, int value) throws MapException;
    }

    /** Cells that hold {@code after}, whose neighbours one lower along the axis hold {@code before}. */
    interface ContactVisitor {
        void visit(int axis, CellBox cells, int before, int after) throws MapException;
    }

    private interface PairVisitor {
        void visit(int x0, int x1, int first, int second) throws MapException;
    }

    /** Each slab and each strip reaches from its key to the next. The first and the last are empty. */
    private final NavigableMap<Integer, NavigableMap<Integer, CellRuns>> slabs = new TreeMap<>();

    private final LimitedCount workLimit;

    CellVolume(LimitedCount workLimit) {
        this.workLimit = workLimit;
        slabs.put(Integer.MIN_VALUE, new TreeMap<>(Map.of(Integer.MIN_VALUE, new CellRuns())));
    }

    void change(CellBox cells, Change change) throws MapException {
        splitSlab(cells.y0());
        splitSlab(cells.y1());
        for (var slab : slabs.subMap(cells.y0(), cells.y1()).entrySet()) {
            NavigableMap<Integer, CellRuns> strips = slab.getValue();
            splitStrip(strips, cells.z0());
            splitStrip(strips, cells.z1());
            for (var strip : strips.subMap(cells.z0(), cells.z1()).entrySet()) {
                CellRuns.Change inRow = (value, x) -> change.apply(value, x, slab.getKey(), strip.getKey());
                workLimit.spend(2L + strip.getValue().change(cells.x0(), cells.x1(), inRow));
            }
        }
    }

    int valueAt(int x, int y, int z) {
        CellRuns row = at(at(slabs, y), z);
        return row.value(row.runAt(x));
    }

    /** Visits every cell that is not 0, as boxes in order of Y, then Z, then X. */
    void forEachBox(BoxVisitor visitor) throws MapException {
        for (var slab : slabs.entrySet()) {
            int y0 = slab.getKey();
            int y1 = end(slabs, y0);
            for (var strip : slab.getValue().entrySet()) {
                int z0 = strip.getKey();
                int z1 = end(slab.getValue(), z0);
                CellRuns row = strip.getValue();
                for (int run = 0; run < row.runs(); run++) {
                    if (row.value(run) != 0) {
                        visitor.visit(new CellBox(row.start(run), y0, z0, row.end(run), y1, z1), row.value(run));
                    }
                }
            }
        }
    }

    /** Visits every place where one of those boxes meets another, or empty space. */
    void forEachContact(ContactVisitor visitor) throws MapException {
        for (var slab : slabs.tailMap(Integer.MIN_VALUE, false).entrySet()) {
            int y0 = slab.getKey();
            int y1 = end(slabs, y0);
            NavigableMap<Integer, CellRuns> strips = slab.getValue();
            contactsBetween(at(slabs, y0 - 1), strips, y0, visitor);
            for (var strip : strips.tailMap(Integer.MIN_VALUE, false).entrySet()) {
                int z0 = strip.getKey();
                int z1 = end(strips, z0);
                CellRuns row = strip.getValue();
                pair(
                        at(strips, z0 - 1),
                        row,
                        (x0, x1, a, b) -> visitor.visit(CellBox.Z, new CellBox(x0, y0, z0, x1, y1, z0 + 1), a, b));
                for (int run = 1; run < row.runs(); run++) {
                    int x = row.start(run);
                    visitor.visit(CellBox.X, new CellBox(x, y0, z0, x + 1, y1, z1), row.value(run - 1), row.value(run));
                }
            }
        }
    }

    private void contactsBetween(
            NavigableMap<Integer, CellRuns> below, NavigableMap<Integer, CellRuns> above, int y, ContactVisitor visitor)
            throws MapException {
        TreeSet<Integer> cuts = new TreeSet<>(below.keySet());
        cuts.addAll(above.keySet());
        for (int z0 : cuts) {
            int z1 = Math.min(end(below, z0), end(above, z0));
            pair(
                    at(below, z0),
                    at(above, z0),
                    (x0, x1, a, b) -> visitor.visit(CellBox.Y, new CellBox(x0, y, z0, x1, y + 1, z1), a, b));
        }
    }

    /** Walks two rows side by side, skipping where both are empty. */
    private void pair(CellRuns first, CellRuns second, PairVisitor visitor) throws MapException {
        workLimit.spend((first.runs() + second.runs()) / 4);
        int a = 0;
        int b = 0;
        for (int x = Integer.MIN_VALUE; x < Integer.MAX_VALUE; ) {
            int end = Math.min(first.end(a), second.end(b));
            if (first.value(a) != 0 || second.value(b) != 0) {
                visitor.visit(x, end, first.value(a), second.value(b));
            }
            a += first.end(a) == end ? 1 : 0;
            b += second.end(b) == end ? 1 : 0;
            x = end;
        }
    }

    private void splitSlab(int y) throws MapException {
        if (!slabs.containsKey(y)) {
            NavigableMap<Integer, CellRuns> strips = new TreeMap<>();
            for (var strip : at(slabs, y).entrySet()) {
                strips.put(strip.getKey(), copy(strip.getValue()));
            }
            slabs.put(y, strips);
        }
    }

    private void splitStrip(NavigableMap<Integer, CellRuns> strips, int z) throws MapException {
        if (!strips.containsKey(z)) {
            strips.put(z, copy(at(strips, z)));
        }
    }

    private CellRuns copy(CellRuns row) throws MapException {
        workLimit.spend(STEPS_PER_ROW + 2L * row.runs());
        return row.copy();
    }

    private static <T> T at(NavigableMap<Integer, T> parts, int place) {
        return Objects.requireNonNull(parts.floorEntry(place)).getValue();
    }

    private static int end(NavigableMap<Integer, ?> parts, int place) {
        return Objects.requireNonNullElse(parts.higherKey(place), Integer.MAX_VALUE);
    }
}
