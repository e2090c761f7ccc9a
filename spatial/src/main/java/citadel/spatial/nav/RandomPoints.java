package citadel.spatial.nav;

import citadel.spatial.mesh.Heights;
import citadel.spatial.mesh.Islands;
import citadel.spatial.mesh.MeshPoint;
import citadel.spatial.mesh.Plan;
import citadel.spatial.mesh.PolygonMesh;
import citadel.spatial.mesh.WalkableSurface;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Draws places on the navmesh, uniformly by their area in plan. Thread-safe. */
final class RandomPoints {
    /** Ground near the centre is nearly always a fair share of the square drawn from, so this is rarely reached. */
    private static final int MAX_DRAWS = 256;

    private final PolygonMesh mesh;
    private final Heights heights;
    private final int[] homePolygons;
    private final double[] homeAreas;

    /** Map-wide points are drawn from the given islands, or from the largest if none is given. */
    RandomPoints(WalkableSurface surface, Islands islands, BitSet spawnIslands) {
        this.mesh = surface.mesh();
        this.heights = surface.heights();
        double[] areas = new double[mesh.polygonCount()];
        double[] islandAreas = new double[islands.count()];
        int largest = 0;
        for (int polygon = 0; polygon < areas.length; polygon++) {
            areas[polygon] = ConvexArea.area(mesh.outline(polygon));
            int island = islands.of(polygon);
            islandAreas[island] += areas[polygon];
            largest = islandAreas[island] > islandAreas[largest] ? island : largest;
        }
        BitSet home = (BitSet) spawnIslands.clone();
        if (home.isEmpty()) {
            home.set(largest);
        }
        homePolygons = IntStream.range(0, areas.length)
                .filter(polygon -> home.get(islands.of(polygon)))
                .toArray();
        homeAreas = runningTotals(Arrays.stream(homePolygons)
                .mapToDouble(polygon -> areas[polygon])
                .toArray());
    }

    MeshPoint anywhere(RandomGenerator random) {
        int polygon = homePolygons[pick(homeAreas, random)];
        return sample(polygon, mesh.outline(polygon), random);
    }

    /** Falls back on the centre's own place when the radius holds next to no ground. */
    MeshPoint near(Snap centre, double radius, RandomGenerator random) {
        List<Integer> polygons = new ArrayList<>();
        List<double[]> outlines = new ArrayList<>();
        for (int polygon : flood(centre, radius)) {
            double[] outline = ConvexArea.clip(mesh.outline(polygon), centre.x, centre.z, radius);
            if (ConvexArea.area(outline) > 0) {
                polygons.add(polygon);
                outlines.add(outline);
            }
        }
        double[] totals =
                runningTotals(outlines.stream().mapToDouble(ConvexArea::area).toArray());
        for (int draw = 0; draw < MAX_DRAWS && !polygons.isEmpty(); draw++) {
            int chosen = pick(totals, random);
            MeshPoint point = sample(polygons.get(chosen), outlines.get(chosen), random);
            double rise = point.y - centre.place.y;
            if (Plan.distanceSquared(centre.x, centre.z, point.x, point.z) + rise * rise <= radius * radius) {
                return point;
            }
        }
        return centre.place;
    }

    /** The polygons that can be reached from the centre through portals that come within the radius. */
    private List<Integer> flood(Snap centre, double radius) {
        List<Integer> reached = new ArrayList<>(List.of(centre.place.polygon));
        Set<Integer> seen = new HashSet<>(reached);
        for (int i = 0; i < reached.size(); i++) {
            for (int edge = mesh.firstEdge(reached.get(i)); edge < mesh.edgeLimit(reached.get(i)); edge++) {
                int twin = mesh.twin(edge);
                if (twin != PolygonMesh.WALL && isWithin(edge, centre, radius) && seen.add(mesh.polygon(twin))) {
                    reached.add(mesh.polygon(twin));
                }
            }
        }
        return reached;
    }

    private boolean isWithin(int edge, Snap centre, double radius) {
        int a = mesh.start(edge);
        int b = mesh.end(edge);
        double fraction = Plan.closestFraction(mesh.x(a), mesh.z(a), mesh.x(b), mesh.z(b), centre.x, centre.z);
        return Plan.distance(
                        centre.x,
                        centre.z,
                        Plan.lerp(mesh.x(a), mesh.x(b), fraction),
                        Plan.lerp(mesh.z(a), mesh.z(b), fraction))
                <= radius;
    }

    private MeshPoint sample(int polygon, double[] outline, RandomGenerator random) {
        MeshPoint point = new MeshPoint();
        ConvexArea.sample(outline, random, point);
        point.set(polygon, point.x, heights.at(polygon, point.x, point.z), point.z);
        return point;
    }

    private static double[] runningTotals(double[] weights) {
        for (int i = 1; i < weights.length; i++) {
            weights[i] += weights[i - 1];
        }
        return weights;
    }

    private static int pick(double[] totals, RandomGenerator random) {
        int found = Arrays.binarySearch(totals, random.nextDouble() * totals[totals.length - 1]);
        return found >= 0 ? found : -found - 1;
    }
}
