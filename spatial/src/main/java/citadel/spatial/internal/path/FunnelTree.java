package citadel.spatial.internal.path;

import citadel.spatial.internal.mesh.Planar;
import citadel.spatial.internal.mesh.PolygonMesh;
import java.util.Arrays;

/**
 * Shortest routes from one start to many corners, each node pointing at the corner before it. The routes to a portal's
 * two ends form its funnel (Lee and Preparata, 1984). Funnels share their nodes, so a search can keep one for every
 * portal and always know true distances. Scratch space for one thread.
 */
final class FunnelTree {
    static final int NONE = -1;

    /** x, z, and the distance from the start. */
    private float[] places = new float[3 * 256];
    /** Parent and tag. */
    private int[] links = new int[2 * 256];

    private int count;

    void clear() {
        count = 0;
    }

    int addRoot(float x, float z, int tag) {
        return add(x, z, 0, NONE, tag);
    }

    /** Adds a point of the convex polygon behind the portal whose ends are the nodes {@code left} and {@code right}. */
    int addBeyond(int left, int right, float x, float z, int tag) {
        int corner = lastCorner(left, right, x, z);
        return add(x, z, distanceVia(corner, x, z), corner, tag);
    }

    /** The node for a mesh vertex beyond a portal: {@code known} if that is tagged with the vertex, else a new one. */
    int reach(PolygonMesh mesh, int left, int right, int known, int vertex) {
        return tag(known) == vertex ? known : addBeyond(left, right, mesh.x(vertex), mesh.z(vertex), vertex);
    }

    /** The node at which the shortest route through a portal to a point behind it last turns. */
    int lastCorner(int left, int right, float x, float z) {
        // A node has a higher number than its ancestors. So the higher end cannot be the apex, and moves back first.
        while (left != right) {
            if (left > right) {
                if (turn(left, x, z) > 0) {
                    return left;
                }
                left = parent(left);
            } else {
                if (turn(right, x, z) < 0) {
                    return right;
                }
                right = parent(right);
            }
        }
        return left;
    }

    float distanceVia(int node, float x, float z) {
        float dx = x - x(node);
        float dz = z - z(node);
        return distance(node) + (float) Math.sqrt(dx * dx + dz * dz);
    }

    float separation(int a, int b) {
        return (float) Planar.distance(x(a), z(a), x(b), z(b));
    }

    /** Positive if a route through the node turns left there to reach the point. */
    private double turn(int node, float x, float z) {
        int parent = parent(node);
        return Planar.side(x(parent), z(parent), x(node), z(node), x, z);
    }

    private int add(float x, float z, float distance, int parent, int tag) {
        if (2 * count == links.length) {
            places = Arrays.copyOf(places, 2 * places.length);
            links = Arrays.copyOf(links, 2 * links.length);
        }
        places[3 * count] = x;
        places[3 * count + 1] = z;
        places[3 * count + 2] = distance;
        links[2 * count] = parent;
        links[2 * count + 1] = tag;
        return count++;
    }

    float x(int node) {
        return places[3 * node];
    }

    float z(int node) {
        return places[3 * node + 1];
    }

    float distance(int node) {
        return places[3 * node + 2];
    }

    int parent(int node) {
        return links[2 * node];
    }

    /** Whatever the caller gave when it added the node. */
    int tag(int node) {
        return links[2 * node + 1];
    }
}
