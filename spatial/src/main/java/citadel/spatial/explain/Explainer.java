package citadel.spatial.explain;

import citadel.map.GameMap;
import citadel.map.Vec3;
import citadel.spatial.Level;
import citadel.spatial.WalkableArea;
import citadel.spatial.collision.Hit;
import citadel.spatial.explain.Cause.Kind;
import citadel.spatial.nav.Navigator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Explains why one agent has no path on a level as it was baked, without any room's obstacles. Thread-safe. */
public final class Explainer {
    private static final int DIRECTIONS = 8;
    /** The most cells that are searched for a way from a point to the navmesh. */
    private static final int MAX_CELLS = 2000;

    private final GameMap map;
    private final Navigator navigator;
    private final WalkableArea area;
    private final AgentProbe probe;

    /** Prepares to explain for one agent, which must have a navmesh. This takes time in proportion to that navmesh. */
    public Explainer(Level level, String agent) {
        map = level.map().forAgent(agent);
        navigator = Objects.requireNonNull(level.navmesh(agent), agent);
        area = level.walkableArea(agent);
        probe = new AgentProbe(map, level.collision());
    }

    /** The navmesh, whose islands the explanations refer to. */
    public WalkableArea area() {
        return area;
    }

    /** Says whether there is a path between two points, and if not, why. */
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
        Barrier direct = CrossingProbe.examine(probe, area, from, to, ClosestApproach.between(area, from, to));
        BarrierSearch way = new BarrierSearch(area, probe, map.links());
        List<Barrier> barriers = way.find(direct);
        return new Explanation.Apart(from, to, direct.span(), direct.causes().get(0), barriers, way.wasExhaustive());
    }

    private Cause whyOffMesh(Vec3 given) {
        boolean flat = probe.collision.isFlat();
        Vec3 knee = probe.raised(flat ? probe.atHeight(given, 0) : given, probe.knee);
        double height = probe.agent.height();
        if (probe.collision.isBehindFaces(knee, 4 * height) || (flat && probe.collision.isUnderMap(knee))) {
            return new Cause(Kind.INSIDE_SOLID);
        }
        Hit ground =
                probe.collision.groundBelow(knee, knee.distanceTo(map.bounds().min()) + height);
        if (ground == null) {
            return new Cause(Kind.NO_GROUND);
        }
        if (ground.distance() - probe.knee > 2 * height) {
            return new Cause(Kind.IN_THE_AIR, ground.distance() - probe.knee);
        }
        List<Cause> faults = probe.faultsOf(ground);
        return faults.isEmpty() ? whatIsBeside(ground.point()) : faults.get(0);
    }

    private Cause whatIsBeside(Vec3 spot) {
        double tight = AgentProbe.TIGHT * probe.agent.radius();
        double clearance = probe.clearance(spot, tight);
        if (clearance < tight) {
            Cause near = new Cause(Kind.NEAR_WALL, clearance);
            return probe.openingAt(spot, 2 * tight) != null
                    ? near
                    : narrowWayOut(spot).orElse(near);
        }
        Vec3 east = new Vec3(1, 0, 0);
        double narrowest = Double.POSITIVE_INFINITY;
        for (int i = 0; i < DIRECTIONS; i++) {
            double angle = Math.PI * i / DIRECTIONS;
            Vec3 across = east.times(Math.cos(angle)).plus(east.cross(probe.up).times(Math.sin(angle)));
            narrowest = Math.min(narrowest, probe.groundWidth(spot, across));
        }
        return narrowest < 2 * tight
                ? new Cause(Kind.NARROW_LEDGE, narrowest)
                : narrowWayOut(spot).orElse(new Cause(Kind.UNKNOWN));
    }

    /** The bake leaves out a small room that the agent cannot enter, so the fault may be in its door. */
    private Optional<Cause> narrowWayOut(Vec3 spot) {
        NarrowPassages passages =
                new NarrowPassages(area, probe, WalkableArea.NO_ISLAND, 2 * AgentProbe.TIGHT * probe.agent.radius());
        passages.startAt(spot);
        return passages.find(MAX_CELLS).stream()
                .findFirst()
                .map(way -> way.causes().get(0));
    }
}
