package citadel.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.map.GameMap;
import citadel.map.Grid;
import citadel.spatial.internal.bake.BakeFormat;
import citadel.spatial.internal.bake.DetourTiles;
import citadel.spatial.internal.bake.VoxelSettings;
import citadel.spatial.internal.mesh.Planar;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import org.recast4j.detour.MeshData;
import org.recast4j.detour.Poly;

/**
 * Bakes the level named by its argument, in a JVM of its own. It answers "ours" and "stock" with the nanoseconds and the
 * walkable area, and "memory" with the peak live heap of our bake.
 */
public final class BakeWorker {
    private static final int CELLS_PER_TILE = 8;

    private BakeWorker() {}

    public static void main(String[] arguments) throws Exception {
        GameMap map = Scene.map(arguments[0]);
        BufferedReader commands = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String command = commands.readLine(); command != null; command = commands.readLine()) {
            long start = System.nanoTime();
            if (command.equals("ours")) {
                List<DetourTiles> made = new ArrayList<>();
                Race.keep(BakeFormat.write(map, () -> {
                    made.add(Scene.bake(map));
                    return made.get(0);
                }));
                long nanos = System.nanoTime() - start;
                Race.keep(null);
                System.out.println(nanos + " "
                        + area(made.get(0).meshData(), made.get(0).frame().unit()));
            } else if (command.equals("stock")) {
                List<MeshData> tiles = StockBake.bake(map, stockSettings(map));
                System.out.println((System.nanoTime() - start) + " " + area(tiles, 1));
            } else {
                System.out.println(Heap.peakLive(() -> BakeFormat.write(map, () -> Scene.bake(map))));
            }
        }
    }

    private static VoxelSettings stockSettings(GameMap map) {
        Grid grid = map.grid();
        if (grid == null) {
            return Scene.SETTINGS;
        }
        double cell = grid.cellWidth() / CELLS_PER_TILE;
        return new VoxelSettings(map.agentOrDefault(), cell, cell, 2 * Scene.SETTINGS.tileCells());
    }

    private static double area(List<MeshData> tiles, double unit) {
        double area = 0;
        for (MeshData tile : tiles) {
            float[] at = tile.verts;
            for (Poly polygon : tile.polys) {
                int a = 3 * polygon.verts[0];
                for (int corner = 2; corner < polygon.vertCount; corner++) {
                    int b = 3 * polygon.verts[corner - 1];
                    int c = 3 * polygon.verts[corner];
                    area += Math.abs(Planar.side(at[a], at[a + 2], at[b], at[b + 2], at[c], at[c + 2])) / 2;
                }
            }
        }
        return area * unit * unit;
    }
}
