package citadel.spatial.internal.path;

import static citadel.spatial.internal.path.FunnelTree.NONE;

import citadel.map.IntList;
import citadel.spatial.internal.mesh.MeshPoint;
import citadel.spatial.internal.mesh.Planar;
import citadel.spatial.internal.mesh.PolygonMesh;
import citadel.spatial.internal.path.RoomSearchState.Detail;

/**
 * A* with a room's obstacles, links and prices. It leaves each unchanged cell to the {@link GateSearch}, whose queue it
 * shares. It walks the other cells polygon by polygon, with a funnel that gives true lengths. A new funnel starts from
 * each post of a gate, and wherever the price changes. An instance serves one query.
 */
final class RoomSearch {
    // The exits of steps that cross a portal or take a link instead of a gate.
    private static final int PORTAL = GateSearch.ARRIVED - 1;
    private static final int LINK = GateSearch.ARRIVED - 2;

    /** After this many steps the goal may be enclosed, so a flood fill starts from it to find that out sooner. */
    private static final int STEPS_BEFORE_FLOOD = 1024;

    private static final int STEPS_PER_FLOODED_POLYGON = 8;

    /**
     * Within a cell, a portal is crossed again only for this many times the usual gain, because pulling the route tight
     * recovers most of the difference.
     */
    private static final float DETAIL_MARGIN = 3;

    private final SearchContext context;
    private final PathGraph graph;
    private final PolygonMesh mesh;
    private final GateCells cells;
    private final MeshPoint start;
    private final MeshPoint goal;
    private final int goalCell;
    private final RoomEstimate estimate;
    private final GateSearch search;
    private final RoomSearchState state;
    private final FunnelTree tree;
    private final Refraction aim = new Refraction();

    // The step being followed, and the funnel that leads on from it.
    private int current = NONE;
    private float priority;
    private int left;
    private int right;
    private int freshRoot;
    private float toRoot;
    private float price;

    RoomSearch(
            SearchContext context,
            MeshPoint start,
            MeshPoint goal,
            RoomEstimate estimate,
            GateSearch search,
            RoomSearchState state) {
        this.context = context;
        this.graph = context.graph();
        this.mesh = context.mesh();
        this.cells = graph.cells();
        this.start = start;
        this.goal = goal;
        this.goalCell = context.cell(goal.polygon);
        this.estimate = estimate;
        this.search = search;
        this.state = state;
        this.tree = state.tree;
    }

    /** Fills in the route, and returns false if there is none. */
    boolean find(PricedRoute route) {
        search.begin(graph, mesh.origin(goal.polygon), goal, estimate);
        state.clear();
        if (context.isAsBaked(context.cell(start.polygon))) {
            search.leave(graph, start, goal);
        } else {
            walkFrom(start.polygon, NONE, (float) start.x, (float) start.z, NONE, 0);
        }
        for (int taken = 0; !search.isEmpty() && !isShutIn(taken); taken++) {
            priority = search.leastPriority();
            float margin = BestCrossings.LEAST_GAIN * priority;
            current = search.poll();
            int exit = search.exit(current);
            if (exit == GateSearch.ARRIVED) {
                trace(current, route);
                return true;
            }
            if (exit < 0) {
                followDetail(exit, state.of(current), DETAIL_MARGIN * margin);
            } else if (search.admit(graph, start, current, margin)) {
                followGate(exit);
            }
        }
        return false;
    }

    /** Advances a flood fill from the goal a little. Returns true if it has ended without finding the start. */
    private boolean isShutIn(int stepsTaken) {
        if (stepsTaken < STEPS_BEFORE_FLOOD || stepsTaken % STEPS_PER_FLOODED_POLYGON != 0) {
            return false;
        }
        FloodFill flood = state.flood;
        if (stepsTaken == STEPS_BEFORE_FLOOD) {
            flood.begin(goal.polygon, true);
        }
        if (!flood.hasReached(start.polygon)) {
            flood.advance(context);
        }
        return flood.isOver() && !flood.hasReached(start.polygon);
    }

    private void followGate(int exit) {
        if (context.isAsBaked(graph.gates().cellBeyond(exit))) {
            search.crossCell(graph, current);
        } else {
            int entry = mesh.twin(cells.edge(exit));
            walkFromPosts(mesh.polygon(entry), entry, cells.edge(exit & ~1));
        }
    }

