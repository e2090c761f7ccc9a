package citadel.server.catalog;

import static citadel.testing.TestLevels.yard;
import static org.assertj.core.api.Assertions.assertThat;

import citadel.map.BakedNavigation;
import citadel.spatial.BakeProgress;
import citadel.spatial.Baker;
import citadel.testing.RecordedLog;
import citadel.testing.TestLevels;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Where a loaded map's navmesh comes from: its file, the cache or a bake. */
class StoredNavmeshTest {
    @RegisterExtension
    final RecordedLog log = new RecordedLog();

    Path maps;
    Path cache;
    Path file;
    Path entry;

    @BeforeEach
    void writeMap(@TempDir Path folder) throws Exception {
        log.includeDebug();
        maps = Files.createDirectory(folder.resolve("maps"));
        cache = folder.resolve("deep/cache");
        file = TestLevels.write(maps.resolve("yard.map"), yard());
        entry = cache.resolve(Baker.fingerprint(yard()) + ".navmesh");
    }

    @Test
    void theSecondStartUsesTheCacheUntilTheAgentChanges() throws IOException {
        assertThat(source()).isEqualTo("bake");
        assertThat(source()).isEqualTo("cache");
        Files.writeString(maps.resolve("yard.toml"), "agents.default.radius = 0.5");
        assertThat(source()).isEqualTo("bake");
    }

    @Test
    void theFilesOwnIsUsedOnlyIfItMatches() throws Exception {
        TestLevels.write(file, yard().withNavmeshes(List.of(Baker.bake(yard(), BakeProgress.NONE))));
        assertThat(source()).isEqualTo("file");
        assertThat(cache).doesNotExist();

        Files.writeString(maps.resolve("yard.toml"), "agents.default.radius = 0.5");
        assertThat(source()).isEqualTo("bake");
    }

    @Test
    void aDamagedOneInTheFileCostsABake() throws Exception {
        TestLevels.write(
                file, yard().withNavmeshes(List.of(new BakedNavigation(Baker.fingerprint(yard()), new byte[99]))));

        assertThat(source()).isEqualTo("bake");
        assertThat(source()).isEqualTo("cache");
    }

    @Test
    void aDamagedEntryCostsABakeAndIsMended() throws IOException {
        source();
        byte[] whole = Files.readAllBytes(entry);
        byte[] flipped = whole.clone();
        flipped[whole.length / 2] ^= 1;

        for (byte[] damaged : List.of(new byte[0], Arrays.copyOf(whole, whole.length - 1), flipped)) {
            Files.write(entry, damaged);
            log.clear();
            assertThat(source()).isEqualTo("bake");
            assertThat(log.warnings()).singleElement().asString().contains("baked again", entry.toString());
            assertThat(entry).hasBinaryContent(whole);
        }
    }

    @Test
    void aCacheThatCannotBeWrittenGivesOneWarning() throws IOException {
        Files.createFile(cache.getParent());
        Files.writeString(maps.resolve("floor.obj"), TestLevels.FLOOR_OBJ);

        assertThat(source()).isEqualTo("bake");
        assertThat(log.warnings()).singleElement().asString().contains("cannot cache");
    }

    @Test
    void aCacheInsideTheMapsFolderIsNotWritten() throws IOException {
        cache = Files.createSymbolicLink(maps.resolveSibling("link"), maps).resolve(".citadel/cache");

        assertThat(source()).isEqualTo("bake");
        assertThat(maps.toFile().list()).containsExactly("yard.map");
        assertThat(log.warnings()).singleElement().asString().contains("inside maps_dir");
    }

    @Test
    void theOldestSpareEntriesGoAndOtherFilesStay() throws IOException {
        for (int age = 0; age < 70; age++) {
            oldFile(spareName(age), age);
        }
        Path notes = oldFile("notes.navmesh", 100);
        Path abandoned = oldFile(".citadel-1.tmp", 100);
        Path beingWritten = Files.createFile(cache.resolve(".citadel-2.tmp"));
        source();

        assertThat(List.of(entry, notes, beingWritten, cache.resolve(spareName(63))))
                .allMatch(Files::exists);
        assertThat(List.of(abandoned, cache.resolve(spareName(64)))).noneMatch(Files::exists);
        assertThat(cache.toFile().list()).hasSize(64 + 3);
    }

    @Test
    void spareEntriesAreAlsoLimitedBySize() throws IOException {
        Path small = oldFile(spareName(0), 0);
        Path large = cache.resolve(spareName(1));
        try (RandomAccessFile sparse = new RandomAccessFile(large.toFile(), "rw")) {
            sparse.setLength((256 << 20) + 1);
        }
        oldFile(spareName(1), 1);
        source();

        assertThat(small).exists();
        assertThat(large).doesNotExist();
    }

    private static String spareName(int number) {
        return "%064x.navmesh".formatted(number);
    }

    private Path oldFile(String name, int age) throws IOException {
        Path path = Files.createDirectories(cache).resolve(name);
        if (Files.notExists(path)) {
            Files.createFile(path);
        }
        return Files.setLastModifiedTime(path, FileTime.fromMillis(1_000_000_000L - 1000L * age));
    }

    private String source() {
        log.clear();
        assertThat(CatalogLoader.load(maps, cache).find("yard").level().navigator())
                .isNotNull();
        String prefix = "DEBUG navigation mesh ready map=yard source=";
        return log.lines().stream()
                .filter(line -> line.startsWith(prefix))
                .findFirst()
                .orElseThrow()
                .substring(prefix.length());
    }
}
