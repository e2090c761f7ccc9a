package citadel.engine.sync;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.engine.wire.SyncRequest.Input;
import citadel.map.Vec3;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class InputQueueTest {
    private final InputQueue queue = new InputQueue();

    @Test
    void inputsComeOutInOrderAndOnce() {
        assertThat(offer(0, 3, 2, 2)).isEmpty();
        assertThat(offer(0.4, 1)).containsExactly(1L, 2L, 3L);
        assertThat(offer(0.4, 2, 3, 4)).containsExactly(4L);
    }

    @Test
    void aLostInputIsWaitedForHalfASecond() {
        assertThat(offer(0, 1, 3, 4)).containsExactly(1L);
        assertThat(offer(0.49)).isEmpty();
        assertThat(offer(0.5)).containsExactly(3L, 4L);
        assertThat(offer(0.6, 2, 5)).containsExactly(5L);
    }

    @Test
    void aStrayInputFarAheadIsDropped() {
        assertThat(offer(0, 257)).isEmpty();
        assertThat(offer(9, 1)).containsExactly(1L);
        assertThat(offer(10, 5000, 2)).containsExactly(2L);
    }

    @Test
    void aClientThatKeepsCountingFromFarAheadIsFollowed() {
        assertThat(offer(0, 5000)).isEmpty();
        assertThat(offer(0.4, 5001)).isEmpty();
        assertThat(offer(0.5, 5002, 5003)).containsExactly(5002L, 5003L);
    }

    private List<Long> offer(double now, long... seqs) {
        for (long seq : seqs) {
            if (queue.isNew(seq)) {
                queue.add(new InputQueue.Queued(new Input(seq, 0.1, 1, 1, Vec3.ZERO, false, 0, null), 0, now));
            }
        }
        return Stream.generate(() -> queue.poll(now))
                .takeWhile(Objects::nonNull)
                .map(queued -> queued.input().seq())
                .toList();
    }
}
