package citadel.server.net;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.fixtures.Corpus;
import citadel.server.config.Settings;
import citadel.system.TestServer;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Holds docs/reference/limits.md to the scrape. {@code SettingsReferenceTest} generates its table of keys. */
class LimitsManualTest {
    @RegisterExtension
    final TestServer server = new TestServer();

    @Test
    void everyLimitHasItsCountFromTheStartAndTheExampleWorks() throws Exception {
        String page = Files.readString(Corpus.page("limits.md"));
        List<String> limits = Pattern.compile("(?m)^\\| `limits\\.(\\w+)`.*[^ ] \\|$")
                .matcher(page)
                .results()
                .map(row -> row.group(1))
                .filter(key -> !key.equals("trusted_proxies"))
                .toList();
        server.script("").start();

        assertThat(limits)
                .hasSizeGreaterThan(15)
                .allSatisfy(key -> assertThat(server.refusals(key)).isZero());
        assertThat(Settings.parse(page.split("```(toml)?", -1)[1]).network().trustedProxies())
                .hasSize(2);
    }
}
