package citadel.spatial.internal.nav;

import citadel.map.Bounds;
import citadel.map.Vec3;
import citadel.spatial.internal.mesh.BakedMesh;
import citadel.spatial.internal.mesh.ConvexArea;
import citadel.spatial.internal.mesh.Heights;
import citadel.spatial.internal.mesh.Islands;
import citadel.spatial.internal.mesh.MeshPoint;
import citadel.spatial.internal.mesh.Planar;
import citadel.spatial.internal.mesh.PolygonMesh;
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
    /** This limit is rarely reached, because ground near the centre usually fills much of the sampled square. */
    private static final int MAX_DRAWS = 256;

    private final PolygonMesh mesh;
    private final Heights heights;
    private final @Nullable Bounds playArea;
    /** Per island: its polygons, and the running total of their areas. */
    private final int[][] polygons;

    private final double[][] areas;
    private final int[] homeIslands;
    private final double[] homeAreas;

    /**
     * Map-wide points are drawn from the given islands, or if none is given, from the one that {@code main} picks by area.
     *
     * @param playArea in the navigation frame; ground outside it is left out, unless there is no other
     */
    RandomPoints(BakedMesh surface, Islands islands, BitSet spawnIslands, @Nullable Bounds playArea, MainIsland main) {
        this.mesh = surface.mesh();
        this.heights = surface.heights();
        this.playArea = playArea != null && hasGroundIn(mesh, playArea) ? playArea : null;
        int[] sizes = new int[islands.count()];
        for (int polygon = 0; polygon < mesh.polygonCount(); polygon++) {
            sizes[islands.of(polygon)]++;
        }
        polygons = Arrays.stream(sizes).mapToObj(int[]::new).toArray(int[][]::new);
        areas = Arrays.stream(sizes).mapToObj(double[]::new).toArray(double[][]::new);
        for (int polygon = 0; polygon < mesh.polygonCount(); polygon++) {
            int island = islands.of(polygon);
            polygons[island][--sizes[island]] = polygon;
            areas[island][sizes[island]] = ConvexArea.area(inPlayArea(polygon));
        }
        Arrays.stream(areas).forEach(RandomPoints::runningTotals);
        int[] withSpawns =
                spawnIslands.stream().filter(island -> area(island) > 0).toArray();
        homeIslands = withSpawns.length > 0 ? withSpawns : new int[] {main.choose(this::area, this::onIsland)};
        homeAreas =
                runningTotals(Arrays.stream(homeIslands).mapToDouble(this::area).toArray());
    }

    /** Whether {@link #onIsland} has anything to draw from. */
    boolean hasArea(int island) {
        return area(island) > 0;
    }

    int[] homeIslands() {
        return homeIslands.clone();
    }

    private double area(int island) {
        return areas[island][areas[island].length - 1];
    }

    private static boolean hasGroundIn(PolygonMesh mesh, Bounds box) {
        return IntStream.range(0, mesh.polygonCount())
                .anyMatch(polygon -> ConvexArea.area(ConvexArea.clip(mesh.outline(polygon), box)) > 0);
    }

    private double[] inPlayArea(int polygon) {
        return playArea == null ? mesh.outline(polygon) : ConvexArea.clip(mesh.outline(polygon), playArea);
    }

    MeshPoint anywhere(RandomGenerator random) {
        return onIsland(homeIslands[pick(homeAreas, random)], random);
    }

    MeshPoint onIsland(int island, RandomGenerator random) {
        int polygon = polygons[island][pick(areas[island], random)];
        return sample(mesh, polygon, inPlayArea(polygon), random);
    }

    /**
     * Draws a point near a centre, on the shared mesh or a cut copy. Returns the centre's own place if the radius holds
     * almost no ground.
     */
    MeshPoint near(PolygonMesh ground, Snap centre, double radius, RandomGenerator random) {
        Bounds square = new Bounds(
                new Vec3(centre.x - radius, 0, centre.z - radius), new Vec3(centre.x + radius, 0, centre.z + radius));
        List<Integer> reached = new ArrayList<>();
        List<double[]> outlines = new ArrayList<>();
        for (int polygon : flood(ground, centre, radius)) {
            double[] outline = ConvexArea.clip(ground.outline(polygon), square);
            if (ConvexArea.area(outline) > 0) {
                reached.add(polygon);
                outlines.add(outline);
            }
        }
        double[] totals =
                runningTotals(outlines.stream().mapToDouble(ConvexArea::area).toArray());
        for (int draw = 0; draw < MAX_DRAWS && !reached.isEmpty(); draw++) {
            int chosen = pick(totals, random);
            MeshPoint point = sample(ground, reached.get(chosen), outlines.get(chosen), random);
            double rise = point.y - centre.place.y;
            if (Planar.distanceSquared(centre.x, centre.z, point.x, point.z) + rise * rise <= radius * radius) {
                return point;
            }
        }
        return centre.place;
    }

    /** The polygons that can be reached from the centre through portals that come within the radius. */
    private static List<Integer> flood(PolygonMesh mesh, Snap centre, double radius) {
        List<Integer> reached = new ArrayList<>(List.of(centre.place.polygon));
        Set<Integer> seen = new HashSet<>(reached);
        for (int i = 0; i < reached.size(); i++) {
            for (int edge = mesh.firstEdge(reached.get(i)); edge < mesh.edgeLimit(reached.get(i)); edge++) {
                int twin = mesh.twin(edge);
                if (twin != PolygonMesh.WALL
                        && mesh.distanceToEdge(edge, centre.x, centre.z) <= radius
                        && seen.add(mesh.polygon(twin))) {
                    reached.add(mesh.polygon(twin));
                }
            }
        }
        return reached;
    }

    private MeshPoint sample(PolygonMesh ground, int polygon, double[] outline, RandomGenerator random) {
        MeshPoint point = new MeshPoint();
        ConvexArea.sample(outline, random, point);
        point.set(polygon, point.x, heights.at(ground.origin(polygon), point.x, point.z), point.z);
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
