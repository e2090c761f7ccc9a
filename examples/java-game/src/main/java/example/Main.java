package example;

import citadel.api.LobbyLogic;
import citadel.api.Player;
import citadel.api.RoomSpec;
import citadel.server.Citadel;
import citadel.server.CitadelBuilder;
import java.nio.file.Path;

/** Serves the game at ws://127.0.0.1:7352 until the process is stopped. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) throws Exception {
        Citadel server = server().start();
        Runtime.getRuntime().addShutdownHook(new Thread(server::close));
    }

    static CitadelBuilder server() {
        return Citadel.builder().maps(Path.of("maps")).rooms(Arena::new).lobby(lobby -> new Matches());
    }

    /** Puts every room on the arena, whatever its name, and limits it to eight players. */
    static final class Matches implements LobbyLogic {
        @Override
        public RoomSpec configureRoom(Player creator, String name) {
            return RoomSpec.onMap("arena").withMaxPlayers(8);
        }
    }
}
