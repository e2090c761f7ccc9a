package citadel.spatial.internal.nav;

import citadel.map.GameMap;
import citadel.map.Vec3;
import citadel.spatial.internal.collision.LevelCollision;
import citadel.spatial.internal.mesh.MeshPoint;
import citadel.spatial.internal.mesh.NavFrame;
import citadel.spatial.internal.mesh.PolygonMesh;
import citadel.spatial.internal.mesh.WalkableSurface;
import citadel.spatial.internal.path.Conditions;
import citadel.spatial.internal.path.Flood;
import citadel.spatial.internal.path.PathFinder;
import citadel.spatial.internal.path.Prices;
import citadel.spatial.internal.path.Waypoints;
import citadel.spatial.nav.Costs;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** A baked navmesh, as everyone has it or as one room has changed it. Only the first is thread-safe. */
final class MeshTerrain implements Terrain {
    private final GameMap map;
    private final WalkableSurface surface;
    private final Ground baked;
    private final PlacedLinks mapLinks;
    private final @Nullable RoomGround room;

    MeshTerrain(GameMap map, Ground baked, PlacedLinks mapLinks) {
        this(map, baked, mapLinks, null);
    }

    private MeshTerrain(GameMap map, Ground baked, PlacedLinks mapLinks, @Nullable RoomGround room) {
        this.map = map;
        this.surface = baked.conditions().graph().surface();
        this.baked = baked;
        this.mapLinks = mapLinks;
        this.room = room;
    }

    MeshTerrain forRoom(LevelCollision collision, RoomChanges changes) {
        return new MeshTerrain(map, baked, mapLinks, new RoomGround(map, baked, mapLinks, collision, changes));
    }

    Ground baked() {
        return baked;
    }

    Ground ground() {
        return room == null ? baked : room.current();
    }

    Conditions conditions(Costs costs) {
        Conditions conditions = ground().conditions();
        if (costs.bySurface().isEmpty()) {
            return conditions;
        }
        Map<String, Double> merged = new HashMap<>(map.surfaceCosts());
        merged.putAll(costs.bySurface());
        return conditions.withPrices(new Prices(surface, merged));
    }

    @Override
    public NavFrame frame() {
        return surface.frame();
    }

    @Override
    public int version() {
        return ground().version();
    }

    @Override
    public PolygonMesh mesh() {
        return ground().mesh();
    }

    @Override
    public boolean isCurrent(int polygon, int sinceVersion) {
        return room == null || room.isCurrent(polygon, sinceVersion);
    }

    @Override
    public double height(int polygon, double x, double z) {
        return surface.heights().at(mesh().origin(polygon), x, z);
    }

    @Override
    public boolean snap(Vec3 point, MeshPoint result) {
        Snap snap = Scratch.get().start;
        if (!ground().locator().snap(point, snap)) {
            return false;
        }
        result.set(snap.place);
        return true;
    }

    @Override
    public boolean relocate(MeshPoint place) {
        return room == null || room.relocate(place);
    }

    @Override
    public Vec3 onRealGround(MeshPoint place) {
        return ground().locator().onRealGround(place);
    }

    @Override
    public @Nullable Waypoints route(MeshPoint start, MeshPoint goal, Costs costs) {
        return Scratch.get().finder.find(conditions(costs), start, goal, PathFinder.CORNERS_AND_PORTALS);
    }

    boolean isReachable(MeshPoint start, MeshPoint goal, Costs costs) {
        Conditions conditions = conditions(costs);
        return (conditions.keepIslandsWhole() && conditions.island(start.polygon) == conditions.island(goal.polygon))
                || route(start, goal, costs) != null;
    }

    @Override
    public MeshPoint nearestReachable(MeshPoint start, Vec3 goal, Costs costs) {
        Conditions conditions = conditions(costs);
        Locator locator = ground().locator();
        int island = conditions.island(start.polygon);
        IntPredicate possible = polygon -> conditions.hasLinks() || conditions.island(polygon) == island;
        MeshPoint nearest = Objects.requireNonNullElse(locator.nearest(goal, possible), start);
        if (isReachable(start, nearest, costs)) {
            return nearest;
        }
        Flood flood = Scratch.get().flood;
        flood.spreadFrom(conditions, start.polygon);
        return Objects.requireNonNullElse(locator.nearest(goal, flood::hasReached), start);
    }
}
