package citadel.cook.blocks;

import citadel.map.MapException;
import java.util.Arrays;

/** An endless line of cells along X, as runs of one value. The first run and the last hold 0. */
final class CellRuns {
    /** The new value of a run that starts at {@code x}. */
    interface Change {
        int apply(int value, int x) throws MapException;
    }

    private int[] starts = {Integer.MIN_VALUE};
    private int[] values = {0};
    private int runs = 1;

    CellRuns copy() {
        CellRuns copy = new CellRuns();
        copy.starts = Arrays.copyOf(starts, runs);
        copy.values = Arrays.copyOf(values, runs);
        copy.runs = runs;
        return copy;
    }

    int runs() {
        return runs;
    }

    int start(int run) {
        return starts[run];
    }

    int end(int run) {
        return run + 1 < runs ? starts[run + 1] : Integer.MAX_VALUE;
    }

    int value(int run) {
        return values[run];
    }

    int runAt(int x) {
        int found = Arrays.binarySearch(starts, 0, runs, x);
        return found >= 0 ? found : -found - 2;
    }

    /** Returns how many runs were changed. */
    int change(int from, int to, Change change) throws MapException {
        int first = split(from);
        int after = split(to);
        int kept = first;
        for (int run = first; run <= after; run++) {
            int value = run < after ? change.apply(values[run], starts[run]) : values[run];
            if (value != values[kept - 1]) {
                starts[kept] = starts[run];
                values[kept++] = value;
            }
        }
        moveTail(after + 1, kept);
        return after - first;
    }

    /** Makes a run start at {@code x}, and returns it. */
    private int split(int x) {
        int run = runAt(x);
        if (starts[run] == x) {
            return run;
        }
        if (runs == starts.length) {
            starts = Arrays.copyOf(starts, runs + runs / 2 + 2);
            values = Arrays.copyOf(values, starts.length);
        }
        moveTail(run, run + 1);
        starts[run + 1] = x;
        return run + 1;
    }

    private void moveTail(int from, int to) {
        System.arraycopy(starts, from, starts, to, runs - from);
        System.arraycopy(values, from, values, to, runs - from);
        runs += to - from;
    }
}
