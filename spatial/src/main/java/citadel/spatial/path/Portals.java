package citadel.spatial.path;

import citadel.spatial.mesh.PolygonMesh;

/**
 * The ways out of each polygon, side by side in one array with all that a search reads about them, since its time goes
 * in cache misses. A portal is named by its offset in that array. Left and right are those of someone leaving. Immutable.
 */
final class Portals {
    static final int STRIDE = 12;

    private static final int RIGHT_X = 0;
    private static final int RIGHT_Z = 1;
    private static final int LEFT_X = 2;
    private static final int LEFT_Z = 3;
    private static final int RIGHT_VERTEX = 4;
    private static final int LEFT_VERTEX = 5;
    private static final int REVERSE = 6;
    private static final int FIRST_ONWARD = 7;
    private static final int ONWARD_LIMIT = 8;
    private static final int FIRST_RANK = 9;
    private static final int RANK_COUNT = 10;
    private static final int PAIR = 11;

    private final int[] records;
    private final int[] firstPortals;
    private final int[] entryEdges;
    private final int[] ranks;

    Portals(PolygonMesh mesh) {
        firstPortals = new int[mesh.polygonCount() + 1];
        int[] offsets = new int[mesh.edgeCount()];
        int size = 0;
        for (int edge = 0; edge < mesh.edgeCount(); edge++) {
            offsets[edge] = size;
            size += mesh.twin(edge) == PolygonMesh.WALL ? 0 : STRIDE;
            firstPortals[mesh.polygon(edge) + 1] = size;
        }
        records = new int[size];
        entryEdges = new int[size / STRIDE];
        DeadEnds deadEnds = new DeadEnds(mesh);
        ranks = deadEnds.ranks();
        int pairs = 0;
        for (int edge = 0; edge < mesh.edgeCount(); edge++) {
            int twin = mesh.twin(edge);
            if (twin == PolygonMesh.WALL) {
                continue;
            }
            int at = offsets[edge];
            entryEdges[at / STRIDE] = twin;
            records[at + RIGHT_X] = Float.floatToRawIntBits(mesh.x(mesh.start(edge)));
            records[at + RIGHT_Z] = Float.floatToRawIntBits(mesh.z(mesh.start(edge)));
            records[at + LEFT_X] = Float.floatToRawIntBits(mesh.x(mesh.start(twin)));
            records[at + LEFT_Z] = Float.floatToRawIntBits(mesh.z(mesh.start(twin)));
            records[at + RIGHT_VERTEX] = mesh.start(edge);
            records[at + LEFT_VERTEX] = mesh.start(twin);
            records[at + REVERSE] = offsets[twin];
            records[at + FIRST_ONWARD] = firstPortals[mesh.polygon(twin)];
            records[at + ONWARD_LIMIT] = firstPortals[mesh.polygon(twin) + 1];
            records[at + FIRST_RANK] = deadEnds.firstRankBeyond(edge);
            records[at + RANK_COUNT] = deadEnds.rankCountBeyond(edge);
            records[at + PAIR] = twin < edge ? records[offsets[twin] + PAIR] : pairs++;
        }
    }

    int pairCount() {
        return entryEdges.length / 2;
    }

    int first(int polygon) {
        return firstPortals[polygon];
    }

    int limit(int polygon) {
        return firstPortals[polygon + 1];
    }

    /** The polygon's place in the order that {@link #canLeadTo} takes. */
    int rank(int polygon) {
        return ranks[polygon];
    }

    float rightX(int portal) {
        return Float.intBitsToFloat(records[portal + RIGHT_X]);
    }

    float rightZ(int portal) {
        return Float.intBitsToFloat(records[portal + RIGHT_Z]);
    }

    float leftX(int portal) {
        return Float.intBitsToFloat(records[portal + LEFT_X]);
    }

    float leftZ(int portal) {
        return Float.intBitsToFloat(records[portal + LEFT_Z]);
    }

    int rightVertex(int portal) {
        return records[portal + RIGHT_VERTEX];
    }

    int leftVertex(int portal) {
        return records[portal + LEFT_VERTEX];
    }

    /** The same opening, crossed the other way. */
    int reverse(int portal) {
        return records[portal + REVERSE];
    }

    /** A number that a portal shares with its reverse alone. */
    int pair(int portal) {
        return records[portal + PAIR];
    }

    /** The first portal of the polygon that this one leads into. */
    int firstOnward(int portal) {
        return records[portal + FIRST_ONWARD];
    }

    int onwardLimit(int portal) {
        return records[portal + ONWARD_LIMIT];
    }

    /** False if the polygon of this rank could only be reached by coming back through the portal. */
    boolean canLeadTo(int portal, int rank) {
        return ((rank - records[portal + FIRST_RANK]) & Integer.MAX_VALUE) < records[portal + RANK_COUNT];
    }

    /** The mesh's half-edge for this portal, in the polygon that it leads into. */
    int entryEdge(int portal) {
        return entryEdges[portal / STRIDE];
    }
}
