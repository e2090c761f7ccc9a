package citadel.spatial.internal.nav;

import citadel.map.OffMeshLink;
import citadel.spatial.collision.Obstacle;
import citadel.spatial.internal.collision.LevelCollision;
import citadel.spatial.internal.cut.MeshCutter;
import citadel.spatial.internal.mesh.IntMap;
import citadel.spatial.internal.mesh.MeshPoint;
import citadel.spatial.internal.mesh.PolygonMesh;
import citadel.spatial.internal.nav.RoomChanges.Change;
import citadel.spatial.internal.path.LinkTable;
import citadel.spatial.internal.path.SearchContext;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Applies one room's changes to one agent's navmesh when a query needs them. It belongs to the room's thread. */
final class RoomTerrain extends Terrain {
    private final LevelCollision collision;
    private final RoomChanges changes;
    private final Map<Long, Change> backlog;
    private final IntMap recutCells = new IntMap();

    /** The map's links and the room's. Null until the room first changes something. */
    private @Nullable PlacedLinks links;

    /** Null while no obstacle is on the mesh. */
    private @Nullable MeshCutter cutter;

    private MeshVersion ground;

    RoomTerrain(Terrain shared, LevelCollision collision, RoomChanges changes) {
        super(shared.map, shared.baked, shared.mapLinks);
        this.collision = collision;
        this.changes = changes;
        backlog = changes.newBacklog(() -> cutter == null ? 0 : cutter.heapBytes());

        ground = baked;
    }

    @Override
    public LevelCollision roomCollision() {
        return collision;
    }

    @Override
    MeshVersion ground() {
        if (!backlog.isEmpty()) {
            int version = ground.version() + 1;
            boolean recut = cut(version);
            // A lift that is high above the floor leaves the mesh as it is, so no walker need look for a new route.
            if (!recut && backlog.values().stream().allMatch(Change.MOVED::equals)) {
                backlog.clear();
                return ground;
            }
            PolygonMesh mesh = cutter == null ? baked.mesh() : cutter.mesh();
            Locator locator = new Locator(baked.locator(), mesh, collision);
            LinkTable table = relink(recut, mesh, locator);
            backlog.clear();
            ground = new MeshVersion(
                    new SearchContext(
                            graph(), mesh, recutCells, table, baked.context().prices()),
                    locator,
                    version);
        }
        return ground;
    }

    /** Returns whether an obstacle may have been added or removed, or has moved in a way that changes the mesh. */
    private boolean cut(int version) {
        if (backlog.keySet().stream().allMatch(id -> changes.links.get(id) != null)) {
            return false;
        }
        MeshCutter active = cutter != null ? cutter : newCutter();
        boolean changed = false;
        for (Map.Entry<Long, Change> entry : backlog.entrySet()) {
            Obstacle obstacle = changes.obstacles.get(entry.getKey());
            if (obstacle == null) {
                active.remove(entry.getKey());
            } else {
                changed |= active.put(entry.getKey(), obstacle);
            }
            changed |= entry.getValue() != Change.MOVED;
        }
        if (changed) {
            active.update(version);
            cutter = active.isEmpty() ? null : active;
        }
        return changed;
    }

    private MeshCutter newCutter() {
        return new MeshCutter(
                surface,
                baked.locator().grid(),
                map.agentOrDefault(),
                place -> surface.frame().y(baked.locator().onRealGround(place)),
                (polygon, change) -> recutCells.count(graph().cellOf(polygon), change));
    }

    private LinkTable relink(boolean recut, PolygonMesh mesh, Locator locator) {
        if (links == null) {
            links = new PlacedLinks(mapLinks);
        }
        if (recut) {
            links.review(mesh, locator);
        }
        for (long id : backlog.keySet()) {
            OffMeshLink link = changes.links.get(id);
            if (link == null) {
                links.remove(id);
            } else {
                links.add(id, link, mesh, locator);
            }
        }
        return links.table();
    }

    @Override
    public boolean isCurrent(int polygon, int sinceVersion) {
        ground();
        return cutter == null ? polygon < baked.mesh().polygonCount() : cutter.isCurrent(polygon, sinceVersion);
    }

    @Override
    public boolean relocate(MeshPoint place) {
        PolygonMesh mesh = ground().mesh();
        if (place.polygon < baked.mesh().polygonCount() && isCurrent(place.polygon, 0)) {
            return true;
        }
        // A piece's number may have been reused since, so the place is found again from its position.
        MeshPoint found = baked.locator().nearest(place.x, place.y, place.z, polygon -> true);
        Predicate<MeshPoint> inView = to -> baked.locator().isInView(place.x, place.y, place.z, to, heightAt(mesh, to));
        if (found == null || (cutter != null && !cutter.moveOntoMesh(found, inView))) {
            return false;
        }
        place.set(found.polygon, found.x, heightAt(mesh, found), found.z);
        return true;
    }

    private double heightAt(PolygonMesh mesh, MeshPoint place) {
        return surface.heights().at(mesh.origin(place.polygon), place.x, place.z);
    }
}
