package citadel.bench;

import citadel.map.Agent;
import citadel.map.TriangleMesh;
import citadel.map.Vec3;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Baking and loading, each contestant in a JVM of its own. */
final class BakeBenchmark {
    private static final List<String> SMALL_HEAP = List.of("-Xmx256m");
    /** Ten times the small heap, for ten times the town. */
    private static final List<String> LARGE_HEAP = List.of("-Xmx2560m");
    /** The collector and the heap with which recast4j is fastest. */
    private static final List<String> STOCK_OPTIONS = List.of("-XX:+UseParallelGC", "-Xms3g", "-Xmx3g");

    private static final double MAX_AREA_DIFFERENCE = 0.03;

    private final Path folder;
    private final int rounds;

    BakeBenchmark(Workshop workshop, int rounds) {
        this.folder = workshop.folder();
        this.rounds = rounds;
    }

    void againstRecast4j(int side, Results results) throws IOException {
        try (Driver ours = baker(SMALL_HEAP, side);
                Driver stock = baker(STOCK_OPTIONS, side)) {
            // A bake is too long for a warm-up by the clock to give it more than one turn.
            Race.keep(Race.medians(2, List.of(() -> ours.askNumber("ours"), () -> stock.askNumber("stock"))));
            double ourArea = ours.ask("ours")[1];
            double stockArea = stock.ask("stock")[1];
            if (Math.abs(ourArea / stockArea - 1) > MAX_AREA_DIFFERENCE) {
                throw new IllegalStateException("our walkable area is " + ourArea + ", but recast4j's is " + stockArea);
            }
            double[] nanos =
                    Race.warmMedians(rounds, List.of(() -> ours.askNumber("ours"), () -> stock.askNumber("stock")));
            results.put("bake_ms", nanos[0] / 1e6);
            results.put("bake_recast4j_ms", nanos[1] / 1e6);
            results.put("bake_speedup", nanos[1] / nanos[0]);
        }
    }

    void growth(int side, int largeSide, Results results) throws IOException {
        try (Driver small = baker(SMALL_HEAP, side);
                Driver large = baker(LARGE_HEAP, largeSide)) {
            double[] nanos = Race.warmMedians(3, List.of(() -> small.askNumber("ours"), () -> large.askNumber("ours")));
            results.put("scale_bake_time_ratio", nanos[1] / nanos[0]);
            double smallPeak = small.ask("memory")[0];
            results.put("bake_peak_mb", smallPeak / 1e6);
            results.put("scale_bake_memory_ratio", large.ask("memory")[0] / smallPeak);
        }
    }

    /** A cold start on the level as an OBJ file: with an empty cache, and then with the cache that this left. */
    void cachedStart(TriangleMesh mesh, Results results) throws IOException {
        Path maps = Files.createDirectory(folder.resolve("obj"));
        try (Writer out = Files.newBufferedWriter(maps.resolve("town.obj"))) {
            for (int i = 0; i < mesh.vertexCount(); i++) {
                Vec3 vertex = mesh.vertex(i);
                out.write(String.format(Locale.ROOT, "v %.4f %.4f %.4f\n", vertex.x(), vertex.y(), vertex.z()));
            }
            int[] indices = mesh.indices();
            for (int i = 0; i < indices.length; i += 3) {
                out.write("f " + (indices[i] + 1) + " " + (indices[i + 1] + 1) + " " + (indices[i + 2] + 1) + "\n");
            }
        }
        Agent agent = Scene.SETTINGS.agent();
        Files.writeString(
                maps.resolve("town.toml"),
                "agents.default = {radius = %s, height = %s, climb = %s, cell_size = %s}"
                        .formatted(agent.radius(), agent.height(), agent.climb(), agent.cellSize()));
        double[] nanos = Race.medians(rounds, List.of(() -> load(maps, false), () -> load(maps, true)));
        results.put("start_ms", nanos[0] / 1e6);
        results.put("cached_start_ms", nanos[1] / 1e6);
        results.put("cached_start_ratio", nanos[1] / nanos[0]);
    }

    /** From the Tiled file to ready for queries, against recast4j's bake alone. Both start cold. */
    void flatLoad(Path tiledMap, Results results) throws IOException {
        Path maps = Files.createDirectory(folder.resolve("tmx"));
        Files.copy(tiledMap, maps.resolve(tiledMap.getFileName()));
        double[] nanos = Race.medians(3, List.of(() -> load(maps, false), () -> {
            try (Driver stock = Driver.java(folder, STOCK_OPTIONS, BakeWorker.class, tiledMap.toString())) {
                return stock.askNumber("stock");
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }));
        results.put("load_ms", nanos[0] / 1e6);
        results.put("load_recast4j_ms", nanos[1] / 1e6);
        results.put("load_time_ratio", nanos[0] / nanos[1]);
    }

    private long load(Path maps, boolean keepCache) {
        Path cache = folder.resolve("cache");
        try {
            if (!keepCache) {
                Workshop.delete(cache);
            }
            try (Driver loader = Driver.java(folder, List.of(), LoadWorker.class, maps.toString(), cache.toString())) {
                return loader.askNumber("load");
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Driver baker(List<String> options, int side) throws IOException {
        return Driver.java(folder, options, BakeWorker.class, Integer.toString(side));
    }
}
