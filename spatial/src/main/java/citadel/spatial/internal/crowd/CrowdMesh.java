package citadel.spatial.internal.crowd;

import citadel.map.Vec3;
import citadel.spatial.internal.mesh.MeshPoint;
import citadel.spatial.internal.mesh.PolygonMesh;
import citadel.spatial.internal.nav.MeshNavigator;
import citadel.spatial.internal.nav.Terrain;
import java.util.LinkedHashSet;
import java.util.Set;

/** One navmesh as the crowd last saw it, and the walkers on it. */
final class CrowdMesh {
    final MeshNavigator navigator;
    final Terrain terrain;
    final Set<Walker> walkers = new LinkedHashSet<>();
    /** One unit of the mesh, in map units. */
    final double unit;

    private final double originX;
    private final double originZ;
    PolygonMesh mesh;
    int version;

    CrowdMesh(Steering crowd, MeshNavigator navigator) {
        this.navigator = navigator;
        terrain = navigator.terrain();
        unit = terrain.frame().unit();
        originX = terrain.frame().origin().x();
        originZ = crowd.up.depthOf(terrain.frame().origin());
        version = terrain.version();
        mesh = terrain.mesh();
    }

    /** Applies the room's changes. Call this before any use of the mesh, or of a place on it. */
    void refresh() {
        int known = version;
        version = terrain.version();
        if (version != known) {
            mesh = terrain.mesh();
            for (Walker walker : walkers) {
                walker.groundChanged(known);
            }
        }
    }

    /** The map position of a place, whose rough height is first brought up to date. It casts a ray. */
    Vec3 feetAt(MeshPoint place) {
        place.y = terrain.height(place.polygon, place.x, place.z);
        return terrain.onRealGround(place);
    }

    double crowdX(double meshX) {
        return originX + meshX * unit;
    }

    double crowdZ(double meshZ) {
        return originZ + meshZ * unit;
    }
}
