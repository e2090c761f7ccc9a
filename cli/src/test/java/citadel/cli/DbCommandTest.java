package citadel.cli;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.fixtures.Pages;
import citadel.server.config.StorageSettings;
import citadel.server.storage.Backups;
import citadel.testing.Outcome;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DbCommandTest {
    @TempDir
    Path folder;

    private String export;
    private String settings;

    @BeforeEach
    void useTheManualsExport() throws IOException {
        export = Pages.examples("database", "json").get(0);
        settings = "runtime.data_dir = '" + folder.resolve("my data") + "'\n";
    }

    private Outcome db(Object... arguments) throws IOException {
        Path file = Pages.write(folder.resolve("citadel.toml"), settings);
        return Commands.run(Stream.concat(Stream.of("db", "--config", file), Stream.of(arguments))
                .toArray());
    }

    private Outcome load(byte[] content) throws IOException {
        return db("import", "--replace", Files.write(folder.resolve("in.jsonl"), content));
    }

    @Test
    void whatIsImportedIsExportedToAPrivateFileOrToStandardOutput() throws IOException {
        Path in = Pages.write(folder.resolve("in.jsonl"), export);
        Path out = folder.resolve("out.jsonl");

        assertThat(db("import", in).succeeded().out()).startsWith("imported 2 entries into " + folder);
        assertThat(db("export", out).succeeded().out()).startsWith("exported 2 entries from " + folder);

        assertThat(out).hasContent(export);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(out)))
                .isEqualTo("rw-------");
        assertThat(db("export", "-").succeeded().out()).isEqualTo(export);
        assertThat(db("import", in).failedWith(1)).contains("has entries already", "--replace");
    }

    @Test
    void aFileAsWindowsSavesItImportsTheSame() throws IOException {
        String windows = "\ufeff" + export.replace("ann", "zoë").replace("\n", "\r\n");

        for (byte[] content : List.of(windows.getBytes(UTF_8), windows.getBytes(UTF_16LE))) {
            load(content).succeeded();
            assertThat(db("export", "-").out()).isEqualTo(export.replace("ann", "zoë"));
        }
    }

    @Test
    void aFileThatIsCutAnywhereChangesNothing() throws IOException {
        load(export.getBytes(UTF_8)).succeeded();
        byte[] other = export.replace("ann", "é").replace("12", "true").strip().getBytes(UTF_8);
        Backups backups = new Backups(new StorageSettings(folder.resolve("my data"), null, Duration.ofMinutes(1)));

        for (int length = 0; length < other.length; length++) {
            InputStream cut = new ByteArrayInputStream(other, 0, length);
            assertThatThrownBy(() -> backups.importFrom(cut, "in", true))
                    .hasMessageContaining(length < export.indexOf('\n') ? "not a file that" : "cut short");
        }

        assertThat(db("export", "-").out()).isEqualTo(export);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            export":1     | export":2                    | in.jsonl:1: the export has version 2
            :12           | :99999999999999999999        | in.jsonl:3: an integer has more than 64 bits
            :12           | :null                        | in.jsonl:3: an entry must be
            :12           | :{"gold":1}                  | in.jsonl:3: a table must be an object such as
            :12           | :[1]                         | in.jsonl:3: a table must be an object such as
            :12           | :{"pairs":[[1]]}             | in.jsonl:3: a pair must be
            :12           | :"\\ud800"                   | in.jsonl:3: a string has half of a surrogate pair
            wins:ann      | ''                           | in.jsonl:3: a key cannot be empty
            "entries":2   | "entries":3                  | in.jsonl:4: the export should have 3 entries, but has 2
            "entries":2}  | "entries":2}{}               | in.jsonl:4: there is more after
            """)
    void aMistakeIsNamedWithItsLine(String from, String to, String problem) throws IOException {
        assertThat(load(export.replace(from, to).getBytes(UTF_8)).failedWith(1)).contains(problem);
    }

    @Test
    void aFailedExportLeavesTheLastOneAndNeverReplacesTheDatabase() throws IOException {
        Path last = Pages.write(folder.resolve("backups/last.jsonl"), "yesterday");

        assertThat(db("export", last).failedWith(1)).contains("no game has written here yet");
        assertThat(last).hasContent("yesterday");
        assertThat(last.getParent().toFile().list()).hasSize(1);
        assertThat(folder.resolve("my data")).doesNotExist();

        load(export.getBytes(UTF_8)).succeeded();
        for (String name : List.of("citadel.db", "citadel.db-wal")) {
            assertThat(db("export", folder.resolve("my data/" + name)).failedWith(1))
                    .contains("not a file that an export may replace");
        }
        assertThat(db("export", folder.resolve("none/out")).failedWith(1)).contains("cannot be written");
    }

    @Test
    void itNeedsAnActionAFileAndOneDatabase() throws IOException {
        assertThat(db().failedWith(2)).contains("export or import");
        assertThat(db("import", folder.resolve("none")).failedWith(1)).contains("none: ");
        settings += "cluster.redis_url = 'redis://127.0.0.1'";
        assertThat(db("export", "-").failedWith(1)).contains("set storage.url");
    }
}
