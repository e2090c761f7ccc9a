package citadel.spatial.explain;

import citadel.map.Bounds;
import citadel.map.Vec3;
import citadel.spatial.WalkableArea;
import citadel.spatial.internal.tree.BoxTree;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The shortest line in space between two islands. Two convex polygons that do not cross are closest between two sides,
 * or between a corner and a face (Ericson, Real-Time Collision Detection, section 5.1). A polygon counts as the fan of
 * triangles on its corners.
 */
final class ClosestApproach {
    private Segment best;
    private double bestLength;

    private ClosestApproach(Segment first) {
        best = first;
        bestLength = first.length();
    }

    static Segment between(WalkableArea area, int fromIsland, int toIsland) {
        int[] from = polygonsOf(area, fromIsland);
        int[] to = polygonsOf(area, toIsland);
        return from.length >= to.length
                ? search(area, from, to)
                : search(area, to, from).reversed();
    }

    static int[] polygonsOf(WalkableArea area, int island) {
        return IntStream.range(0, area.polygonCount())
                .filter(polygon -> area.islandOf(polygon) == island)
                .toArray();
    }

    /** Only the smaller island is indexed. Most polygons of the larger are ruled out at the root of its tree. */
    private static Segment search(WalkableArea area, int[] many, int[] few) {
        List<List<Vec3>> targets = Arrays.stream(few).mapToObj(area::corners).toList();
        BoxTree tree = BoxTree.of(targets.stream().map(Bounds::of).toList());
        Vec3 target = targets.get(0).get(0);
        ClosestApproach approach =
                new ClosestApproach(new Segment(area.corners(many[0]).get(0), target));
        // Start with a good guess. Otherwise the search would creep across the map, improving a little at every
        // polygon.
        for (int polygon : many) {
            approach.offer(area.corners(polygon).get(0), target);
        }
        for (int polygon : many) {
            List<Vec3> corners = area.corners(polygon);
            Vec3 centre = corners.stream().reduce(Vec3.ZERO, Vec3::plus).times(1.0 / corners.size());
            double radius =
                    corners.stream().mapToDouble(centre::distanceTo).max().orElseThrow();
            tree.search(centre.x(), centre.y(), centre.z(), approach.limitSquared(radius), item -> {
                approach.compare(corners, targets.get(item));
                return approach.limitSquared(radius);
            });
        }
        return approach.best;
    }

    private double limitSquared(double radius) {
        return (bestLength + radius) * (bestLength + radius);
    }

    private void compare(List<Vec3> first, List<Vec3> second) {
        for (int i = 0; i < first.size(); i++) {
            Segment side = new Segment(first.get(i), first.get((i + 1) % first.size()));
            for (int j = 0; j < second.size(); j++) {
                compareSides(side, new Segment(second.get(j), second.get((j + 1) % second.size())));
            }
            offer(first.get(i), footOn(second, first.get(i)));
        }
        for (Vec3 corner : second) {
            offer(footOn(first, corner), corner);
        }
    }

    private void compareSides(Segment first, Segment second) {
        Vec3 u = first.to().minus(first.from());
        Vec3 v = second.to().minus(second.from());
        Vec3 w = first.from().minus(second.from());
        double onLines = share(u.dot(v) * v.dot(w) - v.dot(v) * u.dot(w), u.dot(u) * v.dot(v) - u.dot(v) * u.dot(v));
        double onSecond = share(u.dot(v) * onLines + v.dot(w), v.dot(v));
        double onFirst = share(u.dot(v) * onSecond - u.dot(w), u.dot(u));
        offer(first.at(onFirst), second.at(onSecond));
    }

    private static double share(double part, double whole) {
        return whole > 0 ? Math.max(0, Math.min(1, part / whole)) : 0;
    }

    /** The foot of the perpendicular from a point if it falls within the polygon, and else any point of the polygon. */
    private static Vec3 footOn(List<Vec3> polygon, Vec3 point) {
        Vec3 a = polygon.get(0);
        for (int i = 2; i < polygon.size(); i++) {
            Vec3 ab = polygon.get(i - 1).minus(a);
            Vec3 ac = polygon.get(i).minus(a);
            Vec3 normal = ab.cross(ac);
            double towardsB = point.minus(a).cross(ac).dot(normal) / normal.dot(normal);
            double towardsC = ab.cross(point.minus(a)).dot(normal) / normal.dot(normal);
            if (towardsB >= 0 && towardsC >= 0 && towardsB + towardsC <= 1) {
                return a.plus(ab.times(towardsB)).plus(ac.times(towardsC));
            }
        }
        return a;
    }

    private void offer(Vec3 from, Vec3 to) {
        double length = from.distanceTo(to);
        if (length < bestLength) {
            best = new Segment(from, to);
            bestLength = length;
        }
    }
}
