package citadel.spatial;

import citadel.map.Vec3;
import citadel.spatial.internal.mesh.BakedMesh;
import citadel.spatial.internal.mesh.ConvexArea;
import citadel.spatial.internal.mesh.Islands;
import citadel.spatial.internal.mesh.MeshPoint;
import citadel.spatial.internal.mesh.PolygonMesh;
import citadel.spatial.internal.nav.MeshNavigator;
import citadel.spatial.internal.nav.Terrain;
import citadel.spatial.nav.Navigator;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * The polygons of a navmesh, for reports and pictures, in the map's own axes and units. An island is a set of polygons
 * that are joined to one another. Islands are numbered from 1, the largest first, and polygons from 0. Thread-safe.
 */
public final class WalkableArea {
    /** The island of a point that is off the mesh. */
    public static final int NO_ISLAND = 0;

    private final BakedMesh surface;
    private final Islands labels;
    private final Terrain terrain;
    private final int[] islandByLabel;
    private final double[] areas;
    private final BitSet home = new BitSet();

    WalkableArea(MeshNavigator navigator) {
        terrain = navigator.terrain();
        surface = terrain.graph().surface();
        labels = terrain.graph().islands();
        double[] areaByLabel = new double[labels.count()];
        for (int polygon = 0; polygon < polygonCount(); polygon++) {
            areaByLabel[labels.of(polygon)] += polygonArea(polygon);
        }
        List<Integer> ranked = IntStream.range(0, labels.count())
                .boxed()
                .sorted(Comparator.comparingDouble(label -> -areaByLabel[label]))
                .toList();
        islandByLabel = new int[labels.count()];
        areas = new double[labels.count()];
        for (int rank = 0; rank < ranked.size(); rank++) {
            islandByLabel[ranked.get(rank)] = rank + 1;
            areas[rank] = areaByLabel[ranked.get(rank)];
        }
        for (int label : navigator.homeIslands()) {
            home.set(islandByLabel[label]);
        }
    }

    public int islandCount() {
        return areas.length;
    }

    /** An island's area in square map units, as seen from above. */
    public double islandArea(int island) {
        return areas[island - 1];
    }

    /** Whether the level is played on this island, so that {@link Navigator#randomPoint} draws from it. */
    public boolean isHome(int island) {
        return home.get(island);
    }

    /** The island that a path from this point would start on, or {@link #NO_ISLAND}. */
    public int islandAt(Vec3 point) {
        MeshPoint place = new MeshPoint();
        return terrain.snap(point, place) ? islandOf(place.polygon) : NO_ISLAND;
    }

    public int polygonCount() {
        return surface.mesh().polygonCount();
    }

    /** A polygon's surface, numbered as by {@link citadel.map.Surfaces#idOf}. */
    public int surfaceOf(int polygon) {
        return surface.surfaceOf(polygon);
    }

    public int islandOf(int polygon) {
        return islandByLabel[labels.of(polygon)];
    }

    /** A polygon's area in square map units, as seen from above. */
    public double polygonArea(int polygon) {
        double unit = surface.frame().unit();
        return ConvexArea.area(surface.mesh().outline(polygon)) * unit * unit;
    }

    /** The corners of a polygon, in order, at the height of the ground. Every polygon is convex. */
    public List<Vec3> corners(int polygon) {
        PolygonMesh mesh = surface.mesh();
        List<Vec3> corners = new ArrayList<>();
        for (int edge = mesh.firstEdge(polygon); edge < mesh.edgeLimit(polygon); edge++) {
            corners.add(ground(polygon, mesh.x(mesh.start(edge)), mesh.z(mesh.start(edge))));
        }
        return corners;
    }

    /** The point of a polygon straight above or below another point. Its height is approximate, as the mesh's is. */
    public Vec3 groundAt(int polygon, Vec3 point) {
        return ground(polygon, surface.frame().x(point), surface.frame().z(point));
    }

    /** The point of a polygon that is closest to another point, as seen from above. */
    public Vec3 closestIn(int polygon, Vec3 point) {
        MeshPoint closest = new MeshPoint();
        surface.mesh()
                .closestInPlan(
                        polygon, surface.frame().x(point), surface.frame().z(point), closest);
        return ground(polygon, closest.x, closest.z);
    }

    /** Visits every polygon within a distance of a point, and possibly some that are further away. */
    public void forEachNear(Vec3 point, double distance, IntConsumer visitor) {
        Vec3 centre = surface.frame().toNav(point);
        double limit = Math.pow(distance / surface.frame().unit(), 2);
        terrain.bakedPolygons().search(centre.x(), centre.y(), centre.z(), limit, polygon -> {
            visitor.accept(polygon);
            return limit;
        });
    }

    /** Whether the side from one of a polygon's {@link #corners} to the next has no polygon beyond it. */
    public boolean isOutline(int polygon, int corner) {
        return surface.mesh().twin(surface.mesh().firstEdge(polygon) + corner) == PolygonMesh.WALL;
    }

    private Vec3 ground(int polygon, double x, double z) {
        return surface.frame().toMap(x, surface.heights().at(polygon, x, z), z);
    }
}
