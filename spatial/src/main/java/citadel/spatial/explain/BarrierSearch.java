package citadel.spatial.explain;

import citadel.map.Agent;
import citadel.map.OffMeshLink;
import citadel.spatial.WalkableArea;
import citadel.spatial.explain.Cause.Kind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Finds the chain of barriers between two islands that has the least total severity. Two islands are often closest
 * through a thin wall, while the level's author meant them to join by a door elsewhere, or through a third island. One
 * change of the agent's climb overcomes a whole flight of steps, so only the highest step of a chain counts in full.
 *
 * <p>This is Dijkstra's search from both ends, on a graph whose edges are found by scanning an island's outline. The
 * scan is the costly part, so the smaller island is scanned first, and a level's main island is seldom needed.
 */
final class BarrierSearch {
    private static final double ONE_WAY_SEVERITY = 0.9;
    /** The severity that every step adds, however high it is. No barrier adds less to a chain. */
    private static final double EACH_STEP = 0.1;

    private static final int MAX_ISLANDS = 48;

    /** @param barrier null for a link that can be taken */
    private record Edge(int from, int to, @Nullable Barrier barrier) {}

    /**
     * @param climb the severity of the highest step so far
     * @param rest the sum of all else
     */
    private record Visit(
            int island,
            double climb,
            double rest,
            @Nullable Visit previous,
            @Nullable Barrier barrier) {
        double severity() {
            return climb + rest;
        }
    }

    private final Agent agent;
    private final WalkableArea area;
    private final OutlineScanner scanner;
    private final Map<Integer, List<Edge>> leaving = new HashMap<>();
    private final Map<Integer, List<Edge>> entering = new HashMap<>();
    private final BitSet scanned = new BitSet();
    private boolean exhaustive = true;

    BarrierSearch(WalkableArea area, AgentProbe probe, List<OffMeshLink> links) {
        this.agent = probe.agent;
        this.area = area;
        this.scanner = new OutlineScanner(area, probe);
        for (OffMeshLink link : links) {
            int from = area.islandAt(link.from());
            int to = area.islandAt(link.to());
            if (from != to && from != WalkableArea.NO_ISLAND && to != WalkableArea.NO_ISLAND) {
                Barrier against = new Barrier(
                        to,
                        from,
                        new Segment(link.to(), link.from()),
                        List.of(new Cause(Kind.ONE_WAY_LINK)),
                        ONE_WAY_SEVERITY);
                add(new Edge(from, to, null));
                add(new Edge(to, from, link.twoWay() ? null : against));
            }
        }
    }

    /** @param direct the barrier straight between the two islands, which is the answer unless there is an easier way */
    List<Barrier> find(Barrier direct) {
        add(direct);
        while (true) {
            List<Visit> fromStart = spread(direct.fromIsland(), true);
            Visit arrival = fromStart.stream()
                    .filter(visit -> visit.island == direct.toIsland())
                    .findFirst()
                    .orElseThrow();
            Visit near = firstUnscanned(fromStart);
            List<Visit> toGoal = spread(direct.toIsland(), false);
            Visit far = firstUnscanned(toGoal);
            if (near == null || far == null) {
                return barriersTo(arrival);
            }
            // A barrier that is not yet known lies between two unscanned islands. The two halves share one climb.
            double known = Math.max(near.severity() + leastRest(toGoal), far.severity() + leastRest(fromStart));
            if (known + EACH_STEP >= arrival.severity()) {
                return barriersTo(arrival);
            }
            if (scanner.isSpent() || scanned.cardinality() == MAX_ISLANDS) {
                exhaustive = false;
                return barriersTo(arrival);
            }
            int island = area.islandArea(near.island) < area.islandArea(far.island) ? near.island : far.island;
            scanned.set(island);
            scanner.barriersAround(island, direct.span().at(0.5)).forEach(this::add);
            exhaustive &= !scanner.isSpent();
        }
    }

    boolean wasExhaustive() {
        return exhaustive;
    }

    private void add(Barrier barrier) {
        add(new Edge(barrier.fromIsland(), barrier.toIsland(), barrier));
        add(new Edge(barrier.toIsland(), barrier.fromIsland(), barrier.reversed()));
    }

    private void add(Edge edge) {
        leaving.computeIfAbsent(edge.from, island -> new ArrayList<>()).add(edge);
        entering.computeIfAbsent(edge.to, island -> new ArrayList<>()).add(edge);
    }

    /**
     * Returns every island that the known edges lead to, or from, the easiest first. An island is listed again if a
     * harder way to it owes more of its severity to a climb, which later steps may share.
     */
    private List<Visit> spread(int origin, boolean forwards) {
        List<Visit> visits = new ArrayList<>();
        Map<Integer, Double> leastRest = new HashMap<>();
        Queue<Visit> open = new PriorityQueue<>(Comparator.comparingDouble(Visit::severity));
        open.add(new Visit(origin, 0, 0, null, null));
        while (!open.isEmpty()) {
            Visit visit = open.remove();
            if (visit.rest >= leastRest.getOrDefault(visit.island, Double.POSITIVE_INFINITY)) {
                continue;
            }
            leastRest.put(visit.island, visit.rest);
            visits.add(visit);
            for (Edge edge : (forwards ? leaving : entering).getOrDefault(visit.island, List.of())) {
                open.add(cross(visit, edge.barrier, forwards ? edge.to : edge.from));
            }
        }
        return visits;
    }

    private Visit cross(Visit from, @Nullable Barrier barrier, int island) {
        double climb = barrier == null ? 0 : CrossingProbe.climbSeverity(barrier, agent);
        double rest = barrier == null ? 0 : barrier.severity() - climb + (climb > 0 ? EACH_STEP : 0);
        return new Visit(island, Math.max(from.climb, climb), from.rest + rest, from, barrier);
    }

    /** The least {@code rest} among the visits to islands that have not been scanned. There must be such a visit. */
    private double leastRest(List<Visit> visits) {
        return visits.stream()
                .filter(visit -> !scanned.get(visit.island))
                .mapToDouble(Visit::rest)
                .min()
                .orElseThrow();
    }

    private @Nullable Visit firstUnscanned(List<Visit> visits) {
        return visits.stream()
                .filter(visit -> !scanned.get(visit.island))
                .findFirst()
                .orElse(null);
    }

    private static List<Barrier> barriersTo(Visit arrival) {
        List<Barrier> barriers = new ArrayList<>();
        for (Visit visit = arrival; visit != null; visit = visit.previous) {
            if (visit.barrier != null) {
                barriers.add(0, visit.barrier);
            }
        }
        return List.copyOf(barriers);
    }
}
