package citadel.cook.blocks;

import citadel.cook.io.Cache;
import citadel.cook.io.LimitedCount;
import citadel.cook.solid.SolidCollector;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.WalkRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;

/** Combines blocks into one solid. Any number of blocks may share a cell. Not thread-safe. */
final class BlockWorld {
    private static final long MAX_STEPS = 100_000_000;

    private record Addition(int heights, Block block) {}

    private final LimitedCount workLimit;
    private final int steps;
    private final int lattice;

    /** Holds indices into {@link #cellTypes}. */
    private final CellVolume volume;

    private final List<CellHeights> cellTypes = new ArrayList<>();
    private final Cache<Addition, Integer> sums = new Cache<>();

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

    /** Builds a map that has no frame yet. {@code cellsToMap} converts cell coordinates to map coordinates. */
    GameMap build(String name, Matrix4dc cellsToMap) throws MapException {
        TJunctions junctions = new TJunctions(new VisibleFaces(cellTypes, lattice, workLimit).of(volume));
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
            workLimit.spend(VisibleFaces.STEPS_PER_PATTERN + heights.halves());
            cellTypes.add(heights.with(addition.block, steps));
            return cellTypes.size() - 1;
        });
    }
}
