package citadel.spatial.internal.nav;

import citadel.spatial.internal.mesh.PolygonMesh;
import citadel.spatial.internal.path.Conditions;

/** One version of a navmesh, at the map's own prices, with the means to find places on it. */
record Ground(Conditions conditions, Locator locator, int version) {
    PolygonMesh mesh() {
        return conditions.mesh();
    }
}
