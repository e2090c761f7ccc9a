package citadel.spatial.internal.nav;

import citadel.spatial.internal.mesh.PolygonMesh;
import citadel.spatial.internal.path.SearchContext;

/** One version of a navmesh, at the map's own prices, with the means to find places on it. */
record MeshVersion(SearchContext context, Locator locator, int version) {
    PolygonMesh mesh() {
        return context.mesh();
    }
}
