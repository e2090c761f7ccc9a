package citadel.lua;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.engine.maps.MapCatalog;
import citadel.testing.Page;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The Rust Citadel's calls that the page on migrating lists as absent. */
class AbsentCallsTest {
    @RegisterExtension
    final ScriptedEngine server = new ScriptedEngine();

    @TempDir
    Path folder;

    @Test
    void eachListedCallFailsAtItsLineAndItsReplacementsExist() throws Exception {
        String section = Page.read("migrating.md")
                .text()
                .split("### Absent calls", -1)[1]
                .split("\n#", -1)[0];
        List<String[]> rows = section.lines()
                .filter(line -> line.startsWith("| `"))
                .map(line -> line.split("\\|", -1))
                .toList();
        List<String> present = run(LuaReferenceTest.LIST_MEMBERS);

        assertThat(rows.stream().flatMap(row -> matches("`([\\w.]+)`", row[1]).stream()))
                .hasSize(41)
                .doesNotContainAnyElementsOf(present);
        for (String[] row : rows) {
            List<String> calls = matches("`([\\w.]+)`", row[1]);
            List<String> errors = run(calls.stream()
                    .map(call -> "print(select(2, pcall(function() citadel." + call + "(1) end)))\n")
                    .collect(Collectors.joining()));
            for (int i = 0; i < calls.size(); i++) {
                String[] parts = errors.get(i).split("; ", 2);
                assertThat(parts[0])
                        .isEqualTo("job.lua:" + (i + 1) + ": citadel." + calls.get(i)
                                + " is a call of the Rust Citadel that this server does not have");
                assertThat(matches("citadel\\.([\\w.]*\\w)", parts[1]))
                        .isSubsetOf(present)
                        .allMatch(row[2]::contains);
            }
        }
    }

    @Test
    void anyOtherNameIsNilAndAScriptMaySetItsOwn() throws Exception {
        assertThat(run("""
                print(citadel.foo, citadel[1], citadel[""], citadel.ca, citadel.http.foo)
                function citadel.wallet_call() return "mine" end
                function citadel.cache.get() return "also mine" end
                citadel.foo, citadel.events = 1, 2
                print(citadel.wallet_call(), citadel.cache.get(), citadel.foo, citadel.events, rawget(citadel, "cache"))
                """)).containsExactly("nil  nil  nil  nil  nil", "mine  also mine  1  2  nil");
    }

    @Test
    void aScriptThatCanReloadGetsTheSameError() {
        server.reloadPoll(Duration.ofHours(1))
                .script("print(pcall(citadel.cache.get))")
                .start();

        assertThat(server.printed()).singleElement().asString().endsWith("use citadel.store.get");
    }

    private List<String> run(String source) throws Exception {
        return Scripts.run(folder, source, MapCatalog.of(), null, 0);
    }

    private static List<String> matches(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
