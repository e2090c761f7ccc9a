package citadel.spatial.internal.cut;

import citadel.spatial.internal.mesh.IntMap;
import citadel.spatial.internal.mesh.Planar;
import citadel.spatial.internal.mesh.PolygonMesh;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The shared mesh with some polygons replaced by pieces. Pieces, their half-edges and their vertices are numbered on
 * from the shared ones, by <i>slot</i>. A replaced polygon keeps its outline, but no twin leads to it.
 */
final class CutMesh extends PolygonMesh {
    private final int sharedPolygons;
    private final int sharedEdges;
    private final int sharedVertices;
    private final SlotAllocator slots = new SlotAllocator();
    private final IntMap slotsByOrigin = new IntMap();

    /** The new twin of each shared half-edge that leads to a piece. */
    private final IntMap newTwins = new IntMap();

    /** Per vertex, how many walls of pieces start there. */
    private final IntMap wallCounts = new IntMap();

    private float[] slotVertices = new float[0];

    /** The start, end, twin and polygon of each slot's half-edge. */
    private int[] slotEdges = new int[0];

    /** The first half-edge of each slot's piece, and one past its last. */
    private int[] slotPieces = new int[0];

    private @Nullable Patch[] owners = new Patch[0];

    CutMesh(PolygonMesh shared) {
        super(shared);
        sharedPolygons = shared.polygonCount();
        sharedEdges = shared.edgeCount();
        sharedVertices = shared.vertexCount();
    }

    @Override
    public int polygonCount() {
        return sharedPolygons + slots.limit();
    }

    @Override
    public float x(int vertex) {
        return vertex < sharedVertices ? super.x(vertex) : slotVertices[3 * (vertex - sharedVertices)];
    }

    @Override
    public float y(int vertex) {
        return vertex < sharedVertices ? super.y(vertex) : slotVertices[3 * (vertex - sharedVertices) + 1];
    }

    @Override
    public float z(int vertex) {
        return vertex < sharedVertices ? super.z(vertex) : slotVertices[3 * (vertex - sharedVertices) + 2];
    }

    @Override
    public boolean isOnWall(int vertex) {
        return (vertex < sharedVertices && super.isOnWall(vertex)) || wallCounts.contains(vertex);
    }

    @Override
    public int firstEdge(int polygon) {
        return polygon < sharedPolygons ? super.firstEdge(polygon) : slotPieces[2 * (polygon - sharedPolygons)];
    }

    @Override
    public int edgeLimit(int polygon) {
        return polygon < sharedPolygons ? super.edgeLimit(polygon) : slotPieces[2 * (polygon - sharedPolygons) + 1];
    }

    @Override
    public int start(int edge) {
        return edge < sharedEdges ? super.start(edge) : slotEdges[4 * (edge - sharedEdges)];
    }

    @Override
    public int end(int edge) {
        return edge < sharedEdges ? super.end(edge) : slotEdges[4 * (edge - sharedEdges) + 1];
    }

    @Override
    public int twin(int edge) {
        if (edge >= sharedEdges) {
            return slotEdges[4 * (edge - sharedEdges) + 2];
        }
        int twin = super.twin(edge);
        int changed = twin == WALL ? IntMap.ABSENT : newTwins.get(edge);
        return changed == IntMap.ABSENT ? twin : changed;
    }

    @Override
    public int polygon(int edge) {
        return edge < sharedEdges ? super.polygon(edge) : slotEdges[4 * (edge - sharedEdges) + 3];
    }

    @Override
    public int origin(int polygon) {
        return polygon < sharedPolygons
                ? polygon
                : Objects.requireNonNull(owners[polygon - sharedPolygons]).origin();
    }

    @Override
    public int firstPiece(int origin) {
        Patch patch = patch(origin);
        return patch == null ? origin : sharedPolygons + patch.slot();
    }

    @Override
    public int pieceLimit(int origin) {
        Patch patch = patch(origin);
        return patch == null ? origin + 1 : sharedPolygons + patch.slot() + patch.pieceCount();
    }

    @Override
    public int pieceAt(int origin, double x, double z) {
        for (int piece = firstPiece(origin), limit = pieceLimit(origin); piece < limit; piece++) {
            if (piece == origin || contains(piece, x, z)) {
                return piece;
            }
        }
        return -1;
    }

    /** This counts edge crossings, because rounding can turn a piece's shortest edges and make it look concave. */
    @Override
    public boolean contains(int polygon, double x, double z) {
        if (polygon < sharedPolygons) {
            return super.contains(polygon, x, z);
        }
        boolean inside = false;
        for (int edge = firstEdge(polygon); edge < edgeLimit(polygon); edge++) {
            // Each edge is taken from its lower end, so that the two pieces beside it get the same result.
            int low = z(start(edge)) < z(end(edge)) ? start(edge) : end(edge);
            int high = start(edge) + end(edge) - low;
            inside ^= z(low) <= z && z < z(high) && Planar.side(x(low), z(low), x(high), z(high), x, z) > 0;
        }
        return inside;
    }

