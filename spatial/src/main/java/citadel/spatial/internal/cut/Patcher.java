package citadel.spatial.internal.cut;

import static citadel.spatial.internal.mesh.PolygonMesh.WALL;

import citadel.map.IntList;
import citadel.spatial.internal.cut.CutPieces.Edge;
import citadel.spatial.internal.cut.CutPieces.Piece;
import citadel.spatial.internal.mesh.Heights;
import citadel.spatial.internal.mesh.PolygonMesh;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Copies cut polygons into the {@link CutMesh} and joins them to their neighbours, so that each edge has one twin. */
final class Patcher {
    /**
     * An edge of the shared mesh that has been split, on one side or both.
     *
     * @param marks where it is split, in order along its {@linkplain EdgeSteps#leader leader}
     * @param slot the slot of the vertex at the first mark
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Seam(int[] marks, int slot) {}

    private static final Seam WHOLE = new Seam(new int[0], 0);

    private final EdgeSteps sides;
    private final PolygonMesh shared;
    private final Heights heights;
    private final CutMesh mesh;
    private final IntFunction<@Nullable CutPieces> cuts;
    private final MeshCutter.Listener listener;
    private final Map<Integer, Seam> seamsByLeader = new HashMap<>();

    Patcher(
            EdgeSteps sides,
            Heights heights,
            CutMesh mesh,
            IntFunction<@Nullable CutPieces> cuts,
            MeshCutter.Listener listener) {
        this.sides = sides;
        this.shared = sides.mesh();
        this.heights = heights;
        this.mesh = mesh;
        this.cuts = cuts;
        this.listener = listener;
    }

    /** Applies changes to some polygons' pieces. Their neighbours are copied too, because they may gain vertices. */
    void update(Set<Integer> changed, int version) {
        Set<Integer> affected = new TreeSet<>(changed);
        Set<Integer> leaders = new TreeSet<>();
        for (int polygon : changed) {
            for (int side = shared.firstEdge(polygon); side < shared.edgeLimit(polygon); side++) {
                leaders.add(sides.leader(side));
                if (shared.twin(side) != WALL) {
                    affected.add(shared.polygon(shared.twin(side)));
                }
            }
        }
        for (int polygon : affected) {
            Patch old = mesh.patch(polygon);
            if (old != null) {
                mesh.remove(old);
                listener.replaced(polygon, -1);
            }
        }
        leaders.forEach(this::renewSeam);
        for (int polygon : affected) {
            CutPieces pieces = cuts.apply(polygon);
            if (pieces != null || hasSeam(polygon)) {
                mesh.add(copy(polygon, pieces != null ? pieces : new CutPieces(sides, polygon), version));
                listener.replaced(polygon, 1);
            }
        }
        affected.forEach(this::join);
    }

    private void renewSeam(int leader) {
        Seam old = seamsByLeader.remove(leader);
        if (old != null) {
            mesh.giveBackSlots(old.slot, old.marks.length);
        }
        IntList found = new IntList();
        boolean whole = listMarks(leader, found);
        if (shared.twin(leader) != WALL) {
            whole &= listMarks(shared.twin(leader), found);
        }
        if (whole) {
            return;
        }
        int steps = sides.steps(leader);
        int[] marks = Arrays.stream(found.toArray())
                .filter(mark -> mark > 0 && mark < steps)
                .sorted()
                .distinct()
                .toArray();
        int slot = mesh.takeSlots(marks.length);
        int polygon = shared.polygon(leader);
        for (int i = 0; i < marks.length; i++) {
            float x = sides.x(leader, marks[i]);
            float z = sides.z(leader, marks[i]);
            float y = heights.isUneven(polygon) ? (float) heights.at(polygon, x, z) : sides.y(leader, marks[i]);
            mesh.setVertex(slot + i, x, y, z);
        }
        seamsByLeader.put(leader, new Seam(marks, slot));
    }

    /** Adds the marks of the corners that lie on a half-edge, and returns whether it is whole. */
    private boolean listMarks(int side, IntList marks) {
        CutPieces pieces = cuts.apply(shared.polygon(side));
        if (pieces == null) {
            return true;
        }
        boolean whole = false;
        for (Piece piece : pieces.all()) {
            Edge edge = piece.first;
            do {
                if (edge.start.side == side) {
                    marks.add(sides.alongLeader(side, edge.start.mark));
                }
                whole |= edge.side == side && edge.toMark - edge.start.mark == sides.steps(side);
                edge = edge.next;
            } while (edge != piece.first);
        }
        return whole;
    }