    private void followDetail(int kind, Detail step, float margin) {
        if (!search.admit(current, step.place, margin)) {
            return;
        }
        if (kind == LINK) {
            LinkEnd landing = context.links().way(step.subject).to();
            walkFrom(landing.polygon, NONE, (float) landing.x, (float) landing.z, NONE, search.distance(current, 1));
            return;
        }
        int entry = step.subject;
        int twin = mesh.twin(entry);
        int polygon = mesh.polygon(entry);
        left = step.left;
        right = step.right;
        toRoot = step.toRoot;
        price = context.price(mesh.polygon(twin));
        if (price == context.price(polygon)) {
            freshRoot = NONE;
            walk(polygon, entry);
            return;
        }
        float priceBeyond = context.price(polygon);
        int closed = priceBeyond < price ? NONE : entry;
        // On a long border the posts alone are too far apart.
        if (Math.max(price, priceBeyond) * tree.separation(left, right) / 3 > margin) {
            aimThrough(left, right, priceBeyond);
            float towardGoalX = aim.x();
            float towardGoalZ = aim.z();
            float towardGoal = costTo(towardGoalX, towardGoalZ);
            aimThrough(left, right, 0);
            walkFrom(polygon, closed, aim.x(), aim.z(), NONE, costTo(aim.x(), aim.z()));
            walkFrom(polygon, closed, towardGoalX, towardGoalZ, NONE, towardGoal);
        }
        walkFromPosts(polygon, closed, Math.min(entry, twin));
    }

    /** The current step's first post is at the start of the half-edge {@code along}. */
    private void walkFromPosts(int polygon, int entry, int along) {
        int a = mesh.start(along);
        int b = mesh.end(along);
        float spacing = context.price(polygon) * (float) mesh.length(along) / 2;
        int nearest = search.distance(current, 0) < search.distance(current, 2) ? 0 : 2;
        nearest = search.distance(current, 1) < search.distance(current, nearest) ? 1 : nearest;
        for (int post = 0; post < GateGraph.POSTS; post++) {
            float cost = search.distance(current, post);
            float gain = search.distance(current, nearest) + Math.abs(post - nearest) * spacing - cost;
            if (post == nearest || gain > BestCrossings.LEAST_GAIN * priority) {
                float x = (float) Planar.lerp(mesh.x(a), mesh.x(b), post / 2.0);
                float z = (float) Planar.lerp(mesh.z(a), mesh.z(b), post / 2.0);
                walkFrom(polygon, entry, x, z, post == 0 ? a : post == 2 ? b : NONE, cost);
            }
        }
    }

    private void walkFrom(int polygon, int entry, float x, float z, int vertex, float cost) {
        freshRoot = tree.addRoot(x, z, vertex);
        left = freshRoot;
        right = freshRoot;
        toRoot = cost;
        price = context.price(polygon);
        walk(polygon, entry);
    }

    /** Queues every way out of a polygon that the funnel leads into, except back through {@code entry}. */
    private void walk(int polygon, int entry) {
        if (polygon == goal.polygon) {
            float cost = costTo((float) goal.x, (float) goal.z);
            describe(search.add(GateSearch.ARRIVED, current, cost, cost, cost, cost), NONE, NONE);
        }
        LinkTable links = context.links();
        for (int way = links.byEntryPolygon.first(polygon);
                way != LinkTable.NONE;
                way = links.byEntryPolygon.next(way)) {
            offerLink(way, links.way(way));
        }
        int origin = mesh.origin(polygon);
        int cell = cells.cell(origin);
        boolean passingThrough = cell != goalCell && price == context.prices().least() && !links.touchesCell(cell);
        for (int edge = mesh.firstEdge(polygon); edge < mesh.edgeLimit(polygon); edge++) {
            int twin = edge == entry ? PolygonMesh.WALL : mesh.twin(edge);
            if (twin != PolygonMesh.WALL
                    && !(passingThrough && entersDeadEnd(origin, mesh.polygon(twin)))
                    && context.allowsStep(polygon, mesh.polygon(twin))) {
                offerPortal(cell, edge, twin);
            }
        }
    }

    /** A dead end whose first polygon has been cut does not count, because it may be the way around the obstacle. */
    private boolean entersDeadEnd(int origin, int next) {
        return mesh.origin(next) == next && cells.entersDeadEnd(origin, next);
    }

    private float costTo(float x, float z) {
        return toRoot + price * tree.distanceVia(tree.lastCorner(left, right, x, z), x, z);
    }

    private int placeFor(int key) {
        int place = graph.gates().gateCount() + state.number(key);
        search.best().reserve(place + 1);
        return place;
    }

    private void offerLink(int index, LinkTable.Way way) {
        if (context.allowsStep(way.from().polygon, way.to().polygon)) {
            float cost = costTo((float) way.from().x, (float) way.from().z) + way.cost();
            int place = placeFor(2 * index + 1);
            if (search.best().gains(place, cost, cost, cost)) {
                float total = cost + estimate.from(way.to().x, way.to().z);
                describe(search.add(LINK, current, cost, cost, cost, total), index, place);
            }
        }
    }

