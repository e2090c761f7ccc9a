package citadel.server.room;

import citadel.server.config.LimitSettings;
import citadel.server.config.Settings;
import citadel.server.metrics.Metrics;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The way in to the rooms: it knows every connection and every room's name, and is home to connections that are in no
 * room. The public methods that are not those of {@link Scope} may be called from any thread.
 */
public final class Lobby extends Place {
    /** Rooms tick in this many shifts, so that a message never waits behind the ticks of them all. */
    static final int SHIFTS = 10;

    static final String NO_SUCH_ROOM = "no such room";
    private static final String SHUTTING_DOWN = "server is shutting down";
    private static final String TOO_FAST = "you create rooms too fast; try again later";

    final Directory directory;
    final Resumptions resumptions;

    private final Game game;
    private final Lanes lanes;
    private final LongSupplier nanoClock;
    private final LimitSettings limits;
    private final int roomsPerMinute;
    private final AddressRates creationsByAddress;
    private final AtomicLong lastSessionId = new AtomicLong();
    private final CompletableFuture<Void> drained = new CompletableFuture<>();
    private final CompletableFuture<Void> gone = new CompletableFuture<>();
    /** Changed only on the strand. The ticker reads it directly, so that a slow lobby delays no room's tick. */
    private final Map<Long, Room> roomsById = new ConcurrentHashMap<>();

    private final Map<String, Room> roomsByName = new HashMap<>();
    /** The members that are in no room, and so on the lobby's stage. */
    private final Set<Session> roomless = new HashSet<>();

    private final AtomicLongArray beatNanos = new AtomicLongArray(SHIFTS);
    private volatile long drainEndNanos;
    private volatile boolean draining;
    /** Set once that room is among {@link #roomsById}. */
    private volatile long lastRoomId;

    private @Nullable LobbyLogic logic;
    private boolean closed;

    private Lobby(Game game, Lanes lanes, LongSupplier nanoClock, Settings settings, Metrics metrics) {
        super(lanes.regular(), new RoomMeters(metrics));
        this.game = game;
        this.lanes = lanes;
        this.nanoClock = nanoClock;
        limits = settings.limits();
        roomsPerMinute = settings.rooms().roomsPerMinute();
        creationsByAddress = new AddressRates(settings.rooms().roomsPerMinutePerAddress());
        directory = new Directory(lanes.regular(), meters, nanoClock);
        resumptions = new Resumptions(settings.rooms(), limits.connectionsPerAddress(), meters, nanoClock);
        meters.gauge("citadel.rooms", "Open rooms", roomsById::size);
    }

    /** Starts the lobby's logic on the calling thread. */
    public static Lobby open(Game game, Lanes lanes, LongSupplier nanoClock, Settings settings, Metrics metrics)
            throws GameException {
        Lobby lobby = new Lobby(game, lanes, nanoClock, settings, metrics);
        lobby.logic = game.openLobby(lobby);
        return lobby;
    }

    /** Adds a guest. */
    public Session connect(Link link) {
        return connect(link, null);
    }

    /** Adds a connection that has logged in, as a guest if there is no user id. */
    public Session connect(Link link, @Nullable String userId) {
        Session session = new Session(lastSessionId.incrementAndGet(), userId, link, this);
        take(session, () -> {
            members.put(session.id(), session);
            receive(session);
            logic().connected(session);
            if (closed) {
                link.close(SHUTTING_DOWN);
            }
            serve(session);
        });
        return session;
    }

    /** Has tokens name this node, and sends on the resumes that name another. Call it before any client connects. */
    public void resumeThrough(OtherNodes others) {
        resumptions.resumeThrough(others);
    }

