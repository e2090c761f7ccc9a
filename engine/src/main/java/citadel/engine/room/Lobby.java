package citadel.engine.room;

import citadel.api.GameException;
import citadel.api.RoomLogic.EndReason;
import citadel.api.RoomSpec;
import citadel.engine.logic.GameHost;
import citadel.engine.logic.LobbyRunner;
import citadel.engine.metrics.Metrics;
import citadel.engine.scheduler.InternalErrors;
import citadel.engine.scheduler.RoomLanes;
import citadel.engine.scheduler.Strand;
import citadel.engine.scheduler.TickTarget;
import citadel.engine.settings.EngineSettings;
import citadel.engine.settings.LimitSettings;
import citadel.engine.wire.Frames;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The way in to the rooms: it knows this node's connections and rooms, and is home to connections that are in no
 * room. The public methods that are not those of {@link citadel.engine.logic.RoomServices} may be called from any thread.
 */
public final class Lobby extends AbstractRoom implements TickTarget {
    /** Rooms tick in this many shifts, so that a message never waits behind the ticks of them all. */
    static final int SHIFTS = GROUPS;

    static final String SHUTTING_DOWN = "server is shutting down";

    final GameHost game;
    final Registrar registrar;
    final OpenRooms rooms = new OpenRooms();
    final LobbyQueues queues = new LobbyQueues(strand);
    final JoinRouter router;
    final RoomDirectory directory;
    final RoomLocator locator;
    final Resumptions resumptions;

    private final RoomLanes lanes;
    private final LongSupplier nanoClock;
    private final int nameBytes;
    private final SessionCount sessions;
    private final NewSessions newSessions;
    private final RoomFactory founder;
    private final RemoteSessions visits;
    private final CompletableFuture<Void> drained = new CompletableFuture<>();
    private final CompletableFuture<Void> forwardsNobody = new CompletableFuture<>();
    private final CompletableFuture<Void> gone = new CompletableFuture<>();
    private final Set<RemoteRoomProxy> stays = ConcurrentHashMap.newKeySet();
    /** The members that are in no room, and so on the lobby's stage. */
    private final Set<Session> roomless = new HashSet<>();

    private final AtomicLongArray beatNanos = new AtomicLongArray(SHIFTS);
    private volatile long drainEndNanos;
    private volatile @Nullable SharedDirectory sharedDirectory;
    private volatile boolean draining;
    private volatile boolean closed;

    private @Nullable LobbyRunner logic;
    /** The thread that makes the logic, before the strand has run. Null afterwards. */
    private @Nullable Thread opener = Thread.currentThread();

    private boolean hungUp;

    private Lobby(
            GameHost game,
            RoomLanes lanes,
            LongSupplier nanoClock,
            EngineSettings settings,
            Metrics metrics,
            Registrar registrar) {
        super(lanes.regular(), new RoomMeters(metrics));
        this.game = game;
        this.lanes = lanes;
        this.nanoClock = nanoClock;
        this.registrar = registrar;
        LimitSettings limits = settings.limits();
        nameBytes = limits.nameBytes();
        sessions = new SessionCount(settings);
        newSessions = new NewSessions(this);
        founder = new RoomFactory(this, game, settings);
        router = new JoinRouter(this, founder);
        visits = new RemoteSessions(this, founder);
        locator = new RoomLocator(this);
        directory = new RoomDirectory(lanes.regular(), meters, nanoClock);
        resumptions = new Resumptions(settings.rooms(), limits.connectionsPerAddress(), meters, nanoClock);
        meters.gauge("citadel.rooms", "Open rooms", rooms::size);
    }

    /** Starts the lobby's logic on the calling thread, for a single node. */
    public static Lobby open(
            GameHost game, RoomLanes lanes, LongSupplier nanoClock, EngineSettings settings, Metrics metrics)
            throws GameException {
        return open(game, lanes, nanoClock, settings, metrics, new LocalRegistrar());
    }

