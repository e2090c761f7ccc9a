package citadel.spatial.nav;

import citadel.map.Bounds;
import citadel.map.Vec3;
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
import org.jspecify.annotations.Nullable;

/** Draws places on the navmesh, uniformly by their area in plan. Thread-safe. */
final class RandomPoints {
    /** Ground near the centre is nearly always a fair share of the square drawn from, so this is rarely reached. */
    private static final int MAX_DRAWS = 256;

    private final PolygonMesh mesh;
    private final Heights heights;
    private final @Nullable Bounds playArea;
    private final int[] homePolygons;
    private final double[] homeAreas;

    /**
     * Map-wide points are drawn from the given islands, or from the largest if none is given.
     *
     * @param playArea in the navigation frame; ground outside it is left out, unless there is no other
     */
    RandomPoints(WalkableSurface surface, Islands islands, BitSet spawnIslands, @Nullable Bounds playArea) {
        this.mesh = surface.mesh();
        this.heights = surface.heights();
        this.playArea = playArea != null && hasGroundIn(mesh, playArea) ? playArea : null;
        double[] areas = new double[mesh.polygonCount()];
        double[] islandAreas = new double[islands.count()];
        int largest = 0;
        for (int polygon = 0; polygon < areas.length; polygon++) {
            areas[polygon] = ConvexArea.area(inPlayArea(polygon));
            int island = islands.of(polygon);
            islandAreas[island] += areas[polygon];
            largest = islandAreas[island] > islandAreas[largest] ? island : largest;
        }
        BitSet home = new BitSet();
        spawnIslands.stream().filter(island -> islandAreas[island] > 0).forEach(home::set);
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

    private static boolean hasGroundIn(PolygonMesh mesh, Bounds box) {
        return IntStream.range(0, mesh.polygonCount())
                .anyMatch(polygon -> ConvexArea.area(ConvexArea.clip(mesh.outline(polygon), box)) > 0);
    }

    private double[] inPlayArea(int polygon) {
        return playArea == null ? mesh.outline(polygon) : ConvexArea.clip(mesh.outline(polygon), playArea);
    }

    MeshPoint anywhere(RandomGenerator random) {
        int polygon = homePolygons[pick(homeAreas, random)];
        return sample(polygon, inPlayArea(polygon), random);
    }

    /** Falls back on the centre's own place when the radius holds next to no ground. */
    MeshPoint near(Snap centre, double radius, RandomGenerator random) {
        Bounds square = new Bounds(
                new Vec3(centre.x - radius, 0, centre.z - radius), new Vec3(centre.x + radius, 0, centre.z + radius));
        List<Integer> polygons = new ArrayList<>();
        List<double[]> outlines = new ArrayList<>();
        for (int polygon : flood(centre, radius)) {
            double[] outline = ConvexArea.clip(mesh.outline(polygon), square);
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
