package citadel.server.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import citadel.api.Database;
import citadel.fixtures.Integration;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class SqliteTest extends SqlContract {
    private Path dataDir;

    @Override
    String newPlace() {
        dataDir = folder.resolve("new/my saves?mode=ro#1 100%");
        return at(dataDir);
    }

    static String at(Path dataDir) {
        return "runtime.data_dir = '" + dataDir + "'";
    }

    @Override
    String refusePoison() {
        return "CREATE TRIGGER poison BEFORE INSERT ON citadel_entries WHEN NEW.key = CAST('poison' AS BLOB)"
                + " BEGIN SELECT RAISE(ABORT, 'no'); END";
    }

    private Path file() {
        return dataDir.resolve("citadel.db");
    }

    @Test
    void theFirstWriteMakesFilesThatOnlyTheirOwnerCanRead() throws IOException {
        db.get("k").join();
        db.list("").join();
        assertThat(folder).isEmptyDirectory();

        db.put("k", 1).join();

        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(dataDir)))
                .isEqualTo("rwx------");
        for (String name : List.of("citadel.db", "citadel.db-wal", "citadel.db-shm")) {
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(dataDir.resolve(name))))
                    .isEqualTo("rw-------");
        }
        opened.get(0).close();
        assertThat(dataDir.toFile().list()).containsExactlyInAnyOrder("citadel.db", ".gitignore");
        assertThat(dataDir.resolve(".gitignore")).content().endsWith("\n*\n");
    }

    @Test
    void theLogSaysOnceWhereNoDatabaseWasFound() {
        db.get("k").join();
        assertThat(log.text()).contains("WARN", "working directory", dataDir.toString());

        db.put("k", 1).join();
        node(place, PATIENT_MILLIS).get("k").join();
        assertThat(log.text()).containsOnlyOnce("starts empty");
    }

    @Test
    void eachCommitSyncsTheWriteAheadLog() throws SQLException {
        db.put("k", 1).join();

        try (Connection connection = connect(place);
                Statement statement = connection.createStatement();
                ResultSet modes = statement.executeQuery("SELECT * FROM pragma_journal_mode, pragma_synchronous")) {
            assertThat(modes.next()).isTrue();
            assertThat(modes.getString(1)).isEqualTo("wal");
            assertThat(modes.getInt(2)).as("FULL").isEqualTo(2);
        }
    }

    @Test
    void theFileOfVersion1Opens() throws IOException {
        try (InputStream released = getClass().getResourceAsStream("database-1.db")) {
            Files.createDirectories(dataDir);
            Files.copy(released, file());
        }

        assertThat(export(place)).isEqualTo(exportOfVersion1());
        assertHasTheReleasedEntries(db);
    }

    @Test
    void anotherProgramsFileIsLeftAsItWas() throws Exception {
        sql("CREATE TABLE accounts (id integer)");
        byte[] before = Files.readAllBytes(file());

        assertThat(failure(db.put("k", 1))).hasMessageContaining("tables that this server did not make");
        assertThat(file()).hasBinaryContent(before);

        Files.writeString(file(), "notes".repeat(100));
        assertThat(failure(db.get("k"))).hasMessageContaining("citadel.db is not an SQLite database");
        assertThat(failure(db.put("k", 1))).hasMessageContaining("citadel.db is not an SQLite database");
        assertThat(file()).hasContent("notes".repeat(100));
    }

    @Test
    void aFolderThatCannotBeMadeIsAnErrorUntilItCan() throws IOException {
        Path obstacle = Files.createFile(folder.resolve("new"));

        assertThat(failure(db.put("k", 1))).hasMessageContaining("set runtime.data_dir to a writable folder");

        Files.delete(obstacle);
        db.put("k", 1).join();
    }

    @Test
    @Integration
    void theErrorSaysThatTheFileIsLocked() throws SQLException {
        Database node = impatientNode();

        Connection lock = lock();
        try (lock) {
            // On a busy machine, a call's own time can be up first.
            await().atMost(Duration.ofSeconds(60))
                    .untilAsserted(() -> assertThat(failure(node.put("k", 1)))
                            .hasMessage("the database is locked by another program; nothing was written"));
        }
    }
}
