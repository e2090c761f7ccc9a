package example;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import citadel.api.Message;
import citadel.api.Player;
import citadel.api.Room;
import citadel.api.RoomLogic;
import citadel.api.RpcReply;
import citadel.testkit.FakePlayer;
import citadel.testkit.TestEngine;
import citadel.testkit.TestEngineBuilder;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.junit.jupiter.api.Test;

/** A room that waits for a backend before it answers. */
class BackendTest {
    private static final int TITLE = 100;
    private static final TestEngineBuilder GAME =
            TestEngine.builder().rooms(room -> new Club(room, new FakeBackend(room)));

    private record Club(Room room, FakeBackend backend) implements RoomLogic {
        @Override
        public CompletionStage<Boolean> allowJoinAsync(Player player) {
            return backend.isBanned(player.userId()).thenApply(banned -> !banned);
        }

        @Override
        public CompletionStage<RpcReply> onRpcAsync(Player player, String method, byte[] body) {
            return backend.loadTitle(player.userId()).thenApplyAsync(this::announce, room.executor());
        }

        private RpcReply announce(String title) {
            room.broadcast(Message.of(TITLE, title));
            return RpcReply.of("ok");
        }
    }

    /** Answers after a second of the game's time, so that the tests repeat exactly. */
    private record FakeBackend(Room room) {
        CompletableFuture<Boolean> isBanned(String userId) {
            return later("mallory".equals(userId));
        }

        CompletableFuture<String> loadTitle(String userId) {
            return later("Captain " + userId);
        }

        private <T> CompletableFuture<T> later(T value) {
            CompletableFuture<T> answer = new CompletableFuture<>();
            room.after(Duration.ofSeconds(1), () -> answer.complete(value));
            return answer;
        }
    }

    @Test
    void theBackendDecidesWhoMayJoin() {
        try (TestEngine engine = GAME.start()) {
            engine.connect("ann").join("club");

            assertEquals("join refused", engine.connect("mallory").tryJoin("club"));
            assertNull(engine.connect("bob").tryJoin("club"));
            assertEquals(Duration.ofSeconds(2), engine.elapsed());
        }
    }

    @Test
    void theBackendsAnswerReachesTheRoom() {
        try (TestEngine engine = GAME.start()) {
            FakePlayer ann = engine.connect("ann").join("club");

            assertEquals("ok", ann.rpc("title", ""));
            assertEquals(List.of("Captain ann"), ann.takeTexts(TITLE));
        }
    }
}
