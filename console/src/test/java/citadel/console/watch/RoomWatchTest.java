package citadel.console.watch;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class RoomWatchTest {
    private final List<CompletableFuture<Optional<RoomWatch.Copy>>> asked = new ArrayList<>();
    private long nowNanos;
    private boolean stuck;
    private final RoomWatch watch = new RoomWatch(this::ask, () -> nowNanos);

    private CompletableFuture<Optional<RoomWatch.Copy>> ask() {
        asked.add(stuck ? new CompletableFuture<>() : CompletableFuture.completedFuture(Optional.of(copy())));
        return asked.get(asked.size() - 1);
    }

    private RoomWatch.Copy copy() {
        return new RoomWatch.Copy(null, null, nowNanos);
    }

    @Test
    void aThousandRequestsInASecondCostTheRoomTwentyCopies() {
        for (int request = 0; request < 1000; request++) {
            assertThat(watch.view().isLive()).isTrue();
            nowNanos += TimeUnit.MILLISECONDS.toNanos(1);
        }
        assertThat(asked).hasSize(20);
    }

    @Test
    void aStuckRoomIsAskedOnceAndItsLastCopyStandsIn() {
        RoomWatch.Copy last = watch.view().copy();
        stuck = true;
        for (int request = 0; request < 1000; request++) {
            nowNanos += TimeUnit.SECONDS.toNanos(1);
            assertThat(watch.view()).isEqualTo(new RoomWatch.View(last, false));
        }
        assertThat(asked).hasSize(2);
        assertThat(watch.isIdleFor(1)).isFalse();

        RoomWatch.Copy next = copy();
        asked.get(1).complete(Optional.of(next));
        assertThat(watch.view()).isEqualTo(new RoomWatch.View(next, true));
        assertThat(watch.isIdleFor(1)).isTrue();
    }
}
