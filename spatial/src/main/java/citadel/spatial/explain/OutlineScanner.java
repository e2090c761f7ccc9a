package citadel.spatial.explain;

import citadel.map.Vec3;
import citadel.spatial.WalkableArea;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Scans the outlines of islands and tries the crossings to their neighbours, within one limit on all its work. */
final class OutlineScanner {
    /** How far away an island still counts as a neighbour, in agent heights, or in agent widths if those are larger. */
    private static final double REACH = 3;
    /** The distance between the places that are tried, in radii. It lets some line pass through any doorway. */
    private static final double SPACING = 0.5;
    /** Where something hides the neighbour, trying one place in this many is enough to tell a step from a wall. */
    private static final int HIDDEN_EVERY = 6;

    private static final int MAX_PLACES = 40_000;
    private static final int MAX_CROSSINGS = 8000;

    /** @param outward level, and of unit length */
    private record Side(Segment span, Vec3 outward) {}

    private final WalkableArea area;
    private final AgentProbe probe;
    private int places;
    private int crossings;

    OutlineScanner(WalkableArea area, AgentProbe probe) {
        this.area = area;
        this.probe = probe;
    }

    boolean isSpent() {
        return places >= MAX_PLACES || crossings >= MAX_CROSSINGS;
    }

    /**
     * Returns the least severe barrier to each neighbour. The outline is scanned from the focus outwards, in case the
     * limit is reached.
     */
    Collection<Barrier> barriersAround(int island, Vec3 focus) {
        Map<Integer, Barrier> least = new TreeMap<>();
        List<Side> sides = outline(island);
        sides.sort(Comparator.comparingDouble(side -> side.span.at(0.5).distanceTo(focus)));
        NarrowPassages passages = new NarrowPassages(area, probe, island, 2 * probe.agent.radius());
        for (Side side : sides) {
            int count = (int) Math.ceil(side.span.length() / (SPACING * probe.agent.radius()));
            for (int i = 0; i < count && !isSpent(); i++) {
                places++;
                Vec3 place = side.span.at((double) i / count);
                passages.startAt(place);
                boolean evenIfHidden = i % HIDDEN_EVERY == Math.min(count, HIDDEN_EVERY) / 2;
                neighbours(island, place, side.outward).forEach((other, landing) -> {
                    if (evenIfHidden || isInView(place, landing)) {
                        crossings++;
                        keepLeast(
                                CrossingProbe.examine(probe, area, island, other, new Segment(place, landing)), least);
                    }
                });
            }
        }
        passages.find(MAX_PLACES - places).forEach(barrier -> keepLeast(barrier, least));
        places += passages.cellsSeen();
        return least.values();
    }

    private static void keepLeast(Barrier barrier, Map<Integer, Barrier> least) {
        least.merge(barrier.toIsland(), barrier, (old, fresh) -> fresh.severity() < old.severity() ? fresh : old);
    }

    private boolean isInView(Vec3 from, Vec3 to) {
        return probe.collision.lineOfSight(probe.raised(from, probe.knee), probe.raised(to, probe.knee));
    }

    /**
     * Returns the nearest point of each neighbouring island. For an island that passes under or over the place, it is a
     * point beyond the edge.
     */
    private Map<Integer, Vec3> neighbours(int island, Vec3 place, Vec3 outward) {
        double radius = probe.agent.radius();
        double reach = REACH * Math.max(probe.agent.height(), 2 * radius);
        Vec3 pastEdge = place.plus(outward.times(2 * AgentProbe.TIGHT * radius));
        Map<Integer, Vec3> nearest = new HashMap<>();
        area.forEachNear(place, reach, polygon -> {
            int other = area.islandOf(polygon);
            if (other == island) {
                return;
            }
            Vec3 point = area.closestIn(polygon, place);
            if (new Segment(place, point).run(probe.up) < radius) {
                point = area.closestIn(polygon, pastEdge);
            }
            if (point.distanceTo(place) <= reach && point.minus(place).dot(outward) > 0) {
                nearest.merge(
                        other, point, (old, fresh) -> fresh.distanceTo(place) < old.distanceTo(place) ? fresh : old);
            }
        });
        return nearest;
    }

    private List<Side> outline(int island) {
        List<Side> sides = new ArrayList<>();
        for (int polygon : ClosestApproach.polygonsOf(area, island)) {
            List<Vec3> corners = area.corners(polygon);
            Vec3 centre = corners.stream().reduce(Vec3.ZERO, Vec3::plus).times(1.0 / corners.size());
            for (int i = 0; i < corners.size(); i++) {
                Segment span = new Segment(corners.get(i), corners.get((i + 1) % corners.size()));
                Vec3 normal = span.to().minus(span.from()).cross(probe.up);
                if (area.isOutline(polygon, i) && normal.length() > 0) {
                    double side = normal.dot(span.from().minus(centre));
                    sides.add(new Side(span, normal.times(Math.copySign(1 / normal.length(), side))));
                }
            }
        }
        return sides;
    }
}
