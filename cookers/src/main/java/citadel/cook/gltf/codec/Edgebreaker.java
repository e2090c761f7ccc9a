package citadel.cook.gltf.codec;

import static citadel.cook.gltf.codec.ByteReader.check;
import static citadel.cook.gltf.codec.CornerTable.NONE;
import static citadel.cook.gltf.codec.CornerTable.next;
import static citadel.cook.gltf.codec.CornerTable.previous;

import citadel.cook.io.LimitedCount;
import citadel.map.IntList;
import citadel.map.MapException;
import citadel.map.TriangleMesh;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Draco's usual coding of how triangles join: Rossignac's Edgebreaker, decoded backwards as in Isenburg and Snoeyink's
 * Spirale Reversi. Each symbol adds a triangle to the open edge on top of a stack. Not thread-safe.
 */
final class Edgebreaker {
    /** Closes the fan of a vertex. */
    private static final int C = 0;

    /** Joins two open edges, and so merges two vertices. */
    private static final int S = 1;

    /** Adds a vertex, to the left or the right. */
    private static final int L = 2;

    private static final int R = 3;

    /** Starts a new patch. */
    private static final int E = 4;

    private static final int STANDARD = 0;
    private static final int BY_VALENCE = 2;
    private static final int MIN_VALENCE = 2;
    private static final int MAX_VALENCE = 7;
    private static final String BAD_JOIN = "its triangles do not fit together";

    /** Around a hole or a handle, symbol {@code source} leaves an edge for the S at {@code target}. */
    private record Split(int source, int target) {}

    private final boolean byValence;
    private final ByteReader plainSymbols;

    /** The symbols for each valence of the vertex that comes next, and how many of each are left. */
    private final int[][] symbolsByValence = new int[MAX_VALENCE + 1][];

    private final int[] symbolsLeft = new int[MAX_VALENCE + 1];
    private final Deque<Split> rightSplits = new ArrayDeque<>();
    private final Deque<Split> leftSplits = new ArrayDeque<>();
    private final Map<Integer, Integer> edgesForSymbol = new HashMap<>();
    private final List<Rans> seams = new ArrayList<>();

    private final int[] opposites;
    private final int[] vertices;

    /** By vertex: the corner at the left end of its fan, its number of edges, and the vertex that it became. */
    private final int[] leftmost;

    private final int[] valences;
    private final int[] mergedInto;
    private final IntList mergedAway = new IntList();
    private int vertexCount;

    /** The corners that face the open edges. */
    private final int[] stack;

    private int depth;

    static DracoTopology read(ByteReader in, LimitedCount limit) throws MapException {
        Edgebreaker decoder = new Edgebreaker(in, limit);
        return new DracoTopology(new CornerTable(decoder.opposites), decoder.fanStarts(), decoder.seams);
    }

    private Edgebreaker(ByteReader in, LimitedCount limit) throws MapException {
        int coding = in.unsignedByte();
        check(coding == STANDARD || coding == BY_VALENCE, "its triangles have an unknown coding");
        byValence = coding == BY_VALENCE;
        long maxVertices = in.count(Integer.MAX_VALUE);
        int triangles = in.count(Integer.MAX_VALUE);
        int seamSets = in.unsignedByte();
        int symbols = in.count(triangles);
        maxVertices += in.count(symbols);
        check(symbols > 0 && triangles - symbols <= symbols / 3 && maxVertices <= 3L * symbols, "its counts disagree");
        TriangleMesh.checkCounts(0, triangles);
        readSplits(in, symbols, limit);
        plainSymbols = byValence ? in.first(0) : in.block();
        Rans closesPatch = Rans.flags(in);
        for (int i = 0; i < seamSets; i++) {
            seams.add(Rans.flags(in));
        }
        int unread = symbols - 1;
        for (int valence = MIN_VALENCE; byValence && valence <= MAX_VALENCE; valence++) {
            symbolsLeft[valence] = in.count(unread);
            unread -= symbolsLeft[valence];
            symbolsByValence[valence] = Rans.numbers(in, symbolsLeft[valence], 1, limit);
        }
        check(byValence ? unread == 0 : symbols <= 8L * plainSymbols.remaining(), "its counts disagree");
        // This covers the topology too, and the walk over the corners that each set of seams takes.
        limit.spend((40 + 8L * seamSets) * triangles + 24 * maxVertices);
        opposites = new int[3 * triangles];
        Arrays.fill(opposites, NONE);
        vertices = new int[3 * triangles];
        leftmost = new int[(int) maxVertices];
        valences = new int[leftmost.length];
        mergedInto = new int[leftmost.length];
        stack = new int[symbols];
        for (int i = 0; i < symbols; i++) {
            addTriangle(i);
        }
        closePatches(3 * symbols, closesPatch);
    }

    /** The file counts symbols in the order of encoding, which is the reverse of ours. */
    private void readSplits(ByteReader in, int symbols, LimitedCount limit) throws MapException {
        int count = in.count(in.remaining() / 2);
        limit.spend(100L * count);
        List<Split> splits = new ArrayList<>();
        int source = 0;
        for (int i = 0; i < count; i++) {
            source += in.count(symbols - 1L - source);
            splits.add(new Split(symbols - 1 - source, symbols - 1 - source + in.count(source)));
        }
        for (Split split : splits) {
            (in.bits(1) == 1 ? rightSplits : leftSplits).push(split);
        }
        in.endBits();
    }

