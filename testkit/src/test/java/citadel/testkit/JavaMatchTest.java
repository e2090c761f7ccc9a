package citadel.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.api.GameException;
import citadel.api.LobbyLogic;
import citadel.api.MatchRequest;
import citadel.api.Player;
import citadel.api.RoomSpec;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class JavaMatchTest {
    @Test
    void theLobbySeesTheRequestAndMayRefuseWithAReason() {
        LobbyLogic logic = new LobbyLogic() {
            @Override
            public RoomSpec configureMatch(Player creator, MatchRequest request) throws GameException {
                if (request.mode() == null) {
                    throw new GameException("choose a mode");
                }
                return request.spec().withMaxPlayers(2);
            }
        };
        try (TestEngine engine = TestEngine.builder().lobby(lobby -> logic).start()) {
            assertThat(engine.connect().startMatch(Map.of()).await().text()).isEqualTo("choose a mode");
            assertThat(Stream.generate(() -> engine.connect()
                                    .match(Map.of("mode", "duel"))
                                    .get("id")
                                    .asLong())
                            .limit(3))
                    .containsExactly(1L, 1L, 2L);
        }
    }

    @Test
    void aLobbyThatKnowsNothingOfMatchingIsAskedByTheNameOfTheRoom() {
        LobbyLogic logic = new LobbyLogic() {
            @Override
            public CompletionStage<RoomSpec> configureRoomAsync(Player creator, String name) {
                return CompletableFuture.completedFuture(
                        name.startsWith("yard:") ? RoomSpec.onMap("yard") : RoomSpec.REFUSED);
            }
        };
        try (TestEngine engine = TestEngine.builder().lobby(lobby -> logic).start()) {
            FakePlayer player = engine.connect();
            assertThatThrownBy(() -> player.match(Map.of("map", "vault")))
                    .hasMessage("could not match: room is closed");
            player.match(Map.of("map", "yard"));
            assertThat(player.room().map()).isEqualTo("yard");
        }
    }

    @Test
    void withNoHookTheRoomIsAsAsked() {
        try (TestEngine engine =
                TestEngine.builder().lobby(lobby -> new LobbyLogic() {}).start()) {
            FakePlayer player = engine.connect();
            player.match(Map.of("map", "yard", "mode", "coop"));
            assertThat(player.room()).isEqualTo(new FakePlayer.JoinedRoom(1, "yard", "coop"));
        }
    }
}
