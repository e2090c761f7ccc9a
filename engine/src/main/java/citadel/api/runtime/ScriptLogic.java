package citadel.api.runtime;

import citadel.api.LobbyLogic;
import citadel.api.Logic;
import citadel.api.Player;
import citadel.api.RoomSpec;
import citadel.api.WorldListener;
import java.util.concurrent.CompletionStage;

/**
 * The further hooks of logic that runs a script. Such logic enforces {@link ScriptHost.Limits#deadline} itself, so the
 * server does not time its hooks.
 *
 * <p>The stages that it returns must be plain futures, one for each call. When an answer is overdue, the server fails its
 * future with a {@link java.util.concurrent.TimeoutException}, and leaves it to the logic to end and report the hook.
 */
public interface ScriptLogic extends Logic {
    /** The logic of a lobby that runs a script. */
    interface OfLobby extends ScriptLogic, LobbyLogic {
        /**
         * Whether the script has a hook for logins or for all frames. While it has none, logins and joins may bypass
         * the lobby. Called on any thread.
         */
        boolean seesEveryPlayer();

        /** Whether {@link #allowLoginAsync} is to be called. Called on any thread. */
        boolean guardsLogins();

        /**
         * Called in place of {@link LobbyLogic#configureRoomAsync}.
         *
         * @param sentName the name exactly as the client sent it, which may be empty or not UTF-8
         */
        CompletionStage<RoomSpec> configureRoomAsync(Player creator, String name, byte[] sentName);

        /** The server is stopping, so no timer of the lobby will run again. */
        void onStop();
    }

    /** Gets the world's events, in place of this logic's own hooks for them. */
    default WorldListener worldListener() {
        return this;
    }

    /** Whether {@link #allowFrame} and {@link #afterFrame} are to be called. Asked for each frame. */
    boolean interceptsFrames();

    /** Whether the script has a handler for {@link #onAdminAsync}. Asked for each call. */
    boolean handlesAdmin();

    /** Another room or the lobby is about to get the player. This is the last chance to {@link Player#setData}. */
    void saveData(Player player);

    /** The player has left or was refused, so what was kept for it can go. */
    void forget(Player player);
}
