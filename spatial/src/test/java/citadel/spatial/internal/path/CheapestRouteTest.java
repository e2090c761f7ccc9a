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
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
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

    // The points along the portals.
    private double[] pointX;
    private double[] pointZ;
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
            double cheapest = new Search(goal).cheapestFrom(start);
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
        pointX = alongPortals(mesh::x);
        pointZ = alongPortals(mesh::z);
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

    private double[] alongPortals(IntToDoubleFunction coordinate) {
        double[] points = new double[mesh.edgeCount() * POINTS_PER_PORTAL];
        Arrays.setAll(
                points,
                node -> Planar.lerp(
                        coordinate.applyAsDouble(mesh.start(node / POINTS_PER_PORTAL)),
                        coordinate.applyAsDouble(mesh.end(node / POINTS_PER_PORTAL)),
                        node % POINTS_PER_PORTAL / (POINTS_PER_PORTAL - 1.0)));
        return points;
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

    /** The nodes are the points along the portals, then the start, and then the landings of the links. */
    private final class Search {
        private final int startNode = pointX.length;
        private final double[] costs = new double[startNode + 1 + ways.size()];
        private final boolean[] waiting = new boolean[costs.length];
        private final int[] polygons = new int[costs.length];
        private final double[] xs = Arrays.copyOf(pointX, costs.length);
        private final double[] zs = Arrays.copyOf(pointZ, costs.length);
        private final IntHeap open = new IntHeap();
        private final MeshPoint goal;

        Search(MeshPoint goal) {
            this.goal = goal;
            Arrays.fill(costs, Double.POSITIVE_INFINITY);
        }

        double cheapestFrom(MeshPoint start) {
            reach(startNode, start.polygon, start.x, start.z, 0);
            double best = Double.POSITIVE_INFINITY;
            while (!open.isEmpty() && open.leastPriority() < 1.0001 * best) {
                int node = open.poll();
                if (waiting[node]) {
                    waiting[node] = false;
                    best = polygons[node] == goal.polygon ? Math.min(best, costTo(node, goal.x, goal.z)) : best;
                    expand(node, polygons[node]);
                }
            }
            return best;
        }

        private void expand(int node, int polygon) {
            for (int i = 0; i < ways.size(); i++) {
                Way way = ways.get(i);
                if (way.from().polygon == polygon) {
                    double cost = costTo(node, way.from().x, way.from().z) + way.cost();
                    reach(startNode + 1 + i, way.to().polygon, way.to().x, way.to().z, cost);
                }
            }
            double price = context.price(polygon);
            for (int edge = mesh.firstEdge(polygon); edge < mesh.edgeLimit(polygon); edge++) {
                int twin = mesh.twin(edge);
                if (twin == PolygonMesh.WALL || !context.allowsStep(polygon, mesh.polygon(twin))) {
                    continue;
                }
                for (int next = edge * POINTS_PER_PORTAL; next < (edge + 1) * POINTS_PER_PORTAL; next++) {
                    if (costs[next] > costs[node]) {
                        double cost = costs[node] + price * Planar.distance(xs[node], zs[node], xs[next], zs[next]);
                        reach(next, mesh.polygon(twin), xs[next], zs[next], cost);
                    }
                }
            }
        }

        private void reach(int node, int polygon, double x, double z, double cost) {
            if (cost < costs[node] - 1e-9) {
                costs[node] = cost;
                waiting[node] = true;
                polygons[node] = polygon;
                xs[node] = x;
                zs[node] = z;
                open.add(node, (float) (cost + leastPrice * Planar.distance(x, z, goal.x, goal.z)));
            }
        }

        private double costTo(int node, double x, double z) {
            return costs[node] + context.price(polygons[node]) * Planar.distance(xs[node], zs[node], x, z);
        }
    }
}
