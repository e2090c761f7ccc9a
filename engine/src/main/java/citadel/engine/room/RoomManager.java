package citadel.engine.room;

import citadel.api.GameException;
import citadel.api.PlainValue;
import citadel.engine.logic.GameHost;
import citadel.engine.metrics.Metrics;
import citadel.engine.scheduler.InternalErrors;
import citadel.engine.scheduler.RoomLanes;
import citadel.engine.scheduler.RoomThreads;
import citadel.engine.scheduler.Strand;
import citadel.engine.session.ClientLink;
import citadel.engine.session.JoinRequest;
import citadel.engine.session.ResumeRegistry;
import citadel.engine.session.ResumeRequest;
import citadel.engine.session.Session;
import citadel.engine.session.SessionRegistry;
import citadel.engine.settings.EngineSettings;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The entry point of the engine. The transport {@linkplain #connect connects} clients to it, and a ticker {@linkplain
 * #advance advances} its time. It is ready when its constructor returns, and every method may be called from any thread.
 */
public final class RoomManager {
    /** Rooms tick in this many groups, spread over the period, so that a message never waits behind all their ticks. */
    public static final int TICK_GROUPS = 10;

    final RoomMeters meters;
    final SessionRegistry sessions;
    final ResumeRegistry resumes;
    final LocalSessionHost host;
    final MatchRequests matchRequests;
    /** The longest name of a room or an RPC method. */
    final int nameBytes;

    private final GameHost game;
    private final RoomLanes lanes;
    private final LongSupplier nanoClock;
    private final AtomicLongArray worldNanosByGroup = new AtomicLongArray(TICK_GROUPS);
    private final RoomRegistry registry;
    private final ShutdownSequence shutdown = new ShutdownSequence(this);
    private final RoomFactory factory;
    private final Matcher matcher;
    private final RoomCalls calls = new RoomCalls(this);
    private final Strand routerStrand;
    private final JoinRouter router;
    private final LobbyRoom lobby;

    /**
     * Starts the lobby's logic on the calling thread.
     *
     * @throws GameException if that logic fails to start
     */
    public RoomManager(
            GameHost game,
            RoomLanes lanes,
            LongSupplier nanoClock,
            EngineSettings settings,
            Metrics metrics,
            Topology topology)
            throws GameException {
        this.game = game;
        this.lanes = lanes;
        this.nanoClock = nanoClock;
        nameBytes = settings.limits().nameBytes();
        meters = new RoomMeters(metrics);
        sessions = new SessionRegistry(settings, metrics);
        resumes = new ResumeRegistry(settings, metrics, nanoClock, topology.resumeForwarder());
        registry = new RoomRegistry(topology.directory());
        matchRequests = new MatchRequests(this, topology, metrics);
        matcher = new Matcher(this, matchRequests.strand);
        host = new LocalSessionHost(this, topology, metrics);
        factory = new RoomFactory(this, settings);
        routerStrand = newStrand();
        router = topology.newRouter(this);
        metrics.gauge("citadel.rooms", "Open rooms", registry::size);
        // The lobby comes last, because it runs game code.
        lobby = new LobbyRoom(this);
        lobby.logic().start();
        calls.start();
    }

    /** Adds a guest. */
    public Session connect(ClientLink link) {
        return connect(link, null, null);
    }

    /** Adds a connection whose token has no claims that the game needs. */
    public Session connect(ClientLink link, @Nullable String userId, byte @Nullable [] reply) {
        return connect(link, userId, () -> PlainValue.EMPTY_TABLE, reply);
    }

    /**
     * Adds a connection whose token has been checked. If the server or the game does not take it, the link is closed.
     *
     * @param userId null for a guest
     * @param claims those of the token, which are asked for only if the game guards logins
     * @param reply the first frame for the client, which then gets every later broadcast. For this to hold, the link
     *     must write nothing until this method returns. That is the case if it is called on the link's event loop.
     */
    public Session connect(
            ClientLink link, @Nullable String userId, Supplier<PlainValue> claims, byte @Nullable [] reply) {
        return host.logIn(link, userId, claims, reply);
    }

    /** Adds a connection whose first frame is {@code resume}, with the body of that frame. */
    public ResumeRequest resume(ClientLink link, ByteBuffer body) {
        return resumes.resume(link, body);
    }

    /** Ticks at one period. At the other it wakes the worlds that have actors, so that they send snapshots. */
    public void startTicking(RoomThreads threads, Duration tickPeriod, Duration snapshotPeriod) {
        for (int group = 0; group < TICK_GROUPS; group++) {
            long offsetNanos = group * Math.min(tickPeriod.toNanos(), snapshotPeriod.toNanos()) / TICK_GROUPS;
            advanceEvery(threads, group, offsetNanos, tickPeriod, true);
            if (snapshotPeriod.toNanos() % tickPeriod.toNanos() != 0) {
                advanceEvery(threads, group, offsetNanos, snapshotPeriod, false);
            }
        }
    }

    private void advanceEvery(RoomThreads threads, int group, long offsetNanos, Duration period, boolean tick) {
        AtomicLong worldNanos = new AtomicLong();
        long start = nanoTime() + offsetNanos;
        threads.repeat(period.plusNanos(offsetNanos), period, errors(), () -> {
            long due = worldNanos.addAndGet(period.toNanos());
            advance(group, due, tick, start + due + period.toNanos());
        });
    }

    /** Advances all groups at once, for callers that keep time themselves. No tick counts as late. */
    public void advance(long worldNanos, boolean tick) {
        for (int group = 0; group < TICK_GROUPS; group++) {
            advance(group, worldNanos, tick, Long.MAX_VALUE);
        }
    }

    /**
     * Moves one group's world time on and wakes its rooms. It does not wait for them.
     *
     * @param worldNanos the time since ticking began
     * @param tick false if only a snapshot is due, which wakes only the worlds that have actors
     * @param deadlineNanos the {@link #nanoTime} after which a tick counts as late
     */
    public void advance(int group, long worldNanos, boolean tick, long deadlineNanos) {
        worldNanosByGroup.accumulateAndGet(group, worldNanos, Math::max);
        for (LocalRoom room : registry.inTickGroup(group)) {
            room.advance(tick, deadlineNanos);
        }
        if (group == lobby.tickGroup) {
            lobby.postWake(tick, deadlineNanos);
            resumes.expire();
            matchRequests.postPoll();
        }
    }

    /** Creates rooms, and asks things of them, on any node. */
    public RoomCalls calls() {
        return calls;
    }

    public ShutdownSequence shutdown() {
        return shutdown;
    }

    /** The open rooms in ascending order of id, including private ones. It does not wait for any strand. */
    public List<RoomInfo> listRooms() {
        return registry.infoOfThisNode();
    }

    public int roomCount() {
        return registry.size();
    }

    /** Counts this node's sessions, wherever they play. */
    public int sessionCount() {
        return sessions.count();
    }

    /** Whether the next login would be refused because there are too many sessions. */
    public boolean isFull() {
        return sessions.isFull();
    }

    /** The queues that a login and a join pass through, so that a caller can notice when one is stuck. */
    public List<Executor> joinQueues() {
        return List.of(lobby.logins::post, host.newSessions.strand::post, routerStrand::post);
    }

    public long nanoTime() {
        return nanoClock.getAsLong();
    }

    public InternalErrors errors() {
        return meters.errors;
    }

    // The remaining methods are for rooms, tools and implementations of JoinRouter.

    /** Refuses a join. It takes over the caller's hold on the session, which stays where it was. */
    public void refuse(Session session, JoinRequest request, JoinRefusal refusal) {
        refuse(session, request, refusal, refusal.text);
    }

    /** As {@link #refuse(Session, JoinRequest, JoinRefusal)}, with a more exact reason for the client. */
    public void refuse(Session session, JoinRequest request, JoinRefusal refusal, String reason) {
        meters.count(refusal);
        session.host().reject(session, request, reason);
    }

    public Matcher matcher() {
        return matcher;
    }

    public JoinRouter router() {
        return router;
    }

    /** No game code runs on this strand, so a slow hook cannot delay the search for a room. */
    public Strand routerStrand() {
        return routerStrand;
    }

    public LobbyRoom lobby() {
        return lobby;
    }

    public RoomRegistry registry() {
        return registry;
    }

    public RoomFactory factory() {
        return factory;
    }

    public GameHost game() {
        return game;
    }

    public RoomLanes lanes() {
        return lanes;
    }

    Strand newStrand() {
        return new Strand(lanes.regular(), meters.errors);
    }

    long worldNanos(int tickGroup) {
        return worldNanosByGroup.get(tickGroup);
    }
}
