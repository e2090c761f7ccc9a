package citadel.spatial.path;

import citadel.spatial.mesh.MeshPoint;
import java.util.Arrays;

/**
 * A* over portals. Where Detour measures between edge midpoints, each crossing here carries its funnel and so its true
 * length. It has no node limit. Scratch space for one thread; it keeps no reference to a map.
 */
final class PortalSearch {
    /** Trusting the estimate a little more than it deserves saves most of the search, for a little length. */
    private static final float WEIGHT = 1.03f;
    /** A portal is crossed again only by a route that saves this share of the trip to one of its ends. */
    private static final float LEAST_GAIN = 0.005f;

    private static final int ARRIVED = -1;
    private static final int NO_EXIT = -1;
    private static final int SEVERAL_EXITS = -2;

    private final FunnelTree tree = new FunnelTree();
    private final Frontier frontier = new Frontier();
    private final GoalEstimate estimate = new GoalEstimate();
    /** Per pair of portals: the search that last crossed it, and the distances to beat at its two ends. */
    private int[] crossed = new int[0];

    private int generation;
    private int goalRank;
    /** The first portal of the goal's polygon, by which that polygon is recognised. */
    private int goalExits;

    /** Fills the corridor, and returns false if there is no route. */
    boolean find(PathGraph graph, MeshPoint start, MeshPoint goal, Corridor corridor) {
        corridor.clear();
        if (start.polygon == goal.polygon) {
            return true;
        }
        Portals portals = graph.portals();
        reset(portals);
        goalRank = portals.rank(goal.polygon);
        goalExits = portals.first(goal.polygon);
        estimate.aim(graph.mesh(), graph.landmarks(), goal);
        int root = tree.addRoot((float) start.x, (float) start.z, FunnelTree.NONE);
        branch(graph, Frontier.NONE, portals.first(start.polygon), portals.limit(start.polygon), NO_EXIT, root, root);
        while (!frontier.isEmpty()) {
            float total = frontier.leastPriority();
            int crossing = frontier.poll();
            int portal = frontier.portal(crossing);
            if (portal == ARRIVED) {
                trace(portals, frontier.previous(crossing), corridor);
                return true;
            }

            if (gains(portals, portal, frontier.left(crossing), frontier.right(crossing))) {

                follow(graph, crossing, goal, LEAST_GAIN * total);
            }
        }
        return false;
    }

    private void reset(Portals portals) {
        tree.clear();
        frontier.clear();
        if (crossed.length < 3 * portals.pairCount()) {
            crossed = new int[3 * portals.pairCount()];
        }
        if (++generation == Integer.MAX_VALUE) {
            Arrays.fill(crossed, 0);
            generation = 1;
        }
    }

    /** Walks on from a crossing to the next polygon that offers a choice, or to the goal. */
    private void follow(PathGraph graph, int crossing, MeshPoint goal, float margin) {
        Portals portals = graph.portals();
        int portal = frontier.portal(crossing);
        int left = frontier.left(crossing);
        int right = frontier.right(crossing);
        record(portals, portal, left, right, margin);
        while (portals.firstOnward(portal) != goalExits) {
            int exit = onlyExit(portals, portal);
            if (exit < 0) {
                if (portal != frontier.portal(crossing)) {
                    record(portals, portal, left, right, margin);
                }
                branch(
                        graph,
                        crossing,
                        portals.firstOnward(portal),
                        portals.onwardLimit(portal),
                        portals.reverse(portal),
                        left,
                        right);
                return;
            }

            int nextLeft = reach(left, right, left, portals.leftVertex(exit), portals.leftX(exit), portals.leftZ(exit));
            right = reach(left, right, right, portals.rightVertex(exit), portals.rightX(exit), portals.rightZ(exit));
            left = nextLeft;
            portal = exit;
        }
        int end = tree.addBeyond(left, right, (float) goal.x, (float) goal.z, FunnelTree.NONE);
        frontier.add(ARRIVED, end, end, crossing, tree.distance(end));
    }

    private int onlyExit(Portals portals, int portal) {
        int back = portals.reverse(portal);
        int first = portals.firstOnward(portal);
        int limit = portals.onwardLimit(portal);
        if (limit - first == 2 * Portals.STRIDE) {
            return 2 * first + Portals.STRIDE - back;
        }
        int found = NO_EXIT;
        for (int exit = first; exit < limit; exit += Portals.STRIDE) {
            if (exit != back && portals.canLeadTo(exit, goalRank)) {
                found = found == NO_EXIT ? exit : SEVERAL_EXITS;
            }
        }
        return found;
    }

