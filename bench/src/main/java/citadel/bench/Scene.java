package citadel.bench;

import citadel.cook.Cooker;
import citadel.cook.format.CookOptions;
import citadel.fixtures.Town;
import citadel.map.Agent;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.Vec3;
import citadel.spatial.Level;
import citadel.spatial.internal.bake.BakeFormat;
import citadel.spatial.internal.bake.DetourTiles;
import citadel.spatial.internal.bake.VoxelBaker;
import citadel.spatial.internal.bake.VoxelSettings;
import citadel.spatial.internal.mesh.BakedMesh;
import citadel.spatial.internal.mesh.Planar;
import citadel.spatial.internal.mesh.PolygonMesh;
import citadel.spatial.internal.nav.MeshNavigator;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.Random;

/** One baked level, which every contestant is given. */
final class Scene {
    /** The agent and the cells of Recast's own demo. */
    static final VoxelSettings SETTINGS = new VoxelSettings(new Agent(0.6, 2, 0.9, 45, 0.3), 0.3, 0.2, 64);

    static final int LARGE_TOWN_SIDE = (int) Math.round(Town.STANDARD_SIDE * Math.sqrt(10));

    final DetourTiles tiles;
    final BakedMesh surface;
    final Level level;
    /** The running total, over half-edges, of the triangle that each makes with its polygon's first corner. */
    private final double[] areas;

    Scene(GameMap map) throws MapException {
        tiles = bake(map);
        surface = tiles.stitch();
        level = Level.of(map, BakeFormat.write(map, () -> tiles));
        PolygonMesh mesh = surface.mesh();
        areas = new double[mesh.edgeCount()];
        for (int edge = 0; edge < areas.length; edge++) {
            int apex = mesh.start(mesh.firstEdge(mesh.polygon(edge)));
            int a = mesh.start(edge);
            int b = mesh.end(edge);
            double area = Planar.side(mesh.x(a), mesh.z(a), mesh.x(b), mesh.z(b), mesh.x(apex), mesh.z(apex));
            areas[edge] = Math.max(0, area) + (edge == 0 ? 0 : areas[edge - 1]);
        }
    }

    /** Takes a file's path, or the side of a town in metres. */
    static GameMap map(String source) throws MapException {
        GameMap map = source.matches("\\d+")
                ? Town.generate(Integer.parseInt(source))
                : Cooker.cook(Path.of(source), CookOptions.NONE).map();
        return map.grid() == null ? map.withAgent(SETTINGS.agent()) : map;
    }

    static DetourTiles bake(GameMap map) throws MapException {
        return map.grid() == null
                ? VoxelBaker.bake(map, SETTINGS, (done, total) -> {})
                : DetourTiles.bake(map, (done, total) -> {});
    }

    MeshNavigator navigator() {
        return (MeshNavigator) Objects.requireNonNull(level.navmesh(Agent.DEFAULT_NAME));
    }

    /** Uniform over all walkable ground, roofs and sealed rooms included. */
    Vec3 randomPlace(Random random) {
        PolygonMesh mesh = surface.mesh();
        int edge = -Arrays.binarySearch(areas, random.nextDouble(Double.MIN_NORMAL, areas[areas.length - 1])) - 1;
        int apex = mesh.start(mesh.firstEdge(mesh.polygon(edge)));
        // Just short of the outline, where rounding to a float could take the point off the mesh.
        double outward = Math.sqrt(random.nextDouble(0.001, 0.999));
        double across = random.nextDouble(0.001, 0.999);
        double x = Planar.lerp(
                mesh.x(apex), Planar.lerp(mesh.x(mesh.start(edge)), mesh.x(mesh.end(edge)), across), outward);
        double z = Planar.lerp(
                mesh.z(apex), Planar.lerp(mesh.z(mesh.start(edge)), mesh.z(mesh.end(edge)), across), outward);
        return surface.frame().toMap(x, surface.heights().at(mesh.polygon(edge), x, z), z);
    }

    /** What counts as near: 50 m, or 50 tiles on a 2D map. */
    double nearDistance() {
        var grid = level.map().grid();
        return 50 * (grid == null ? level.map().requireFrame().unitsPerMeter() : grid.cellWidth());
    }
}