    private int symbol(int index) throws MapException {
        if (!byValence) {
            return plainSymbols.bits(1) == 0 ? C : S + plainSymbols.bits(2);
        }
        if (index == 0) {
            return E;
        }
        int valence = Math.max(MIN_VALENCE, Math.min(valences[vertex(3 * index - 2)], MAX_VALENCE));
        check(symbolsLeft[valence] > 0, BAD_JOIN);
        return symbolsByValence[valence][--symbolsLeft[valence]];
    }

    private void addTriangle(int index) throws MapException {
        int tip = 3 * index;
        int symbol = symbol(index);
        switch (symbol) {
            case C -> {
                int edge = pop();
                join(tip + 1, edge);
                join(tip + 2, edgeAfter(edge));
                check(vertex(tip) != vertex(tip + 1) && vertex(tip) != vertex(tip + 2), BAD_JOIN);
                leftmost[vertex(tip + 2)] = tip + 2;
            }
            case S -> {
                int right = pop();
                Integer saved = edgesForSymbol.remove(index);
                join(tip + 1, right);
                int merged = vertex(tip);
                join(tip + 2, saved == null ? pop() : saved);
                leftmost[vertex(tip + 2)] = tip + 2;
                merge(merged, vertex(tip));
            }
            case L, R -> {
                int outer = symbol == L ? tip + 1 : tip + 2;
                join(outer, pop());
                addVertex(outer);
                leftmost[vertex(next(outer))] = next(outer);
                valences[vertex(tip)]++;
                valences[vertex(outer)]++;
            }
            case E -> {
                for (int corner = tip; corner < tip + 3; corner++) {
                    addVertex(corner);
                    valences[vertex(corner)] = corner == tip ? 2 : 1;
                }
            }
            default -> throw ByteReader.damaged(BAD_JOIN);
        }
        valences[vertex(tip + 1)]++;
        valences[vertex(tip + 2)]++;
        stack[depth++] = tip;
        saveEdges(rightSplits, index, tip + 1);
        saveEdges(leftSplits, index, tip + 2);
    }

    private void saveEdges(Deque<Split> splits, int index, int edge) {
        while (!splits.isEmpty() && splits.element().source() == index) {
            edgesForSymbol.put(splits.pop().target(), edge);
        }
    }

    /** The triangle at which the encoder began a closed patch has no symbol. */
    private void closePatches(int firstCorner, Rans closesPatch) throws MapException {
        int corner = firstCorner;
        while (depth > 0) {
            int edge = pop();
            if (closesPatch.next() == 1) {
                check(corner < opposites.length, BAD_JOIN);
                for (int i = 0; i < 3; i++) {
                    join(corner++, edge);
                    edge = edgeAfter(edge);
                }
            }
        }
        check(corner == opposites.length, BAD_JOIN);
    }

    /** The next open edge along the rim. */
    private int edgeAfter(int edge) {
        return next(leftmost[vertex(next(edge))]);
    }

    /** Makes a new corner the opposite of an old one, so that its triangle takes the two vertices of their edge. */
    private void join(int corner, int edge) throws MapException {
        check(opposites[edge] == NONE && edge / 3 != corner / 3, BAD_JOIN);
        opposites[edge] = corner;
        opposites[corner] = edge;
        vertices[next(corner)] = vertices[previous(edge)];
        vertices[previous(corner)] = vertices[next(edge)];
    }

    private int pop() throws MapException {
        check(depth > 0, BAD_JOIN);
        return stack[--depth];
    }

    private void addVertex(int corner) throws MapException {
        check(vertexCount < leftmost.length, BAD_JOIN);
        vertices[corner] = vertexCount;
        mergedInto[vertexCount] = vertexCount;
        leftmost[vertexCount++] = corner;
    }

    private void merge(int from, int into) throws MapException {
        check(from != into, BAD_JOIN);
        mergedInto[from] = into;
        valences[into] += valences[from];
        leftmost[into] = leftmost[from];
        leftmost[from] = NONE;
        mergedAway.add(from);
    }

    /** Follows merges as a union-find does. Renumbering a whole fan at each merge could take quadratic time. */
    private int vertex(int corner) {
        int vertex = vertices[corner];
        while (mergedInto[vertex] != vertex) {
            mergedInto[vertex] = mergedInto[mergedInto[vertex]];
            vertex = mergedInto[vertex];
        }
        return vertex;
    }

    /** The first corner of each vertex, in Draco's order. Without seams, the last vertices fill the gaps of merges. */
    private int[] fanStarts() {
        int end = vertexCount;
        for (int i = 0; seams.isEmpty() && i < mergedAway.size(); i++) {
            while (leftmost[end - 1] == NONE) {
                end--;
            }
            if (mergedAway.get(i) < end) {
                leftmost[mergedAway.get(i)] = leftmost[--end];
            }
        }
        return Arrays.stream(leftmost, 0, end).filter(corner -> corner != NONE).toArray();
    }
}
