package citadel.spatial.internal.bake;

import citadel.map.FloatList;
import citadel.map.IntList;
import citadel.map.Surfaces;
import citadel.spatial.internal.bake.BorderLinks.Link;
import citadel.spatial.internal.mesh.BakedMesh;
import citadel.spatial.internal.mesh.Heights;
import citadel.spatial.internal.mesh.PolygonMesh;
import java.util.Arrays;
import java.util.List;
import org.recast4j.detour.MeshData;
import org.recast4j.detour.Poly;

/** Copies Detour tiles into one half-edge mesh. Border edges are split so that each has one neighbour or none. */
final class Stitcher {
    private final DetourTiles baked;
    private final BorderLinks borders;

    private final IntList firstEdges = new IntList();
    /** The x, y and z of each half-edge's start. */
    private final FloatList starts = new FloatList();
    /** Pairs of half-edges that are twins. */
    private final IntList pairs = new IntList();

    Stitcher(DetourTiles baked) {
        this.baked = baked;
        this.borders = new BorderLinks(baked.meshData());
    }

    BakedMesh stitch() {
        Heights.Builder heights = new Heights.Builder();
        for (int tile = 0; tile < baked.tiles().size(); tile++) {
            addTile(tile, baked.tiles().get(tile).data());
            baked.tiles().get(tile).heights().forEach(heights::add);
        }
        firstEdges.add(edgeCount());
        int[] twins = new int[edgeCount()];
        Arrays.fill(twins, PolygonMesh.WALL);
        for (int i = 0; i < pairs.size(); i++) {
            twins[pairs.get(i)] = pairs.get(i ^ 1);
        }
        return new BakedMesh(
                baked.frame(),
                weld(twins),
                heights.build(),
                baked.edgeMargin(),
                new Surfaces(baked.surfaceNames(), new char[0]));
    }

    private void addTile(int tile, MeshData data) {
        int[][] halfEdges = new int[data.polys.length][];
        for (Poly polygon : data.polys) {
            firstEdges.add(edgeCount());
            halfEdges[polygon.index] = new int[polygon.vertCount];
            // The corners are taken in reverse, because Detour's polygons have their inside on the right.
            for (int corner = polygon.vertCount - 1; corner >= 0; corner--) {
                int from = polygon.verts[(corner + 1) % polygon.vertCount];
                int to = polygon.verts[corner];
                int edge = edgeCount();
                halfEdges[polygon.index][corner] = edge;
                starts.add(data.verts[3 * from], data.verts[3 * from + 1], data.verts[3 * from + 2]);
                int neighbour = polygon.neis[corner] - 1;
                if (BorderLinks.isOnBorder(polygon, corner)) {
                    int axis = BorderLinks.axisAlong(polygon, corner);
                    splitLastEdge(borders.of(tile, polygon, corner), axis, data.verts[3 * to + axis]);
                } else if (neighbour >= 0 && neighbour < polygon.index) {
                    Poly other = data.polys[neighbour];
                    for (int i = 0; i < other.vertCount; i++) {
                        if (other.verts[i] == from
                                && other.verts[(i + 1) % other.vertCount] == to
                                && other.neis[i] == polygon.index + 1) {
                            pairs.add(edge);
                            pairs.add(halfEdges[neighbour][i]);
                            break;
                        }
                    }
                }
            }
        }
    }

    /** Splits the last edge, which runs along the axis to {@code end}, into its links and the walls between them. */
    private void splitLastEdge(List<Link> links, int axis, float end) {
        float position = starts.get(starts.size() - 3 + axis);
        boolean rising = end > position;
        for (int i = 0; i < links.size(); i++) {
            Link link = links.get(rising ? i : links.size() - 1 - i);
            if (position != (rising ? link.low : link.high)) {
                startOnBorder(axis, link, rising);
            }
            if (link.firstHalf < 0) {
                link.firstHalf = edgeCount() - 1;
            } else {
                pairs.add(link.firstHalf);
                pairs.add(edgeCount() - 1);
            }
            position = rising ? link.high : link.low;
            if (position != end) {
                startOnBorder(axis, link, !rising);
            }
        }
    }

    private void startOnBorder(int axis, Link link, boolean atLow) {
        float along = atLow ? link.low : link.high;
        float across = starts.get(starts.size() - 3 + (2 - axis));
        starts.add(axis == 0 ? along : across, atLow ? link.lowY : link.highY, axis == 0 ? across : along);
    }

    /** Gives one vertex to all the half-edges that start in one fan of neighbouring polygons. */
    private PolygonMesh weld(int[] twins) {
        int[] offsets = firstEdges.toArray();
        int[] edgeStarts = new int[twins.length];
        PolygonMesh loose = new PolygonMesh(new float[3], offsets, edgeStarts, twins);
        Arrays.fill(edgeStarts, -1);
        FloatList vertices = new FloatList();
        for (int first = 0; first < twins.length; first++) {
            if (edgeStarts[first] >= 0) {
                continue;
            }
            int vertex = vertices.size() / 3;
            vertices.add(starts.get(3 * first), starts.get(3 * first + 1), starts.get(3 * first + 2));
            for (int edge = first;
                    edge != PolygonMesh.WALL && edgeStarts[edge] < 0;
                    edge = twins[loose.previous(edge)]) {
                edgeStarts[edge] = vertex;
            }
            for (int edge = first; twins[edge] != PolygonMesh.WALL && edgeStarts[loose.next(twins[edge])] < 0; ) {
                edge = loose.next(twins[edge]);
                edgeStarts[edge] = vertex;
            }
        }
        return new PolygonMesh(vertices.toArray(), offsets, edgeStarts, twins);
    }

    private int edgeCount() {
        return starts.size() / 3;
    }
}
