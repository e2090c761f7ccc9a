package citadel.spatial.internal.nav;

import citadel.map.Vec3;
import citadel.spatial.internal.mesh.BakedMesh;
import citadel.spatial.internal.mesh.ConvexArea;
import citadel.spatial.internal.mesh.Islands;
import citadel.spatial.internal.mesh.MeshPoint;
import citadel.spatial.internal.mesh.PolygonMesh;
import citadel.spatial.nav.WalkableArea;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Presents a baked mesh in map coordinates, with its islands ranked by area. Thread-safe. */
final class MeshArea implements WalkableArea {
    private final BakedMesh surface;
    private final Islands labels;
    private final Locator locator;
    private final int[] islandByLabel;
    private final double[] areas;
    private final BitSet home = new BitSet();

    MeshArea(BakedMesh surface, Islands labels, Locator locator, int[] homeLabels) {
        this.surface = surface;
        this.labels = labels;
        this.locator = locator;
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
        for (int label : homeLabels) {
            home.set(islandByLabel[label]);
        }
    }

    @Override
    public int islandCount() {
        return areas.length;
    }

    @Override
    public double islandArea(int island) {
        return areas[island - 1];
    }

    @Override
    public boolean isHome(int island) {
        return home.get(island);
    }

    @Override
    public int islandAt(Vec3 point) {
        Snap snap = new Snap();
        return locator.snap(point, snap) ? islandOf(snap.place.polygon) : NO_ISLAND;
    }

    @Override
    public int polygonCount() {
        return surface.mesh().polygonCount();
    }

    @Override
    public int surfaceOf(int polygon) {
        return surface.surfaceOf(polygon);
    }

    @Override
    public int islandOf(int polygon) {
        return islandByLabel[labels.of(polygon)];
    }

    @Override
    public double polygonArea(int polygon) {
        double unit = surface.frame().unit();
        return ConvexArea.area(surface.mesh().outline(polygon)) * unit * unit;
    }

    @Override
    public List<Vec3> corners(int polygon) {
        PolygonMesh mesh = surface.mesh();
        List<Vec3> corners = new ArrayList<>();
        for (int edge = mesh.firstEdge(polygon); edge < mesh.edgeLimit(polygon); edge++) {
            corners.add(ground(polygon, mesh.x(mesh.start(edge)), mesh.z(mesh.start(edge))));
        }
        return corners;
    }

    @Override
    public Vec3 groundAt(int polygon, Vec3 point) {
        return ground(polygon, surface.frame().x(point), surface.frame().z(point));
    }

    @Override
    public Vec3 closestIn(int polygon, Vec3 point) {
        MeshPoint closest = new MeshPoint();
        surface.mesh()
                .closestInPlan(
                        polygon, surface.frame().x(point), surface.frame().z(point), closest);
        return ground(polygon, closest.x, closest.z);
    }

    @Override
    public void forEachNear(Vec3 point, double distance, IntConsumer visitor) {
        Vec3 centre = surface.frame().toNav(point);
        double limit = Math.pow(distance / surface.frame().unit(), 2);
        locator.tree().search(centre.x(), centre.y(), centre.z(), limit, polygon -> {
            visitor.accept(polygon);
            return limit;
        });
    }

    @Override
    public boolean isOutline(int polygon, int corner) {
        return surface.mesh().twin(surface.mesh().firstEdge(polygon) + corner) == PolygonMesh.WALL;
    }

    private Vec3 ground(int polygon, double x, double z) {
        return surface.frame().toMap(x, surface.heights().at(polygon, x, z), z);
    }
}
