package citadel.engine.logic;

import citadel.api.GameException;
import citadel.api.Lobby;
import citadel.api.LobbyLogic;
import citadel.api.MatchRequest;
import citadel.api.PlainValue;
import citadel.api.Player;
import citadel.api.RoomSpec;
import citadel.api.runtime.ScriptHost.Fault;
import citadel.api.runtime.ScriptLogic;
import citadel.engine.logic.GameFault.Site;
import citadel.engine.session.RoomServices;
import java.util.concurrent.CompletableFuture;

/** Runs the logic of the lobby. Its public hooks are those of {@link LobbyLogic}, and do not throw what the game throws. */
public final class LobbyRunner extends LogicRunner implements Lobby {

    private LobbyLogic logic = new LobbyLogic() {};

    private LobbyRunner(GameHost host, RoomServices services) {
        super(host, services, null, host::nanoTime, host.settings.deadline().toNanos());
    }

    /** Makes the lobby's world and its logic. Call {@link #start} once the lobby can run tasks. */
    public static LobbyRunner open(GameHost host, RoomServices services) throws GameException {
        LobbyRunner lobby = new LobbyRunner(host, services);
        lobby.logic =
                lobby.hooks.make("openLobby", "the lobby's logic failed to start", () -> host.game.openLobby(lobby));
        lobby.noteHooks();
        return lobby;
    }

    /** Lets the tasks of the lobby's executor run. */
    public void start() {
        tasks.start();
    }

    /** Ends all that waits, except for {@linkplain #track work}, when the server stops. */
    public void stop() {
        if (logic instanceof ScriptLogic.OfLobby script) {
            script.onStop();
        }
        answers.abandonAll("server is shutting down");
    }

    /** Call it after the last hook. The result completes when the lobby's work is done, and its executor has ended. */
    public CompletableFuture<Void> finish() {
        return work.finish();
    }

    /**
     * Whether the logic must hear of each login and each frame. While it need not, a player can reach a room without a
     * call of any hook here, and without entering the lobby's world. May be called from any thread.
     */
    public boolean seesEveryPlayer() {
        return logic instanceof ScriptLogic.OfLobby script
                ? script.seesEveryPlayer()
                : hooks.has("onConnect") || guardsLogins() || interceptsFrames();
    }

    /** Whether the logic decides who may log in. May be called from any thread. */
    public boolean guardsLogins() {
        return logic instanceof ScriptLogic.OfLobby script
                ? script.guardsLogins()
                : hooks.has("allowLogin") || hooks.has("allowLoginAsync");
    }

    /** The result completes and fails as that of {@link #configureRoom} does. */
    public CompletableFuture<Boolean> allowLogin(Player player, PlainValue claims) {
        return hooks.ask(Question.LOGIN, player, () -> logic.allowLoginAsync(player, claims));
    }

    public void onConnect(Player player) {
        hooks.run("onConnect", () -> logic.onConnect(player));
    }

    public void onDisconnect(Player player) {
        hooks.run("onDisconnect", () -> logic.onDisconnect(player));
    }

    /**
     * Decides what a new room is like.
     *
     * @param sentName the name's bytes as the client sent them
     * @return completes on the lobby's thread. It fails only with a {@link GameException}, whose message is for the
     *     creator.
     */
    public CompletableFuture<RoomSpec> configureRoom(Player creator, String name, byte[] sentName) {
        return hooks.ask(
                Question.NEW_ROOM,
                creator,
                () -> logic instanceof ScriptLogic.OfLobby script
                        ? script.configureRoomAsync(creator, name, sentName)
                        : logic.configureRoomAsync(creator, name));
    }

    /** As {@link #configureRoom}, for {@code citadel.match}. Logic that knows nothing of matching still guards the room. */
    public CompletableFuture<RoomSpec> configureMatch(Player creator, MatchRequest request) {
        return hooks.ask(Question.NEW_ROOM, creator, () -> {
            if (hooks.has("configureMatch") || hooks.has("configureMatchAsync")) {
                return logic.configureMatchAsync(creator, request);
            }
            return hooks.has("configureRoom") || hooks.has("configureRoomAsync")
                    ? logic.configureRoomAsync(creator, request.roomName())
                    : CompletableFuture.completedFuture(request.spec());
        });
    }

    @Override
    void tick() {
        super.tick();
        host.faultLog.logDueRepeats();
    }

    @Override
    LobbyLogic logic() {
        return logic;
    }

    @Override
    void report(Fault fault) {
        host.record(Site.LOBBY, 0, fault);
    }
}
