package citadel.cli;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.fixtures.Corpus;
import citadel.fixtures.Pages;
import citadel.fixtures.Town;
import citadel.testing.Outcome;
import citadel.testing.TestLevels;
import citadel.testing.TestPostgres;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The packaged jar, as a process in a directory far from the checkout. */
class PackagedJarIT {
    @TempDir
    Path folder;

    Path jarFile = Outcome.packagedJar();

    @Test
    void startsWithNoFilesAndNoNoise() throws Exception {
        assertThat(run("--version").succeeded().out())
                .isEqualToIgnoringNewLines("citadel " + System.getProperty("citadel.version"));
        assertThat(run("check", "--log-level", "error").succeeded().err()).isEmpty();
        assertThat(run("check").succeeded().err()).contains("scripts_dir does not exist");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void theManualsExamplesPrintWhatItShows() throws Exception {
        for (String name : List.of("maps", "game", "config")) {
            Files.createSymbolicLink(folder.resolve(name), Corpus.projectRoot().resolve(name));
        }
        List<MatchResult> examples = Pattern.compile("```console\n\\$ \\./citadel (.*)\n([^`]*)```")
                .matcher(Files.readString(Corpus.page("commands.md")))
                .results()
                .toList();

        assertThat(examples).hasSize(3);
        for (MatchResult example : examples) {
            Outcome outcome = run(example.group(1).split(" ")).succeeded();
            assertThat(outcome.out().strip())
                    .matches(Pattern.quote(example.group(2).strip()).replace("…", "\\E\\d+\\Q"));
            assertThat(outcome.err()).doesNotContainIgnoringCase("warn");
        }
    }

    @Test
    void bothDatabaseDriversLoad() throws Exception {
        String export = Pages.examples("database", "json").get(0);
        Files.writeString(folder.resolve("in.jsonl"), export);

        assertThat(run("db", "import", "in.jsonl").succeeded().err()).isEmpty();
        run("db", "export", "moved.jsonl").succeeded();
        try (TestPostgres postgres = TestPostgres.start()) {
            Files.writeString(folder.resolve("citadel.toml"), "storage.url = '" + postgres.newDatabase() + "'");
            assertThat(run("db", "import", "moved.jsonl").succeeded().out()).contains("2 entries into postgres://");
            assertThat(run("db", "export", "-").succeeded().out()).isEqualTo(export);
        }
    }

    @Test
    void theTestThatInitWritesPasses() throws Exception {
        run("init", ".").succeeded();

        Outcome outcome = run("test").succeeded();

        assertThat(outcome.out()).startsWith("tests/game.lua").endsWith("1 passed, 0 failed\n");
        assertThat(outcome.err()).isEmpty();
    }

    @Test
    void cookingGivesTheSameBytesAnywhereOnAnyCoresInAnyLanguage() throws Exception {
        Path source = TestLevels.write(folder.resolve("town.map"), Town.generate(60));
        Path elsewhere = Files.createDirectory(folder.resolve("else where"));
        Path copy = Files.copy(source, elsewhere.resolve("town.map"));
        List<String> turkish = List.of("-XX:ActiveProcessorCount=5", "-Duser.language=tr", "-Duser.country=TR");

        Outcome.ofProcess(jar(List.of("-XX:ActiveProcessorCount=1"), "cook", "town.map", "-o", "one.map"))
                .succeeded();
        Outcome.ofProcess(jar(turkish, "cook", copy.toString(), "-o", "five.map"))
                .succeeded();
        assertThat(folder.resolve("five.map")).hasSameBinaryContentAs(folder.resolve("one.map"));
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void accentsSurviveTheCLocale() throws Exception {
        // By URI, so that this test's own locale does not matter. The level has its accent apart, as macOS writes it.
        URI maps = Files.createDirectory(folder.resolve("maps")).toUri();
        Files.writeString(Path.of(URI.create(maps + "cafe%CC%81%20noir.obj")), TestLevels.FLOOR_OBJ);
        Files.writeString(Path.of(URI.create(maps + "caf%C3%A9%20noir.toml")), "up = 'z'");
        Files.writeString(folder.resolve("citadel.toml"), "server.node_id = 'Zürich'");
        // Java could not even open a jar under a checkout with an accent in its path.
        jarFile = Files.copy(jarFile, folder.resolve("citadel.jar"));
        ProcessBuilder check = jar(List.of(), "check");
        check.environment().put("LC_ALL", "C");
        Outcome outcome = Outcome.ofProcess(check).succeeded();

        assertThat(outcome.out()).contains("node_id=Zürich");
        assertThat(outcome.err())
                .contains("loaded map map=\"café noir\" verts=4", "no usable navigation mesh map=\"café noir\"");

        Files.writeString(folder.resolve("citadel.toml"), "runtime.maps_dir = 'château'");
        assertThat(Outcome.ofProcess(check).failedWith(1)).contains("is \"château\"", "use a UTF-8 locale");
    }

    @Test
    void aMapLargerThanTheHeapIsSkippedAndTheNextLoads() throws Exception {
        Path maps = Files.createDirectory(folder.resolve("maps"));
        try (RandomAccessFile sparse =
                new RandomAccessFile(maps.resolve("huge.map").toFile(), "rw")) {
            sparse.write("CMAP\0\0\0\1".getBytes(StandardCharsets.US_ASCII));
            sparse.setLength(100 << 20);
        }
        Files.writeString(maps.resolve("small.obj"), TestLevels.FLOOR_OBJ);
        List<String> smallHeap = List.of("-Xmx48m");

        assertThat(Outcome.ofProcess(jar(smallHeap, "check")).failedWith(1))
                .contains("huge.map: the map is too large", "loaded map map=small");
        assertThat(Outcome.ofProcess(jar(smallHeap, "cook", "maps/huge.map", "-o", "out.map"))
                        .failedWith(1))
                .contains("out of memory");
    }

    private Outcome run(String... arguments) throws IOException, InterruptedException {
        return Outcome.ofProcess(jar(List.of(), arguments));
    }

    private ProcessBuilder jar(List<String> javaOptions, String... arguments) {
        return Outcome.jar(jarFile, folder, javaOptions, arguments);
    }
}
