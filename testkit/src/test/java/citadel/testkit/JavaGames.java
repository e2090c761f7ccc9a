package citadel.testkit;

import citadel.api.Game;
import citadel.api.GameException;
import citadel.api.Lobby;
import citadel.api.LobbyLogic;
import citadel.api.Message;
import citadel.api.Room;
import citadel.api.RoomLogic;
import citadel.api.RpcReply;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/** Starts games that are written in Java. */
final class JavaGames {
    private JavaGames() {}

    static TestEngine start(Game rooms) {
        return TestEngine.builder().rooms(rooms).start();
    }

    static Game withLobby(Function<Lobby, LobbyLogic> lobbyLogic, Game rooms) {
        return new Game() {
            @Override
            public LobbyLogic openLobby(Lobby lobby) {
                return lobbyLogic.apply(lobby);
            }

            @Override
            public RoomLogic openRoom(Room room) throws GameException {
                return rooms.openRoom(room);
            }
        };
    }

    /** The reply's text, after "ok " or "error ". */
    static String rpc(FakePlayer player, String method) {
        RpcReply reply = player.tryRpc(method, new byte[0]);
        return (reply.ok() ? "ok " : "error ") + reply.text();
    }

    /** Takes all the frames that have come, and gives their kinds. */
    static List<Integer> takeKinds(TestConnection connection) {
        return Stream.generate(connection::poll)
                .takeWhile(Objects::nonNull)
                .map(Message::kind)
                .toList();
    }
}
