package citadel.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import citadel.fixtures.Corpus;
import citadel.testing.Outcome;
import citadel.testing.TestLevels;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The real script, Java and jar in a skeleton checkout. A stand-in for Maven counts the builds and copies the jar. */
@DisabledOnOs(OS.WINDOWS)
class LauncherIT {
    private static final String FAKE_MAVEN = """
            echo "$*" >>builds
            echo "maven says hello"
            while [ -e hold ]; do sleep 0.05; done
            [ ! -e broken ] || exit 1
            mkdir -p server/target/quick && cp "$REAL_JAR" server/target/quick/citadel.jar
            """;

    Path checkout;
    Path source;
    Path tools;
    Path caller;

    @BeforeEach
    void makeCheckout(@TempDir Path folder) throws IOException {
        checkout = folder.resolve("my projects/citadel [1]");
        source = Files.createFile(
                Files.createDirectories(checkout.resolve("server/src/main")).resolve("A.java"));
        Files.createFile(checkout.resolve("pom.xml"));
        Files.createFile(checkout.resolve("server/pom.xml"));
        Files.copy(
                Corpus.projectRoot().resolve("citadel"),
                checkout.resolve("citadel"),
                StandardCopyOption.COPY_ATTRIBUTES);
        age(checkout, 1_000_000);

        caller = Files.createDirectory(folder.resolve("caller"));
        Files.createSymbolicLink(folder.resolve("hop"), folder.relativize(checkout.resolve("citadel")));
        Files.createSymbolicLink(caller.resolve("citadel"), folder.resolve("hop"));
        tools = Files.createDirectories(folder.resolve("tools/bin"));
        tool("mvn", FAKE_MAVEN);
    }

    @Test
    void buildsOnceAndAgainWhenASourceChangesOrGoes() throws Exception {
        Outcome first = Outcome.ofProcess(launch("--version")).succeeded();
        assertThat(first.out()).startsWith("citadel ").hasLineCount(1);
        assertThat(first.err()).contains("maven says hello");
        assertThat(Outcome.ofProcess(launch("--version")).succeeded().err()).isEmpty();
        assertThat(builds()).singleElement().asString().contains("-Dquick -Dmaven.test.skip=true");

        age(checkout.resolve("server/target"), 2_000_000);
        Files.writeString(source, "edited");
        Outcome.ofProcess(launch("--version")).succeeded();
        assertThat(builds()).hasSize(2);

        age(checkout.resolve("server/target"), 2_000_000);
        Files.delete(source);
        Outcome.ofProcess(launch("--version")).succeeded();
        assertThat(builds()).hasSize(3);

        age(checkout.resolve("server/target"), 2_000_000);
        Files.createFile(
                Files.createDirectories(checkout.resolve("web/console")).resolve("page.js"));
        Outcome.ofProcess(launch("--version")).succeeded();
        assertThat(builds()).hasSize(4);
    }

    @Test
    void onlyInitBuildsAgainForAnEditedSampleAndItsAdviceWorks() throws Exception {
        Outcome.ofProcess(launch("--version")).succeeded();
        age(checkout.resolve("server/target"), 2_000_000);
        Files.createFile(Files.createDirectory(checkout.resolve("game")).resolve("main.lua"));
        Outcome.ofProcess(launch("--version")).succeeded();
        assertThat(builds()).hasSize(1);

        String out = Outcome.ofProcess(launch("init", "my game")).succeeded().out();
        assertThat(builds()).hasSize(2);
        List<String> advice = out.lines().filter(line -> line.startsWith("  ")).toList();
        assertThat(Outcome.ofProcess(launch().command("sh", "-c", String.join(" &&", advice) + " check"))
                        .succeeded()
                        .out())
                .startsWith("config ok");
        assertThat(caller.resolve("my game/.citadel")).isNotEmptyDirectory();
    }

    @Test
    void aVerifiedJarRunsInTheCallersDirectoryWithItsOptionsAndExitCode() throws Exception {
        useVerifiedJar();
        Files.writeString(caller.resolve("citadel.toml"), "typo = 1");
        ProcessBuilder check = launch("check");
        check.environment().put("JAVA_OPTS", " -Dgreeting=*  -XshowSettings:properties");

        assertThat(Outcome.ofProcess(check).failedWith(1)).contains("greeting = *", "citadel.toml:1: unknown key typo");
        assertThat(checkout.resolve("builds")).doesNotExist();
    }

