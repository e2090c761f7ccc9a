package citadel.cli;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.fixtures.Corpus;
import citadel.testing.Outcome;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class SkillQueueExampleTest {
    @Test
    void itsTestsPass() {
        Path example = Corpus.projectRoot().resolve("examples/skill-queue");

        Outcome outcome = Commands.run(
                "test",
                "--config",
                example.resolve("citadel.toml"),
                "--scripts-dir",
                example.resolve("game"),
                example.resolve("tests"));

        assertThat(outcome.succeeded().out()).endsWith("6 passed, 0 failed\n");
    }
}
