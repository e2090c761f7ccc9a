package citadel.engine.room;

import citadel.api.Game;
import citadel.api.GameException;
import citadel.engine.logic.Backends;
import citadel.engine.logic.GameHost;
import citadel.engine.maps.MapSource;
import citadel.engine.metrics.Metrics;
import citadel.engine.scheduler.RoomLanes;
import citadel.engine.scheduler.Strand;
import citadel.engine.session.Session;
import citadel.engine.settings.EngineSettings;
import java.time.Duration;
import java.time.Instant;
import java.util.Queue;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * The real lobby and rooms with no threads and no sockets, for tests, fuzzing and benchmarks. Nothing runs until the
 * caller says so, and the clock moves only when told. Connect clients through {@link #rooms()}. Not thread-safe, though
 * a room's executor may be used from other threads.
 */
public final class ManualEngine implements AutoCloseable {
    /** The date and time at which a run begins, unless it is given another. */
    public static final Instant START = Instant.parse("2030-01-01T00:00:00Z");

    private final Queue<Runnable> turns = new ConcurrentLinkedQueue<>();
    private final Metrics metrics = new Metrics();
    private final long tickNanos;
    private final long snapshotNanos;
    private final boolean resumes;
    private final GameHost host;
    private final RoomManager rooms;
    private long nanos;

    /** Starts the game at {@link #START}, with the seed 0. */
    public ManualEngine(Game game, EngineSettings settings, MapSource maps) throws GameException {
        this(game, settings, maps, START, 0, Backends.NONE);
    }

    /** Starts the game and opens its lobby. The same date and seed give the same run. */
    public ManualEngine(Game game, EngineSettings settings, MapSource maps, Instant start, long seed, Backends backends)
            throws GameException {
        // Unlike the newer generators, this one is safe on the other threads that a game may have.
        Random random = new Random(new SplittableRandom(seed).nextLong());
        var sources = new GameHost.Sources(this::nanoTime, () -> start.plusNanos(nanos), () -> random);
        resumes = !settings.rooms().resumeGrace().isZero();
        tickNanos = settings.tickPeriod().toNanos();
        snapshotNanos = settings.sync().snapshotPeriod().toNanos();
        host = GameHost.start(game, settings, maps, sources, metrics, backends);
        try {
            // One object, since a move to another lane, which a slow turn causes, would also end a turn.
            Strand.UntimedLane lane = turns::add;
            RoomLanes lanes = new RoomLanes(lane, lane, lane, lane);
            rooms = new RoomManager(host, lanes, this::nanoTime, settings, metrics, Topology.singleNode());
        } catch (GameException e) {
            host.close();
            throw e;
        }
    }

    public RoomManager rooms() {
        return rooms;
    }

    /** The game's store and its recent faults. */
    public GameHost host() {
        return host;
    }

    public Metrics metrics() {
        return metrics;
    }

    /** Lets a session resume, with no RPC that the game could see or drop. Returns its token, or null if none may resume. */
    public @Nullable String allowResume(Session session) {
        return resumes ? rooms.resumes.tokenOf(session) : null;
    }

    /** The time since the start. */
    public long nanoTime() {
        return nanos;
    }

    /** Runs the lobby and the rooms until none has anything left to do. Returns whether any had. */
    public boolean runUntilIdle() {
        boolean ran = !turns.isEmpty();
        for (Runnable turn = turns.poll(); turn != null; turn = turns.poll()) {
            turn.run();
        }
        return ran;
    }

    /** Moves the clock to the next tick, and runs it. */
    public void tick() {
        advance(Duration.ofNanos(next(tickNanos) - nanos));
    }

    /** Moves the clock on, and runs each tick and snapshot that falls due on the way, as a server's ticker would. */
    public void advance(Duration time) {
        long end = nanos + time.toNanos();
        runUntilIdle();
        for (long due = nextDueNanos(); due <= end; due = nextDueNanos()) {
            nanos = due;
            rooms.advance(due, due % tickNanos == 0);
            runUntilIdle();
        }
        nanos = Math.max(nanos, end);
    }

    /** Moves the clock on with no ticks, as if the process had been paused. */
    public void skip(Duration time) {
        nanos += time.toNanos();
    }

    /** Ends every room and asks every connection to close. The result completes once they all have. */
    public CompletableFuture<Void> shutDown() {
        CompletableFuture<Void> gone = rooms.shutdown().stop();
        runUntilIdle();
        return gone;
    }

    /** Shuts down, and closes the game. */
    @Override
    public void close() {
        var unused = shutDown();
        host.close();
    }

    /** When the next tick or snapshot is due. As on a server, snapshots go with ticks if their periods allow it. */
    public long nextDueNanos() {
        return snapshotNanos % tickNanos == 0 ? next(tickNanos) : Math.min(next(tickNanos), next(snapshotNanos));
    }

    private long next(long periodNanos) {
        return (nanos / periodNanos + 1) * periodNanos;
    }
}
