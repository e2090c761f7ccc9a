package citadel.server.storage;

import citadel.api.DatabaseException;
import citadel.api.DatabaseException.Reason;
import citadel.engine.db.DatabaseBackend;
import citadel.engine.db.KeyRange;
import citadel.engine.db.MemoryDatabase;
import citadel.engine.db.StoredValues;
import citadel.engine.metrics.Metrics;
import citadel.server.config.StorageSettings;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A server's database. One thread writes, taking all the writes that wait as a {@link WriteGroup}, and a few others read.
 * A timer fails each call whose time is up, whatever those threads are waiting for. No thread is started, and no driver
 * loaded, before the first call. Overflow rule: a new call fails. Thread-safe.
 */
public final class SqlDatabase implements DatabaseBackend, AutoCloseable {
    /** For the calls of all rooms together. */
    public static final int MAX_CALLS = 65_536;

    public static final int MAX_BYTES = 128 << 20;

    private static final Logger LOG = LoggerFactory.getLogger(SqlDatabase.class);
    private static final int READERS = 4;
    private static final int SCANNERS = 2;
    private static final int GROUP_KEYS = 256;
    private static final int GROUP_BYTES = 4 << 20;

    private final Duration timeout;
    private final ConnectionPool connections;
    private final DatabaseMeters meters;
    private final ExecutorService writer = Executors.newSingleThreadExecutor(threads("write"));
    private final ExecutorService readers = Executors.newFixedThreadPool(READERS, threads("read"));
    /** For lists and rankings, which can take long, so that they hold up no room's gets and updates. */
    private final ExecutorService scanners = Executors.newFixedThreadPool(SCANNERS, threads("scan"));

    private final ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(1, threads("timer"));
    /** It adds a thread while one waits for a future, and its idle threads end by themselves. */
    private final Executor callbacks = new ForkJoinPool(2);

    private final Queue<WriteGroup.Member> writes = new ArrayDeque<>();
    private int calls;
    private long bytes;
    private boolean isWriting;
    private boolean isClosed;

    public SqlDatabase(StorageSettings settings, Metrics metrics) {
        SqlEngine engine = SqlEngine.of(settings);
        timeout = settings.timeout();
        connections = new ConnectionPool(engine, 1 + READERS + SCANNERS, timeout);
        meters = new DatabaseMeters(metrics, engine, this::calls);
        timer.setRemoveOnCancelPolicy(true);
    }

    /** What a node of a cluster has in place of a database, since a file for each node would split the game's data. */
    public static DatabaseBackend forClusterWithoutUrl() {
        LOG.info("this node has no storage.url, so calls of citadel.db will fail");
        MemoryDatabase none = new MemoryDatabase();
        none.resume(
                new DatabaseException(
                        Reason.UNAVAILABLE,
                        "the nodes of a cluster must share one database; set storage.url or CITADEL_STORAGE_URL to PostgreSQL's"));
        return none;
    }

    @Override
    public CompletableFuture<List<byte[]>> read(List<String> keys) {
        return query(readers, Collections.nCopies(keys.size(), StoredValues.MISSING), entries -> {
            Map<String, byte[]> values = entries.read(keys);
            return keys.stream()
                    .map(key -> values.getOrDefault(key, StoredValues.MISSING))
                    .toList();
        });
    }

    @Override
    public CompletableFuture<Rows> list(KeyRange range, int limit) {
        return query(scanners, new Rows(List.of(), false), entries -> entries.page(range, limit));
    }

    @Override
    public CompletableFuture<List<Row>> top(String prefix, int count) {
        return query(scanners, List.of(), entries -> entries.top(prefix, count));
    }

    @Override
    public synchronized CompletableFuture<List<byte[]>> write(Write write) {
        PendingCall<List<byte[]>> call = new PendingCall<>(write.bytes());
        if (admit(call, meters.writes)) {
            writes.add(new WriteGroup.Member(write, call));
            if (!isWriting) {
                isWriting = true;
                writer.execute(this::writeAll);
            }
        }
        return call.result;
    }

    @Override
    public synchronized CompletableFuture<Void> delay(Duration time) {
        CompletableFuture<Void> done = new CompletableFuture<>();
        if (!isClosed) {
            var unused = timer.schedule(() -> done.complete(null), time.toNanos(), TimeUnit.NANOSECONDS);
        }
        return done;
    }