    private boolean hasSeam(int polygon) {
        for (int side = shared.firstEdge(polygon); side < shared.edgeLimit(polygon); side++) {
            if (seamsByLeader.containsKey(sides.leader(side))) {
                return true;
            }
        }
        return false;
    }

    private Seam seam(int side) {
        return seamsByLeader.getOrDefault(sides.leader(side), WHOLE);
    }

    /** How many parts of a half-edge come before a mark of its own. */
    private int partsBefore(int side, int mark) {
        int[] marks = seam(side).marks;
        if (mark == 0 || mark == sides.steps(side)) {
            return mark == 0 ? 0 : marks.length + 1;
        }
        int index = Arrays.binarySearch(marks, sides.alongLeader(side, mark));
        return sides.leader(side) == side ? index + 1 : marks.length - index;
    }

    private int startOfPart(int side, int part) {
        Seam seam = seam(side);
        return part == 0
                ? shared.start(side)
                : mesh.vertexNumber(seam.slot + (sides.leader(side) == side ? part - 1 : seam.marks.length - part));
    }

    private Patch copy(int polygon, CutPieces pieces, int version) {
        List<List<Edge>> rings =
                pieces.all().stream().map(piece -> CutPieces.ring(piece.first)).toList();
        int edgeCount = 0;
        for (List<Edge> ring : rings) {
            for (Edge edge : ring) {
                edge.number = edgeCount;
                edge.start.number = -1;
                edgeCount += edge.side == CutPieces.INNER
                        ? 1
                        : partsBefore(edge.side, edge.toMark) - partsBefore(edge.side, edge.start.mark);
            }
        }
        int[][] borders = new int[shared.edgeLimit(polygon) - shared.firstEdge(polygon)][];
        for (int i = 0; i < borders.length; i++) {
            borders[i] = new int[seam(shared.firstEdge(polygon) + i).marks.length + 1];
            Arrays.fill(borders[i], WALL);
        }
        Patch patch = new Patch(polygon, mesh.takeSlots(edgeCount), rings.size(), edgeCount, version, borders);
        int next = mesh.edgeNumber(patch.slot());
        for (int piece = 0; piece < rings.size(); piece++) {
            int first = next;
            for (Edge edge : rings.get(piece)) {
                next = edge.side == CutPieces.INNER ? copyInner(patch, edge, next) : copyBorder(patch, edge, next);
            }
            mesh.setPiece(patch.slot() + piece, first, next);
        }
        return patch;
    }

    /** Returns the next free half-edge, as {@link #copyBorder} does. */
    private int copyInner(Patch patch, Edge edge, int number) {
        CutPieces.Corner corner = edge.start;
        if (corner.side != CutPieces.INNER) {
            corner.number = startOfPart(corner.side, partsBefore(corner.side, corner.mark));
        } else if (corner.number < 0) {
            int slot = patch.slot() + edge.number;
            mesh.setVertex(slot, corner.x, (float) heights.at(patch.origin(), corner.x, corner.z), corner.z);
            corner.number = mesh.vertexNumber(slot);
        }
        mesh.setEdge(number, corner.number);
        if (edge.twin != null) {
            mesh.setTwin(number, mesh.edgeNumber(patch.slot() + edge.twin.number));
        }
        return number + 1;
    }

    private int copyBorder(Patch patch, Edge edge, int number) {
        int limit = partsBefore(edge.side, edge.toMark);
        for (int part = partsBefore(edge.side, edge.start.mark); part < limit; part++) {
            patch.borders()[edge.side - shared.firstEdge(patch.origin())][part] = number;
            mesh.setEdge(number++, startOfPart(edge.side, part));
        }
        return number;
    }

    private void join(int polygon) {
        for (int side = shared.firstEdge(polygon); side < shared.edgeLimit(polygon); side++) {
            if (shared.twin(side) == WALL) {
                continue;
            }
            int[] here = parts(side);
            int[] there = parts(shared.twin(side));
            for (int i = 0; i < here.length; i++) {
                int twin = there[there.length - 1 - i];
                if (here[i] != WALL && twin != WALL) {
                    mesh.setTwin(here[i], twin);
                    mesh.setTwin(twin, here[i]);
                }
            }
        }
        Patch patch = mesh.patch(polygon);
        if (patch != null) {
            mesh.countWalls(patch, 1);
        }
    }

    private int[] parts(int side) {
        int polygon = shared.polygon(side);
        Patch patch = mesh.patch(polygon);
        return patch == null ? new int[] {side} : patch.borders()[side - shared.firstEdge(polygon)];
    }
}
