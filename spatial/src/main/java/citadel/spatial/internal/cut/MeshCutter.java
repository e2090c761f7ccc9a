package citadel.spatial.internal.cut;

import citadel.map.Agent;
import citadel.spatial.collision.Obstacle;
import citadel.spatial.internal.mesh.BakedMesh;
import citadel.spatial.internal.mesh.Heights;
import citadel.spatial.internal.mesh.MeshPoint;
import citadel.spatial.internal.mesh.NavFrame;
import citadel.spatial.internal.mesh.PolygonGrid;
import citadel.spatial.internal.mesh.PolygonMesh;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Keeps one room's copy of one navmesh in step with its obstacles. For that room's thread. */
public final class MeshCutter {
    /** The smallest grain, in navigation units. It is about 1% of the agent's radius. */
    private static final double FINEST_GRAIN = 0.01;

    // The memory for each obstacle, for each polygon under an obstacle, and for each polygon that is cut at all. They
    // were measured on the benchmark's town.
    private static final long OBSTACLE_BYTES = 7000;
    private static final long CUT_BYTES = 400;
    private static final long SITE_BYTES = 600;

    /** Told when a polygon of the shared mesh is replaced (1) and when it is put back (-1). */
    public interface Listener {
        void replaced(int polygon, int change);
    }

    /** The obstacles on one polygon, oldest first, and what they leave of it. */
    private static final class Site {
        final Set<ObstacleOutline> footprints = new LinkedHashSet<>();

        /** Null after a removal, until the polygon is cut again. */
        @Nullable
        CutPieces pieces;
    }

    private record Placed(ObstacleOutline footprint, List<Integer> polygons) {}

    private final NavFrame frame;
    private final Heights heights;
    private final PolygonGrid grid;
    private final ToDoubleFunction<MeshPoint> realHeight;
    private final double radius;
    private final double height;
    private final double climb;
    private final EdgeSteps sides;
    private final CutMesh mesh;
    private final Patcher patcher;
    private final Map<Long, Placed> placed = new HashMap<>();
    private final Map<Integer, Site> sites = new HashMap<>();
    private final Set<Integer> changed = new TreeSet<>();

    /** @param realHeight gives the height of the map's own floor at a place on the shared mesh, in navigation units */
    public MeshCutter(
            BakedMesh surface,
            PolygonGrid grid,
            Agent agent,
            ToDoubleFunction<MeshPoint> realHeight,
            Listener listener) {
        this.frame = surface.frame();
        this.heights = surface.heights();
        this.grid = grid;
        this.realHeight = realHeight;
        radius = agent.radius() / frame.unit();
        height = agent.height() / frame.unit();
        climb = agent.climb() / frame.unit();
        sides = new EdgeSteps(surface.mesh(), Math.max(FINEST_GRAIN, 4 * Math.ulp((float) grid.extent())));
        mesh = new CutMesh(surface.mesh());
        patcher = new Patcher(sides, heights, mesh, this::piecesOf, listener);
    }

    /** The cut mesh as of the last {@link #update}. It is always the same object. */
    public PolygonMesh mesh() {
        return mesh;
    }

    public boolean isEmpty() {
        return sites.isEmpty();
    }

    /** An estimate, which takes time in proportion to the number of obstacles. */
    public long heapBytes() {
        long cuts =
                placed.values().stream().mapToLong(each -> each.polygons.size()).sum();
        return OBSTACLE_BYTES * placed.size() + CUT_BYTES * cuts + SITE_BYTES * sites.size();
    }

    public boolean isCurrent(int polygon, int sinceVersion) {
        return mesh.isCurrent(polygon, sinceVersion);
    }