    public static Lobby open(
            GameHost game,
            RoomLanes lanes,
            LongSupplier nanoClock,
            EngineSettings settings,
            Metrics metrics,
            Registrar registrar)
            throws GameException {
        Lobby lobby = new Lobby(game, lanes, nanoClock, settings, metrics, registrar);
        LobbyRunner logic = LobbyRunner.open(game, lobby);
        lobby.logic = logic;
        lobby.opener = null;
        logic.start();
        return lobby;
    }

    /** Makes the list of rooms that of the cluster. Call it before any client connects. */
    public void share(SharedDirectory cluster) {
        sharedDirectory = cluster;
        directory.share(cluster);
    }

    /** Adds a guest. */
    public Session connect(ClientLink link) {
        return connect(link, null, null);
    }

    /**
     * Adds a connection that has logged in, as a guest if there is no user id.
     *
     * @param reply the first frame for the client, which then gets every later broadcast. For that, the link must write
     *     nothing until this returns, as is so on its own event loop.
     */
    public Session connect(ClientLink link, @Nullable String userId, byte @Nullable [] reply) {
        SessionOwner home = logic().seesEveryPlayer() ? this : newSessions;
        Session session = new Session(registrar.nextParticipantId(), userId, link, home, game);
        Refusal refusal = session.id() == 0 ? Refusal.CUT_OFF : sessions.add(session.address());
        if (refusal != null) {
            meters.count(refusal);
            link.close(refusal == Refusal.CUT_OFF ? registrar.refusal() : "server is busy; try again later");
        } else if (home == newSessions) {
            addMember(session, reply);
            home.resume(session);
        } else {
            take(queues.logins, session, () -> {
                addMember(session, reply);
                receive(session);
                logic().onConnect(session);
                serve(session);
            });
        }
        return session;
    }

    private void addMember(Session session, byte @Nullable [] reply) {
        if (reply != null) {
            session.send(reply, true);
        }
        members.put(session.id(), session);
        if (closed) {
            session.link().close(SHUTTING_DOWN);
        }
    }

    /** Has tokens name this node, and sends on the resumes that name another. Call it before any client connects. */
    public void resumeThrough(OtherNodes others) {
        resumptions.resumeThrough(others);
    }

    /** Takes a session of another node that asks for a room of this one. */
    public NodeChannel.Listener visit(RemoteJoinRequest application, NodeChannel passage) {
        RemoteSession visit = new RemoteSession(this, application, passage);
        take(router.strand, visit.visitor, () -> visits.begin(visit));
        return visit;
    }

    /** Takes a connection whose first frame asks to resume a session, with the body of that frame. */
    public ResumeRequest claim(ClientLink link, ByteBuffer body) {
        return resumptions.claim(link, body);
    }

    /** The open rooms in ascending order of id, unlisted ones too. It waits for no strand. */
    public List<RoomInfo> rooms() {
        return directory.snapshot();
    }

    /**
     * Moves the worlds' time on, wakes the lobby and the rooms, and returns without waiting for them.
     *
     * @param nanos since the lobby opened
     * @param tick false to wake only the places that have actors
     */
    public void beat(long nanos, boolean tick) {
        for (int shift = 0; shift < SHIFTS; shift++) {
            advance(shift, nanos, tick, Long.MAX_VALUE);
        }
    }

    /** As {@link #beat(long, boolean)} for one shift, whose ticks are late after the deadline on the lobby's clock. */
    @Override
    public void advance(int shift, long nanos, boolean tick, long deadlineNanos) {
        beatNanos.accumulateAndGet(shift, nanos, Math::max);
        for (LocalRoom room : rooms.inShift(shift)) {
            room.beat(tick, deadlineNanos);
        }
        if (shift == shift()) {
            postWake(tick, deadlineNanos);
            resumptions.expire();
        }
    }

    /**
     * Refuses new rooms from now on, and tells the logic how long the others have. The result completes when no room is
     * left or the time is up; {@link #shutDown} should follow. A later call can only bring the end forward.
     */
    public synchronized CompletableFuture<Void> drain(Duration time) {
        if (!draining) {
            drainEndNanos = nanoTime() + time.toNanos();
            draining = true;
            strand.post(() -> {
                rooms.all().forEach(room -> room.strand.post(room::tellOfDrain));
                takeStock();
                logic().onDrain(drainTimeLeft());
            });
        }
        return drained.completeOnTimeout(null, time.toNanos(), TimeUnit.NANOSECONDS);
    }

