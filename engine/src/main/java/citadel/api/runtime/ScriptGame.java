package citadel.api.runtime;

import citadel.api.Game;
import citadel.api.GameException;

/** A game that runs scripts. Its logic objects should be {@link ScriptLogic}. */
public interface ScriptGame extends Game {
    /** Called in place of {@link Game#start}. */
    void start(ScriptHost host) throws GameException;

    @Override
    default void start(Context context) throws GameException {
        start((ScriptHost) context);
    }

    /**
     * Called on any thread when a player's data is replaced, and with a size of 0 when the session ends, so that the
     * data can count toward the scripts' memory.
     *
     * @return false if the new data does not fit, which ends that session
     */
    boolean resizePlayerData(long beforeBytes, long afterBytes);
}
