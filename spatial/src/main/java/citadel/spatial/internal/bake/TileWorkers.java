package citadel.spatial.internal.bake;

import citadel.map.MapException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Bakes tiles on all cores. Neither the result nor the reported failure depends on the number of cores. */
final class TileWorkers {
    /** Each thread has its own, so it may keep scratch space. */
    interface TileBaker {
        /** Returns nothing for a tile with no walkable ground. */
        Optional<BakedTile> bake(int tile) throws MapException;
    }

    private final int count;
    private final BiConsumer<Integer, Integer> progress;
    private final @Nullable BakedTile[] tiles;
    private final @Nullable MapException[] failures;
    private final AtomicInteger next = new AtomicInteger();
    private int done;

    private TileWorkers(int count, BiConsumer<Integer, Integer> progress) {
        this.count = count;
        this.progress = progress;
        this.tiles = new BakedTile[count];
        this.failures = new MapException[count];
    }

    static List<BakedTile> bake(int count, Supplier<TileBaker> bakers, BiConsumer<Integer, Integer> progress)
            throws MapException {
        TileWorkers workers = new TileWorkers(count, progress);
        IntStream.range(0, Math.min(count, Runtime.getRuntime().availableProcessors()))
                .parallel()
                .forEach(thread -> workers.work(bakers.get()));
        for (MapException failure : workers.failures) {
            if (failure != null) {
                throw failure;
            }
        }
        List<BakedTile> baked = new ArrayList<>(Arrays.asList(workers.tiles));
        baked.removeIf(tile -> tile == null);
        return baked;
    }

    private void work(TileBaker baker) {
        int tile = next.getAndIncrement();
        try {
            for (; tile < count; tile = next.getAndIncrement()) {
                tiles[tile] = baker.bake(tile).orElse(null);
                reportOneDone();
            }
        } catch (MapException e) {
            failures[tile] = e;
        } finally {
            // After a failure of any kind, the other threads take no more tiles.
            next.set(count);
        }
    }

    private synchronized void reportOneDone() {
        progress.accept(++done, count);
    }
}
