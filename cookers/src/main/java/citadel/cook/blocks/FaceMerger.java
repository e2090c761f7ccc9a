package citadel.cook.blocks;

import citadel.cook.io.LimitedCount;
import citadel.map.MapException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Gathers faces that do not overlap, and merges those that share a plane and a surface. Not thread-safe. */
final class FaceMerger {
    record Face(Plane plane, Trapezoid outline) {}

    private final Map<Plane, List<Trapezoid>> byPlane = new LinkedHashMap<>();

    void add(Plane plane, Trapezoid outline) {
        byPlane.computeIfAbsent(plane, unused -> new ArrayList<>()).add(outline);
    }

    List<Face> merged(LimitedCount workLimit) throws MapException {
        List<Face> faces = new ArrayList<>();
        for (var group : byPlane.entrySet()) {
            for (Trapezoid outline : merge(group.getValue(), workLimit)) {
                faces.add(new Face(group.getKey(), outline));
            }
        }
        return faces;
    }

    /**
     * Sweeps along v in bands. Neighbours in a band are joined, and a piece extends into the next band if both its
     * sides continue there.
     */
    private static List<Trapezoid> merge(List<Trapezoid> pieces, LimitedCount workLimit) throws MapException {
        pieces.sort(Comparator.comparingInt(Trapezoid::v0));
        int[] cuts = pieces.stream()
                .flatMapToInt(piece -> IntStream.of(piece.v0(), piece.v1()))
                .sorted()
                .distinct()
                .toArray();
        List<Trapezoid> merged = new ArrayList<>();
        List<Trapezoid> active = new ArrayList<>();
        Map<Trapezoid, Integer> growing = Map.of();
        int next = 0;
        for (int band = 0; band + 1 < cuts.length; band++) {
            int from = cuts[band];
            int to = cuts[band + 1];
            active.removeIf(piece -> piece.v1() == from);
            while (next < pieces.size() && pieces.get(next).v0() == from) {
                active.add(pieces.get(next++));
            }
            workLimit.spend(active.size());
            active.sort(Comparator.comparingInt(piece -> piece.lowAt(from) + piece.lowAt(to)));
            Map<Trapezoid, Integer> grown = new HashMap<>();
            for (Trapezoid sides : joinedSides(active)) {
                int index = growing.getOrDefault(sides, merged.size());
                if (index == merged.size()) {
                    merged.add(sides.between(from, to));
                } else {
                    merged.set(index, sides.between(merged.get(index).v0(), to));
                }
                grown.put(sides, index);
            }
            growing = grown;
        }
        return merged;
    }

    /** The outer sides of each chain of pieces that touch, as trapezoids of no length. */
    private static List<Trapezoid> joinedSides(List<Trapezoid> sorted) {
        List<Trapezoid> joined = new ArrayList<>();
        for (int i = 0; i < sorted.size(); ) {
            Trapezoid first = sorted.get(i++);
            Trapezoid last = first;
            while (i < sorted.size()
                    && sorted.get(i).low() == last.high()
                    && sorted.get(i).lowSlope() == last.highSlope()) {
                last = sorted.get(i++);
            }
            joined.add(new Trapezoid(0, 0, first.low(), first.lowSlope(), last.high(), last.highSlope()));
        }
        return joined;
    }
}
