package citadel.testkit;

import static java.util.Objects.requireNonNullElse;

import citadel.api.Scope;
import org.jspecify.annotations.Nullable;

/** A login that has begun. The game has up to {@link Scope#MAX_GUARD_WAIT} to decide, as there is no handshake timeout. */
public final class PendingLogin {
    private final TestEngine engine;
    private final TestConnection connection;
    private @Nullable FakePlayer player;

    PendingLogin(TestEngine engine, TestConnection connection) {
        this.engine = engine;
        this.connection = connection;
    }

    public boolean isAnswered() {
        return !connection.isLoginUndecided() || !connection.isOpen();
    }

    /** Runs ticks until the answer has come. Returns the server's reason for refusing, or null if the player is in. */
    public @Nullable String await() {
        engine.tickUntil(this::isAnswered, Scope.MAX_GUARD_WAIT.multipliedBy(2));
        return connection.isLoginUndecided() ? requireNonNullElse(connection.closeReason(), "no answer") : null;
    }

    /**
     * Runs ticks until the answer has come, and returns the player.
     *
     * @throws AssertionError if the login is refused
     */
    public FakePlayer player() {
        String refusal = await();
        if (refusal != null) {
            throw new AssertionError("could not log in: " + refusal);
        }
        if (player == null) {
            player = new FakePlayer(engine, connection);
        }
        return player;
    }

    /** Hangs up. */
    public void disconnect() {
        connection.close();
    }
}
