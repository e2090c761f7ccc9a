package citadel.spatial.path;

import citadel.spatial.mesh.Heights;
import citadel.spatial.mesh.PolygonMesh;
import citadel.spatial.mesh.WalkableSurface;

/** Everything that a path search reads. Immutable, and shared by all threads. */
public final class PathGraph {
    private final PolygonMesh mesh;
    private final Heights heights;
    private final Portals portals;
    private final Landmarks landmarks;
    private final double heightTolerance;

    /** The agent's height is in navigation units. A path stays within half of it from the ground. */
    public PathGraph(WalkableSurface surface, Landmarks landmarks, double agentHeight) {
        this.mesh = surface.mesh();
        this.heights = surface.heights();
        this.portals = new Portals(mesh);
        this.landmarks = landmarks;
        // One quarter for leaving a point out, and one for taking a polygon as flat.
        this.heightTolerance = agentHeight / 4;
    }

    PolygonMesh mesh() {
        return mesh;
    }

    Portals portals() {
        return portals;
    }

    Heights heights() {
        return heights;
    }

    Landmarks landmarks() {
        return landmarks;
    }

    double heightTolerance() {
        return heightTolerance;
    }
}