    @Override
    public Executor callbacks() {
        return callbacks;
    }

    /** Lets the calls that have been made finish, within their time limit, and refuses new ones. */
    @Override
    public void close() {
        synchronized (this) {
            isClosed = true;
        }
        // The timer's thread ends once the calls' own limits have passed or been cancelled.
        List.of(writer, readers, scanners, timer).forEach(ExecutorService::shutdown);
        try {
            var unused = timer.awaitTermination(timeout.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        connections.close();
    }

    /** @param ifAbsent the answer while there is no database, which a read does not make */
    private synchronized <T> CompletableFuture<T> query(Executor threads, T ifAbsent, ConnectionPool.Work<T> work) {
        PendingCall<T> call = new PendingCall<>(0);
        if (admit(call, meters.reads)) {
            threads.execute(() -> guard(List.of(call), () -> {
                if (connections.isAbsent()) {
                    call.result.complete(ifAbsent);
                }
                answer(call, work, true);
            }));
        }
        return call.result;
    }

    private <T> void answer(PendingCall<T> call, ConnectionPool.Work<T> work, boolean mayReconnect) {
        try {
            if (!call.result.isDone()) {
                call.result.complete(connections.use(work));
            }
        } catch (SQLException e) {
            if (mayReconnect && connections.isBroken(e)) {
                answer(call, work, false);
            } else {
                fail(call, connections.describe(e));
            }
        }
    }

    private void writeAll() {
        try {
            writeGroups();
        } catch (RuntimeException | Error e) {
            // Even after a full heap, the next write must start this again.
            synchronized (this) {
                isWriting = false;
            }
            throw e;
        }
    }

    private void writeGroups() {
        for (List<WriteGroup.Member> next = nextGroup(); !next.isEmpty(); next = nextGroup()) {
            List<WriteGroup.Member> members = next;
            guard(
                    members.stream().map(WriteGroup.Member::call).toList(),
                    () -> new WriteGroup(connections, meters, members).run(true));
        }
    }

    private synchronized List<WriteGroup.Member> nextGroup() {
        List<WriteGroup.Member> group = new ArrayList<>();
        int keys = 0;
        long size = 0;
        while (!writes.isEmpty() && keys < GROUP_KEYS && size < GROUP_BYTES) {
            WriteGroup.Member next = writes.remove();
            group.add(next);
            keys += next.write().keys().size();
            size += next.write().bytes();
        }
        isWriting = !group.isEmpty();
        return group;
    }

    /** Runs the work for some calls, and frees their places in the queue. */
    private void guard(List<? extends PendingCall<?>> served, Runnable work) {
        try {
            work.run();
        } catch (RuntimeException | LinkageError | OutOfMemoryError e) {
            LOG.debug("the database's driver failed", e);
            served.forEach(call -> fail(call, "the database's driver failed: " + e));
        } finally {
            synchronized (this) {
                calls -= served.size();
                bytes -= served.stream().mapToLong(call -> call.bytes).sum();
            }
        }
    }

    private boolean admit(PendingCall<?> call, DatabaseMeters.Series series) {
        if (isClosed) {
            call.fail(Reason.UNAVAILABLE, "the server has stopped");
            return false;
        }
        if (calls == MAX_CALLS || bytes + call.bytes > MAX_BYTES) {
            meters.countRefusal();
            call.fail(
                    Reason.BUSY,
                    "the database is behind: " + MAX_CALLS + " calls, or " + (MAX_BYTES >> 20)
                            + " MiB, may wait for it");
            return false;
        }
        calls++;
        bytes += call.bytes;
        long start = System.nanoTime();
        Future<?> limit = timer.schedule(
                () -> fail(call, "the database did not answer within " + timeout.toMillis() + " ms"),
                timeout.toNanos(),
                TimeUnit.NANOSECONDS);
        var unused = call.result.whenComplete((value, failure) -> {
            limit.cancel(false);
            meters.count(series, System.nanoTime() - start, failure);
        });
        return true;
    }

    private void fail(PendingCall<?> call, String problem) {
        meters.logFailure(problem);
        call.fail(Reason.UNAVAILABLE, problem);
    }

    private synchronized int calls() {
        return calls;
    }

    private static ThreadFactory threads(String job) {
        return task -> {
            Thread thread = new Thread(task, "citadel-db-" + job);
            thread.setDaemon(true);
            return thread;
        };
    }
}
