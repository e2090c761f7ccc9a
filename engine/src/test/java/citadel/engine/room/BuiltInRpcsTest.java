package citadel.engine.room;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.api.GameException;
import citadel.engine.logic.Relay;
import citadel.engine.maps.MapCatalog;
import citadel.engine.session.ClientLink;
import citadel.engine.session.Session;
import citadel.engine.settings.EngineSettings;
import citadel.testing.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BuiltInRpcsTest {
    @ParameterizedTest
    @ValueSource(strings = {"citadel.rooms", "citadel.locate", "citadel.resumable"})
    void aReplyThatCannotBeSentClosesTheConnectionAndEndsTheSession(String method) throws GameException {
        try (ManualEngine engine = new ManualEngine(new Relay(false), EngineSettings.of(Map.of()), MapCatalog.of())) {
            LinkWithoutMemory link = new LinkWithoutMemory();
            Session session = engine.rooms().connect(link);
            session.receive(Wire.rpc(1, method, ""));
            engine.runUntilIdle();
            session.linkEnded(link, false);
            engine.runUntilIdle();

            assertThat(engine.rooms().sessionCount()).isZero();
            assertThat(link.closeReasons).startsWith("internal error");
            assertThat(engine.metrics().scrape()).contains("citadel_internal_errors_total 1");
        }
    }

    private static final class LinkWithoutMemory implements ClientLink {
        final List<String> closeReasons = new ArrayList<>();

        @Override
        public void send(byte[] frame, boolean reliable) {
            throw new OutOfMemoryError();
        }

        @Override
        public void resumeReading() {}

        @Override
        public void close(String reason) {
            closeReasons.add(reason);
        }
    }
}
