package citadel.spatial.explain;

import citadel.map.Vec3;
import citadel.spatial.WalkableArea;
import citadel.spatial.collision.Hit;
import citadel.spatial.explain.Cause.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the passages from one island that are too narrow for the agent, however they bend. It floods a grid on the real
 * ground outside the navmesh, and always extends the way whose narrowest place so far is widest.
 */
final class NarrowPassages {
    /** In radii: the grid's spacing, and the least distance that is kept from walls. */
    private static final double CELL = 0.5;

    private static final double LEAST_CLEARANCE = 0.25;
    /** This is a little more severe than a straight line through the same door, which shows the door better. */
    private static final double SEVERITY = 2.5;

    private record Cell(long x, long y, long z) {}

    /** @param clearance the least distance from a wall on the way here */
    private record Step(Vec3 feet, @Nullable Step previous, double clearance) {}

    private final WalkableArea area;
    private final AgentProbe probe;
    private final int island;
    private final double narrow;
    private final double spacing;
    private final Set<Cell> seen = new HashSet<>();
    private final Queue<Step> open =
            new PriorityQueue<>(Comparator.comparingDouble(Step::clearance).reversed());

    /**
     * @param island {@link WalkableArea#NO_ISLAND} to start from ground that has no navmesh
     * @param narrow the width below which a passage is reported
     */
    NarrowPassages(WalkableArea area, AgentProbe probe, int island, double narrow) {
        this.narrow = narrow;
        this.area = area;
        this.probe = probe;
        this.island = island;
        this.spacing = CELL * probe.agent.radius();
    }

    /** Adds a start on the island's outline, or on ground that has no navmesh. */
    void startAt(Vec3 place) {
        open.add(new Step(probe.settled(place), null, probe.agent.radius()));
    }

    int cellsSeen() {
        return seen.size();
    }

    /** Returns the widest passage to each island that can be reached within so many cells. */
    List<Barrier> find(int maxCells) {
        List<Barrier> barriers = new ArrayList<>();
        Set<Integer> reached = new HashSet<>();
        Vec3 east = new Vec3(spacing, 0, 0);
        Vec3 north = east.cross(probe.up);
        while (!open.isEmpty() && seen.size() < maxCells) {
            Step from = open.remove();
            for (Vec3 move : List.of(east, north, east.times(-1), north.times(-1))) {
                Step step = step(from, from.feet.plus(move));
                if (step == null) {
                    continue;
                }
                int under = islandUnder(step.feet);
                if (under == WalkableArea.NO_ISLAND) {
                    open.add(step);
                } else if (under != island && reached.add(under)) {
                    narrowestOn(step, under).ifPresent(barriers::add);
                }
            }
        }
        return barriers;
    }

    /**
     * Steps to the middle of the cell that holds a point. Returns null if that cell has been seen, or not even a thin
     * agent gets there.
     */
    private @Nullable Step step(Step from, Vec3 towards) {
        Vec3 middle = new Vec3(
                spacing * Math.rint(towards.x() / spacing),
                spacing * Math.rint(towards.y() / spacing),
                spacing * Math.rint(towards.z() / spacing));
        Vec3 ahead = probe.raised(probe.atHeight(middle, from.feet.dot(probe.up)), probe.knee);
        Vec3 key = probe.atHeight(middle, spacing * Math.rint(2 * ahead.dot(probe.up) / probe.agent.height()));
        Cell cell =
                new Cell(Math.round(key.x() / spacing), Math.round(key.y() / spacing), Math.round(key.z() / spacing));
        if (seen.contains(cell) || !probe.collision.lineOfSight(probe.raised(from.feet, probe.knee), ahead)) {
            return null;
        }
        Hit ground = probe.collision.groundBelow(ahead, 2 * probe.knee);
        if (ground == null || !probe.faultsOf(ground).isEmpty()) {
            return null;
        }
        Segment stride = new Segment(from.feet, ground.point());
        double least = LEAST_CLEARANCE * probe.agent.radius();
        if (probe.sweep(stride, least, probe.agent.height()) != null) {
            return null;
        }
        seen.add(cell);
        return new Step(stride.to(), from, probe.clearance(stride.to(), from.clearance));
    }

    /** Returns the island straight under a point. Unlike snapping a path's end, this does not look sideways. */
    private int islandUnder(Vec3 feet) {
        int[] found = {WalkableArea.NO_ISLAND};
        double error = probe.agent.height() / 4;
        area.forEachNear(feet, error, polygon -> {
            Segment offset = new Segment(feet, area.closestIn(polygon, feet));
            if (offset.run(probe.up) < spacing / 100 && offset.length() <= error) {
                found[0] = area.islandOf(polygon);
            }
        });
        return found[0];
    }

    /** Empty if the way is nowhere narrow, so that something else keeps the agent out. */
    private Optional<Barrier> narrowestOn(Step arrival, int other) {
        Stream<Vec3> way =
                Stream.iterate(arrival, Objects::nonNull, Step::previous).map(Step::feet);
        return probe.narrowestOpening(way, narrow).map(opening -> {
            List<Cause> causes = List.of(new Cause(Kind.NARROW_OPENING, opening.length()));
            return new Barrier(island, other, opening, causes, SEVERITY - opening.length() / narrow);
        });
    }
}
