package citadel.cook.blocks;

import citadel.cook.blocks.FaceMerger.Face;
import citadel.cook.io.Cache;
import citadel.cook.io.LimitedCount;
import citadel.map.MapException;
import citadel.map.TriangleMesh;
import java.util.List;

/**
 * Finds the visible faces of a volume. The faces of each type of cell, and of each pair of types that touch, are
 * computed once as a pattern. The pattern is then stretched or repeated over the cells that have it.
 */
final class VisibleFaces {
    static final int STEPS_PER_PATTERN = 200;

    private static final int MAX_FACES = TriangleMesh.MAX_TRIANGLES / 2;

    /** In place of an axis, for the faces inside a cell. */
    private static final int INSIDE = -1;

    private record Contact(int axis, int before, int after) {}

    private final List<CellHeights> cellTypes;
    private final int lattice;
    private final LimitedCount workLimit;
    private final Cache<Contact, List<Face>> patterns = new Cache<>();
    private final FaceMerger faces = new FaceMerger();
    private final LimitedCount count = new LimitedCount(
            MAX_FACES, "the level shows more than the limit of " + MAX_FACES + " faces; simplify it or split it");

    VisibleFaces(List<CellHeights> cellTypes, int lattice, LimitedCount workLimit) {
        this.cellTypes = cellTypes;
        this.lattice = lattice;
        this.workLimit = workLimit;
    }

    /** The values of the volume are indices into the list of cell types. */
    List<Face> of(CellVolume volume) throws MapException {
        volume.forEachContact(this::addPattern);
        volume.forEachBox((cells, heights) -> {
            addPattern(INSIDE, cells, heights, heights);
            for (int axis = CellBox.X; axis <= CellBox.Z; axis++) {
                if (cells.length(axis) > 1) {
                    addPattern(axis, cells.withoutFirstLayer(axis), heights, heights);
                }
            }
        });
        return faces.merged(workLimit);
    }

    private void addPattern(int axis, CellBox cells, int before, int after) throws MapException {
        if (cellTypes.get(before).isFull() && cellTypes.get(after).isFull()) {
            return;
        }
        for (Face face : pattern(new Contact(axis, before, after))) {
            spread(face.plane(), face.outline(), cells);
        }
    }

    private List<Face> pattern(Contact contact) throws MapException {
        return patterns.get(contact, () -> {
            CellHeights heights = cellTypes.get(contact.after);
            workLimit.spend(STEPS_PER_PATTERN + heights.halves());
            FaceMerger pieces = new FaceMerger();
            if (contact.axis == INSIDE) {
                heights.addInnerFaces(pieces);
            } else {
                heights.addContactFaces(contact.axis, cellTypes.get(contact.before), pieces);
            }
            return pieces.merged(workLimit);
        });
    }

    /**
     * Repeats a face over a box of cells. If the face spans its whole cell in one direction, one long face replaces the
     * copies in that direction.
     */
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
        count.spend((long) copiesU * copiesV * cells.length(plane.axis()));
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
