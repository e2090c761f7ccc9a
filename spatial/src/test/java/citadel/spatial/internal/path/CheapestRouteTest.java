package citadel.spatial.internal.path;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.fixtures.Blockout;
import citadel.fixtures.FlatLevel;
import citadel.map.MapException;
import citadel.map.Surfaces;
import citadel.spatial.internal.mesh.BakedMesh;
import citadel.spatial.internal.mesh.IntMap;
import citadel.spatial.internal.mesh.MeshPoint;
import citadel.spatial.internal.mesh.Planar;
import citadel.spatial.internal.mesh.PolygonMesh;
import citadel.spatial.internal.path.LinkTable.Way;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.LineSegment;

/** Prices and links, against plain A* on many points along every portal. */
class CheapestRouteTest {
    private static final int POINTS_PER_PORTAL = 16;

    private final Random random = new Random(5);
    private final PathFinder finder = new PathFinder();
    private SearchContext context;
    private PolygonMesh mesh;
    private List<Way> ways;
    /** No unit of straight distance costs less than this. */
    private double leastPrice;

    @ParameterizedTest
    @CsvSource({
        "4, 0, 1",
        "0.5, 0, 1",
        "50, 0, 1",
        "Infinity, 0, 1",
        "1, 6, 1",
        "1, 6, 0",
        "1, 80, 0.3",
        "3, 10, 2",
    })
    void routesCostLittleMoreThanTheCheapest(double mud, int links, double linkPrice) throws MapException {
        build(mud, links, linkPrice);
        leastPrice = 0.999 * Math.min(1, Math.min(mud, linkPrice));
        DoubleSummaryStatistics excess = new DoubleSummaryStatistics();
        for (int pair = 0; pair < 150; pair++) {
            MeshPoint start = anywhere();
            MeshPoint goal = anywhere();
            double cheapest = cheapest(start, goal);
            Waypoints route = finder.find(context, start, goal, PathFinder.CORNERS_AND_PORTALS);
            assertThat(route != null).isEqualTo(Double.isFinite(cheapest));
            if (route != null) {
                excess.accept(cost(route) / cheapest);
            }
        }
        assertThat(excess.getCount()).isGreaterThan(50);
        assertThat(excess.getAverage()).isBetween(0.98, 1.005);
        assertThat(excess.getMax()).isLessThan(1.05);
    }

    private void build(double mud, int links, double linkPrice) throws MapException {
        Blockout walls = new Blockout().box(0, 800, 1000, 810, 0, 32);
        for (int i = 0; i < 50; i++) {
            walls.pillar(random.nextDouble(1000), random.nextDouble(1000), random.nextDouble(10, 60), 4, i, 0, 32);
        }
        BakedMesh plain = Places.graph(FlatLevel.of(walls, 1000, 1000)).surface();
        mesh = plain.mesh();
        char[] ids = new char[mesh.polygonCount()];
        for (int polygon = 0; polygon < ids.length; polygon++) {
            int vertex = mesh.start(mesh.firstEdge(polygon));
            ids[polygon] = (char) (Math.sin(mesh.x(vertex) / 9) * Math.sin(mesh.z(vertex) / 7) > 0.4 ? 1 : 0);
        }
        BakedMesh surface = new BakedMesh(
                plain.frame(), mesh, plain.heights(), plain.edgeMargin(), new Surfaces(List.of("Mud"), ids));
        PathGraph graph = PathGraph.build(surface);
        ways = new ArrayList<>();
        for (int i = 0; i < links; i++) {
            MeshPoint from = anywhere();
            MeshPoint to = anywhere();
            ways.add(new Way(finder.linkEndAt(graph, mesh, from), finder.linkEndAt(graph, mesh, to), (float)
                    (linkPrice * Planar.distance(from.x, from.z, to.x, to.z))));
        }
        LinkTable table = new LinkTable();
        ways.forEach(table::add);
        context = new SearchContext(graph, mesh, new IntMap(), table, new SurfacePrices(surface, Map.of("Mud", mud)));
    }

    private MeshPoint anywhere() {
        return Places.in(mesh, random.nextInt(mesh.polygonCount()), random);
    }

