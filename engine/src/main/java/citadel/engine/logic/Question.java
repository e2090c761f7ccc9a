package citadel.engine.logic;

import citadel.api.Scope;
import java.time.Duration;

/** The hooks whose answer a client, or the backend, waits for. */
enum Question {
    RPC("onRpc", Scope.MAX_RPC_WAIT, "RPC handler error", "RPC handler timed out"),
    NEW_ROOM(
            "configureRoom",
            Scope.MAX_GUARD_WAIT,
            "game logic failed to create the room",
            "game logic took too long to create the room"),
    LOGIN(
            "allowLogin",
            Scope.MAX_GUARD_WAIT,
            "game logic failed to check the login",
            "game logic took too long to check the login"),
    ADMIN("onAdmin", Scope.MAX_ADMIN_WAIT, "the on_admin handler failed", "the on_admin handler timed out"),
    // A client is never told why these two refused.
    JOIN("allowJoin", Scope.MAX_GUARD_WAIT, "", ""),
    FRAME("allowFrame", Scope.MAX_GUARD_WAIT, "", "");

    /** The name in the log. */
    final String hook;

    final Duration maxWait;
    /** What the client is told if the hook fails. */
    final String failureText;
    /** What the client is told after {@link #maxWait}. */
    final String timeoutText;

    Question(String hook, Duration maxWait, String failureText, String timeoutText) {
        this.hook = hook;
        this.maxWait = maxWait;
        this.failureText = failureText;
        this.timeoutText = timeoutText;
    }
}
