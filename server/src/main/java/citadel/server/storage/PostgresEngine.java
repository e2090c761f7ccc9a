package citadel.server.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.api.Database;
import citadel.api.PlainValue;
import citadel.server.config.PostgresUrl;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import javax.sql.DataSource;
import org.postgresql.ds.PGSimpleDataSource;

/** PostgreSQL, which the nodes of a cluster share. It sets nothing for longer than a transaction, so a pooler may be used. */
final class PostgresEngine implements SqlEngine {
    /** The id of the advisory lock for changes of the schema: "citadel" in ASCII. */
    private static final long SCHEMA_LOCK = 0x6369746164656cL;

    private static final String BEGIN = "BEGIN ISOLATION LEVEL READ COMMITTED;"
            + " SELECT set_config('synchronous_commit', 'on', true) WHERE current_setting('synchronous_commit') = 'off';";

    /** Every node locks in the order of the keys, so there are no deadlocks. A missing key gets a row to lock. */
    private static final String LOCK_KEYS = " INSERT INTO citadel_entries (key, value)"
            + " SELECT key, '' FROM unnest(?) AS key ORDER BY key ON CONFLICT (key) DO UPDATE SET value = '' WHERE false";

    private static final String DISK_FULL = "53100";

    private final PostgresUrl url;

    PostgresEngine(PostgresUrl url) {
        this.url = url;
    }

    @Override
    public DataSource open(Duration timeout, boolean isLongJob) throws SQLException {
        PGSimpleDataSource source = new PGSimpleDataSource();
        source.setServerNames(new String[] {url.host().contains(":") ? "[" + url.host() + "]" : url.host()});
        source.setPortNumbers(new int[] {url.port()});
        source.setDatabaseName(url.database());
        source.setUser(url.user());
        if (url.password() != null) {
            source.setPassword(new String(url.password().bytes(), UTF_8));
        }
        int seconds = (int) timeout.toSeconds() + 1;
        source.setConnectTimeout(seconds);
        source.setLoginTimeout(2 * seconds);
        source.setCancelSignalTimeout(1);
        // A call has failed by then. This only frees its thread.
        source.setSocketTimeout(isLongJob ? 0 : seconds + 1);
        source.setTcpKeepAlive(true);
        // Otherwise an error would quote the values of a failed statement.
        source.setLogServerErrorDetail(false);
        source.setApplicationName("citadel");
        for (Map.Entry<String, String> option : url.options().entrySet()) {
            String value = option.getValue();
            switch (option.getKey()) {
                case "application_name" -> source.setApplicationName(value);
                case "channel_binding" -> source.setProperty("channelBinding", value);
                case "pgbouncer" -> source.setPrepareThreshold(0);
                default -> source.setProperty(option.getKey(), value);
            }
        }
        if ("system".equals(url.options().get("sslrootcert"))) {
            source.setSslfactory("org.postgresql.ssl.DefaultJavaSSLFactory");
            source.setSslMode("verify-full");
        }
        return source;
    }

    @Override
    public boolean isAbsent() {
        return false;
    }

    @Override
    public String bytesType() {
        return "bytea";
    }

    /** The database may have other programs' tables too. */
    @Override
    public String tablesQuery() {
        return "SELECT tablename FROM pg_tables WHERE schemaname = ANY (current_schemas(false))"
                + " AND tablename IN ('citadel_schema', 'citadel_entries')";
    }

    @Override
    public void adopt(Connection connection) {}

    @Override
    public void beginSchemaChange(Connection connection) throws SQLException {
        Entries.execute(connection, BEGIN + " SELECT pg_advisory_xact_lock(" + SCHEMA_LOCK + ")");
    }

    @Override
    public void beginImport(Connection connection) throws SQLException {
        Entries.execute(connection, BEGIN + " LOCK TABLE citadel_entries IN EXCLUSIVE MODE");
    }

    @Override
    public void beginSnapshot(Connection connection) throws SQLException {
        Entries.execute(connection, "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY");
    }

    @Override
    public void beginWrite(Connection connection, Collection<byte[]> keys, Duration timeout) throws SQLException {
        String sql = BEGIN
                + " SET LOCAL statement_timeout = " + timeout.toMillis() + ";"
                // A node that is frozen or cut off must not keep its locks.
                + " SET LOCAL idle_in_transaction_session_timeout = " + timeout.toMillis() + ";"
                // A plan that was made while the table was small would go on reading all of it.
                + " SET LOCAL enable_seqscan = off;"
                + LOCK_KEYS;
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setArray(1, connection.createArrayOf("bytea", keys.toArray(byte[][]::new)));
            statement.execute();
        }
    }

    /** The driver fetches all rows at once, so the query itself stops one row after a full page. */
    @Override
    public String pageQuery() {
        return "SELECT key, value FROM (SELECT key, value,"
                + " sum(octet_length(value)) OVER (ORDER BY key) - octet_length(value) AS earlier"
                + " FROM (" + Entries.RANGE_QUERY + ") AS page) AS sized"
                + " WHERE earlier < " + (Database.MAX_PAGE_BYTES + PlainValue.MAX_SHARED_BYTES) + " ORDER BY key";
    }

    /** Bad data, a constraint, a full disk, a limit of the program, or a trigger's refusal. */
    @Override
    public boolean isRejection(SQLException failure) {
        return String.valueOf(failure.getSQLState()).matches("(22|23|54|P0)...|" + DISK_FULL);
    }

    /** A disk that fills during a commit may already have taken its record. */
    @Override
    public boolean isRolledBack(SQLException failure) {
        return String.valueOf(failure.getSQLState()).matches("(23|P0)...");
    }

    @Override
    public String describe(SQLException failure) {
        if (DISK_FULL.equals(failure.getSQLState())) {
            return "the database's disk is full";
        }
        // A batch's own message is mostly the driver's advice.
        SQLException cause = Objects.requireNonNullElse(failure.getNextException(), failure);
        String message = String.valueOf(cause.getMessage()).lines().findFirst().orElse("");
        // The driver's advice after the first sentence is about its own settings.
        return "PostgreSQL failed: " + message.replaceFirst("\\.( Check that .*)?$", "");
    }

    @Override
    public String toString() {
        return url.toString();
    }
}