    private void offerPortal(int cell, int edge, int entry) {
        int newLeft = tree.reach(mesh, left, right, left, mesh.end(edge));
        int newRight = tree.reach(mesh, left, right, right, mesh.start(edge));
        float atLeft = toRoot + price * tree.distance(newLeft);
        float atRight = toRoot + price * tree.distance(newRight);
        float middleX = (tree.x(newLeft) + tree.x(newRight)) / 2;
        float middleZ = (tree.z(newLeft) + tree.z(newRight)) / 2;
        float middle = costTo(middleX, middleZ);
        int beyond = context.cell(mesh.polygon(entry));
        int exit = beyond == cell ? NONE : cells.exitInto(beyond, entry);
        // An odd exit enters by the half-edge that the gate's posts run along.
        float atFirstPost = exit % 2 == 1 ? atLeft : atRight;
        float atLastPost = exit % 2 == 1 ? atRight : atLeft;
        if (exit != NONE && context.isAsBaked(beyond)) {
            int step = search.offer(graph, exit, current, atFirstPost, middle, atLastPost);
            if (step != NONE) {
                describe(step, NONE, NONE);
            }
            return;
        }
        // A border between prices may be worth crossing both ways, to run along its cheaper side.
        boolean isBorder = price != context.price(mesh.polygon(entry));
        int place = placeFor(2 * (isBorder ? entry : Math.min(edge, entry)));
        float first = entry < edge ? atLeft : atRight;
        float last = entry < edge ? atRight : atLeft;
        if (search.best().gains(place, first, middle, last)) {
            // Landmarks give estimates only at gates. Between gates, the previous step's bound still holds.
            float known = exit == NONE
                    ? priority
                    : search.total(graph, exit >> 1, atFirstPost, middle, atLastPost)
                            - price * tree.separation(newLeft, newRight) / 2;
            float total = middle + estimate.walking(middleX, middleZ) <= known
                    ? known
                    : Math.max(0, Math.max(known, totalInStraightLines(newLeft, newRight)));
            Detail step = describe(search.add(PORTAL, current, first, middle, last, total), entry, place);
            step.left = newLeft;
            step.right = newRight;
            step.toRoot = toRoot;
        }
    }

    /** A lower bound on the total cost through the portal between two funnel nodes. */
    private float totalInStraightLines(int a, int b) {
        float least = context.prices().least();
        aimThrough(a, b, least);
        float total = Math.min(
                costTo(aim.x(), aim.z()) + estimate.walking(aim.x(), aim.z()),
                Math.min(
                        toRoot + price * tree.distance(a) + estimate.walking(tree.x(a), tree.z(a)),
                        toRoot + price * tree.distance(b) + estimate.walking(tree.x(b), tree.z(b))));
        if (!context.hasLinks()) {
            return total;
        }
        aimThrough(a, b, 0);
        float fromMiddle = estimate.byLinks((tree.x(a) + tree.x(b)) / 2, (tree.z(a) + tree.z(b)) / 2);
        return Math.min(total, costTo(aim.x(), aim.z()) + fromMiddle - least * tree.separation(a, b) / 2);
    }

    /** Finds where the cheapest line from the funnel to the goal crosses the portal between two nodes. */
    private void aimThrough(int a, int b, float priceBeyond) {
        int apex = tree.lastCorner(left, right, (tree.x(a) + tree.x(b)) / 2, (tree.z(a) + tree.z(b)) / 2);
        aim.setBorder(tree.x(a), tree.z(a), tree.x(b), tree.z(b));
        aim.solve(tree.x(apex), tree.z(apex), price, goal.x, goal.z, priceBeyond);
    }

    private Detail describe(int step, int subject, int place) {
        Detail detail = state.of(step);
        detail.subject = subject;
        detail.place = place;
        detail.freshRoot = freshRoot;
        return detail;
    }

    private void trace(int arrival, PricedRoute route) {
        IntList chain = new IntList();
        for (int step = arrival; step != NONE; step = search.before(step)) {
            chain.add(step);
        }
        route.begin(start);
        int polygon = start.polygon;
        boolean inBakedCell = context.isAsBaked(context.cell(polygon));
        for (int i = chain.size() - 1; i > 0; i--) {
            int step = chain.get(i);
            if (search.exit(step) == LINK) {
                LinkTable.Way way = context.links().way(state.of(step).subject);
                route.takeLink(way);
                polygon = way.to().polygon;
                continue;
            }
            int exit = search.exit(step);
            boolean wasInBakedCell = inBakedCell;
            inBakedCell = exit >= 0 && context.isAsBaked(graph.gates().cellBeyond(exit));
            if (wasInBakedCell && inBakedCell) {
                cells.connect(polygon, cells.polygonBefore(exit), route.portals());
                route.portals().add(cells.edge(exit ^ 1));
                polygon = cells.polygonBefore(exit ^ 1);
                continue;
            }
            int entry = exit == PORTAL
                    ? state.of(step).subject
                    : inBakedCell ? cells.edge(exit ^ 1) : mesh.twin(cells.edge(exit));
            int before = mesh.polygon(mesh.twin(entry));
            cells.connect(polygon, before, route.portals());
            polygon = mesh.polygon(entry);
            if (context.price(before) == context.price(polygon)) {
                route.portals().add(entry);
            } else {
                int root = state.of(chain.get(i - 1)).freshRoot;
                route.changePrice(context, entry, tree.x(root), tree.z(root));
            }
        }
        cells.connect(polygon, goal.polygon, route.portals());
        route.end(goal);
    }
}
