package example;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import citadel.api.GameException;
import citadel.api.Lobby;
import citadel.api.LobbyLogic;
import citadel.api.PlainValue;
import citadel.api.Player;
import citadel.api.Room;
import citadel.api.RoomLogic;
import citadel.api.RoomSpec;
import citadel.api.RpcReply;
import citadel.api.WebRequest;
import citadel.api.WebResponse;
import citadel.testkit.FakePlayer;
import citadel.testkit.TestEngine;
import citadel.testkit.TestEngineBuilder;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.junit.jupiter.api.Test;

/** A game that uses the server's own calls to a backend, to the database and to other rooms. */
class TrialTest {
    private static final TestEngineBuilder GAME = TestEngine.builder()
            .set("runtime.http_allow", List.of("https://api.example.com/v1/"))
            .backend(request -> WebResponse.of(request.text().equals("mallory") ? 403 : 200, ""))
            .lobby(Entrance::new)
            .rooms(Hall::new);

    private record Entrance(Lobby lobby) implements LobbyLogic {
        @Override
        public CompletionStage<Boolean> allowLoginAsync(Player player, PlainValue claims) {
            WebRequest check = WebRequest.post("https://api.example.com/v1/standing", String.valueOf(player.userId()));
            return lobby.http()
                    .request(check)
                    .thenCompose(standing -> standing.status() == 200
                            ? CompletableFuture.completedFuture(true)
                            : CompletableFuture.failedFuture(new GameException("you may not play today")));
        }
    }

    private record Hall(Room room) implements RoomLogic {
        @Override
        public CompletionStage<RpcReply> onRpcAsync(Player player, String method, byte[] body) {
            String trial = "trial:" + player.id();
            return room.db().add("tries:" + player.userId(), 1).thenCompose(tries -> {
                if (tries.asLong() > 1) {
                    room.kick(player, "you have had your try");
                    return CompletableFuture.completedFuture(RpcReply.error("no more tries"));
                }
                return room.createRoom(trial, RoomSpec.onMap("trial").withOpen(false))
                        .thenCompose(id -> room.transfer(player, trial))
                        .thenApply(moved -> RpcReply.of("good luck"));
            });
        }
    }

    @Test
    void theBackendDecidesWhoMayLogIn() {
        try (TestEngine engine = GAME.start()) {
            assertEquals(
                    "you may not play today",
                    engine.startLogin("mallory", Map.of()).await());
        }
    }

    @Test
    void aUserGetsOneTry() {
        try (TestEngine engine = GAME.start()) {
            FakePlayer ann = engine.connect("ann").join("hall");

            assertEquals("good luck", ann.rpc("try", ""));
            assertEquals("trial", ann.room().map());

            ann.tryRpc("try", new byte[0]);
            assertNull(ann.room());
        }
    }
}
