package citadel.spatial.internal.path;

import citadel.map.MapException;
import citadel.spatial.internal.mesh.PolygonMesh;
import citadel.spatial.internal.store.ArrayReader;
import citadel.spatial.internal.store.ArrayWriter;
import java.util.stream.IntStream;

/**
 * The walks across each cell from gate to gate, as in the overlay graph of customisable route planning (Delling and
 * others, 2011). A gate has three <i>posts</i>: its two ends and its middle. A link holds the exact length from each
 * post of one gate to each post of the next. Detour measures only between middles, which is why it sometimes passes an
 * obstacle on the longer side. Immutable.
 */
final class GateGraph {
    static final int POSTS = 3;
    /**
     * The floats in each link: the bits of the exit that it leads to, and then nine lengths with the starting post
     * varying fastest.
     */
    static final int LINK_FLOATS = 1 + POSTS * POSTS;

    private static final int BATCH = 1024;
    /** Longer than any walk, and short enough that damaged lengths cannot add up to infinity. */
    private static final float MAX_LENGTH = 1e20f;

    /** The x and z of both ends of each gate. */
    private final float[] ends;

    /** Per exit: its first link, and the cell that it leads into. */
    private final int[] firstLinks;

    private final float[] links;

    /** Lays out the links, with no lengths yet. */
    private GateGraph(PolygonMesh mesh, GateCells cells) {
        int exits = cells.exitCount();
        ends = new float[2 * exits];
        firstLinks = new int[2 * exits + 1];
        for (int exit = 0; exit < exits; exit++) {
            int vertex = mesh.start(cells.edge(exit));
            ends[2 * exit] = mesh.x(vertex);
            ends[2 * exit + 1] = mesh.z(vertex);
            int beyond = cells.cell(cells.polygonBefore(exit ^ 1));
            firstLinks[2 * exit + 1] = beyond;
            firstLinks[2 * exit + 2] =
                    firstLinks[2 * exit] + LINK_FLOATS * (cells.exitLimit(beyond) - cells.firstExit(beyond) - 1);
        }
        links = new float[firstLinks[2 * exits]];
        for (int exit = 0, link = 0; exit < exits; exit++) {
            for (int i = cells.firstExit(cellBeyond(exit)); i < cells.exitLimit(cellBeyond(exit)); i++) {
                if (cells.exit(i) != (exit ^ 1)) {
                    links[link] = Float.intBitsToFloat(cells.exit(i));
                    link += LINK_FLOATS;
                }
            }
        }
    }

    static GateGraph measure(PolygonMesh mesh, GateCells cells) {
        GateGraph graph = new GateGraph(mesh, cells);
        IntStream.rangeClosed(0, cells.exitCount() / BATCH).parallel().forEach(batch -> {
            CellWalk cellWalk = new CellWalk();
            for (int exit = batch * BATCH; exit < Math.min(cells.exitCount(), (batch + 1) * BATCH); exit++) {
                for (int link = graph.firstLink(exit); link < graph.linkLimit(exit); link += LINK_FLOATS) {
                    graph.measureLink(mesh, cells, exit, link, cellWalk);
                }
            }
        });
        return graph;
    }

    private void measureLink(PolygonMesh mesh, GateCells cells, int exit, int link, CellWalk cellWalk) {
        int next = target(link);
        for (int from = 0; from < POSTS; from++) {
            cellWalk.walk(
                    mesh,
                    cells,
                    cells.polygonBefore(exit ^ 1),
                    x(exit >> 1, from),
                    z(exit >> 1, from),
                    cells.polygonBefore(next));
            for (int to = 0; to < POSTS; to++) {
                links[link + 1 + POSTS * to + from] = cellWalk.distanceTo(x(next >> 1, to), z(next >> 1, to));
            }
        }
    }

    /** Takes only the lengths from the stored links. */
    static GateGraph read(ArrayReader in, PolygonMesh mesh, GateCells cells) throws MapException {
        GateGraph graph = new GateGraph(mesh, cells);
        float[] stored = in.floats();
        ArrayReader.require(stored.length == graph.links.length);
        for (int link = 0; link < stored.length; link += LINK_FLOATS) {
            for (int at = link + 1; at < link + LINK_FLOATS; at++) {
                graph.links[at] = Math.min(Math.abs(stored[at]), MAX_LENGTH);
            }
        }
        return graph;
    }

    void write(ArrayWriter out) {
        out.floats(links);
    }

    int gateCount() {
        return ends.length / 4;
    }

    float x(int gate, int post) {
        return (ends[4 * gate + (post & 2)] + ends[4 * gate + ((post + 1) & 2)]) / 2;
    }

    float z(int gate, int post) {
        return (ends[4 * gate + 1 + (post & 2)] + ends[4 * gate + 1 + ((post + 1) & 2)]) / 2;
    }

    /** The first link onward from an exit. Links are {@link #LINK_FLOATS} apart. */
    int firstLink(int exit) {
        return firstLinks[2 * exit];
    }

    int linkLimit(int exit) {
        return firstLinks[2 * exit + 2];
    }

    int cellBeyond(int exit) {
        return firstLinks[2 * exit + 1];
    }

    int target(int link) {
        return Float.floatToRawIntBits(links[link]);
    }

    /** The least distance to a post at the link's far end, given the distances to the three at its near end. */
    float extend(int link, int post, float first, float middle, float last) {
        int at = link + 1 + POSTS * post;
        return Math.min(first + links[at], Math.min(middle + links[at + 1], last + links[at + 2]));
    }
}
