package citadel.cook.blocks.mesh;

import citadel.cook.io.Cache;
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

/** The solid that blocks make together, where any number may share a cell. Not thread-safe. */
public final class BlockWorld {
    private record Addition(int relief, Block block) {}

    private final MeshingWorkLimit effort;
    private final int steps;
    private final int lattice;

    /** Holds indices into {@link #reliefs}. */
    private final CellVolume volume;

    private final List<CellHeights> reliefs = new ArrayList<>();
    private final Cache<Addition, Integer> sums = new Cache<>();

    /** A cell of stairs has from 1 to 25 {@code steps}. */
    public BlockWorld(int steps, MeshingWorkLimit effort) {
        this.effort = effort;
        this.steps = steps;
        this.lattice = steps % 2 == 0 ? steps : 2 * steps;
        this.volume = new CellVolume(effort);
        reliefs.add(CellHeights.empty(lattice));
    }

    public void add(CellBox cells, Block block) throws MapException {
        volume.change(cells, (relief, x, y, z) -> sum(new Addition(relief, block)));
    }

    /** How far up its cell, from 0 to 1, something stands that shares it with a half-block, a ramp or stairs. */
    public double footing(int x, int y, int z) {
        return reliefs.get(volume.valueAt(x, y, z)).footing();
    }

    /** The map has no frame yet. {@code cellsToMap} takes a place that is measured in cells to the map's. */
    public GameMap build(String name, Matrix4dc cellsToMap) throws MapException {
        TJunctions seams = new TJunctions(new VisibleFaces(reliefs, lattice, effort).of(volume));
        SolidCollector collector = new SolidCollector();
        collector.add(seams.join().transformed(new Matrix4d(cellsToMap).scale(1.0 / lattice)), seams::surface);
        GameMap map = collector.build(name);
        Set<String> unwalkable = map.surfaces().names().stream()
                .filter(surface -> surface.contains(Block.SEPARATOR))
                .collect(Collectors.toSet());
        return map.withRules(WalkRules.NONE.withSurfaces(Map.of(), unwalkable));
    }

    private int sum(Addition addition) throws MapException {
        return sums.get(addition, () -> {
            CellHeights relief = reliefs.get(addition.relief);
            effort.spend(VisibleFaces.STEPS_PER_PATTERN + relief.halves());
            reliefs.add(relief.with(addition.block, steps));
            return reliefs.size() - 1;
        });
    }
}
