package citadel.bench;

import citadel.fixtures.Corpus;
import citadel.fixtures.Town;
import citadel.testing.TestPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Runs the benchmarks and writes their figures. It fails if a peer's answers differ from ours. */
@Command(
        name = "bench/run",
        description = "Measures Citadel beside C++ Detour, recast4j, Embree, Godot, Colyseus and Lua.")
public final class Main implements Callable<Integer> {
    private static final int ROUNDS = 5;
    private static final int RAYS = 300_000;

    enum Part {
        LUA,
        PATHS,
        RAYS,
        OBSTACLES,
        CROWD,
        MOVES,
        BAKE,
        START,
        RELAY,
        CLUSTER,
        STORAGE,
        SCALE,
        CORPUS
    }

    @Option(names = "--quick", description = "All parts but CLUSTER, STORAGE, SCALE and CORPUS.")
    private boolean quick;

    @Option(names = "--only", split = ",", description = "Only these parts: ${COMPLETION-CANDIDATES}.")
    private Set<Part> parts = EnumSet.allOf(Part.class);

    @Option(names = "--help", usageHelp = true, description = "Shows this text.")
    boolean help;

    private final Results results = new Results();

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Main())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        LoadWorker.logWarningsOnly();
        Path target = Corpus.projectRoot().resolve("bench/target");
        Files.deleteIfExists(target.resolve("results.json"));
        Workshop workshop = new Workshop(target.resolve("scratch"));
        if (parts.contains(Part.RELAY)) {
            RelayBenchmark.run(RelayBenchmark.STANDARD, workshop.folder(), ROUNDS, results);
        }
        if (!quick && parts.contains(Part.CLUSTER)) {
            ClusterBenchmark.run(ClusterBenchmark.STANDARD, workshop.folder(), results);
        }
        if (!quick && parts.contains(Part.STORAGE)) {
            storage(workshop.folder());
        }
        if (parts.contains(Part.LUA)) {
            LuaPrograms.run(4 * ROUNDS, 2 * ROUNDS + 1, results);
        }
        town(workshop);
        if (!quick && parts.contains(Part.SCALE)) {
            new BakeBenchmark(workshop, ROUNDS).growth(Town.STANDARD_SIDE, Scene.LARGE_TOWN_SIDE, results);
            Scene large = new Scene(Scene.map(Integer.toString(Scene.LARGE_TOWN_SIDE)));
            Footprint.heldBytes(large, results.forLevel("large_town"));
            paths(large, workshop, 400, results.forLevel("large_town"));
            new RayBenchmark(large).run(workshop, RAYS, ROUNDS, results.forLevel("large_town"));
        }
        if (!quick && parts.contains(Part.CORPUS)) {
            corpus(workshop);
        }
        results.write(target.resolve("results.json"));
        if (parts.containsAll(List.of(Part.PATHS, Part.RAYS, Part.BAKE))) {
            Files.writeString(target.resolve("performance.svg"), Chart.draw(results));
        }
        Workshop.delete(workshop.folder());
        System.out.println("Wrote " + target.resolve("results.json"));
        return 0;
    }

    private void storage(Path scratch) throws Exception {
        StorageBenchmark benchmark = new StorageBenchmark(ROUNDS, 100);
        benchmark.onSqlite(scratch, results);
        OutageBenchmark.onSqlite(scratch, results);
        if (!TestPostgres.isInstalled()) {
            System.err.println("Leaving out PostgreSQL. To include it: sudo apt install postgresql");
            return;
        }
        try (TestPostgres postgres = TestPostgres.start()) {
            benchmark.onPostgres(postgres, scratch, results);
            OutageBenchmark.onPostgres(postgres, scratch, results);
        }
    }

    private void town(Workshop workshop) throws Exception {
        Scene town = new Scene(Scene.map(Integer.toString(Town.STANDARD_SIDE)));
        if (parts.contains(Part.PATHS)) {
            Footprint.heldBytes(town, results);
            results.put("idle_room_bytes", IdleRooms.bytesEach(town.level, workshop.folder()));
            paths(town, workshop, 2000, results);
            Footprint.garbage(town, Pairs.far(town, 2000), results);
            Footprint.twoThreads(town, Pairs.far(town, 2000), results);
            new LuaPathBenchmark(town, Pairs.near(town, 2000)).run(workshop.folder(), results);
        }
        if (parts.contains(Part.RAYS)) {
            new RayBenchmark(town).run(workshop, RAYS, 2 * ROUNDS + 1, results);
            results.put("ray_leaks", Leaks.count(1_000_000));
        }
        if (parts.contains(Part.CROWD)) {
            new CrowdBenchmark(town, 1000).run(workshop, 2 * ROUNDS + 1, results);
        }
        if (parts.contains(Part.MOVES)) {
            new MoveBenchmark(town, 200).run(workshop, 2 * ROUNDS + 1, results);
        }
        if (parts.contains(Part.OBSTACLES)) {
            ObstacleBenchmark obstacles = new ObstacleBenchmark(town);
            obstacles.adding(workshop, 500, ROUNDS, results);
            obstacles.paths(Pairs.far(town, 2000), ROUNDS, results);
            obstacles.costs(Pairs.far(town, 500), ROUNDS, results);
        }
        if (parts.contains(Part.BAKE)) {
            new BakeBenchmark(workshop, ROUNDS).againstRecast4j(Town.STANDARD_SIDE, results);
        }
        if (parts.contains(Part.START)) {
            new BakeBenchmark(workshop, ROUNDS).cachedStart(town.level.map().collision(), results);
        }
    }

    private static void paths(Scene scene, Workshop workshop, int count, Results results) throws IOException {
        try (PathBenchmark benchmark = new PathBenchmark(scene, workshop)) {
            benchmark.run(Pairs.far(scene, count), ROUNDS, results);
            benchmark.run(Pairs.near(scene, 5 * count), 2 * ROUNDS + 1, results);
            benchmark.run(Pairs.unreachable(scene, count / 10), ROUNDS, results);
        }
    }

    private void corpus(Workshop workshop) throws Exception {
        if (!Files.isDirectory(Corpus.root())) {
            System.err.println(
                    "Leaving out other people's levels, as there is no " + Corpus.root() + "; set CITADEL_CORPUS.");
            return;
        }
        for (Path file : files("meshes/recast", ".obj")) {
            Scene scene = new Scene(Scene.map(file.toString()));
            paths(scene, workshop, 2000, results.forLevel(stem(file)));
            new RayBenchmark(scene).run(workshop, RAYS, ROUNDS, results.forLevel(stem(file)));
        }
        for (Path file : files("grids", ".tmx")) {
            Scene scene = new Scene(Scene.map(file.toString()));
            GridOptimum.compare(scene, file.resolveSibling(stem(file) + ".scen"), results.forLevel(stem(file)));
            paths(scene, workshop, 1000, results.forLevel(stem(file)));
        }
        new BakeBenchmark(workshop, ROUNDS)
                .flatLoad(Corpus.root().resolve("grids/Aurora.tmx"), results.forLevel("Aurora"));
    }

    private static List<Path> files(String folder, String extension) throws IOException {
        try (Stream<Path> files = Files.list(Corpus.root().resolve(folder))) {
            return files.filter(file -> file.toString().endsWith(extension))
                    .sorted()
                    .toList();
        }
    }

    private static String stem(Path file) {
        return file.getFileName().toString().replaceFirst("\\.[^.]*$", "");
    }
}
