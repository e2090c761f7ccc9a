package citadel.server.storage;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The pool of connections. It opens the database on first use, and tries again on each use until that works. Thread-safe. */
final class ConnectionPool implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ConnectionPool.class);

    interface Work<T> {
        T run(Entries entries) throws SQLException;
    }

    final SqlEngine engine;
    /** For one wait. It is less than a call's whole time, so that the call can report the real cause. */
    final Duration waitLimit;

    private final int size;
    private final AtomicBoolean hasWarned = new AtomicBoolean();
    private volatile @Nullable HikariDataSource pool;
    private volatile boolean isClosed;

    ConnectionPool(SqlEngine engine, int size, Duration timeout) {
        this.engine = engine;
        this.size = size;
        waitLimit = timeout.multipliedBy(4).dividedBy(5);
    }

    /** Whether there is nothing to read, since no write has made the database yet. The log is told once. */
    boolean isAbsent() {
        boolean isAbsent = pool == null && engine.isAbsent();
        if (isAbsent && !hasWarned.getAndSet(true)) {
            LOG.atWarn()
                    .addKeyValue("database", engine)
                    .log("there is no database yet, so citadel.db starts empty; if the game should have data, stop the"
                            + " server and check its working directory, runtime.data_dir and storage.url");
        }
        return isAbsent;
    }

    /** Runs work on a connection. If it fails, any transaction that it has begun is rolled back. */
    <T> T use(Work<T> work) throws SQLException {
        HikariDataSource open = pool();
        Connection connection = open.getConnection();
        boolean isReusable = false;
        try {
            T result = work.run(new Entries(engine, connection, (int) waitLimit.toSeconds() + 1));
            isReusable = true;
            return result;
        } catch (SQLException e) {
            // After a failover, for one, the connection leads to a server that will never take writes again.
            isReusable = rollBack(connection) && engine.isRejection(e);
            throw e;
        } finally {
            if (isReusable) {
                connection.close();
            } else {
                open.evictConnection(connection);
            }
        }
    }

    /** Whether a connection that had worked has broken, as when PostgreSQL restarts, so that another may do. */
    boolean isBroken(SQLException failure) {
        return pool != null
                && !(failure instanceof SQLTransientConnectionException)
                && String.valueOf(failure.getSQLState()).matches("08...|57P0[12]");
    }

    String describe(SQLException failure) {
        if (failure instanceof SQLTransientConnectionException) {
            return failure.getCause() instanceof SQLException cause
                    ? engine.describe(cause)
                    : "the database did not take a connection in time";
        }
        return failure instanceof Schema.Unusable ? String.valueOf(failure.getMessage()) : engine.describe(failure);
    }

    private static boolean rollBack(Connection connection) {
        try {
            Entries.execute(connection, "ROLLBACK");
            return true;
        } catch (SQLException e) {
            return false;
        }
    }

    private synchronized HikariDataSource pool() throws SQLException {
        HikariDataSource open = pool;
        if (open != null) {
            return open;
        }
        // For the warning, if the game's first call is a write.
        var unused = isAbsent();
        DataSource source = engine.open(waitLimit, false);
        try (Connection connection = source.getConnection()) {
            Schema.prepare(engine, connection);
        }
        HikariConfig config = new HikariConfig();
        config.setPoolName("citadel-db");
        config.setDataSource(source);
        config.setMaximumPoolSize(size);
        config.setMinimumIdle(0);
        config.setConnectionTimeout(waitLimit.toMillis());
        config.setValidationTimeout(Math.max(250, waitLimit.toMillis() / 4));
        config.setInitializationFailTimeout(-1);
        open = new HikariDataSource(config);
        pool = open;
        if (isClosed) {
            open.close();
        }
        LOG.atInfo().addKeyValue("database", engine).log("database opened");
        return open;
    }

    /** It does not wait for a thread that is still opening the database. */
    @Override
    public void close() {
        isClosed = true;
        HikariDataSource open = pool;
        if (open != null) {
            open.close();
        }
    }
}
