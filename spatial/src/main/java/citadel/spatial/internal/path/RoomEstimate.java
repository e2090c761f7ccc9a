package citadel.spatial.internal.path;

import citadel.spatial.internal.mesh.MeshPoint;
import citadel.spatial.internal.mesh.Planar;

/** A lower bound on the remaining cost of one trip in a changed room: the lesser of walking and of using links. */
final class RoomEstimate {
    /** With more links than this, looking for the nearest at every step would cost more than it saves. */
    private static final int FEW_LINKS = 16;

    /** With more links than this, the landmarks' bound becomes too weak to be worth computing. */
    private static final int MOST_WEIGHED = 256;

    private final SearchContext context;
    private final LinkTable links;
    private final MeshPoint goal;
    private final int goalIsland;

    /** The lowest cost of a unit of distance: on the ground, and on any mix of ground and links. */
    private final float leastWalking;

    private final float leastMixed;

    /** Converts a cost to the longest distance that could be walked for it. */
    private final float scale;

    /** The lowest cost of a route's last link and the walk after it, or infinity if none reaches the goal's island. */
    private final float leastEnding;

    /** The most that all the links together can take off the landmarks' bound, from the goal's island. */
    private float saving = Float.POSITIVE_INFINITY;

    RoomEstimate(SearchContext context, MeshPoint goal) {
        this.context = context;
        this.links = context.links();
        this.goal = goal;
        goalIsland = context.island(goal.polygon);
        leastWalking = context.prices().least();
        scale = 1 / leastWalking;
        leastMixed = Math.min(leastWalking, links.leastPrice());
        float ending = Float.POSITIVE_INFINITY;
        for (int i = 0; i < links.count(); i++) {
            LinkTable.Way way = links.way(i);
            if (way.to().island == goalIsland) {
                ending = Math.min(ending, way.cost() + walking(way.to().x, way.to().z));
            }
        }
        leastEnding = ending;
    }

    /** Whether the landmarks' bound holds as it is, which it does if nothing is cheaper than it was. */
    boolean isAsBaked() {
        return leastWalking == 1 && !context.hasLinks();
    }

    /** Call this after the landmark estimate has been aimed at the goal. */
    void weighLinks(GoalEstimate landmarks) {
        if (links.count() > MOST_WEIGHED) {
            return;
        }
        saving = 0;
        for (int i = 0; i < links.count(); i++) {
            LinkTable.Way way = links.way(i);
            if (way.from().island == goalIsland) {
                saving += Math.max(0, bound(landmarks, way.from()) - way.cost() - afterLanding(landmarks, way.to()));
            }
        }
    }

    private float afterLanding(GoalEstimate landmarks, LinkEnd landing) {
        if (landing.island == goalIsland) {
            return bound(landmarks, landing);
        }
        float least = Float.POSITIVE_INFINITY;
        LinkTable.Index onward = links.byEntryIsland;
        for (int i = onward.first(landing.island); i != LinkTable.NONE; i = onward.next(i)) {
            LinkTable.Way next = links.way(i);
            if (next.to().island == goalIsland) {
                float across = leastMixed * (float) Planar.distance(landing.x, landing.z, next.from().x, next.from().z);
                least = Math.min(least, across + next.cost() + bound(landmarks, next.to()));
            } else if (next.to().island != landing.island) {
                return leastMixed * straight(landing.x, landing.z);
            }
        }
        return least;
    }

    private float bound(GoalEstimate landmarks, LinkEnd place) {
        float step = context.graph().landmarks().step();
        return leastWalking * Math.max(straight(place.x, place.z), step * landmarks.stepsFrom(place.landmarkDistances));
    }

    /** A lower bound that uses only straight lines. */
    float from(double x, double z) {
        return Math.min(walking(x, z), byLinks(x, z));
    }

    float walking(double x, double z) {
        return leastWalking * straight(x, z);
    }

    float byLinks(double x, double z) {
        if (leastEnding == Float.POSITIVE_INFINITY) {
            return leastEnding;
        }
        double nearest = links.count() > FEW_LINKS ? 0 : Double.POSITIVE_INFINITY;
        for (int i = 0; i < links.count() && nearest > 0; i++) {
            LinkEnd entry = links.way(i).from();
            nearest = Math.min(nearest, Planar.distanceSquared(x, z, entry.x, entry.z));
        }
        return Math.max(leastMixed * straight(x, z), leastWalking * (float) Math.sqrt(nearest) + leastEnding);
    }

    /** The best total by way of any post of a gate, given what it costs to get to each. */
    float total(GoalEstimate landmarks, int gate, float first, float middle, float last) {
        PathGraph graph = context.graph();
        GateGraph gates = graph.gates();
        float onFoot = leastWalking
                * landmarks.total(gates, graph.landmarks(), gate, scale * first, scale * middle, scale * last);
        if (!context.hasLinks()) {
            return onFoot;
        }
        float byLinks = Math.min(
                first + byLinks(gates.x(gate, 0), gates.z(gate, 0)),
                Math.min(
                        middle + byLinks(gates.x(gate, 1), gates.z(gate, 1)),
                        last + byLinks(gates.x(gate, 2), gates.z(gate, 2))));
        // Each island has landmarks of its own.
        boolean onGoalIsland = graph.islands().of(graph.cells().polygonBefore(2 * gate)) == goalIsland;
        return onGoalIsland ? Math.min(onFoot, Math.max(byLinks, onFoot - saving)) : byLinks;
    }

    private float straight(double x, double z) {
        return (float) Planar.distance(x, z, goal.x, goal.z);
    }
}