    /** To follow {@link #drain}. Completes when no client plays in another node's room either, or the time is up. */
    public CompletableFuture<Void> drainForwarded(Duration time) {
        strand.post(this::takeStock);
        return forwardsNobody.completeOnTimeout(null, time.toNanos(), TimeUnit.NANOSECONDS);
    }

    /** What a login and a join pass through. Each runs a task when it gets to it. */
    public List<Executor> joinQueues() {
        return List.of(queues.logins::post, newSessions.strand::post, router.strand::post);
    }

    /** Whether the next login would be refused for the number of sessions. */
    public boolean isFull() {
        return sessions.isFull();
    }

    /** True from {@link #drain} on. */
    public boolean isDraining() {
        return draining;
    }

    public int roomCount() {
        return rooms.size();
    }

    /** This node's sessions, wherever they play. */
    public int connectionCount() {
        return sessions.get();
    }

    /** This node's clients that are in another node's room, or on their way into one. */
    public int forwardedCount() {
        return stays.size();
    }

    /** The other nodes' clients that are in this node's rooms, or on their way into one. */
    public int visitorCount() {
        return visits.size();
    }

    /** Ends every room and then every connection. The result completes when the last one has gone. */
    public CompletableFuture<Void> shutDown() {
        strand.post(() -> {
            closed = true;
            logic().stop();
            for (LocalRoom room : rooms.all()) {
                room.strand.post(() -> room.close(EndReason.SERVER_CLOSED));
            }
            stays.forEach(RemoteRoomProxy::stop);
            takeStock();
        });
        return gone;
    }

    @Override
    public boolean isLobby() {
        return true;
    }

    @Override
    public boolean isOwnThread() {
        return super.isOwnThread() || Thread.currentThread().equals(opener);
    }

    /** The lobby stays on the regular lane, since every login and join passes through it. */
    @Override
    public void reportOverrun() {
        meters.overruns.increment();
    }

    /** For the same reason it never waits behind a room. It can hold only one thread, and the lane has one to spare. */
    @Override
    long chargeTurn(long nanos) {
        return 0;
    }

    @Override
    Lobby lobby() {
        return this;
    }

    @Override
    LobbyRunner logic() {
        return Objects.requireNonNull(logic);
    }

    @Override
    boolean isClosed() {
        return closed;
    }

    @Override
    void wake(boolean tick, long deadlineNanos) {
        if (!closed) {
            logic().wake(tick);
        }
    }

    @Override
    void receive(Session session) {
        if (roomless.add(session)) {
            logic().roomWorld().arrived(session);
            logic().roomWorld().welcomed(session);
        }
    }

    @Override
    Strand queueFor(Session session) {
        ByteBuffer frame = session.peekFrame();
        return frame == null ? strand : queues.forFrame(frame, logic().interceptsFrames());
    }

    @Override
    void leave(Session session, SessionOwner next, Runnable then) {
        if (roomless.remove(session)) {
            logic().roomWorld().departed(session);
        }
        logic().saveData(session);
        next.take(session, then);
    }

    /** From any thread: whether clients may be told of the room, on whichever node it is. */
    boolean isListed(long roomId) {
        SharedDirectory cluster = sharedDirectory;
        RoomInfo room =
                cluster == null ? directory.find(roomId) : cluster.roomsById().get(roomId);
        return room != null && room.listed();
    }

    RoomLanes lanes() {
        return lanes;
    }

    int nameBytes() {
        return nameBytes;
    }

    Duration drainTimeLeft() {
        return Duration.ofNanos(Math.max(0, drainEndNanos - nanoTime()));
    }

    @Override
    int shift() {
        return 0;
    }

    long beatNanos(int shift) {
        return beatNanos.get(shift);
    }

    @Override
    public InternalErrors errors() {
        return meters.errors;
    }

    @Override
    public long nanoTime() {
        return nanoClock.getAsLong();
    }

