package citadel.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import citadel.system.ApiClient;
import citadel.testing.Outcome;
import citadel.testing.RawHttp;
import citadel.testing.TestLevels;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The packaged jar has only part of three.js, where every other test has all of it. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class PackagedPagesIT {
    private static final Pattern COMMENT = Pattern.compile("(?s)/\\*\\*.*?\\*/");
    private static final Pattern REFERENCE =
            Pattern.compile("(?:\\bfrom ?|\\bimport[ (]|src=|href=)[\"']((?:three|\\.{0,2}/)[\\w./-]*)[\"']");

    @TempDir
    Path folder;

    private Process process;

    @AfterEach
    void stop() throws InterruptedException {
        process.destroyForcibly().waitFor();
    }

    @Test
    void theJarHasAllThatThePagesLoadAndNoMoreOfThreeJsAndNeedsNoFont() throws Exception {
        // Java keeps a list of fonts in the home folder.
        int port = serve("-Duser.home=" + folder);
        Set<String> seen = new HashSet<>();
        Queue<String> wanted = new ArrayDeque<>(List.of("/", "/play"));
        for (String path; (path = wanted.poll()) != null; ) {
            if (seen.add(path)) {
                String answer = RawHttp.get(port, path);
                assertThat(answer.substring(0, 12)).as(path).isEqualTo("HTTP/1.1 200");
                URI from = URI.create(path);
                REFERENCE
                        .matcher(COMMENT.matcher(answer).replaceAll(""))
                        .results()
                        .map(found -> found.group(1)
                                .replaceFirst("^three$", "/vendor/three/build/three.module.min.js")
                                .replaceFirst("^three/addons/", "/vendor/three/examples/jsm/"))
                        .forEach(reference -> wanted.add(from.resolve(reference).getPath()));
            }
        }

        try (ZipFile jar = new ZipFile(Outcome.packagedJar().toFile())) {
            assertThat(jar.stream().map(ZipEntry::getName))
                    .filteredOn(name -> name.contains("/webjars/") && name.endsWith(".js"))
                    .map(name -> name.replaceFirst(".*/webjars/three/[^/]+", "/vendor/three"))
                    .isNotEmpty()
                    .isSubsetOf(seen);
        }
        assertThat(new ApiClient(port).download("/v1/maps/floor/thumbnail.png")).isNotEmpty();
    }

    @Test
    void aJavaThatCannotDrawServesAllButThumbnails() throws Exception {
        ApiClient api = new ApiClient(serve("--limit-modules=java.base,java.logging,java.naming,java.sql,java.xml,"
                + "jdk.management,jdk.unsupported"));

        assertThat(api.error(501, "GET", "/v1/maps/floor/thumbnail.png", "")).contains("java.desktop");
        assertThat(api.get("/v1/maps").get("maps")).hasSize(1);
        assertThat(api.download("/v1/maps/floor/navmesh.glb")).isNotEmpty();
    }

    /** Starts the jar with no fonts, and gives the port of the banner's console. */
    private int serve(String javaOption) throws IOException {
        Files.writeString(Files.createDirectory(folder.resolve("maps")).resolve("floor.obj"), TestLevels.FLOOR_OBJ);
        ProcessBuilder java = Outcome.jar(
                Outcome.packagedJar(),
                folder,
                List.of(javaOption),
                "--bind",
                "127.0.0.1:0",
                "--ws-bind",
                "127.0.0.1:0");
        Path noFonts = Files.writeString(folder.resolve("fonts.conf"), "<fontconfig/>");
        java.environment().put("FONTCONFIG_FILE", noFonts.toString());
        process = java.redirectError(folder.resolve("log").toFile()).start();
        String line = process.inputReader(UTF_8)
                .lines()
                .filter(each -> each.contains("Console"))
                .findFirst()
                .orElseThrow();
        return URI.create(line.replace("Console", "").strip()).getPort();
    }
}