    /** Queues a polygon's useful exits. It was entered between the nodes {@code left} and {@code right}. */
    private void branch(PathGraph graph, int crossing, int first, int limit, int back, int left, int right) {
        Portals portals = graph.portals();
        int lastEnd = right;
        int exit = back == NO_EXIT ? limit - Portals.STRIDE : back;
        for (int remaining = limit - first - (back == NO_EXIT ? 0 : Portals.STRIDE);
                remaining > 0;
                remaining -= Portals.STRIDE) {
            exit = exit + Portals.STRIDE == limit ? first : exit + Portals.STRIDE;
            if (!portals.canLeadTo(exit, goalRank)) {
                continue;
            }
            int newRight =
                    reach(left, right, lastEnd, portals.rightVertex(exit), portals.rightX(exit), portals.rightZ(exit));
            lastEnd = reach(left, right, left, portals.leftVertex(exit), portals.leftX(exit), portals.leftZ(exit));
            if (gains(portals, exit, lastEnd, newRight)) {

                estimate(graph, lastEnd);
                estimate(graph, newRight);
                frontier.add(exit, lastEnd, newRight, crossing, priority(lastEnd, newRight));
            }
        }
    }

    /** The node for a vertex beyond a portal: {@code known} if that is the same vertex, else a new one. */
    private int reach(int left, int right, int known, int vertex, float x, float z) {
        return tree.tag(known) == vertex ? known : tree.addBeyond(left, right, x, z, vertex);
    }

    private void estimate(PathGraph graph, int node) {
        if (tree.estimate(node) < 0) {

            tree.setEstimate(node, estimate.from(graph.landmarks(), tree.tag(node), tree.x(node), tree.z(node)));
        }
    }

    private boolean gains(Portals portals, int portal, int left, int right) {
        int at = 3 * portals.pair(portal);
        int side = (portal - portals.reverse(portal)) >>> 31;
        return crossed[at] != generation
                || tree.distance(left) < Float.intBitsToFloat(crossed[at + 1 + side])
                || tree.distance(right) < Float.intBitsToFloat(crossed[at + 2 - side]);
    }

    private void record(Portals portals, int portal, int left, int right, float margin) {
        int at = 3 * portals.pair(portal);
        int side = (portal - portals.reverse(portal)) >>> 31;
        float toLeft = tree.distance(left) - margin;
        float toRight = tree.distance(right) - margin;
        if (crossed[at] == generation) {
            toLeft = Math.min(toLeft, Float.intBitsToFloat(crossed[at + 1 + side]));
            toRight = Math.min(toRight, Float.intBitsToFloat(crossed[at + 2 - side]));
        }
        crossed[at] = generation;
        crossed[at + 1 + side] = Float.floatToRawIntBits(toLeft);
        crossed[at + 2 - side] = Float.floatToRawIntBits(toRight);
    }

    /**
     * The best total through any point of a portal. The estimates at its two ends place a virtual goal behind it, and the
     * funnel gives the shortest way there.
     */
    private float priority(int left, int right) {
        float fromLeft = tree.estimate(left);
        float fromRight = tree.estimate(right);
        float dx = tree.x(left) - tree.x(right);
        float dz = tree.z(left) - tree.z(right);
        // In widths of the portal, from its right end.
        float scale = 1 / Math.max(dx * dx + dz * dz, Float.MIN_NORMAL);
        float reach = fromRight * (float) Math.sqrt(scale);
        float along =
                Math.max(-reach, Math.min(reach, ((fromRight - fromLeft) * (fromRight + fromLeft) * scale + 1) / 2));
        float behind = (float) Math.sqrt((reach - along) * (reach + along));
        float x = tree.x(right) + along * dx + behind * dz;
        float z = tree.z(right) + along * dz - behind * dx;
        return tree.distanceVia(tree.lastCorner(left, right, x, z), x, z)
                + (WEIGHT - 1) * Math.min(fromLeft, fromRight);
    }

    /** Only choices were queued, so the portals between two of them are walked again. */
    private void trace(Portals portals, int last, Corridor corridor) {
        for (int crossing = frontier.reverse(last); crossing != Frontier.NONE; crossing = frontier.previous(crossing)) {
            for (int portal = frontier.portal(crossing); portal >= 0; ) {
                corridor.add(portals.entryEdge(portal));
                portal = portals.firstOnward(portal) == goalExits ? NO_EXIT : onlyExit(portals, portal);
            }
        }
    }
}