    /** Follows the route through its own portals, each of which must lead on from the last and meet its leg. */
    private double cost(Waypoints route) {
        double cost = 0;
        for (int point = 1; point < route.count(); point++) {
            double x = route.x(point - 1);
            double z = route.z(point - 1);
            int polygon = route.polygon(point - 1);
            if (route.endsLink(point)) {
                double toX = route.x(point);
                cost += ways.stream()
                        .filter(way -> way.to().x == toX)
                        .findFirst()
                        .orElseThrow()
                        .cost();
                continue;
            }
            for (int portal = route.portalsBefore(point - 1); portal < route.portalsBefore(point); portal++) {
                int entry = route.portal(portal);
                assertThat(mesh.polygon(mesh.twin(entry))).isEqualTo(polygon);
                assertThat(context.allowsStep(polygon, mesh.polygon(entry))).isTrue();
                double ax = mesh.x(mesh.start(entry));
                double az = mesh.z(mesh.start(entry));
                double bx = mesh.x(mesh.end(entry));
                double bz = mesh.z(mesh.end(entry));
                Coordinate[] meeting = new LineSegment(x, z, route.x(point), route.z(point))
                        .closestPoints(new LineSegment(ax, az, bx, bz));
                assertThat(meeting[0].distance(meeting[1])).isLessThan(0.01);
                // A leg along a border counts as on its cheaper side.
                boolean late = context.price(mesh.polygon(entry)) > context.price(polygon)
                        && mesh.distanceToEdge(entry, route.x(point), route.z(point)) < 0.001;
                double nextX = late ? route.x(point) : meeting[0].x;
                double nextZ = late ? route.z(point) : meeting[0].y;
                cost += context.price(polygon) * Planar.distance(x, z, nextX, nextZ);
                x = nextX;
                z = nextZ;
                polygon = mesh.polygon(entry);
            }
            assertThat(route.polygon(point)).isEqualTo(polygon);
            cost += context.price(polygon) * Planar.distance(x, z, route.x(point), route.z(point));
        }
        return cost;
    }

    private record Visit(int node, int polygon, double x, double z, double cost, double bound) {}

    private Visit visit(int node, int polygon, double x, double z, double cost, MeshPoint goal) {
        return new Visit(node, polygon, x, z, cost, cost + leastPrice * Planar.distance(x, z, goal.x, goal.z));
    }

    private double cheapest(MeshPoint start, MeshPoint goal) {
        PriorityQueue<Visit> open = new PriorityQueue<>((a, b) -> Double.compare(a.bound, b.bound));
        BitSet done = new BitSet();
        // The nodes are the points along the portals, then the start, and then the landings of the links.
        int startNode = mesh.edgeCount() * POINTS_PER_PORTAL;
        open.add(visit(startNode, start.polygon, start.x, start.z, 0, goal));
        double best = Double.POSITIVE_INFINITY;
        double[] reached = new double[mesh.edgeCount() * POINTS_PER_PORTAL];
        while (!open.isEmpty() && open.peek().bound < best) {
            Visit at = open.poll();
            if (done.get(at.node)) {
                continue;
            }
            done.set(at.node);
            if (at.polygon == goal.polygon) {
                best = Math.min(best, costTo(at, goal.x, goal.z));
            }
            for (int i = 0; i < ways.size(); i++) {
                LinkEnd from = ways.get(i).from();
                LinkEnd to = ways.get(i).to();
                if (from.polygon == at.polygon) {
                    double cost = costTo(at, from.x, from.z) + ways.get(i).cost();
                    open.add(visit(startNode + 1 + i, to.polygon, to.x, to.z, cost, goal));
                }
            }
            for (int edge = mesh.firstEdge(at.polygon); edge < mesh.edgeLimit(at.polygon); edge++) {
                int twin = mesh.twin(edge);
                if (twin == PolygonMesh.WALL || !context.allowsStep(at.polygon, mesh.polygon(twin))) {
                    continue;
                }
                for (int i = 0; i < POINTS_PER_PORTAL; i++) {
                    int node = edge * POINTS_PER_PORTAL + i;
                    if (done.get(node)) {
                        continue;
                    }
                    double x = Planar.lerp(
                            mesh.x(mesh.start(edge)), mesh.x(mesh.end(edge)), i / (POINTS_PER_PORTAL - 1.0));
                    double z = Planar.lerp(
                            mesh.z(mesh.start(edge)), mesh.z(mesh.end(edge)), i / (POINTS_PER_PORTAL - 1.0));
                    double cost = costTo(at, x, z);
                    if (reached[node] == 0 || cost < reached[node]) {
                        reached[node] = cost;
                        open.add(visit(node, mesh.polygon(twin), x, z, cost, goal));
                    }
                }
            }
        }
        return best;
    }

    private double costTo(Visit from, double x, double z) {
        return from.cost + context.price(from.polygon) * Planar.distance(from.x, from.z, x, z);
    }
}
