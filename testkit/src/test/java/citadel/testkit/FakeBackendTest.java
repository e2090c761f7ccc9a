package citadel.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertEquals;

import citadel.api.Game;
import citadel.api.HttpException;
import citadel.api.Player;
import citadel.api.Room;
import citadel.api.RoomLogic;
import citadel.api.RpcReply;
import citadel.api.WebRequest;
import citadel.api.WebResponse;
import citadel.fixtures.Corpus;
import citadel.fixtures.Pages;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionStage;
import org.junit.jupiter.api.Test;

class FakeBackendTest {
    private static final FakeBackend NEWS = request -> WebResponse.of(200, "news");

    private record Tavern(Room room) implements RoomLogic {
        @Override
        public CompletionStage<RpcReply> onRpcAsync(Player player, String method, byte[] body) {
            WebRequest request = WebRequest.get("https://api.example.com/v1/motd")
                    .withHeader("Authorization", "Bearer " + room.secret("api_key"));
            return room.http()
                    .request(request)
                    .thenApply(response -> RpcReply.of(response.status() == 200 ? response.text() : "welcome"))
                    .exceptionally(failure -> RpcReply.of("welcome"));
        }
    }

    private final TestEngineBuilder builder = TestEngine.builder()
            .set("runtime.http_allow", List.of("https://api.example.com/v1/"))
            .secret("api_key", "k-123")
            .rooms(Tavern::new);

    @Test
    void theManualsExamplesWork() throws Exception {
        try (TestEngine engine = TestEngine.builder()
                .set("runtime.http_allow", List.of("https://api.example.com/v1/"))
                .secret("api_key", "k-123")
                .backend(request -> WebResponse.of(200, "double gold today"))
                .rooms(Tavern::new)
                .start()) {
            assertEquals("double gold today", engine.connect().join("inn").rpc("motd", ""));
        }

        String source = Files.readString(
                Corpus.projectRoot().resolve("testkit/src/test/java/citadel/testkit/FakeBackendTest.java"));
        assertThat(Pages.examples("http-requests", "java"))
                .hasSize(2)
                .allSatisfy(example -> assertThat(source).containsIgnoringWhitespaces(example));
    }

    @Test
    void aBackendCanBeAbsentSlowOrDown() {
        try (TestEngine engine = builder.start()) {
            FakePlayer ann = engine.connect().join("inn");
            assertThat(ann.rpc("motd", "")).isEqualTo("welcome");

            engine.setBackend(NEWS.delayedBy(Duration.ofSeconds(2)));
            assertThat(ann.rpc("motd", "")).isEqualTo("news");
            assertThat(engine.elapsed()).hasSeconds(2);

            engine.setBackend(NEWS.delayedBy(Duration.ofMinutes(1)));
            assertThat(ann.rpc("motd", "")).isEqualTo("welcome");
            assertThat(engine.elapsed()).hasSeconds(2 + 5);

            engine.setBackend(request -> {
                throw new HttpException(HttpException.Kind.BROKEN, "down");
            });
            assertThat(ann.rpc("motd", "")).isEqualTo("welcome");
            assertThat(engine.metric("citadel_outbound_requests_total{outcome=\"broken\"}"))
                    .isOne();
            assertThat(engine.metric("citadel_outbound_request_seconds_sum")).isEqualTo(7);
        }
    }

    @Test
    void aMistakeInTheFakeFailsTheTestEvenIfTheGameHandlesIt() {
        try (TestEngine engine = builder.start()) {
            FakePlayer ann = engine.connect().join("inn");
            engine.setBackend(request -> {
                engine.tick();
                return WebResponse.of(200, "");
            });

            assertThatThrownBy(() -> ann.rpc("motd", "")).hasMessageContaining("may not call the server");
        }
    }

    @Test
    void aGameCanWaitForItsBackendWhileItStartsAndCloses() {
        List<String> seen = new ArrayList<>();
        Game game = new Game() {
            private Context context;

            @Override
            public void start(Context given) {
                context = given;
                close();
            }

            @Override
            public RoomLogic openRoom(Room room) {
                return new Tavern(room);
            }

            @Override
            public void close() {
                seen.add(context.http()
                                .request(WebRequest.get("https://api.example.com/v1/"))
                                .join()
                                .text()
                        + context.secret("api_key"));
            }
        };

        builder.rooms(game).backend(NEWS).start().close();

        assertThat(seen).containsExactly("newsk-123", "newsk-123");
    }
}
