package citadel.spatial.internal.path;

import citadel.spatial.internal.mesh.IntMap;
import citadel.spatial.internal.mesh.PolygonMesh;

/**
 * The mesh, links and prices that one query searches with.
 *
 * @param mesh the graph's own, or a room's cut copy of it
 * @param recutCells holds each cell in which that copy has replaced a polygon
 */
public record SearchContext(
        PathGraph graph, PolygonMesh mesh, IntMap recutCells, LinkTable links, SurfacePrices prices) {
    public SearchContext withPrices(SurfacePrices other) {
        return new SearchContext(graph, mesh, recutCells, links, other);
    }

    /** Whether nothing differs from the bake, so that the shared graph is enough. */
    public boolean isPlain() {
        return recutCells.size() == 0 && !hasLinks() && prices.isPlain();
    }

    /** Whether two places on one island are sure to have a route between them. */
    public boolean keepsIslandsWhole() {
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

    /** Whether the baked lengths across a cell still hold: it has no cut polygon, link end or priced surface. */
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
