package citadel.testkit;

import citadel.api.Message;
import citadel.api.PlainValue;
import citadel.api.Room;
import citadel.api.Scope;
import citadel.api.Store;
import citadel.engine.room.ManualEngine;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The server's own lobby and rooms, with no sockets and no threads, and with a clock that the test moves. Every call
 * returns only when the rooms have done all that follows from it. Use one engine from one thread.
 *
 * <p>An error in a hook, which a server would only log, fails the call that led to it.
 */
public final class TestEngine implements AutoCloseable {
    /** The date and time at which a test begins, unless its builder is given another. */
    public static final Instant START_TIME = ManualEngine.START;

    /** For the game's messages that all the fake players together have received and the test has not taken. */
    private static final int MAX_UNREAD_BYTES = 128 << 20;

    private static final int MESSAGE_OVERHEAD_BYTES = 64;

    /** The rooms finish their work, logouts wait for a busy lobby, and then the lobby finishes its own. */
    private static final Duration MAX_STOP_TIME = Scope.MAX_FINISH_TIME.multipliedBy(3);

    final ManualEngine engine;
    private final FaultWatch faults;
    private final FakeTransport http;
    private final TestDatabase database;
    private final List<TestConnection> connections = new ArrayList<>();
    private final @Nullable Duration timeLimit;
    private final long startNanos = System.nanoTime();
    private long unreadBytes;
    private boolean closed;

    TestEngine(
            ManualEngine engine,
            FakeTransport http,
            TestDatabase database,
            boolean allowsErrors,
            @Nullable Duration timeLimit) {
        this.timeLimit = timeLimit;
        this.engine = engine;
        this.http = http;
        this.database = database;
        http.nanoClock = engine::nanoTime;
        faults = new FaultWatch(engine.host(), allowsErrors);
    }

    /** Begins with no maps, and with the server's default settings. */
    public static TestEngineBuilder builder() {
        return new TestEngineBuilder();
    }

    /** Logs in a guest, who is then in no room. */
    public FakePlayer connect() {
        return connect(null);
    }

    /** Logs in a player as if its token had this user id, or a guest if that is null. */
    public FakePlayer connect(@Nullable String userId) {
        return connect(userId, Map.of());
    }

    /**
     * As {@link #connect(String)}, with claims. It runs ticks if the game's answer has to wait.
     *
     * @param claims a map or a table, as {@link PlainValue#of} takes it. A user's id is added as {@code sub}.
     * @throws AssertionError if the login is refused
     */
    public FakePlayer connect(@Nullable String userId, Object claims) {
        return startLogin(userId, claims).player();
    }

    /** Begins a login, with no time passing. Use it to test a refusal, or to act while the game has yet to decide. */
    public PendingLogin startLogin(@Nullable String userId, Object claims) {
        return new PendingLogin(this, open(userId, claims));
    }

    /** Logs in a client whose frames the test writes and reads itself. */
    public TestConnection openConnection(@Nullable String userId) {
        return open(userId, Map.of());
    }

    private TestConnection open(@Nullable String userId, Object claims) {
        PlainValue given = PlainValue.of(claims);
        if (given.type() != PlainValue.Type.TABLE || (userId == null && !given.equals(PlainValue.EMPTY_TABLE))) {
            throw new IllegalArgumentException("claims must be a table, which for a guest is empty");
        }
        PlainValue all = userId == null || !given.get("sub").isNil() ? given : given.with("sub", userId);
        TestConnection connection =
                new TestConnection(this, link -> engine.rooms().connect(link, userId, () -> all, null));
        connections.add(connection);
        settle();
        return connection;
    }

    /** Moves the clock to the next tick, and runs that tick in the lobby and in every room. */
    public void tick() {
        http.requireNotAnswering();
        engine.tick();
        settle();
    }

    /** Moves the clock on, and runs every tick on the way. */
    public void advance(Duration time) {
        http.requireNotAnswering();
        long end = engine.nanoTime() + time.toNanos();
        while (engine.nanoTime() < end) {
            // Players answer between two snapshots, as clients with no latency would.
            engine.advance(Duration.ofNanos(Math.min(engine.nextDueNanos(), end) - engine.nanoTime()));
            settle();
        }
    }

    /**
     * Runs ticks until the condition holds.
     *
     * @throws AssertionError if it does not hold within that much of the game's time
     */
    public void advanceUntil(BooleanSupplier condition, Duration limit) {
        if (!tickUntil(condition, limit)) {
            throw new AssertionError("the condition did not hold within " + limit.toMillis() + " ms of game time");
        }
    }

    /** Runs the tasks that the test or another thread has given to a room's executor. No time passes. */
    public void settle() {
        http.requireNotAnswering();
        runUntilIdle();
        http.failIfBackendFailed();
        database.failIfCalledEndlessly();
        faults.failOnNewError();
        if (timeLimit != null && System.nanoTime() - startNanos > timeLimit.toNanos()) {
            throw new AssertionError("the test has run for more than " + timeLimit.toMillis() + " ms of real time");
        }
        if (unreadBytes > MAX_UNREAD_BYTES) {
            throw new AssertionError("the players have more than " + (MAX_UNREAD_BYTES >> 20)
                    + " MiB of messages that the test has not taken");
        }
    }

