package citadel.cook.blocks.mesh;

import citadel.cook.blocks.mesh.FaceMerger.Face;
import citadel.cook.io.Cache;
import citadel.map.MapException;
import citadel.map.TriangleMesh;
import java.util.List;

/**
 * Finds the faces of a volume that show. Those of each kind of cell, and of each pair that meet, are worked out once as
 * a pattern, which is then stretched or repeated over the cells that have it.
 */
final class VisibleFaces {
    static final int STEPS_PER_PATTERN = 200;

    private static final int MAX_FACES = TriangleMesh.MAX_TRIANGLES / 2;

    /** In place of an axis, for the faces inside a cell. */
    private static final int INSIDE = -1;

    private record Meeting(int axis, int before, int after) {}

    private final List<CellHeights> reliefs;
    private final int lattice;
    private final MeshingWorkLimit effort;
    private final Cache<Meeting, List<Face>> patterns = new Cache<>();
    private final FaceMerger faces = new FaceMerger();
    private long count;

    VisibleFaces(List<CellHeights> reliefs, int lattice, MeshingWorkLimit effort) {
        this.reliefs = reliefs;
        this.lattice = lattice;
        this.effort = effort;
    }

    /** The volume holds indices into the reliefs. */
    List<Face> of(CellVolume volume) throws MapException {
        volume.forEachContact(this::addPattern);
        volume.forEachBox((cells, relief) -> {
            addPattern(INSIDE, cells, relief, relief);
            for (int axis = CellBox.X; axis <= CellBox.Z; axis++) {
                if (cells.length(axis) > 1) {
                    addPattern(axis, cells.withoutFirstLayer(axis), relief, relief);
                }
            }
        });
        return faces.merged(effort);
    }

    private void addPattern(int axis, CellBox cells, int before, int after) throws MapException {
        if (reliefs.get(before).isFull() && reliefs.get(after).isFull()) {
            return;
        }
        for (Face face : pattern(new Meeting(axis, before, after))) {
            spread(face.plane(), face.outline(), cells);
        }
    }

    private List<Face> pattern(Meeting meeting) throws MapException {
        return patterns.get(meeting, () -> {
            CellHeights relief = reliefs.get(meeting.after);
            effort.spend(STEPS_PER_PATTERN + relief.halves());
            FaceMerger pieces = new FaceMerger();
            if (meeting.axis == INSIDE) {
                relief.addInnerFaces(pieces);
            } else {
                relief.addContactFaces(meeting.axis, reliefs.get(meeting.before), pieces);
            }
            return pieces.merged(effort);
        });
    }

    /** Along a way in which the face crosses its cell unchanged, one long face stands for them all. */
    private void spread(Plane plane, Trapezoid outline, CellBox cells) throws MapException {
        int lengthU = cells.length(plane.axisU());
        int lengthV = cells.length(plane.axisV());
        boolean spansU = outline.isRectangle() && plane.slopeU() == 0 && outline.high() - outline.low() == lattice;
        boolean spansV = outline.isRectangle() && plane.slopeV() == 0 && outline.v1() - outline.v0() == lattice;
        Trapezoid stretched = new Trapezoid(
                outline.v0(),
                spansV ? lengthV * lattice : outline.v1(),
                outline.low(),
                outline.lowSlope(),
                spansU ? lengthU * lattice : outline.high(),
                outline.highSlope());
        int copiesU = spansU ? 1 : lengthU;
        int copiesV = spansV ? 1 : lengthV;
        count += (long) copiesU * copiesV * cells.length(plane.axis());
        if (count > MAX_FACES) {
            throw new MapException(
                    "the level shows more than the limit of " + MAX_FACES + " faces; simplify it or split it");
        }
        for (int layer = 0; layer < cells.length(plane.axis()); layer++) {
            int along = (cells.from(plane.axis()) + layer) * lattice;
            for (int j = 0; j < copiesV; j++) {
                for (int i = 0; i < copiesU; i++) {
                    int u = (cells.from(plane.axisU()) + i) * lattice;
                    int v = (cells.from(plane.axisV()) + j) * lattice;
                    faces.add(plane.moved(u, v, along), stretched.moved(u, v));
                }
            }
        }
    }
}
