package citadel.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class AtomicFilesTest {
    @TempDir
    Path folder;

    @Test
    void aNewFileHasTheUsualPermissions() throws IOException {
        Path file = folder.resolve("new");
        AtomicFiles.write(file, new byte[] {1}, new byte[] {2, 3});

        assertThat(folder.toFile().list()).containsExactly("new");
        assertThat(file).hasBinaryContent(new byte[] {1, 2, 3});
        assertThat(Files.getPosixFilePermissions(file))
                .isEqualTo(Files.getPosixFilePermissions(Files.createFile(folder.resolve("usual"))));
    }

    @Test
    void replacingKeepsThePermissionsTheLinkAndWhatAReaderHasOpen() throws IOException {
        Path file = Files.write(folder.resolve("old"), new byte[] {1});
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-rw----"));
        Path link = Files.createSymbolicLink(folder.resolve("link"), file);

        try (InputStream reader = Files.newInputStream(file)) {
            AtomicFiles.write(link, new byte[] {2, 2});
            assertThat(reader.readAllBytes()).containsExactly(1);
        }
        assertThat(link).isSymbolicLink();
        assertThat(file).hasBinaryContent(new byte[] {2, 2});
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-rw----");
    }

    @Test
    void replacesNothingButARegularFile() throws IOException {
        Path inner = Files.createDirectory(folder.resolve("inner"));

        assertThatThrownBy(() -> AtomicFiles.write(inner, new byte[1])).hasMessageContaining("not a regular file");
        assertThat(inner).isEmptyDirectory();
    }
}
