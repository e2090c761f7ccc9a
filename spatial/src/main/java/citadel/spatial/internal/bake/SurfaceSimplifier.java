package citadel.spatial.internal.bake;

import static citadel.spatial.internal.bake.SurfacePainter.UNKNOWN;

import citadel.map.IntList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * Removes surface detail that is finer than the agent, which would otherwise cost a polygon for every paving stone.
 * Detail counts as fine if a morphological opening removes it. Each connected area of fine detail takes its most common
 * surface, so a lone strip keeps its own and a mosaic gets a single one. A very small area takes the surface around it.
 */
final class SurfaceSimplifier {
    private static final int WEST = 0;
    private static final int NORTH = 1;
    private static final int EAST = 2;
    private static final int SOUTH = 3;

    private final OpenSpans open;
    private final int[] surfaces;

    private SurfaceSimplifier(OpenSpans open, int[] surfaces) {
        this.open = open;
        this.surfaces = surfaces;
    }

    /** Changes the surface of each compact span in place, and leaves none unknown. */
    static void simplify(OpenSpans open, int[] surfaces, int radiusCells) {
        SurfaceSimplifier simplifier = new SurfaceSimplifier(open, surfaces);
        BitSet unknown = new BitSet();
        for (int span = 0; span < surfaces.length; span++) {
            if (surfaces[span] == UNKNOWN) {
                unknown.set(span);
                surfaces[span] = 0;
            }
        }
        simplifier.fillFromAround(unknown);
        BitSet fine = simplifier.finerThan(Math.max(3, (3 * radiusCells + 1) / 2));
        simplifier.fillFromAround(simplifier.unify(fine, radiusCells * radiusCells));
    }

    /** Returns the spans that lie in no single-surface square of this size. Spans are numbered row by row. */
    private BitSet finerThan(int side) {
        int[] squares = new int[surfaces.length];
        for (int span = 0; span < surfaces.length; span++) {
            int west = alike(span, WEST);
            int south = alike(span, SOUTH);
            int corner = west < 0 ? -1 : alike(west, SOUTH);
            squares[span] = 1
                    + (south < 0 || corner < 0
                            ? 0
                            : Math.min(squares[corner], Math.min(squares[west], squares[south])));
        }
        // Mark each square from its far corner, first westwards and then southwards.
        int[] reach = new int[surfaces.length];
        Arrays.setAll(reach, span -> squares[span] >= side ? 1 : 0);
        for (int direction : new int[] {EAST, NORTH}) {
            for (int span = surfaces.length - 1; span >= 0; span--) {
                int from = alike(span, direction);
                reach[span] = reach[span] > 0 ? side : from < 0 ? 0 : Math.max(0, reach[from] - 1);
            }
        }
        BitSet fine = new BitSet();
        for (int span = 0; span < surfaces.length; span++) {
            if (reach[span] == 0) {
                fine.set(span);
            }
        }
        return fine;
    }

    /** The next span in a direction if it has the same surface, else -1. */
    private int alike(int span, int direction) {
        int next = open.step(span, direction);
        return next >= 0 && surfaces[next] == surfaces[span] ? next : -1;
    }

    /** Gives each connected area its most common surface, and returns those smaller than {@code leastCells}. */
    private BitSet unify(BitSet fine, int leastCells) {
        BitSet specks = new BitSet();
        IntList stretch = new IntList();
        for (int seed = fine.nextSetBit(0); seed >= 0; seed = fine.nextSetBit(seed)) {
            stretch.clear();
            stretch.add(seed);
            fine.clear(seed);
            Map<Integer, Integer> votes = new TreeMap<>();
            for (int at = 0; at < stretch.size(); at++) {
                votes.merge(surfaces[stretch.get(at)], 1, Integer::sum);
                for (int direction = 0; direction < 4; direction++) {
                    int next = open.step(stretch.get(at), direction);
                    if (next >= 0 && fine.get(next)) {
                        fine.clear(next);
                        stretch.add(next);
                    }
                }
            }
            int commonest = Collections.max(votes.entrySet(), Map.Entry.comparingByValue())
                    .getKey();
            for (int at = 0; at < stretch.size(); at++) {
                surfaces[stretch.get(at)] = commonest;
                specks.set(stretch.get(at), stretch.size() < leastCells);
            }
        }
        return specks;
    }

    /** Gives each undecided span the surface of the nearest decided span that it can walk to. */
    private void fillFromAround(BitSet undecided) {
        IntList queue = new IntList();
        for (int span = undecided.nextSetBit(0); span >= 0; span = undecided.nextSetBit(span + 1)) {
            for (int direction = 0; direction < 4; direction++) {
                int next = open.step(span, direction);
                if (next >= 0 && !undecided.get(next)) {
                    queue.add(next);
                }
            }
        }
        for (int at = 0; at < queue.size(); at++) {
            for (int direction = 0; direction < 4; direction++) {
                int next = open.step(queue.get(at), direction);
                if (next >= 0 && undecided.get(next)) {
                    undecided.clear(next);
                    surfaces[next] = surfaces[queue.get(at)];
                    queue.add(next);
                }
            }
        }
    }
}