    /**
     * Waits in real time for another thread to bring about the condition, as through {@link Room#whenDone}. The game's
     * clock stands still meanwhile.
     *
     * @throws AssertionError if it does not hold within that time
     */
    public void await(BooleanSupplier condition, Duration limit) {
        long start = System.nanoTime();
        for (settle(); !condition.getAsBoolean(); settle()) {
            if (System.nanoTime() - start > limit.toNanos()) {
                throw new AssertionError("the condition did not hold within " + limit.toMillis() + " ms of real time");
            }
            LockSupport.parkNanos(1_000_000);
        }
    }

    /** Begins a drain, as a server does before it stops: the game's drain hooks run, and no new room opens. */
    public void drain(Duration timeLeft) {
        var unused = engine.rooms().shutdown().drain(timeLeft);
        settle();
    }

    /** The game's time since the start. */
    public Duration elapsed() {
        return Duration.ofNanos(engine.nanoTime());
    }

    /**
     * Runs a function as a hook of an open room would run, so that it may read and change the room's world. What it
     * throws is thrown here.
     */
    public <T extends @Nullable Object> T inRoom(long roomId, Function<Room, T> function) {
        AtomicReference<T> result = new AtomicReference<>();
        var done = engine.rooms().registry().look(roomId, room -> {
            result.set(function.apply(room));
            return true;
        });
        settle();
        Throwable failure = done.handle((ran, thrown) -> thrown).join();
        if (failure != null) {
            if (failure.getCause() instanceof RuntimeException exception) {
                throw exception;
            }
            throw failure.getCause() instanceof Error error ? error : new AssertionError(failure);
        }
        if (done.join().isEmpty()) {
            throw new AssertionError("there is no open room " + roomId);
        }
        return uncheckedValue(result);
    }

    /** Replaces what answers the game's HTTP requests, as for a backend that goes down. */
    public void setBackend(FakeBackend backend) {
        http.backend = backend;
    }

    /** Acts as the game's backend, which can create and close rooms and call {@code onAdmin}. */
    public AdminClient admin() {
        return new AdminClient(this);
    }

    /** The game's database, which is empty at the start unless the builder was given one. */
    public TestDatabase db() {
        return database;
    }

    /** The store that all rooms share. */
    public Store store() {
        return engine.host().store();
    }

    /** The latest distinct errors of the game, newest first, each as {@code "hook: message"}. */
    public List<String> errors() {
        return faults.describe(false);
    }

    /** As {@link #errors}, for the warnings that a server would log about the game. */
    public List<String> warnings() {
        return faults.describe(true);
    }

    /**
     * One series of the server's {@code /metrics}, such as {@code citadel_refusals_total{reason="rooms"}}.
     *
     * @throws AssertionError if there is no such series
     */
    public double metric(String series) {
        return engine.metrics()
                .scrape()
                .lines()
                .filter(line -> line.startsWith(series + " "))
                .mapToDouble(line -> Double.parseDouble(line.substring(series.length() + 1)))
                .findFirst()
                .orElseThrow(() -> new AssertionError("there is no series " + series));
    }

    /**
     * Ends every room and connection, with their hooks, and closes the game. As on a server, time passes while those hooks
     * are saving. That they run out of it is no error here, so that a test may end in an outage.
     */
    @Override
    public void close() {
        if (!closed) {
            closed = true;
            try {
                CompletableFuture<Void> stopped = engine.shutDown();
                long end = engine.nanoTime() + MAX_STOP_TIME.toNanos();
                for (runUntilIdle(); !stopped.isDone() && engine.nanoTime() < end; runUntilIdle()) {
                    engine.tick();
                }
            } finally {
                engine.close();
            }
            http.failIfBackendFailed();
            faults.failOnNewErrorAtStop();
        }
    }

    /** Returns whether the condition came to hold within that much of the game's time. */
    boolean tickUntil(BooleanSupplier condition, Duration limit) {
        long end = engine.nanoTime() + limit.toNanos();
        while (!condition.getAsBoolean()) {
            if (engine.nanoTime() >= end) {
                return false;
            }
            tick();
        }
        return true;
    }

    /** @param sign 1 when a player gets the message, and -1 when the test takes it */
    void countUnread(Message message, int sign) {
        unreadBytes += sign * ((long) message.frame().length + MESSAGE_OVERHEAD_BYTES);
    }

    private void runUntilIdle() {
        engine.runUntilIdle();
        boolean busy = true;
        while (busy) {
            busy = answerAll();
            busy |= http.runDueTasks();
            busy |= engine.runUntilIdle();
        }
    }

    private boolean answerAll() {
        boolean answered = false;
        for (TestConnection connection : connections) {
            answered |= connection.answer();
        }
        return answered;
    }

    @SuppressWarnings("NullAway") // It is null only if T allows null.
    private static <T extends @Nullable Object> T uncheckedValue(AtomicReference<T> reference) {
        return reference.get();
    }
}
