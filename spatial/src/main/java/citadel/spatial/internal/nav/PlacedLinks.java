package citadel.spatial.internal.nav;

import citadel.map.OffMeshLink;
import citadel.map.Vec3;
import citadel.spatial.internal.mesh.PolygonMesh;
import citadel.spatial.internal.path.LinkEnd;
import citadel.spatial.internal.path.LinkTable;
import citadel.spatial.internal.path.LinkTable.Way;
import citadel.spatial.internal.path.PathGraph;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Links whose ends are snapped to a mesh, as a path's ends are. A link with an end off the mesh is closed. */
final class PlacedLinks {
    /**
     * One end of a link.
     *
     * @param place null if the end is off the mesh
     * @param settled whether it lies directly on a baked polygon, and so stays there unless that polygon is cut
     */
    private record End(@Nullable LinkEnd place, boolean settled) {
        boolean holdsOn(PolygonMesh mesh) {
            return settled && place != null && mesh.firstPiece(place.polygon) == place.polygon;
        }
    }

    private record Placed(OffMeshLink link, End from, End to) {}

    private final PathGraph graph;
    private final Map<Long, Placed> byId;

    /** Null when it has to be rebuilt. */
    private @Nullable LinkTable table;

    PlacedLinks(PathGraph graph) {
        this.graph = graph;
        byId = new LinkedHashMap<>();
    }

    PlacedLinks(PlacedLinks other) {
        graph = other.graph;
        byId = new LinkedHashMap<>(other.byId);
    }

    void add(long id, OffMeshLink link, PolygonMesh mesh, Locator locator) {
        Placed placed = new Placed(link, place(link.from(), mesh, locator), place(link.to(), mesh, locator));
        byId.put(id, placed);
        if (table != null) {
            enter(placed, table);
        }
    }

    void remove(long id) {
        table = byId.remove(id) == null ? table : null;
    }

    /** Snaps the ends again that a change of obstacles may have moved, covered or freed. */
    void review(PolygonMesh mesh, Locator locator) {
        for (Map.Entry<Long, Placed> entry : byId.entrySet()) {
            Placed old = entry.getValue();
            if (!old.from.holdsOn(mesh) || !old.to.holdsOn(mesh)) {
                OffMeshLink link = old.link;
                entry.setValue(new Placed(link, place(link.from(), mesh, locator), place(link.to(), mesh, locator)));
                table = null;
            }
        }
    }

    LinkTable table() {
        if (table == null) {
            table = new LinkTable();
            for (Placed placed : byId.values()) {
                enter(placed, table);
            }
        }
        return table;
    }

    private End place(Vec3 point, PolygonMesh mesh, Locator locator) {
        Snap snap = new Snap();
        if (!locator.snap(point, snap)) {
            return new End(null, false);
        }
        return new End(
                QueryScratch.get().finder.linkEndAt(graph, mesh, snap.place),
                snap.isOnFloor() && mesh.origin(snap.place.polygon) == snap.place.polygon);
    }

    private void enter(Placed placed, LinkTable into) {
        LinkEnd from = placed.from.place;
        LinkEnd to = placed.to.place;
        if (from != null && to != null) {
            OffMeshLink link = placed.link;
            float cost = (float) (link.cost()
                    * link.from().distanceTo(link.to())
                    / graph.surface().frame().unit());
            into.add(new Way(from, to, cost));
            if (link.twoWay()) {
                into.add(new Way(to, from, cost));
            }
        }
    }
}
