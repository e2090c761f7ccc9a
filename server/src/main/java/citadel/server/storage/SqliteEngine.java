package citadel.server.storage;

import citadel.io.FileErrors;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collection;
import javax.sql.DataSource;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteDataSource;

/** SQLite in one file, with a write-ahead log that is synced at each commit. */
final class SqliteEngine implements SqlEngine {
    static final String FILE_NAME = "citadel.db";

    /** What is left of the log after a large transaction. */
    private static final int KEPT_LOG_BYTES = 16 << 20;

    private static final int MAX_WAL_TRIES = 10;

    // SQLite's result codes.
    private static final int BUSY = 5;
    private static final int FULL = 13;
    private static final int CONSTRAINT = 19;
    private static final int NOT_A_DATABASE = 26;

    private final Path folder;
    private final Path file;

    SqliteEngine(Path dataDir) {
        folder = dataDir.toAbsolutePath();
        file = folder.resolve(FILE_NAME);
    }

    @Override
    public DataSource open(Duration timeout, boolean isLongJob) throws SQLException {
        try {
            createFile();
        } catch (IOException e) {
            throw new SQLException(
                    "its file cannot be made: " + FileErrors.reason(e) + "; set runtime.data_dir to a writable folder",
                    e);
        }
        SqliteLibrary.load(folder);
        SQLiteConfig config = new SQLiteConfig();
        config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
        // On macOS, a plain sync stops at the drive's cache.
        config.enableFullSync(true);
        config.setBusyTimeout((int) timeout.toMillis());
        config.setTempStore(SQLiteConfig.TempStore.MEMORY);
        config.setJournalSizeLimit(KEPT_LOG_BYTES);
        config.setGetGeneratedKeys(false);
        SQLiteDataSource source = new SQLiteDataSource(config);
        // A URI escapes ? and #. The mode keeps a file that has been removed from coming back empty.
        source.setUrl("jdbc:sqlite:" + file.toUri().toASCIIString() + "?mode=rw");
        return source;
    }

    /** SQLite gives its other files the permissions of this one. */
    private void createFile() throws IOException {
        if (Files.exists(file)) {
            return;
        }
        Path existing = folder;
        while (!Files.exists(existing) && existing.getParent() != null) {
            existing = existing.getParent();
        }
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder, permissions("rwx------"));
            Files.writeString(folder.resolve(".gitignore"), "# The game's database, with its players' data\n*\n");
        }
        try {
            Files.createFile(file, permissions("rw-------"));
        } catch (FileAlreadyExistsException e) {
            // Another process has just made it.
        }
        for (Path made = folder; made != null && made.startsWith(existing); made = made.getParent()) {
            sync(made);
        }
    }

    private FileAttribute<?>[] permissions(String text) {
        return file.getFileSystem().supportedFileAttributeViews().contains("posix")
                ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(text))}
                : new FileAttribute<?>[0];
    }

    /** A new name survives a power cut only once its folder has been synced. */
    static void sync(Path folder) {
        try (FileChannel channel = FileChannel.open(folder)) {
            channel.force(true);
        } catch (IOException e) {
            // Windows cannot open a folder, and has no need to.
        }
    }

    @Override
    public boolean isAbsent() {
        return Files.notExists(file);
    }

    @Override
    public String bytesType() {
        return "BLOB";
    }

    @Override
    public String tablesQuery() {
        return "SELECT name FROM sqlite_schema WHERE type = 'table'";
    }

    @Override
    public void adopt(Connection connection) throws SQLException {
        // If two programs ask for this at once, one of them is refused without waiting for the lock.
        for (int tries = 1; ; tries++) {
            try {
                Entries.execute(connection, "PRAGMA journal_mode = WAL");
                return;
            } catch (SQLException e) {
                if (e.getErrorCode() != BUSY || tries == MAX_WAL_TRIES) {
                    throw e;
                }
                // This does wait, until the other has finished.
                beginImport(connection);
                Entries.execute(connection, "ROLLBACK");
            }
        }
    }

    @Override
    public void beginSchemaChange(Connection connection) throws SQLException {
        beginImport(connection);
    }

    @Override
    public void beginImport(Connection connection) throws SQLException {
        Entries.execute(connection, "BEGIN IMMEDIATE");
    }

    @Override
    public void beginSnapshot(Connection connection) throws SQLException {
        Entries.execute(connection, "BEGIN");
    }

    @Override
    public void beginWrite(Connection connection, Collection<byte[]> keys, Duration timeout) throws SQLException {
        beginImport(connection);
    }

    @Override
    public String pageQuery() {
        return Entries.RANGE_QUERY;
    }

    @Override
    public boolean isRejection(SQLException failure) {
        return failure.getErrorCode() == FULL || failure.getErrorCode() == CONSTRAINT;
    }

    @Override
    public boolean isRolledBack(SQLException failure) {
        return failure.getErrorCode() == BUSY || isRejection(failure);
    }

    @Override
    public String describe(SQLException failure) {
        return switch (failure.getErrorCode()) {
            case BUSY -> "the database is locked by another program";
            case FULL -> "the database's disk is full";
            case NOT_A_DATABASE -> FILE_NAME + " is not an SQLite database; move it away, or change runtime.data_dir";
            default -> "the database failed: " + failure.getMessage();
        };
    }

    @Override
    public String toString() {
        return file.normalize().toString();
    }
}