    /** Adds an obstacle, or moves it. Returns whether that changes the mesh. */
    public boolean put(long id, Obstacle obstacle) {
        // The outline is grown by the grain, because a sliver of that depth may be left uncut.
        ObstacleOutline footprint = new ObstacleOutline(obstacle, frame, radius + sides.grain());
        Set<Integer> near = new TreeSet<>();
        grid.visit(footprint.minX, footprint.minZ, footprint.maxX, footprint.maxZ, polygon -> {
            if (boxesMeet(footprint, polygon)) {
                near.add(polygon);
            }
        });
        List<Integer> polygons =
                near.stream().filter(polygon -> blocks(footprint, polygon)).toList();
        Placed old = placed.get(id);
        if (old == null ? polygons.isEmpty() : old.polygons.equals(polygons) && old.footprint.hasPlanOf(footprint)) {
            return false;
        }
        remove(id);
        for (int polygon : polygons) {
            Site site = sites.computeIfAbsent(polygon, key -> new Site());
            site.footprints.add(footprint);
            if (site.pieces != null) {
                site.pieces.subtract(footprint);
            }
        }
        if (!polygons.isEmpty()) {
            placed.put(id, new Placed(footprint, polygons));
            changed.addAll(polygons);
        }
        return true;
    }

    public void remove(long id) {
        Placed old = placed.remove(id);
        if (old == null) {
            return;
        }
        for (int polygon : old.polygons) {
            sites.computeIfPresent(polygon, (key, site) -> {
                site.footprints.remove(old.footprint);
                site.pieces = null;
                return site.footprints.isEmpty() ? null : site;
            });
        }
        changed.addAll(old.polygons);
    }

    /** Brings the mesh up to date. */
    public void update(int version) {
        patcher.update(changed, version);
        changed.clear();
    }

    /**
     * Moves a place from the shared mesh to the cut one, out of any obstacle. Returns false if there is no way out.
     *
     * @param inView whether a place on the cut mesh can be reached without passing a wall of the map; its height is not
     *     set
     */
    public boolean moveOntoMesh(MeshPoint place, Predicate<MeshPoint> inView) {
        return new ExitFinder(sides.mesh(), mesh, this::footprintsOn, radius).find(place, inView);
    }

    private Collection<ObstacleOutline> footprintsOn(int polygon) {
        Site site = sites.get(polygon);
        return site == null ? List.of() : site.footprints;
    }

    private @Nullable CutPieces piecesOf(int polygon) {
        Site site = sites.get(polygon);
        if (site == null) {
            return null;
        }
        if (site.pieces == null) {
            site.pieces = new CutPieces(sides, polygon);
            site.footprints.forEach(site.pieces::subtract);
        }
        return site.pieces;
    }

    private boolean boxesMeet(ObstacleOutline footprint, int polygon) {
        return heights.min(polygon, 0) <= footprint.maxX
                && heights.max(polygon, 0) >= footprint.minX
                && heights.min(polygon, 2) <= footprint.maxZ
                && heights.max(polygon, 2) >= footprint.minZ
                && isInTheWay(footprint, heights.min(polygon, 1) - height / 2, heights.max(polygon, 1) + height / 2);
    }

    /** Whether the obstacle is on the polygon, and somewhere too high to step onto and too low to walk under. */
    private boolean blocks(ObstacleOutline footprint, int polygon) {
        double[] overlap = footprint.overlap(sides.mesh().outline(polygon), sides.grain());
        if (overlap.length == 0) {
            return false;
        }
        // The mesh's heights are rough, so a close call is settled on the real floor.
        if (isInTheWay(footprint, heights.max(polygon, 1) + height / 2, heights.min(polygon, 1) - height / 2)) {
            return true;
        }
        double lowest = Double.POSITIVE_INFINITY;
        double highest = Double.NEGATIVE_INFINITY;
        MeshPoint corner = new MeshPoint();
        for (int i = 0; i < overlap.length; i += 2) {
            corner.set(polygon, overlap[i], heights.at(polygon, overlap[i], overlap[i + 1]), overlap[i + 1]);
            double floor = realHeight.applyAsDouble(corner);
            lowest = Math.min(lowest, floor);
            highest = Math.max(highest, floor);
            if (isInTheWay(footprint, lowest, highest)) {
                return true;
            }
        }
        return false;
    }

    private boolean isInTheWay(ObstacleOutline footprint, double lowestFloor, double highestFloor) {
        return footprint.top > lowestFloor + climb + FINEST_GRAIN
                && footprint.bottom < highestFloor + height - FINEST_GRAIN;
    }
}