    @Test
    void accentedArgumentsSurviveTheCLocale() throws Exception {
        useVerifiedJar();
        Files.writeString(caller.resolve("floor.obj"), TestLevels.FLOOR_OBJ);
        Files.writeString(
                caller.resolve("run"), "mv floor.obj é.obj && LC_ALL=C ./citadel cook é.obj -o ü.map && ls ü.map");

        assertThat(Outcome.ofProcess(launch().command("sh", "run")).succeeded().out())
                .contains("map=é ");
    }

    @Test
    void javaTakesOverTheProcess() throws Exception {
        useVerifiedJar();
        ProcessBuilder builder = fakeJava("echo 'openjdk version \"21\"' >&2; echo $$ >pid");
        Process process = builder.start();

        assertThat(process.waitFor(1, TimeUnit.MINUTES)).isTrue();
        assertThat(caller.resolve("pid")).hasContent(Long.toString(process.pid()));
    }

    @Test
    void twoLaunchesShareOneBuild() throws Exception {
        Path hold = Files.createFile(checkout.resolve("hold"));
        Path secondLog = caller.resolve("second.log");
        Process first = launch("--version").start();
        Process second;
        try {
            await().until(() -> Files.exists(checkout.resolve("builds")));
            second = launch("--version").redirectError(secondLog.toFile()).start();
            await().until(() -> Files.readString(secondLog).contains("Waiting"));
        } finally {
            Files.delete(hold);
        }

        for (Process process : List.of(first, second)) {
            assertThat(process.waitFor(1, TimeUnit.MINUTES)).isTrue();
            assertThat(process.exitValue()).isZero();
        }
        assertThat(builds()).hasSize(1);
    }

    @Test
    void neitherAFailedBuildNorAKilledOneBlocksTheNext() throws Exception {
        Path broken = Files.createFile(checkout.resolve("broken"));
        assertThat(Outcome.ofProcess(launch("--version")).failedWith(1)).contains("the build failed");
        assertThat(checkout.resolve("target/build.lock")).doesNotExist();

        Files.delete(broken);
        Process gone = new ProcessBuilder("true").start();
        gone.waitFor();
        Files.writeString(checkout.resolve("target/build.lock"), gone.pid() + "\n");
        Outcome.ofProcess(launch("--version")).succeeded();
    }

    @Test
    void saysWhatToInstall() throws Exception {
        assertThat(Outcome.ofProcess(fakeJava("exit 1")).failedWith(1)).contains("install a JDK 17 or later");
        assertThat(Outcome.ofProcess(fakeJava("echo 'java version \"1.8.0_402\"' >&2"))
                        .failedWith(1))
                .contains("is version 1.8.0_402", "install a JDK 17 or later");
        assertThat(Outcome.ofProcess(fakeJava("echo 'openjdk version \"17.0.2\"' >&2"))
                        .failedWith(1))
                .contains("the build needs a JDK");

        Files.delete(tools.resolve("mvn"));
        String keepBasics = "for t in bash dirname readlink locale; do ln -s \"$(command -v $t)\" \"$0\"; done";
        assertThat(Outcome.ofProcess(launch().command("sh", "-c", keepBasics + "; PATH=$0 ./citadel", tools.toString()))
                        .failedWith(1))
                .contains("the build needs Maven; install it");
    }

    private ProcessBuilder launch(String... arguments) {
        List<String> command = new ArrayList<>(List.of(arguments));
        command.add(0, caller.resolve("citadel").toString());
        ProcessBuilder builder = new ProcessBuilder(command).directory(caller.toFile());
        builder.environment().remove("JAVA_OPTS");
        builder.environment().put("PATH", tools + ":" + System.getenv("PATH"));
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().put("REAL_JAR", System.getProperty("citadel.jar"));
        return builder;
    }

    private ProcessBuilder fakeJava(String script) throws IOException {
        tool("java", script);
        ProcessBuilder builder = launch("--version");
        builder.environment().put("JAVA_HOME", tools.getParent().toString());
        return builder;
    }

    private void tool(String name, String script) throws IOException {
        Path file = Files.writeString(tools.resolve(name), "#!/bin/sh\n" + script);
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-xr-x"));
    }

    private void useVerifiedJar() throws IOException {
        Path target = Files.createDirectory(checkout.resolve("server/target"));
        Files.copy(Path.of(System.getProperty("citadel.jar")), target.resolve("citadel.jar"));
    }

    private List<String> builds() throws IOException {
        return Files.readAllLines(checkout.resolve("builds"));
    }

    private static void age(Path folder, long modifiedAtMillis) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.toList()) {
                Files.setLastModifiedTime(file, FileTime.fromMillis(modifiedAtMillis));
            }
        }
    }
}
