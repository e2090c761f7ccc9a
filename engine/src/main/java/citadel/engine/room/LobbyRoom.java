package citadel.engine.room;

import citadel.api.Departure;
import citadel.api.GameException;
import citadel.api.PlainValue;
import citadel.api.RoomRef;
import citadel.api.RoomSpec;
import citadel.api.Scope;
import citadel.engine.logic.LobbyRunner;
import citadel.engine.scheduler.Strand;
import citadel.engine.session.JoinRequest;
import citadel.engine.session.MatchJoin;
import citadel.engine.session.Session;
import citadel.engine.session.SessionOwner;
import citadel.engine.wire.Frames;
import citadel.engine.wire.MessageKind;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The room of the clients that are in no other room, with its own world and logic. That logic sees every session of
 * this node as a member, and also decides what each new room is like.
 */
public final class LobbyRoom extends AbstractRoom {
    static final int TICK_GROUP = 0;

    // Each kind of step that runs a hook has its own queue, and the queues take turns on the strand. However many
    // clients
    // wait for a slow hook, a step of another kind waits for only one call of it.
    final Strand logins = strand.newQueue();
    private final Strand logouts = strand.newQueue();
    private final Strand creations = strand.newQueue();
    private final Strand interceptedJoins = strand.newQueue();
    private final Strand worldFrames = strand.newQueue();
    private final Strand gameFrames = strand.newQueue();

    private final LobbyRunner logic;
    /** The members that are in no room, and so are in the lobby's world. */
    private final Set<Session> inWorld = new HashSet<>();
    /** Each holds its session, and tries again at the next tick. */
    private final List<Runnable> delayedLogouts = new ArrayList<>();
    /** The thread that creates the logic, before the strand has run. It is null afterwards. */
    private @Nullable Thread creatingThread = Thread.currentThread();

    LobbyRoom(RoomManager manager) throws GameException {
        super(manager, manager.lanes().regular(), manager.sessions.byId(), TICK_GROUP);
        logic = LobbyRunner.open(manager.game(), this);
        creatingThread = null;
    }

    /** Passes a held session to a step that may create a room for it. May be called from any thread. */
    public void postCreation(Session creator, Runnable step) {
        postStep(creations, creator, step);
    }

    /** Posts the last step of a held session whose connection has ended. May be called from any thread. */
    public void postLogout(Session session) {
        postLogout(session, manager.nanoTime() + Scope.MAX_FINISH_TIME.toNanos());
    }

    /** A stop ends more sessions at once than the lobby may have calls, so a logout waits for earlier ones to be saved. */
    private void postLogout(Session session, long dueNanos) {
        postStep(logouts, session, () -> {
            if (logic.hasBacklog() && manager.nanoTime() - dueNanos < 0) {
                delayedLogouts.add(() -> postLogout(session, dueNanos));
            } else {
                logOut(session);
            }
        });
    }

    @Override
    public void leave(Session session, Departure departure, SessionOwner next, Runnable then) {
        if (inWorld.remove(session)) {
            logic.replication().departed(session);
        }
        logic.saveData(session);
        next.postStep(session, then);
    }

    @Override
    public void readFrames(Session session) {
        if (session.isLoginUndecided()) {
            // A step of the login has failed with an internal error. The client must not get in that way.
            manager.sessions.remove(session);
            return;
        }
        enterWorld(session);
        super.readFrames(session);
    }

    @Override
    protected boolean hasFinished(Session session) {
        return member(session.id()) == null;
    }

    @Override
    public boolean isLobby() {
        return true;
    }

    @Override
    public CompletableFuture<Long> createRoom(String name, RoomSpec spec) {
        return manager.calls().create(new NewRoom(name, spec, 1));
    }

    @Override
    public CompletableFuture<PlainValue> deliver(RoomRef to, List<PlainValue> messages) {
        return manager.calls().ask(to, new RoomCall.Messages(new RoomRef(null, 0, node()), messages));
    }

    @Override
    public boolean isOwnThread() {
        return super.isOwnThread() || Thread.currentThread().equals(creatingThread);
    }

    @Override
    public boolean isClosed() {
        return manager.shutdown().isStopping();
    }

    /** The lobby never waits behind a room. It can hold only one thread, and the regular lane has one to spare. */
    @Override
    protected long chargeTurn(long nanos) {
        return 0;
    }

    @Override
    LobbyRunner logic() {
        return logic;
    }

    @Override
    void wake(boolean tick, long deadlineNanos) {
        if (tick && !delayedLogouts.isEmpty()) {
            delayedLogouts.forEach(Runnable::run);
            delayedLogouts.clear();
        }
        if (isClosed()) {
            logic.tickAfterEnd();
        } else {
            logic.wake(tick, deadlineNanos);
        }
    }

    @Override
    Strand queueFor(Session session) {
        ByteBuffer frame = session.frames.peek();
        if (frame == null) {
            // A network that fails drops many clients at once.
            return session.isSuspended() || logic.players.isDropped(session) ? logouts : strand;
        }
        int kind = Frames.kindOf(frame);
        if (MessageKind.isWorldInput(kind)) {
            return worldFrames;
        }
        if (ControlFrames.includes(frame)) {
            return logic.interceptsFrames() ? interceptedJoins : strand;
        }
        return kind == MessageKind.LOGIN || kind == MessageKind.CONFIRM ? strand : gameFrames;
    }

    /** A client that is in no room gets no reply to {@code leave}. */
    @Override
    boolean onLeaveFrame(Session session) {
        return true;
    }

    void onLogin(Session session) {
        enterWorld(session);
        logic.onConnect(session);
        readFrames(session);
    }

    /**
     * Asks the game what a room should be like, and then runs a step that has the spec or else a {@link GameException}.
     *
     * @param beforeWait runs if the game does not answer at once
     */
    void configureRoom(
            Session creator,
            JoinRequest.ByName request,
            Runnable beforeWait,
            BiConsumer<RoomSpec, @Nullable Throwable> then) {
        if (creator.owner() instanceof NewSessions) {
            // From now on the logic may keep state for this session, so the lobby must see it leave.
            creator.setOwner(this);
        }
        MatchJoin match = creator.matchJoin();
        CompletableFuture<RoomSpec> answer = match == null
                ? logic.configureRoom(creator, request.name(), request.bytes())
                : logic.configureMatch(creator, match.request());
        BiConsumer<RoomSpec, @Nullable Throwable> step = (spec, failure) -> {
            logic.saveData(creator);
            String refusal = failure == null && match != null && spec.open() ? match.refusalOf(spec) : null;
            then.accept(spec, refusal == null ? failure : new GameException(refusal));
        };
        if (!answer.isDone()) {
            beforeWait.run();
            postStepAfter(answer, creations, creator, step);
        } else if (answer.isCompletedExceptionally()) {
            step.accept(
                    RoomSpec.REFUSED, answer.handle((none, failure) -> failure).join());
        } else {
            step.accept(answer.join(), null);
        }
    }

    private void enterWorld(Session session) {
        if (inWorld.add(session)) {
            logic.replication().arrived(session);
            logic.replication().welcomed(session);
        }
    }

    /** The session is never released after this, so nothing wakes it again. */
    private void logOut(Session session) {
        session.orders.onLoggedOut();
        try {
            logic.replication().sessionEnded(session);
            logic.onDisconnect(session);
            logic.forget(session);
        } finally {
            session.replaceData(null);
            manager.sessions.remove(session);
            if (session.isResumable()) {
                // Its token may still be valid, for example if the client opted in just before its connection ended.
                session.closeLink("the session has ended");
            }
            manager.shutdown().update();
        }
    }
}
