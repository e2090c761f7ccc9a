package citadel.engine.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class StrandTest {
    @Test
    void goesOnAfterItsLaneHadNoMemoryForATurn() {
        AtomicBoolean heapIsFull = new AtomicBoolean(true);
        Executor lane = turn -> {
            if (heapIsFull.getAndSet(false)) {
                throw new OutOfMemoryError();
            }
            turn.run();
        };
        Strand strand = new Strand(lane, new InternalErrors(new SimpleMeterRegistry().counter("errors")), nanos -> 0);
        List<String> ran = new ArrayList<>();

        assertThatThrownBy(() -> strand.post(() -> ran.add("first"))).isInstanceOf(OutOfMemoryError.class);
        strand.post(() -> ran.add("second"));

        assertThat(ran).containsExactly("first", "second");
    }
}
