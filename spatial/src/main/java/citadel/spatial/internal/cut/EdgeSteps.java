package citadel.spatial.internal.cut;

import citadel.spatial.internal.mesh.Planar;
import citadel.spatial.internal.mesh.PolygonMesh;

/**
 * Divides each edge of the shared mesh into tiny steps. A cut meets an edge only at a whole number of steps, its
 * <i>mark</i>, so two neighbours that were cut separately agree exactly on where they join.
 *
 * @param grain the longest step, and the thinnest sliver that is worth cutting off, in navigation units
 */
record EdgeSteps(PolygonMesh mesh, double grain) {
    /** The mark of the edge's end. */
    int steps(int edge) {
        return Math.max(1, (int) Math.ceil(mesh.length(edge) / grain));
    }

    /** The half-edge of a pair that represents both. */
    int leader(int edge) {
        int twin = mesh.twin(edge);
        return twin == PolygonMesh.WALL ? edge : Math.min(edge, twin);
    }

    /** Turns a mark along an edge into one along its leader, or back. */
    int alongLeader(int edge, int mark) {
        return leader(edge) == edge ? mark : steps(edge) - mark;
    }

    float x(int edge, int mark) {
        int leader = leader(edge);
        return (float) Planar.lerp(mesh.x(mesh.start(leader)), mesh.x(mesh.end(leader)), fraction(edge, mark));
    }

    float y(int edge, int mark) {
        int leader = leader(edge);
        return (float) Planar.lerp(mesh.y(mesh.start(leader)), mesh.y(mesh.end(leader)), fraction(edge, mark));
    }

    float z(int edge, int mark) {
        int leader = leader(edge);
        return (float) Planar.lerp(mesh.z(mesh.start(leader)), mesh.z(mesh.end(leader)), fraction(edge, mark));
    }

    private double fraction(int edge, int mark) {
        return (double) alongLeader(edge, mark) / steps(edge);
    }
}
