package citadel.server.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.api.DatabaseException;
import citadel.engine.db.DatabaseBackend.Row;
import citadel.engine.db.DatabaseBackend.Rows;
import citadel.engine.db.KeyRange;
import citadel.engine.db.StoredValues;
import citadel.io.FileErrors;
import citadel.server.config.StorageSettings;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Exports and imports a whole database, a page at a time and on the calling thread. Servers may be running meanwhile. A
 * failure is an {@link IOException} whose message is for the user.
 */
public final class Backups {
    private static final int BATCH_ROWS = 1000;
    private static final int BATCH_BYTES = 4 << 20;

    private final StorageSettings settings;
    private final SqlEngine engine;

    public Backups(StorageSettings settings) {
        this.settings = settings;
        engine = SqlEngine.of(settings);
    }

    /** Where the database is, with no password. */
    public String place() {
        return engine.toString();
    }

    /** Replaces the file only once the export is whole and on disk. Only its owner can read it. Returns the count. */
    public long exportTo(Path file) throws IOException {
        boolean exists = Files.exists(file);
        Path target = exists ? file.toRealPath() : file.toAbsolutePath();
        if ((exists && !Files.isRegularFile(target)) || isSqliteFile(target)) {
            throw new IOException(file + ": it is not a file that an export may replace");
        }
        Path folder = Objects.requireNonNull(target.getParent());
        Path temporary;
        try {
            temporary = Files.createTempFile(folder, ".export-", ".tmp");
            // For an export that is interrupted with Ctrl-C.
            temporary.toFile().deleteOnExit();
        } catch (IOException e) {
            throw new IOException(file + ": cannot be written: " + FileErrors.reason(e), e);
        }
        try {
            long count;
            try (FileChannel channel = FileChannel.open(temporary, StandardOpenOption.WRITE)) {
                count = exportTo(Channels.newWriter(channel, UTF_8));
                channel.force(true);
            }
            Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
            SqliteEngine.sync(folder);
            return count;
        } finally {
            Files.deleteIfExists(temporary);
        }
    }

    private boolean isSqliteFile(Path file) throws IOException {
        Path database = settings.dataDir().resolve(SqliteEngine.FILE_NAME);
        // The logs beside it hold the newest writes.
        Path main = Path.of(file.toString().replaceFirst("-(wal|shm|journal)$", ""));
        return Files.exists(database) && Files.exists(main) && Files.isSameFile(main, database);
    }

    /** Writes the entries as they all were at one moment, in the order of their keys. Returns their count. */
    public long exportTo(Writer output) throws IOException {
        // An empty export of the wrong database would pass for a backup.
        IOException absent =
                new IOException(engine + ": no game has written here yet; check runtime.data_dir and storage.url");
        if (engine.isAbsent()) {
            throw absent;
        }
        try (Connection connection = connect()) {
            engine.beginSnapshot(connection);
            if (!Schema.exists(engine, connection)) {
                throw absent;
            }
            Entries entries = new Entries(engine, connection, 0);
            writeLine(output, line().put(ExportReader.HEADER, ExportReader.VERSION));
            long count = 0;
            String last = null;
            Rows page;
            do {
                page = entries.page(KeyRange.of("", last), BATCH_ROWS);
                for (Row row : page.rows()) {
                    writeLine(output, toJson(row));
                    last = row.key();
                    count++;
                }
            } while (page.hasMore());
            writeLine(output, line().put(ExportReader.COUNT, count));
            output.flush();
            return count;
        } catch (SQLException e) {
            throw failure(e, "");
        }
    }

    /**
     * Imports everything in one transaction. Returns the count of entries.
     *
     * @param name the input's, for messages
     * @param replace whether to remove the entries that are there, in place of refusing
     */
    public long importFrom(InputStream input, String name, boolean replace) throws IOException {
        ExportReader reader = new ExportReader(input, name);
        String outcome = "; nothing was imported";
        // Closing the connection rolls back what has not been committed.
        try (Connection connection = connect()) {
            Schema.prepare(engine, connection);
            engine.beginImport(connection);
            Entries entries = new Entries(engine, connection, 0);
            if (replace) {
                Entries.execute(connection, "DELETE FROM citadel_entries");
            } else if (!entries.page(KeyRange.of("", null), 1).rows().isEmpty()) {
                throw new IOException(engine + ": the database has entries already; to remove them all, add --replace");
            }
            insertAll(reader, entries, name);
            outcome = "; the import may have happened";
            Entries.execute(connection, "COMMIT");
            return reader.count();
        } catch (SQLException e) {
            throw failure(e, outcome);
        } catch (IOException e) {
            throw new IOException(e.getMessage() + outcome, e);
        }
    }

    private static void insertAll(ExportReader reader, Entries entries, String name) throws IOException, SQLException {
        Row row = reader.next();
        while (row != null) {
            List<Row> batch = new ArrayList<>();
            for (long bytes = 0; row != null && batch.size() < BATCH_ROWS && bytes < BATCH_BYTES; row = reader.next()) {
                batch.add(row);
                bytes += row.value().length;
            }
            String repeated = entries.insertNew(batch);
            if (repeated != null) {
                throw new IOException(name + ": the key '" + repeated + "' is in the export twice");
            }
        }
    }

    private Connection connect() throws SQLException {
        return engine.open(settings.timeout(), true).getConnection();
    }

    private ObjectNode toJson(Row row) throws IOException {
        try {
            return line().put("key", row.key()).set("value", ExportedValues.toJson(StoredValues.decode(row.value())));
        } catch (DatabaseException e) {
            throw new IOException(engine + ": at the key '" + row.key() + "', " + e.problem(), e);
        }
    }

    private IOException failure(SQLException cause, String outcome) {
        String problem = cause instanceof Schema.Unusable ? cause.getMessage() : engine.describe(cause);
        return new IOException(engine + ": " + problem + outcome, cause);
    }

    private static ObjectNode line() {
        return JsonNodeFactory.instance.objectNode();
    }

    private static void writeLine(Writer output, ObjectNode json) throws IOException {
        output.write(json + "\n");
    }
}
