package citadel.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.api.Game;
import citadel.api.GameException;
import citadel.api.LobbyLogic;
import citadel.api.PlainValue;
import citadel.api.Player;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.junit.jupiter.api.Test;

class JavaLoginTest {
    @Test
    void theLobbyAdmitsByClaimsAndItsDataFollowsThePlayer() {
        LobbyLogic logic = new LobbyLogic() {
            @Override
            public boolean allowLogin(Player player, PlainValue claims) throws GameException {
                if (claims.get("banned").isTrue()) {
                    throw new GameException("banned: " + claims.get("sub").asString());
                }
                player.setData("level", claims.get("level").asLong(1));
                return player.userId() != null;
            }
        };
        try (TestEngine engine = TestEngine.builder().lobby(lobby -> logic).start()) {
            assertThat(engine.startLogin(null, Map.of()).await()).isEqualTo("the game refused the login");
            assertThatThrownBy(() -> engine.connect("bob", Map.of("banned", true)))
                    .hasMessage("could not log in: banned: bob");

            FakePlayer ana = engine.connect("ana", Map.of("level", 7)).join("a");
            PlainValue data =
                    engine.inRoom(ana.roomId(), room -> room.player(ana.id()).data());
            assertThat(data.get("level").asLong()).isEqualTo(7);
        }
    }

    @Test
    void aPlayerIsInNoListUntilALateAnswerAdmitsIt() {
        CompletableFuture<Boolean> verdict = new CompletableFuture<>();
        List<Integer> counts = new ArrayList<>();
        Game.LobbyFactory factory = lobby -> new LobbyLogic() {
            @Override
            public CompletionStage<Boolean> allowLoginAsync(Player player, PlainValue claims) {
                return verdict;
            }

            @Override
            public void onTick(double seconds) {
                counts.add(lobby.players().size());
            }
        };
        try (TestEngine engine = TestEngine.builder().lobby(factory).start()) {
            PendingLogin login = engine.startLogin("ana", Map.of());
            engine.tick();
            assertThat(login.isAnswered()).isFalse();

            verdict.complete(true);
            engine.tick();
            assertThat(login.await()).isNull();
            assertThat(counts).containsExactly(0, 1);
        }
    }
}
