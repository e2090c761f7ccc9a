package citadel.bench;

import citadel.spatial.nav.Navigator;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Whole path queries: ours, recast4j's and C++ Detour's, on the same polygons. */
final class PathBenchmark implements AutoCloseable {
    /** Detour clears a table in proportion to its pool for each query, so the smallest that suffices is its best. */
    private static final int[] POOL_SIZES = {512, 2048, 8192, 32_768, 65_535};

    private static final double OUT_OF_NODES = -2;
    /** No path of ours may be longer than Detour's by more than this factor, plus a tenth of a radius or so. */
    private static final double MAX_EXCESS = 1.15;

    private final Scene scene;
    private final Workshop workshop;
    private final DetourMesh recast4j;
    private final @Nullable Driver detour;

    PathBenchmark(Scene scene, Workshop workshop) throws IOException {
        this.scene = scene;
        this.workshop = workshop;
        recast4j = new DetourMesh(scene.tiles);
        recast4j.write(workshop.folder().resolve("tiles"));
        detour = workshop.start("detour", "tiles", Float.toString(scene.tiles.tileWidth()));
    }

    void run(Pairs all, int rounds, Results results) throws IOException {
        if (all.count() == 0) {
            return;
        }
        String key = "path_" + all.name();
        Pairs pairs = withinDetoursReach(all, results);
        if (pairs.count() < all.count() && all.length(scene.navigator(), 0) == Pairs.NO_ROUTE) {
            // Only the pairs that start on a tiny island would be left, and their time says nothing.
            return;
        }
        float[] ends = handOver(pairs);
        Navigator navigator = scene.navigator();
        double[] ours = IntStream.range(0, pairs.count())
                .mapToDouble(i -> pairs.length(navigator, i))
                .map(length ->
                        length < 0 ? length : length / scene.tiles.frame().unit())
                .toArray();
        requireAgreement(
                "recast4j",
                ours,
                IntStream.range(0, pairs.count())
                        .mapToDouble(i -> DetourMesh.lengthInPlan(recast4j.find(ends, i)))
                        .toArray());

        List<LongSupplier> contestants = new ArrayList<>();
        contestants.add(Race.timed(() -> pairs.findAll(navigator)));
        contestants.add(Race.timed(() -> IntStream.range(0, pairs.count())
                .map(i -> recast4j.find(ends, i).size())
                .sum()));
        Driver peer = detour;
        if (peer != null) {
            int pool = Arrays.stream(POOL_SIZES)
                    .filter(size -> Arrays.stream(peer.ask("answers pairs " + size))
                            .noneMatch(length -> length == OUT_OF_NODES))
                    .findFirst()
                    .orElseThrow();
            double[] theirs = peer.ask("answers pairs " + pool);
            requireAgreement("C++ Detour", ours, theirs);
            if (ours[0] >= 0) {
                String lengthKey = pairs.name().equals("far") ? "path_length_ratio" : key + "_length_ratio";
                results.put(
                        lengthKey,
                        Arrays.stream(ours).sum() / Arrays.stream(theirs).sum());
            }
            contestants.add(() -> peer.askNumber("time pairs " + pool));
        }
        double[] nanos = Race.warmMedians(rounds, contestants);
        results.put(key + "_us", nanos[0] / pairs.count() / 1000);
        results.put(key + "_recast4j_us", nanos[1] / pairs.count() / 1000);
        if (peer != null) {
            results.put(key + "_detour_us", nanos[2] / pairs.count() / 1000);
            results.put(key + "_speedup", nanos[2] / nanos[0]);
        }
    }

    /** Leaves out, for everyone, the pairs on which C++ Detour gives up even with its largest pool. */
    private Pairs withinDetoursReach(Pairs all, Results results) throws IOException {
        if (detour == null) {
            return all;
        }
        handOver(all);
        double[] answers = detour.ask("answers pairs " + POOL_SIZES[POOL_SIZES.length - 1]);
        Pairs pairs = all.only(i -> answers[i] != OUT_OF_NODES);
        if (pairs.count() < all.count()) {
            results.put("path_" + all.name() + "_share_detour_gave_up", 1 - (double) pairs.count() / all.count());
        }
        return pairs;
    }

    private float[] handOver(Pairs pairs) throws IOException {
        float[] ends = Workshop.flatten(
                pairs.ends().stream().map(scene.tiles.frame()::toNav).toList());
        workshop.write("pairs", ends);
        return ends;
    }

    /** Lengths are in navigation units, and negative where there is no route. */
    static void requireAgreement(String peer, double[] ours, double[] theirs) {
        for (int i = 0; i < ours.length; i++) {
            boolean agree = theirs[i] < 0 ? ours[i] < 0 : ours[i] >= 0 && ours[i] <= theirs[i] * MAX_EXCESS + 0.1;
            if (!agree) {
                throw new IllegalStateException(
                        "pair " + i + ": our length is " + ours[i] + ", but " + peer + "'s is " + theirs[i]);
            }
        }
    }

    @Override
    public void close() {
        if (detour != null) {
            detour.close();
        }
    }
}
