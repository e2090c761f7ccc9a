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
    private final boolean[] uneven;

    /** The agent's height is in navigation units. A path stays within half of it from the ground. */
    public PathGraph(WalkableSurface surface, Landmarks landmarks, double agentHeight) {
        this.mesh = surface.mesh();
        this.heights = surface.heights();
        this.portals = new Portals(mesh);
        this.landmarks = landmarks;
        // One quarter for taking a polygon as flat, and one for leaving a point out.
        this.heightTolerance = agentHeight / 4;
        this.uneven = new boolean[mesh.polygonCount()];
        for (int polygon = 0; polygon < uneven.length; polygon++) {
            uneven[polygon] = heights.unevenness(polygon) > heightTolerance;
        }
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

    boolean isUneven(int polygon) {
        return uneven[polygon];
    }
}
