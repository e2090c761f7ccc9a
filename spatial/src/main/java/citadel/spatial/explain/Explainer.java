package citadel.spatial.explain;

import citadel.map.GameMap;
import citadel.map.Vec3;
import citadel.spatial.Level;
import citadel.spatial.collision.Hit;
import citadel.spatial.explain.Cause.Kind;
import citadel.spatial.nav.Navmesh;
import citadel.spatial.nav.WalkableArea;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Explains why one agent has no path on a level as it was baked, without any room's obstacles. Thread-safe. */
public final class Explainer {
    private static final int DIRECTIONS = 8;
    /** The most cells that are searched for a way from a point to the navmesh. */
    private static final int MAX_CELLS = 2000;

    private final GameMap map;
    private final Navmesh navigator;
    private final WalkableArea area;
    private final Gauge gauge;

    /** Prepares to explain for one agent, which must have a navmesh. This takes time in proportion to that navmesh. */
    public Explainer(Level level, String agent) {
        map = level.map().forAgent(agent);
        navigator = Objects.requireNonNull(level.navmesh(agent), agent);
        area = navigator.walkableArea();
        gauge = new Gauge(map, level.collision());
    }

    public WalkableArea area() {
        return area;
    }

    public Explanation explain(Vec3 start, Vec3 goal) {
        int from = area.islandAt(start);
        int to = area.islandAt(goal);
        if (from == WalkableArea.NO_ISLAND || to == WalkableArea.NO_ISLAND) {
            boolean isStart = from == WalkableArea.NO_ISLAND;
            Vec3 point = isStart ? start : goal;
            return new Explanation.OffMesh(
                    isStart, point, Objects.requireNonNull(navigator.nearestPoint(point)), whyOffMesh(point));
        }
        if (from == to || navigator.isReachable(start, goal)) {
            return new Explanation.Reachable(from, to);
        }
        Barrier direct = Crossing.examine(gauge, area, from, to, ClosestApproach.between(area, from, to));
        EasiestWay way = new EasiestWay(area, gauge, map.links());
        List<Barrier> barriers = way.find(direct);
        return new Explanation.Apart(from, to, direct.span(), direct.causes().get(0), barriers, way.wasExhaustive());
    }

    private Cause whyOffMesh(Vec3 given) {
        boolean flat = gauge.collision.isFlat();
        Vec3 knee = gauge.raised(flat ? gauge.atHeight(given, 0) : given, gauge.knee);
        double height = gauge.agent.height();
        if (gauge.collision.isBehindFaces(knee, 4 * height) || (flat && gauge.collision.isUnderMap(knee))) {
            return new Cause(Kind.INSIDE_SOLID);
        }
        Hit ground =
                gauge.collision.groundBelow(knee, knee.distanceTo(map.bounds().min()) + height);
        if (ground == null) {
            return new Cause(Kind.NO_GROUND);
        }
        if (ground.distance() - gauge.knee > 2 * height) {
            return new Cause(Kind.IN_THE_AIR, ground.distance() - gauge.knee);
        }
        List<Cause> faults = gauge.faultsOf(ground);
        return faults.isEmpty() ? whatIsBeside(ground.point()) : faults.get(0);
    }

    private Cause whatIsBeside(Vec3 spot) {
        double tight = Gauge.TIGHT * gauge.agent.radius();
        double clearance = gauge.clearance(spot, tight);
        if (clearance < tight) {
            Cause near = new Cause(Kind.NEAR_WALL, clearance);
            return gauge.openingAt(spot, 2 * tight) != null
                    ? near
                    : narrowWayOut(spot).orElse(near);
        }
        Vec3 east = new Vec3(1, 0, 0);
        double narrowest = Double.POSITIVE_INFINITY;
        for (int i = 0; i < DIRECTIONS; i++) {
            double angle = Math.PI * i / DIRECTIONS;
            Vec3 across = east.times(Math.cos(angle)).plus(east.cross(gauge.up).times(Math.sin(angle)));
            narrowest = Math.min(narrowest, gauge.groundWidth(spot, across));
        }
        return narrowest < 2 * tight
                ? new Cause(Kind.NARROW_LEDGE, narrowest)
                : narrowWayOut(spot).orElse(new Cause(Kind.UNKNOWN));
    }

    /** The bake leaves out a small room that the agent cannot enter, so the fault may be in its door. */
    private Optional<Cause> narrowWayOut(Vec3 spot) {
        Passages passages = new Passages(area, gauge, WalkableArea.NO_ISLAND, 2 * Gauge.TIGHT * gauge.agent.radius());
        passages.startAt(spot);
        return passages.find(MAX_CELLS).stream()
                .findFirst()
                .map(way -> way.causes().get(0));
    }
}
