package citadel.console.tools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import citadel.console.tools.Preview.State;
import citadel.cook.Cooked;
import citadel.engine.maps.MapCatalog;
import citadel.fixtures.Blockout;
import citadel.server.catalog.LiveCatalog;
import citadel.testing.TestLevels;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class PreviewStoreTest {
    private static final Preview.Source SMALL =
            () -> new Cooked(new Blockout().floor(0, 0, 3, 3, 0).map("small"), List.of());

    private final AtomicLong now = new AtomicLong();
    private final PreviewStore store = new PreviewStore(LiveCatalog.of(MapCatalog.of())::newBackgroundLoad, now::get);
    private final Semaphore gate = new Semaphore(0);

    private Cooked held() {
        gate.acquireUninterruptibly();
        return new Cooked(TestLevels.yard(), List.of());
    }

    private static Preview ready(Preview preview) {
        await().pollInterval(Duration.ofMillis(5)).until(() -> preview.state() == State.READY);
        return preview;
    }

    private void pass(Duration time) {
        now.addAndGet(time.toNanos());
        store.sweep();
    }

    @Test
    void bakesOneAtATimeAndLetsTheNewerSupersede() {
        Preview first = store.add("a", this::held);
        Preview other = store.add("b", SMALL);
        Preview third = store.add("c", SMALL);
        assertThat(store.add("d", SMALL)).isNull();
        Preview newer = store.add("a", SMALL);
        assertThat(List.of(other, third, newer)).extracting(Preview::state).containsOnly(State.WAITING);
        gate.release();
        List.of(other, third, newer).forEach(PreviewStoreTest::ready);
        assertThat(first.state()).isEqualTo(State.SUPERSEDED);
        assertThat(first.map()).isNull();
    }

    @Test
    void aRemovedPreviewGivesUpItsPlace() {
        Preview baking = store.add("a", this::held);
        Preview waiting = store.add("b", this::held);
        Preview last = store.add("c", SMALL);
        assertThat(store.remove(baking.id)).isTrue();
        assertThat(store.remove(waiting.id)).isTrue();
        assertThat(store.remove(waiting.id)).isFalse();
        gate.release();
        ready(last);
        assertThat(baking.map()).isNull();
        assertThat(store.find(baking.id)).isNull();
    }

    @Test
    void stopsABakeThatTakesTooLong() {
        Preview slow = store.add("slow", this::held);
        pass(PreviewStore.MAX_BAKE);
        assertThat(slow.state()).isEqualTo(State.BAKING);
        pass(Duration.ofSeconds(1));
        gate.release();
        ready(store.add("next", SMALL));
        assertThat(slow.toJson().reason()).contains("5 minutes");
    }

    @Test
    void dropsTheLeastUsedAndThenTheIdle() {
        List<Preview> made = new ArrayList<>();
        for (int i = 0; i <= PreviewStore.MAX_KEPT; i++) {
            made.add(ready(store.add("map" + i, SMALL)));
            pass(Duration.ofSeconds(1));
            store.find(made.get(0).id);
        }
        // This starts only once the store has dealt with the last.
        Preview waiting = store.add("held", this::held);
        await().until(() -> waiting.state() == State.BAKING);
        assertThat(store.find(made.get(1).id)).isNull();

        pass(PreviewStore.MAX_IDLE.minusMinutes(1));
        assertThat(store.find(made.get(0).id)).isNotNull();
        pass(Duration.ofMinutes(2));
        assertThat(store.find(made.get(0).id)).isNotNull();
        assertThat(store.find(made.get(3).id)).isNull();
        gate.release();
    }
}
