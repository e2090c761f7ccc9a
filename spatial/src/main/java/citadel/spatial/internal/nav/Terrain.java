package citadel.spatial.internal.nav;

import citadel.map.GameMap;
import citadel.map.Vec3;
import citadel.spatial.internal.collision.LevelCollision;
import citadel.spatial.internal.mesh.BakedMesh;
import citadel.spatial.internal.mesh.MeshPoint;
import citadel.spatial.internal.mesh.NavFrame;
import citadel.spatial.internal.mesh.PolygonMesh;
import citadel.spatial.internal.path.FloodFill;
import citadel.spatial.internal.path.PathFinder;
import citadel.spatial.internal.path.PathGraph;
import citadel.spatial.internal.path.SearchContext;
import citadel.spatial.internal.path.SurfacePrices;
import citadel.spatial.internal.path.Waypoints;
import citadel.spatial.internal.tree.BoxTree;
import citadel.spatial.nav.Costs;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * One agent's navmesh in the navigation frame, with a room's obstacles cut out. It is thread-safe unless it is a room's.
 *
 * <p>When {@link #version} changes, a place that was kept must go through {@link #relocate} before any other use. A
 * polygon or half-edge number that was kept stays valid only if {@link #isCurrent} says so, and its twins may differ.
 */
public sealed class Terrain permits RoomTerrain {
    final GameMap map;
    final BakedMesh surface;
    final MeshVersion baked;
    final PlacedLinks mapLinks;

    Terrain(GameMap map, MeshVersion baked, PlacedLinks mapLinks) {
        this.map = map;
        this.surface = baked.context().graph().surface();
        this.baked = baked;
        this.mapLinks = mapLinks;
    }

    public PathGraph graph() {
        return baked.context().graph();
    }

    public BoxTree bakedPolygons() {
        return baked.locator().tree();
    }

    /** The collision with the room's obstacles, or null if this is a level's own terrain. */
    public @Nullable LevelCollision roomCollision() {
        return null;
    }

    MeshVersion ground() {
        return baked;
    }

    SearchContext context(Costs costs) {
        SearchContext context = ground().context();
        if (costs.bySurface().isEmpty()) {
            return context;
        }
        Map<String, Double> merged = new HashMap<>(map.surfaceCosts());
        merged.putAll(costs.bySurface());
        return context.withPrices(new SurfacePrices(surface, merged));
    }

    public NavFrame frame() {
        return surface.frame();
    }

    /** Brings the mesh up to date with the room's obstacles and links. The result differs after each change. */
    public int version() {
        return ground().version();
    }

    /** Ask again after a change of version. Its numbers can exceed its counts, so do not index arrays by them. */
    public PolygonMesh mesh() {
        return ground().mesh();
    }

    /** Whether a polygon that was in the mesh at an earlier version still is, under the same number. */
    public boolean isCurrent(int polygon, int sinceVersion) {
        return true;
    }

    /** The mesh's rough height at a point of a polygon. */
    public double height(int polygon, double x, double z) {
        return surface.heights().at(mesh().origin(polygon), x, z);
    }

    /** Finds the place that a point in map coordinates stands for, as a path's end would. False if it is off the mesh. */
    public boolean snap(Vec3 point, MeshPoint result) {
        Snap snap = QueryScratch.get().start;
        if (!ground().locator().snap(point, snap)) {
            return false;
        }
        result.set(snap.place);
        return true;
    }

    /**
     * Snaps a point to the baked mesh, and returns the map position of that place. Returns null unless there is one and
     * the room's obstacles cover it.
     */
    public @Nullable Vec3 coveredFloor(Vec3 point, MeshPoint result) {
        Snap snap = QueryScratch.get().start;
        if (!baked.locator().snap(point, snap)) {
            return null;
        }
        result.set(snap.place);
        Vec3 floor = baked.locator().onRealGround(result);
        return ground().locator().snap(floor, snap) ? null : floor;
    }

    /**
     * Puts a place of an earlier version on the mesh, moving it out by the nearest side if an obstacle now covers it.
     * Returns false, leaving it as it was, if walls and other obstacles leave no way out. It is cheap where nothing has changed.
     */
    public boolean relocate(MeshPoint place) {
        return true;
    }

    /** The map position of a place, on the real surface. It casts a ray. */
    public Vec3 onRealGround(MeshPoint place) {
        return ground().locator().onRealGround(place);
    }

    /** Both ends, the corners and the portals, valid until this thread's next query; or null if there is no route. */
    public @Nullable Waypoints route(MeshPoint start, MeshPoint goal, Costs costs) {
        return QueryScratch.get().finder.find(context(costs), start, goal, PathFinder.CORNERS_AND_PORTALS);
    }

    boolean isReachable(MeshPoint start, MeshPoint goal, Costs costs) {
        SearchContext context = context(costs);
        return (context.keepsIslandsWhole() && context.island(start.polygon) == context.island(goal.polygon))
                || route(start, goal, costs) != null;
    }

    /** The place closest to a point in map coordinates that can be reached from the start. It may flood the island. */
    public MeshPoint nearestReachable(MeshPoint start, Vec3 goal, Costs costs) {
        SearchContext context = context(costs);
        Locator locator = ground().locator();
        int island = context.island(start.polygon);
        IntPredicate possible = polygon -> context.hasLinks() || context.island(polygon) == island;
        MeshPoint nearest = Objects.requireNonNullElse(locator.nearest(goal, possible), start);
        if (isReachable(start, nearest, costs)) {
            return nearest;
        }
        FloodFill flood = QueryScratch.get().flood;
        flood.spreadFrom(context, start.polygon);
        return Objects.requireNonNullElse(locator.nearest(goal, flood::hasReached), start);
    }
}