    /** From any thread that has the session in hand: has the room that it asks for found or created. */
    void route(Session session, JoinRequest request) {
        RemoteSession visit = session.visit();
        if (visit != null) {
            visit.lookElsewhere(request);
        } else {
            router.begin(new JoinAttempt(session, request, nanoTime()));
        }
    }

    /** Goes on with a session on that strand once there is a result: at once if there is one already. */
    <T extends @Nullable Object> void await(
            Strand worker, Session session, CompletableFuture<T> result, Consumer<T> then) {
        if (result.isDone()) {
            then.accept(result.join());
        } else {
            var unused =
                    result.whenComplete((value, failure) -> take(worker, session, () -> then.accept(result.join())));
        }
    }

    void refuse(JoinAttempt attempt, Refusal refusal, String reason) {
        refuse(attempt.session, attempt.request, refusal, reason);
    }

    /** From any thread that has the session in hand. */
    void refuse(Session session, JoinRequest request, Refusal refusal, String reason) {
        meters.count(refusal);
        RemoteSession visit = session.visit();
        if (visit != null) {
            visit.refuse(reason);
        } else {
            tellOfRefusal(session, request, reason);
        }
    }

    /** As {@link #refuse}, for a refusal that has been counted. */
    void tellOfRefusal(Session session, JoinRequest request, String reason) {
        long oldRoom = session.displacedFrom(0);
        if (oldRoom != 0) {
            // Refused at the last step. A kind 33 alone would tell the client that it is where it was.
            session.send(Frames.left(oldRoom), true);
        }
        session.send(Frames.rejected(request.kind(), reason), true);
        session.home().resume(session);
    }

    RoomSpec configureRoom(Session creator, RoomName name) throws GameException {
        if (creator.home() == newSessions) {
            // The logic may keep something for it from now on.
            creator.setHome(this);
        }
        try {
            return logic().configureRoom(creator, name.text(), name.bytes());
        } finally {
            logic().saveData(creator);
        }
    }

    RemoteRoomProxy beginStay(JoinAttempt attempt, long roomId) {
        RemoteRoomProxy stay = new RemoteRoomProxy(this, attempt, roomId);
        stays.add(stay);
        if (closed) {
            stay.stop();
        }
        return stay;
    }

    void ended(RemoteRoomProxy stay) {
        stays.remove(stay);
        takeStock();
    }

    /** For a session whose connection has ended, back from a room on another node. */
    void finish(Session session) {
        if (session.hasFramesPutBack()) {
            serve(session);
        } else {
            remove(session);
        }
    }

    /** The last step of a session, which is never put to rest again. */
    void remove(Session session) {
        take(queues.logouts, session, () -> logOut(session));
    }

    private void logOut(Session session) {
        try {
            logic().roomWorld().sessionEnded(session);
            logic().onDisconnect(session);
            logic().forget(session);
        } finally {
            session.replaceData(null);
            members.remove(session.id());
            sessions.remove(session.address());
            Resumption resumption = session.resumption();
            if (resumption != null) {
                // It may have been ended from outside, or have opted in with a frame that outlived its connection.
                resumption.close("the session has ended");
            }
            finishIfEmpty();
        }
    }

    void unlist(LocalRoom room) {
        rooms.remove(room);
        if (room.creatorsQuota != null) {
            room.creatorsQuota.openRooms--;
        }
        takeStock();
    }

    /** Takes a stop its next step if nothing is left to wait for. */
    void takeStock() {
        boolean hasNoRooms = rooms.size() == 0 && !founder.isOpeningAny();
        if (hasNoRooms && (draining || closed)) {
            drained.complete(null);
        }
        // Rooms may be left, if their time is up.
        if (drained.isDone() && stays.isEmpty()) {
            forwardsNobody.complete(null);
        }
        if (closed && hasNoRooms && stays.isEmpty() && visits.size() == 0 && !hungUp) {
            hungUp = true;
            members.values().forEach(session -> session.link().close(SHUTTING_DOWN));
            finishIfEmpty();
        }
    }

    private void finishIfEmpty() {
        if (hungUp && members.isEmpty()) {
            gone.complete(null);
        }
    }
}
