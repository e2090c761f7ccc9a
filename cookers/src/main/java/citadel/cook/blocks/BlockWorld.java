package citadel.cook.blocks;

import citadel.cook.blocks.FaceMerger.Face;
import citadel.cook.io.Cache;
import citadel.cook.io.LimitedCount;
import citadel.cook.solid.SolidCollector;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.TriangleMesh;
import citadel.map.WalkRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;

/** Combines blocks into one solid, and finds its visible faces. Any number of blocks may share a cell. Not thread-safe. */
final class BlockWorld {
    private static final long MAX_STEPS = 100_000_000;

    private static final int STEPS_PER_PATTERN = 200;

    private static final int MAX_FACES = TriangleMesh.MAX_TRIANGLES / 2;

    /** In place of an axis, for the faces inside a cell. */
    private static final int INSIDE = -1;

    private record Addition(int heights, Block block) {}

    private record Contact(int axis, int before, int after) {}

    private final LimitedCount workLimit;
    private final int steps;
    private final int lattice;

    /** Holds indices into {@link #cellTypes}. */
    private final CellVolume volume;

    private final List<CellHeights> cellTypes = new ArrayList<>();
    private final Cache<Addition, Integer> sums = new Cache<>();
    private final Cache<Contact, List<Face>> patterns = new Cache<>();
    private final FaceMerger faces = new FaceMerger();
    private final LimitedCount faceCount = new LimitedCount(
            MAX_FACES, "the level shows more than the limit of " + MAX_FACES + " faces; simplify it or split it");

    /** A cell of stairs has from 1 to 25 {@code steps}. */
    BlockWorld(int steps, LimitedCount workLimit) {
        this.workLimit = workLimit;
        this.steps = steps;
        this.lattice = steps % 2 == 0 ? steps : 2 * steps;
        this.volume = new CellVolume(workLimit);
        cellTypes.add(CellHeights.empty(lattice));
    }

    /** Limits the time and memory of meshing. A step is about one run of cells read, or four bytes kept. */
    static LimitedCount newWorkLimit() {
        return new LimitedCount(
                MAX_STEPS,
                "the level takes more than the limit of " + MAX_STEPS + " steps to build; simplify it or split it");
    }

    void add(CellBox cells, Block block) throws MapException {
        volume.change(cells, (heights, x, y, z) -> sum(new Addition(heights, block)));
    }

    /**
     * The height at which a marker stands in a cell with a half-block, a ramp or stairs, as a fraction of the cell's
     * height.
     */
    double floorHeight(int x, int y, int z) {
        return cellTypes.get(volume.valueAt(x, y, z)).floorHeight();
    }

    /** Builds a map that has no frame yet. Call it once. {@code cellsToMap} converts cell coordinates to map coordinates. */
    GameMap build(String name, Matrix4dc cellsToMap) throws MapException {
        TJunctions junctions = new TJunctions(visibleFaces());
        SolidCollector collector = new SolidCollector();
        collector.add(junctions.join().transformed(new Matrix4d(cellsToMap).scale(1.0 / lattice)), junctions::surface);
        GameMap map = collector.build(name);
        Set<String> unwalkable = map.surfaces().names().stream()
                .filter(surface -> surface.contains(Block.SEPARATOR))
                .collect(Collectors.toSet());
        return map.withRules(WalkRules.NONE.withSurfaces(Map.of(), unwalkable));
    }

    private int sum(Addition addition) throws MapException {
        return sums.get(addition, () -> {
            CellHeights heights = cellTypes.get(addition.heights);
            workLimit.spend(STEPS_PER_PATTERN + heights.halves());
            cellTypes.add(heights.with(addition.block, steps));
            return cellTypes.size() - 1;
        });
    }

    /** The faces of each type of cell, and of each pair of types that touch, are computed once as a pattern. The pattern is then stretched or repeated over the cells that have it. */
    private List<Face> visibleFaces() throws MapException {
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
        faceCount.spend((long) copiesU * copiesV * cells.length(plane.axis()));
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
