package citadel.cli;

import citadel.fixtures.Pages;
import citadel.testing.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A game's folder, in which {@code citadel test} runs as if that were the current folder. */
final class TestProject {
    private final Path folder;
    private String settings = "";

    TestProject(Path folder) {
        this.folder = folder;
    }

    TestProject write(String name, String content) throws IOException {
        Pages.write(folder.resolve(name), content);
        return this;
    }

    /** Adds the map "yard", in metres: a floor 20 m across, with a wall at x = 5. */
    TestProject withYard() throws IOException {
        return write("maps/yard.toml", "up = 'y'\nunits_per_meter = 1").write("maps/yard.obj", """
                v -10 0 -10
                v -10 0 10
                v 10 0 10
                v 10 0 -10
                v 5 0 -10
                v 5 0 10
                v 5 4 10
                v 5 4 -10
                f 1 2 3 4
                f 5 6 7 8
                """);
    }

    /** More lines for {@code citadel.toml}, which start in its {@code [runtime]} table. */
    TestProject settings(String lines) {
        settings = lines;
        return this;
    }

    Outcome run(String... arguments) throws IOException {
        return runPath("tests", arguments);
    }

    Outcome runPath(String path, String... arguments) throws IOException {
        write("citadel.toml", """
                [runtime]
                scripts_dir = '%1$s/game'
                maps_dir = '%1$s/maps'
                cache_dir = '%1$s/cache'
                %2$s
                """.formatted(folder, settings));
        Outcome outcome = Commands.run(Stream.concat(
                        Stream.of("test", "--config", folder.resolve("citadel.toml"), folder.resolve(path)),
                        Stream.of(arguments))
                .toArray());
        return new Outcome(outcome.exitCode(), relative(outcome.out()), relative(outcome.err()));
    }

    private String relative(String text) {
        return text.replace(folder + "/", "");
    }
}
