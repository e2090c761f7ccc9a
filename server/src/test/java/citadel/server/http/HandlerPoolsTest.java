package citadel.server.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class HandlerPoolsTest {
    private final CompletableFuture<Void> released = new CompletableFuture<>();

    @Test
    void everyWorkloadRunsItsShareWhileAllOthersAreFull() throws InterruptedException {
        try (HandlerPools pools = new HandlerPools()) {
            for (Workload workload : Workload.values()) {
                CountDownLatch running = new CountDownLatch(workload.maxRunning);
                for (int i = 0; i < workload.maxRunning + workload.maxWaiting; i++) {
                    assertThat(pools.offer(workload, () -> {
                                running.countDown();
                                released.join();
                            }))
                            .isTrue();
                }
                running.await();
                assertThat(pools.offer(workload, () -> {})).isFalse();
            }
        } finally {
            released.complete(null);
        }
    }

    @Test
    void aJobThatKillsItsThreadDoesNotStrandThoseWaiting() {
        CompletableFuture<String> next = new CompletableFuture<>();
        try (HandlerPools pools = new HandlerPools()) {
            pools.offer(Workload.PICTURES, () -> {
                released.join();
                Thread.currentThread().setUncaughtExceptionHandler((thread, expected) -> {});
                throw new AssertionError();
            });
            pools.offer(Workload.PICTURES, () -> next.complete("ran"));
            released.complete(null);

            assertThat(next.join()).isEqualTo("ran");
        }
    }
}
