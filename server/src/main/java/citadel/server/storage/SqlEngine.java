package citadel.server.storage;

import citadel.server.config.PostgresUrl;
import citadel.server.config.StorageSettings;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collection;
import javax.sql.DataSource;

/** What differs between SQLite and PostgreSQL. Its {@code toString} says where the database is, with no password. */
interface SqlEngine {
    /** The engine that the settings choose. Its driver is loaded only by {@link #open}. */
    static SqlEngine of(StorageSettings settings) {
        PostgresUrl url = settings.url();
        return url == null ? new SqliteEngine(settings.dataDir()) : new PostgresEngine(url);
    }

    /**
     * Loads the driver, and makes the database's file if it needs one. Connections commit each statement by itself.
     *
     * @param timeout for connecting and for locks; also for answers, unless it is for a long job such as an import
     */
    DataSource open(Duration timeout, boolean isLongJob) throws SQLException;

    /** Whether it is known that there is no database yet. It loads no driver. */
    boolean isAbsent();

    /** The SQL type of a string of bytes. */
    String bytesType();

    /** The names of the tables that bear on whether the database is ours. */
    String tablesQuery();

    /** Gives a database that is ours, or empty, the settings that it keeps. */
    void adopt(Connection connection) throws SQLException;

    /** Begins a transaction that only one connection at a time can be in, even before any table exists. */
    void beginSchemaChange(Connection connection) throws SQLException;

    /** Begins a transaction during which nobody else changes any entry. */
    void beginImport(Connection connection) throws SQLException;

    /** Begins a transaction whose reads all see one moment, and which holds up no writer. */
    void beginSnapshot(Connection connection) throws SQLException;

    /**
     * Begins a transaction during which nobody else changes or makes these keys. It may give those that are missing an
     * empty value, so the caller must write or delete each missing key before it commits.
     */
    void beginWrite(Connection connection, Collection<byte[]> keys, Duration timeout) throws SQLException;

    /** Selects the keys and values from one key up to another, with a limit. It need not go far past a page's bytes. */
    String pageQuery();

    /** Whether the database is at work, and has refused only what this transaction held. */
    boolean isRejection(SQLException failure);

    /** Whether a commit that failed in this way has certainly not taken effect. */
    boolean isRolledBack(SQLException failure);

    /** The cause in one line, for the script and the log. */
    String describe(SQLException failure);
}
