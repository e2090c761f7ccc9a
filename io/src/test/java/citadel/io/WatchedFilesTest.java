package citadel.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WatchedFilesTest {
    private long nowNanos;
    private final WatchedFiles files = new WatchedFiles(() -> nowNanos);

    /** A zip file system has no inodes and lets every time be set, so it can stand for one with a coarse clock. */
    @Test
    void seesAnEditThatLeavesTheSizeAndEveryTimeAsTheyWere(@TempDir Path folder) throws IOException {
        try (FileSystem coarse = FileSystems.newFileSystem(folder.resolve("disk.zip"), Map.of("create", true))) {
            Path file = coarse.getPath("/level");
            writeAtOneTime(file, "wall at 4");
            FileState first = look(file);
            writeAtOneTime(file, "wall at 5");
            assertThat(look(file)).as("the stamp gives nothing away").isEqualTo(first);

            nowNanos += Duration.ofSeconds(3).toNanos();
            assertThat(look(file).checksum()).isNotEqualTo(first.checksum());
        }
    }

    private FileState look(Path file) {
        files.beginRound();
        return files.look(List.of(file)).get(file);
    }

    private static void writeAtOneTime(Path file, String text) throws IOException {
        FileTime time = FileTime.fromMillis(1_700_000_000_000L);
        Files.getFileAttributeView(Files.writeString(file, text), BasicFileAttributeView.class)
                .setTimes(time, time, time);
    }
}
