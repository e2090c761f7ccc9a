package citadel.lua;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.engine.maps.MapCatalog;
import citadel.fixtures.Corpus;
import citadel.system.Scripts;
import citadel.system.TestServer;
import citadel.testing.Kinds;
import citadel.testing.LuaExamples;
import citadel.testing.TestClient;
import citadel.testing.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Runs the examples of docs/guide/scripts.md. */
class ScriptGuideTest {
    @RegisterExtension
    final TestServer server = new TestServer();

    private final List<String> examples = LuaExamples.in(Files.readString(Corpus.page("scripts.md")));

    ScriptGuideTest() throws IOException {}

    @Test
    void theExamplesPrintWhatTheySay(@TempDir Path folder) throws Exception {
        assertThat(examples).hasSize(8);
        for (String example : examples) {
            assertThat(Scripts.printed(folder, example, MapCatalog.of(), null, 40))
                    .containsExactlyElementsOf(LuaExamples.expectedOutput(example));
        }
    }

    @Test
    void aRoomWelcomesItsCreatorsTeamAndNobodyElse() {
        server.script(examples.get(1) + examples.get(2) + """
                citadel.on_rpc("team", function(ctx, team) ctx.data.team = team return "" end)
                """).start();

        assertThat(applicantOf("red").expect(101).text()).isEqualTo("welcome to base");
        assertThat(applicantOf("red").expect(101).text()).isEqualTo("welcome to base");
        applicantOf("blue").expect(Kinds.REJECTED);
        server.guest().send(Wire.create("base")).expect(Kinds.REJECTED);
    }

    private TestClient applicantOf(String team) {
        TestClient client = server.guest();
        client.rpc("team", team);
        return client.send(Wire.create("base"));
    }
}
