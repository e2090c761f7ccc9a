package citadel.cli;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.fixtures.Corpus;
import citadel.testing.LuaExamples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The last example of the page on kicks and transfers tests the others. */
class MembersManualTest {
    @Test
    void thePagesTestsPassOnItsGame(@TempDir Path folder) throws IOException {
        List<String> examples = LuaExamples.in(Files.readString(Corpus.page("members.md")));
        int last = examples.size() - 1;

        var outcome = new TestProject(folder)
                .write("game/main.lua", String.join("", examples.subList(0, last)))
                .write("tests/t.lua", examples.get(last) + """
                        test("a session that is not resumed in time ends", function(server)
                          local ann = server:connect("ann"):join("hall")
                          expect.equal({ann:connected(), ann:notice()}, {true})
                          ann:drop()
                          expect.error(function() ann:send(100) end, "let it resume first")
                          server:advance(120)
                          expect.equal({ann:resume(), ann:connected(), ann:room()}, {false, false})
                        end)
                        """)
                .run();

        assertThat(outcome.out()).contains("3 passed");
        assertThat(outcome.exitCode()).isZero();
    }
}
