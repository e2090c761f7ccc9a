package citadel.bench;

import citadel.map.BakedNavigation;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.Vec3;
import citadel.spatial.Level;
import citadel.spatial.internal.bake.BakeFormat;
import citadel.spatial.nav.PathResult;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.LongSupplier;

/** What our queries cost in memory, and how well they share two cores. */
final class Footprint {
    private Footprint() {}

    /** All that the queries allocate, less what it takes to build copies of their results. */
    static void garbage(Scene scene, Pairs pairs, Results results) {
        // The JVM itself allocates while it links and compiles this code, so only the last pass counts.
        long[] bytes = new long[2];
        for (int pass = 0; pass < 20; pass++) {
            bytes = allocations(scene, pairs);
        }
        results.put("path_result_bytes", (double) bytes[1] / pairs.count());
        results.put("path_garbage_bytes", (double) (bytes[0] - bytes[1]) / pairs.count());
    }

    /** The bytes that the queries allocate, and those that the copies do. */
    private static long[] allocations(Scene scene, Pairs pairs) {
        PathResult[] found = new PathResult[pairs.count()];
        PathResult[] copies = new PathResult[pairs.count()];
        long start = Heap.allocatedByThisThread();
        for (int i = 0; i < found.length; i++) {
            found[i] = pairs.find(scene.navigator(), i);
        }
        long searched = Heap.allocatedByThisThread();
        for (int i = 0; i < found.length; i++) {
            copies[i] = copy((PathResult.Route) found[i]);
        }
        long copied = Heap.allocatedByThisThread();
        Race.keep(copies);
        return new long[] {searched - start, copied - searched};
    }

    private static PathResult copy(PathResult.Route route) {
        List<Vec3> points = new ArrayList<>(route.points().size());
        for (int i = 0; i < route.points().size(); i++) {
            Vec3 point = route.points().get(i);
            // The last point is the caller's own goal.
            points.add(i + 1 == route.points().size() ? point : new Vec3(point.x(), point.y(), point.z()));
        }
        return new PathResult.Route(points, List.of(), null);
    }

    static void heldBytes(Scene scene, Results results) throws MapException {
        GameMap map = scene.level.map();
        BakedNavigation baked = BakeFormat.write(map, () -> scene.tiles);
        long before = Heap.live();
        Level collision = Level.withoutNavigation(map);
        long withCollision = Heap.live();
        Level whole = Level.of(map, baked);
        long withBoth = Heap.live();
        Race.keep(List.of(baked, collision, whole));
        long index = withCollision - before;
        long mesh = 12L * (map.collision().vertexCount() + map.collision().triangleCount());
        results.put("triangles", map.collision().triangleCount());
        results.put("polygons", scene.surface.mesh().polygonCount());
        results.put(
                "bytes_per_triangle", (double) (index + mesh) / map.collision().triangleCount());
        results.put(
                "bytes_per_polygon",
                (double) (withBoth - withCollision - index)
                        / scene.surface.mesh().polygonCount());
    }

    /** The second thread takes the pairs in another order, so that it does not find the first one's data in cache. */
    static void twoThreads(Scene scene, Pairs pairs, Results results) {
        List<Vec3> rotated = new ArrayList<>(
                pairs.ends().subList(pairs.count() / 2 * 2, pairs.ends().size()));
        rotated.addAll(pairs.ends().subList(0, pairs.count() / 2 * 2));
        Pairs others = new Pairs(pairs.name(), rotated);
        ExecutorService second = Executors.newSingleThreadExecutor();
        try {
            LongSupplier one = Race.timed(() -> pairs.findAll(scene.navigator()));
            LongSupplier two = Race.timed(() -> {
                CompletableFuture<Long> beside =
                        CompletableFuture.supplyAsync(() -> others.findAll(scene.navigator()), second);
                return pairs.findAll(scene.navigator()) + beside.join();
            });
            double[] nanos = Race.warmMedians(21, List.of(one, two));
            results.put("two_thread_speedup", 2 * nanos[0] / nanos[1]);
        } finally {
            second.shutdown();
        }
    }
}
