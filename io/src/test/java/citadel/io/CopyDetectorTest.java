package citadel.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The waits are those in the table of docs/operate/reload.md. */
class CopyDetectorTest {
    private static final String START = "the first line\nthe second line\n";
    private static final String END = "the last line, which is longer than the 64 bytes that are compared\n";

    @TempDir
    Path folder;

    private long nowNanos;
    private final WatchedFiles files = new WatchedFiles(() -> nowNanos);
    private final CopyDetector detector = new CopyDetector(files, Duration.ofSeconds(1));
    private Path file;

    static Stream<Arguments> changes() {
        String whole = START + END;
        String blockLess20 = "x".repeat((1 << 16) - 20);
        return Stream.of(
                Arguments.of("same size", "a.toml", "radius = 0.5", "radius = 0.6", 1),
                Arguments.of("shortened before its end", "a.lua", whole, END, 1),
                Arguments.of("added to", "a.lua", whole, whole + "more\n", 1),
                Arguments.of("its end across two blocks", "a.lua", whole, blockLess20 + END, 1),
                Arguments.of("a format that checks itself", "a.GLB", whole, START, 1),
                Arguments.of("cut", "a.lua", whole, START, 60),
                Arguments.of("edited and cut", "a.lua", whole, "another first line\n", 60),
                Arguments.of("cut after an earlier copy of its end", "a.obj", END.repeat(3), END.repeat(2), 60),
                Arguments.of("empty", "a.toml", whole, "", 60),
                Arguments.of("lengthened and cut", "a.lua", whole, START.repeat(9), 10),
                Arguments.of("cut in an added line", "a.lua", whole, whole + "f 10 11 1", 10),
                Arguments.of("new", "a.obj", null, whole, 10),
                Arguments.of("new and empty", "a.lua", null, "", 60),
                Arguments.of("missing", "a.map", whole, null, 10));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("changes")
    void aChangeWaitsAsTheManualSays(String what, String name, String before, String after, int seconds)
            throws IOException {
        start(name, before);
        write(after);
        assertThat(secondsUntilReady(100)).isEqualTo(seconds);
    }

    @ParameterizedTest
    @ValueSource(strings = {"o Post", "o Pillar", "o P"})
    void aPartOfAnObjThatEndsAsTheWholeDidStillWaits(String firstOfTheNewObjects) throws IOException {
        String box = "\nv 0 0 0\n" + "f 1 2 3 4\n".repeat(7);
        start("a.obj", "o Wall" + box);
        write(firstOfTheNewObjects + box);
        assertThat(secondsUntilReady(100)).isEqualTo(10);
    }

    @Test
    void aSecondStallIsNoSecondSaveAndStartsTheWaitAgain() throws IOException {
        start("a.lua", START + END);
        write("the first line\n");
        assertThat(secondsUntilReady(50)).isEqualTo(50);
        write(START);
        assertThat(secondsUntilReady(100)).isEqualTo(60);
    }

    @Test
    void aSecondSaveEndsTheWaitUnlessTheFileIsEmpty() throws IOException {
        start("a.lua", START + END);
        for (String content : List.of(START, "")) {
            write(content);
            assertThat(secondsUntilReady(5)).isEqualTo(5);
            Files.setLastModifiedTime(file, FileTime.fromMillis(0));
            assertThat(secondsUntilReady(20)).isEqualTo(content.isEmpty() ? 20 : 1);
        }
    }

    @Test
    void aLaterCopyThatStallsAtTheSamePlaceWaitsInFull() throws IOException {
        start("a.lua", START + END);
        write("");
        assertThat(secondsUntilReady(50)).isEqualTo(50);
        write(START + END);
        look();
        write("");
        assertThat(secondsUntilReady(100)).isEqualTo(60);
    }

    private void start(String name, String content) throws IOException {
        file = folder.resolve(name);
        write(content);
        detector.use(files.look(List.of(file)));
    }

    private void write(String content) throws IOException {
        if (content == null) {
            Files.deleteIfExists(file);
        } else {
            Files.writeString(file, content);
        }
    }

    /** Gives up at {@code limit}. */
    private int secondsUntilReady(int limit) {
        int seconds = 0;
        for (look(); seconds < limit && !detector.isReady(nowNanos); look()) {
            seconds++;
            nowNanos += Duration.ofSeconds(1).toNanos();
        }
        return seconds;
    }

    private void look() {
        files.beginRound();
        detector.see(files.look(List.of(file)), nowNanos);
    }
}