    /** Takes a connection whose first frame asks to resume a session, with the body of that frame. */
    public Claim claim(Link link, ByteBuffer body) {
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
            beat(shift, nanos, tick, Long.MAX_VALUE);
        }
    }

    /** As {@link #beat(long, boolean)} for one shift, whose ticks are late after the deadline on the lobby's clock. */
    void beat(int shift, long nanos, boolean tick, long deadlineNanos) {
        beatNanos.accumulateAndGet(shift, nanos, Math::max);
        for (Room room : roomsById.values()) {
            if (room.shift() == shift) {
                room.beat(tick, deadlineNanos);
            }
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
                roomsById.values().forEach(room -> room.strand.post(room::tellOfDrain));
                onRoomsClosed();
                logic().draining(drainTimeLeft());
            });
        }
        return drained.completeOnTimeout(null, time.toNanos(), TimeUnit.NANOSECONDS);
    }

    /** True from {@link #drain} on. */
    public boolean isDraining() {
        return draining;
    }

    public int roomCount() {
        return roomsById.size();
    }

    /** Ends every room and then every connection. The result completes when the last one has gone. */
    public CompletableFuture<Void> shutDown() {
        strand.post(() -> {
            closed = true;
            for (Room room : roomsById.values()) {
                room.strand.post(() -> room.close(RoomLogic.Ending.SERVER_CLOSED));
            }
            onRoomsClosed();
        });
        return gone;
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
    LobbyLogic logic() {
        return Objects.requireNonNull(logic);
    }

    @Override
    boolean isClosed() {
        return closed;
    }

    @Override
    void wake(boolean tick, long deadlineNanos) {
        if (!closed) {
            catchUp(tick);
        }
    }

    @Override
    void receive(Session session) {
        if (roomless.add(session)) {
            logic().stage().arrived(session);
            logic().stage().welcomed(session);
        }
    }

    @Override
    void leave(Session session, Place next, Runnable then) {
        if (roomless.remove(session)) {
            logic().stage().departed(session);
        }
        handOver(session, next, then);
    }

    /** From any thread. */
    @Nullable
    Room room(long id) {
        return roomsById.get(id);
    }

    /** From any thread. */
    long lastRoomId() {
        return lastRoomId;
    }

    Lanes lanes() {
        return lanes;
    }

    int nameBytes() {
        return limits.nameBytes();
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

    long nanoTime() {
        return nanoClock.getAsLong();
    }

    /** Finds or creates the room that a session asks for, and hands the session to it. */
    void route(Session session, JoinRequest request) {
        assert strand.isOwner();
        Room room = find(request);
        if (closed) {
            refuse(session, request, Refusal.STOPPING, SHUTTING_DOWN);
        } else if (room != null) {
            room.take(session, () -> room.apply(session, request));
        } else if (request instanceof JoinRequest.ByName byName) {
            create(session, byName);
        } else {
            refuse(session, request, Refusal.NO_SUCH_ROOM, NO_SUCH_ROOM);
        }
    }

    /** From any place that has the session in hand. */
    void refuse(Session session, JoinRequest request, Refusal refusal, String reason) {
        meters.count(refusal);
        session.send(Frames.rejected(request.kind(), reason), true);
        session.home().resume(session);
    }

    /** The last step of a session, which is never put to rest again. */
    void remove(Session session) {
        assert strand.isOwner();
        try {
            logic().disconnected(session);
            logic().forget(session);
        } finally {
            members.remove(session.id());
            Resumption resumption = session.resumption();
            if (resumption != null) {
                // It may have been ended from outside, or have opted in with a frame that outlived its connection.
                resumption.close("the session has ended");
            }
            finishIfEmpty();
        }
    }

    void unlist(Room room) {
        roomsById.remove(room.id());
        roomsByName.remove(room.name());
        room.creatorsQuota.openRooms--;
        onRoomsClosed();
    }

    private @Nullable Room find(JoinRequest request) {
        return request instanceof JoinRequest.ByName byName
                ? roomsByName.get(byName.name().text())
                : roomsById.get(((JoinRequest.ById) request).roomId());
    }

    private void create(Session creator, JoinRequest.ByName request) {
        if (creator.quota == null) {
            creator.quota = new RoomQuota(roomsPerMinute, nanoTime());
        }
        RoomQuota quota = creator.quota;
        if (draining) {
            refuse(creator, request, Refusal.STOPPING, SHUTTING_DOWN);
        } else if (roomsById.size() >= limits.rooms()) {
            refuse(creator, request, Refusal.ROOMS, "server has too many rooms; join one or try again later");
        } else if (quota.openRooms >= limits.roomsPerConnection()) {
            refuse(creator, request, Refusal.ROOMS_PER_CONNECTION, "too many of the rooms you created are still open");
        } else if (!quota.creations.take(1, nanoTime())) {
            refuse(creator, request, Refusal.ROOMS_PER_MINUTE, TOO_FAST);
        } else if (!creationsByAddress.take(creator.address(), nanoTime())) {
            refuse(creator, request, Refusal.ROOMS_PER_MINUTE_PER_ADDRESS, TOO_FAST);
        } else {
            openRoom(creator, request, quota);
        }
    }

    private void openRoom(Session creator, JoinRequest.ByName request, RoomQuota quota) {
        RoomSpec spec = logic().configureRoom(creator, request.name());
        logic().release(creator);
        if (!spec.open()) {
            refuse(creator, request, Refusal.JOIN_REFUSED, "room is closed");
            return;
        }
        Room room = new Room(this, lastRoomId + 1, request.name().text(), spec, quota);
        quota.openRooms++;
        roomsByName.put(room.name(), room);
        roomsById.put(room.id(), room);
        lastRoomId = room.id();
        room.take(creator, () -> room.open(game, creator, request));
    }

    /** Takes a stop its next step if no room is left. */
    private void onRoomsClosed() {
        if (draining && roomsById.isEmpty()) {
            drained.complete(null);
        }
        if (closed && roomsById.isEmpty()) {
            members.values().forEach(session -> session.link().close(SHUTTING_DOWN));
            finishIfEmpty();
        }
    }

    private void finishIfEmpty() {
        if (closed && roomsById.isEmpty() && members.isEmpty()) {
            gone.complete(null);
        }
    }
}
