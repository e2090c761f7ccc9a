package citadel.engine.room;

import citadel.api.GameException;
import citadel.api.PlainValue;
import citadel.engine.metrics.Metrics;
import citadel.engine.session.ClientLink;
import citadel.engine.session.Session;
import io.micrometer.core.instrument.Counter;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Asks the game whether a client may log in. Use it only on the lobby's strand. */
final class LoginGuard {
    /** How many logins may wait for the game's answer. Overflow rule: the next is refused. */
    private static final int MAX_WAITING = 1000;

    private static final String REFUSED = "the game refused the login";

    private final RoomManager manager;
    private final Counter refused;
    private final Counter tooMany;
    private int waiting;

    LoginGuard(RoomManager manager, Metrics metrics) {
        this.manager = manager;
        refused = metrics.refusals("login_refused");
        tooMany = metrics.refusals("waiting_logins");
    }

    /**
     * Takes a held session that has not been published. Unless it is refused, {@code onAdmitted} gets it.
     *
     * @param claims throws {@link IllegalArgumentException} if they cannot be a plain value
     */
    void check(Session session, ClientLink link, Supplier<PlainValue> claims, Runnable onAdmitted) {
        LobbyRoom lobby = manager.lobby();
        if (waiting == MAX_WAITING) {
            refuse(session, link, tooMany, "too many logins are waiting; try again later");
            return;
        }
        CompletableFuture<Boolean> verdict = ask(session, claims);
        BiConsumer<Boolean, @Nullable Throwable> decide = (allowed, failure) -> {
            if (failure != null) {
                refuse(session, link, refused, String.valueOf(failure.getMessage()));
            } else if (!allowed || session.isDisconnected()) {
                refuse(session, link, refused, REFUSED);
            } else {
                lobby.logic().saveData(session);
                onAdmitted.run();
            }
        };
        if (verdict.isDone()) {
            Throwable failure = verdict.handle((allowed, thrown) -> thrown).join();
            decide.accept(failure == null && verdict.join(), failure);
        } else {
            waiting++;
            lobby.postStepAfter(verdict, lobby.logins, session, (allowed, failure) -> {
                waiting--;
                decide.accept(allowed, failure);
            });
        }
    }

    private CompletableFuture<Boolean> ask(Session session, Supplier<PlainValue> claims) {
        if (session.isDisconnected()) {
            // It has hung up or timed out in the queue, so the game's backend need not hear of it.
            return CompletableFuture.completedFuture(false);
        }
        if (manager.shutdown().isStopping()) {
            return CompletableFuture.failedFuture(new GameException(JoinRefusal.STOPPING.text));
        }
        PlainValue table;
        try {
            table = claims.get();
        } catch (IllegalArgumentException e) {
            return CompletableFuture.failedFuture(
                    new GameException("the token's claims cannot be read: " + e.getMessage()));
        }
        return manager.lobby().logic().allowLogin(session, table);
    }

    /** The session is never released after this, so its frames are never read. */
    private void refuse(Session session, ClientLink link, Counter counter, String reason) {
        counter.increment();
        session.discardUnread();
        manager.lobby().logic().forget(session);
        session.replaceData(null);
        manager.sessions.remove(session);
        link.refuseLogin(reason);
    }
}
