package citadel.server.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import citadel.fixtures.Blockout;
import citadel.map.Frame;
import citadel.map.MapException;
import citadel.spatial.Baker;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class BackgroundLoadTest {
    private final Semaphore turn = new Semaphore(1, true);

    @Test
    void aShortJobPassesAnEndlessOneWhichCanBeCancelled() throws InterruptedException {
        CountDownLatch begun = new CountDownLatch(1);
        CountDownLatch stopped = new CountDownLatch(1);
        BackgroundLoad endless = new BackgroundLoad(turn);
        endless.start(() -> {
            begun.countDown();
            try {
                while (true) {
                    endless.checkpoint();
                    LockSupport.parkNanos(1_000_000);
                }
            } catch (CancellationException e) {
                stopped.countDown();
            }
        });
        begun.await();

        CountDownLatch passed = new CountDownLatch(1);
        new BackgroundLoad(turn).start(passed::countDown);
        passed.await();
        assertThat(stopped.getCount()).isEqualTo(1);
        endless.cancel();
        stopped.await();
        await().until(() -> turn.availablePermits() == 1);
    }

    @Test
    void aBakeKeepsToHalfTheCores() {
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        CompletableFuture<Void> baked = new CompletableFuture<>();
        new BackgroundLoad(turn).start(() -> {
            try {
                Baker.bake(
                        new Blockout().floor(0, 0, 40, 40, 0).map("field").withFrame(Frame.Y_UP_METERS),
                        (done, total) -> threads.add(Thread.currentThread()));
                baked.complete(null);
            } catch (MapException | RuntimeException e) {
                baked.completeExceptionally(e);
            }
        });
        baked.join();
        assertThat(threads)
                .hasSizeBetween(1, Math.max(1, Runtime.getRuntime().availableProcessors() / 2))
                .allMatch(thread -> thread.getName().equals("map-loader"));
    }
}
