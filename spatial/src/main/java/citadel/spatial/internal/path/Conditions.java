package citadel.spatial.internal.path;

import citadel.spatial.internal.mesh.IntMap;
import citadel.spatial.internal.mesh.PolygonMesh;

/**
 * The ground as one query finds it.
 *
 * @param mesh the graph's own, or a room's cut copy of it
 * @param recutCells holds each cell in which that copy has replaced a polygon
 */
public record Conditions(PathGraph graph, PolygonMesh mesh, IntMap recutCells, LinkTable links, Prices prices) {
    public Conditions withPrices(Prices other) {
        return new Conditions(graph, mesh, recutCells, links, other);
    }

    /** Whether the shared graph alone has all the answers. */
    public boolean arePlain() {
        return recutCells.size() == 0 && !hasLinks() && prices.isPlain();
    }

    /** Whether two places on one island are sure to have a route between them. */
    public boolean keepIslandsWhole() {
        return recutCells.size() == 0 && !prices.forbidsAny();
    }

    public boolean hasLinks() {
        return links.count() > 0;
    }

    public int island(int polygon) {
        return graph.islands().of(mesh.origin(polygon));
    }

    int cell(int polygon) {
        return graph.cellOf(mesh.origin(polygon));
    }

    /** Whether the lengths that were measured across a cell still hold, and nothing in it calls for a closer look. */
    boolean isAsBaked(int cell) {
        return !recutCells.contains(cell)
                && !links.touchesCell(cell)
                && (prices.isPlain() || !prices.mayApplyTo(graph.surfaceBits(cell)));
    }

    float price(int polygon) {
        return prices.isPlain() ? 1 : prices.of(mesh.origin(polygon));
    }

    boolean allowsStep(int from, int to) {
        return prices.isPlain() || prices.allowsStep(mesh.origin(from), mesh.origin(to));
    }
}
