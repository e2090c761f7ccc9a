package citadel.cli;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.fixtures.Corpus;
import citadel.testing.Outcome;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExampleGamesTest {
    @ParameterizedTest
    @ValueSource(strings = {"skill-queue", "extraction"})
    void itsTestsPass(String name) {
        Path example = Corpus.projectRoot().resolve("examples").resolve(name);

        Outcome outcome = Commands.run(
                "test",
                "--config",
                example.resolve("citadel.toml"),
                "--scripts-dir",
                example.resolve("game"),
                "--maps-dir",
                example.resolve("maps"),
                example.resolve("tests"));

        assertThat(outcome.succeeded().out()).containsPattern("\n[1-9]\\d* passed, 0 failed\n$");
    }
}