    boolean isCurrent(int polygon, int sinceVersion) {
        if (polygon < sharedPolygons) {
            return !slotsByOrigin.contains(polygon);
        }
        Patch owner = polygon - sharedPolygons < owners.length ? owners[polygon - sharedPolygons] : null;
        return owner != null && owner.version() <= sinceVersion;
    }

    @Nullable
    Patch patch(int origin) {
        int slot = slotsByOrigin.get(origin);
        return slot == IntMap.ABSENT ? null : owners[slot];
    }

    int takeSlots(int count) {
        int first = slots.take(count);
        if (slots.limit() > owners.length) {
            int capacity = slots.limit() + slots.limit() / 2;
            slotVertices = Arrays.copyOf(slotVertices, 3 * capacity);
            slotEdges = Arrays.copyOf(slotEdges, 4 * capacity);
            slotPieces = Arrays.copyOf(slotPieces, 2 * capacity);
            owners = Arrays.copyOf(owners, capacity);
        }
        return first;
    }

    void giveBackSlots(int first, int count) {
        slots.giveBack(first, count);
    }

    int vertexNumber(int slot) {
        return sharedVertices + slot;
    }

    int edgeNumber(int slot) {
        return sharedEdges + slot;
    }

    void setVertex(int slot, float x, float y, float z) {
        slotVertices[3 * slot] = x;
        slotVertices[3 * slot + 1] = y;
        slotVertices[3 * slot + 2] = z;
    }

    /** Begins a half-edge, as a wall. */
    void setEdge(int edge, int start) {
        slotEdges[4 * (edge - sharedEdges)] = start;
        slotEdges[4 * (edge - sharedEdges) + 2] = WALL;
    }

    /** Joins half-edges that have been begun into a ring. */
    void setPiece(int slot, int firstEdge, int edgeLimit) {
        slotPieces[2 * slot] = firstEdge;
        slotPieces[2 * slot + 1] = edgeLimit;
        for (int edge = firstEdge; edge < edgeLimit; edge++) {
            slotEdges[4 * (edge - sharedEdges) + 1] = start(edge + 1 < edgeLimit ? edge + 1 : firstEdge);
            slotEdges[4 * (edge - sharedEdges) + 3] = sharedPolygons + slot;
        }
    }

    /** A shared half-edge never becomes a wall: its polygon is replaced instead. */
    void setTwin(int edge, int twin) {
        if (edge >= sharedEdges) {
            slotEdges[4 * (edge - sharedEdges) + 2] = twin;
        } else if (twin >= sharedEdges) {
            newTwins.put(edge, twin);
        } else {
            newTwins.remove(edge);
        }
    }

    void add(Patch patch) {
        slotsByOrigin.put(patch.origin(), patch.slot());
        Arrays.fill(owners, patch.slot(), patch.slot() + Math.max(1, patch.pieceCount()), patch);
    }

    void remove(Patch patch) {
        countWalls(patch, -1);
        slotsByOrigin.remove(patch.origin());
        Arrays.fill(owners, patch.slot(), patch.slot() + Math.max(1, patch.pieceCount()), null);
        slots.giveBack(patch.slot(), patch.edgeCount());
    }

    /** Call this with 1 once a new patch has its twins. */
    void countWalls(Patch patch, int change) {
        for (int edge = edgeNumber(patch.slot()); edge < edgeNumber(patch.slot()) + patch.edgeCount(); edge++) {
            if (twin(edge) == WALL) {
                wallCounts.count(start(edge), change);
            }
        }
    }

    /** Hands out runs of consecutive numbers. Lengths are rounded up to a power of two, so a freed run soon fits again. */
    private static final class SlotAllocator {
        private final Map<Integer, Deque<Integer>> freeByLength = new HashMap<>();
        private int limit;

        /** Returns the first number of the run, which has at least one. */
        int take(int length) {
            Integer free = free(length).poll();
            if (free != null) {
                return free;
            }
            limit += rounded(length);
            return limit - rounded(length);
        }

        void giveBack(int first, int length) {
            free(length).push(first);
        }

        /** Above every number that was ever handed out. */
        int limit() {
            return limit;
        }

        private Deque<Integer> free(int length) {
            return freeByLength.computeIfAbsent(rounded(length), key -> new ArrayDeque<>());
        }

        private static int rounded(int length) {
            return Integer.highestOneBit(Math.max(1, 2 * length - 1));
        }
    }
}
