package citadel.server.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import citadel.cli.Main;
import citadel.fixtures.Integration;
import citadel.io.AtomicFiles;
import citadel.map.BakedNavigation;
import citadel.testing.Banner;
import citadel.testing.TestClient;
import citadel.testing.TestLevels;
import java.io.IOException;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What needs a process of its own: a kill, and a small heap. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Integration
class ProcessFaultsTest {
    private static final String FINGERPRINT = "ab".repeat(32);
    /** Versions of a level that end alike are loaded without a wait. */
    private static final String LAST_LINE = "#".repeat(80) + "\n";

    @TempDir
    Path root;

    private Process process;

    @AfterEach
    void kill() {
        process.destroyForcibly();
    }

    /** Stores one entry over and over. */
    static final class CacheWriter {
        public static void main(String[] arguments) {
            BakeCache cache = new BakeCache(Path.of("cache"), Path.of("maps"));
            BakedNavigation entry = new BakedNavigation(FINGERPRINT, bytes());
            while (true) {
                cache.store(entry);
            }
        }

        static byte[] bytes() {
            byte[] bytes = new byte[8 << 20];
            new Random(1).nextBytes(bytes);
            return bytes;
        }
    }

    @Test
    void aKillDuringAWriteLeavesAWholeEntryAndALeftoverThatIsCleanedUp() throws Exception {
        Path cache = Files.createDirectory(root.resolve("cache"));
        // A kill may fall between two writes.
        while (leftovers(cache).isEmpty()) {
            launch(List.of("-Xmx128m"), CacheWriter.class);
            await().atMost(Duration.ofSeconds(60))
                    .pollInterval(Duration.ofMillis(2))
                    .until(() -> Files.exists(cache.resolve(FINGERPRINT + ".navmesh"))
                            && !leftovers(cache).isEmpty());
            process.destroyForcibly().waitFor();
        }
        Path maps = Files.createDirectory(root.resolve("maps"));
        assertThat(new BakeCache(cache, maps).find(FINGERPRINT).data()).isEqualTo(CacheWriter.bytes());

        Files.setLastModifiedTime(
                leftovers(cache).get(0), FileTime.from(Instant.now().minusSeconds(90)));
        CatalogLoader.load(maps, cache);
        assertThat(cache.toFile().list()).containsExactly(FINGERPRINT + ".navmesh");
    }

    /** Writes one file over and over, and ends at the first failure. */
    static final class FileWriter {
        public static void main(String[] arguments) throws IOException {
            while (true) {
                AtomicFiles.write(Path.of("out.map"), new byte[8 << 20]);
            }
        }
    }

    @Test
    void theFileOfAWriterThatIsAliveIsNoLeftover() throws Exception {
        launch(List.of("-Xmx128m"), FileWriter.class);
        Set<Path> writes = new HashSet<>();

        await().atMost(Duration.ofSeconds(60))
                .pollInterval(Duration.ofMillis(1))
                .until(() -> {
                    writes.addAll(leftovers(root));
                    AtomicFiles.removeLeftovers(root);
                    return writes.size() > 5 || !process.isAlive();
                });

        assertThat(process.isAlive()).as(Files.readString(root.resolve("log"))).isTrue();
    }

    @Test
    void aMapTooLargeForTheHeapIsSkippedAndTheRoomsGoOn() throws Exception {
        Path arena = Files.createDirectory(root.resolve("maps")).resolve("arena.obj");
        Files.writeString(arena, TestLevels.FLOOR_OBJ + LAST_LINE);
        Files.writeString(root.resolve("citadel.toml"), "runtime.deadline_ms = 20000");
        Files.writeString(
                Files.createDirectory(root.resolve("game")).resolve("main.lua"),
                "citadel.on_rpc('size', function() return citadel.map_info('arena').triangle_count end)");
        launch(
                List.of("-Xmx64m", "-Xlog:gc:file=collections"),
                Main.class,
                "--bind",
                "127.0.0.1:0",
                "--ws-bind",
                "127.0.0.1:0");
        URI address = Banner.awaitWebSocketUri(process);

        try (TestClient player = new TestClient(address).logIn();
                TestClient lobby = new TestClient(address).logIn()) {
            player.enter("arena");
            writeGrid(arena, 350);
            await().atMost(Duration.ofSeconds(90)).until(() -> {
                assertThat(player.rpc("size", "")).isEqualTo("2");
                return Files.readString(root.resolve("log")).contains("skipping a map that is too large");
            });
            assertThat(lobby.rpc("size", "")).isEqualTo("2");
            writeGrid(arena, 5);
            await().atMost(Duration.ofSeconds(60))
                    .until(() -> lobby.rpc("size", "").equals("50"));
        }
        assertThat(Files.readString(root.resolve("log"))).doesNotContain("ERROR", "Exception", "malformed");
        assertThat(Files.readString(root.resolve("collections")))
                .contains("Pause")
                .doesNotContain("System.gc()");
    }

    private static void writeGrid(Path file, int side) throws IOException {
        try (Writer out = Files.newBufferedWriter(file)) {
            for (int i = 0; i < (side + 1) * (side + 1); i++) {
                out.write("v " + i % (side + 1) + " 0 " + i / (side + 1) + "\n");
            }
            for (int i = 0; i < side * side; i++) {
                int corner = i + i / side + 1;
                out.write("f " + corner + " " + (corner + side + 1) + " " + (corner + side + 2) + " " + (corner + 1)
                        + "\n");
            }
            out.write(LAST_LINE);
        }
    }

    private static List<Path> leftovers(Path cache) {
        return Arrays.stream(cache.toFile().list())
                .filter(AtomicFiles::isTemporary)
                .map(cache::resolve)
                .toList();
    }

    private void launch(List<String> options, Class<?> main, String... arguments) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        List<String> command = new ArrayList<>(List.of(java, "-cp", System.getProperty("java.class.path")));
        command.addAll(options);
        command.add(main.getName());
        command.addAll(List.of(arguments));
        process = new ProcessBuilder(command)
                .directory(root.toFile())
                .redirectError(root.resolve("log").toFile())
                .start();
    }
}
