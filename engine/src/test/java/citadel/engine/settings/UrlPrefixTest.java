package citadel.engine.settings;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.fixtures.Corpus;
import java.net.URI;
import java.nio.file.Files;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Only parses and compares: no name is looked up. */
class UrlPrefixTest {
    private static final String V1 = "https://api.example.com/v1/";

    private static boolean admits(String prefix, String url) {
        return UrlPrefix.parse(prefix).admits(URI.create(url));
    }

    @Test
    void theManualsTableIsRight() throws Exception {
        var rows = Pattern.compile("(?m)^\\| `(http\\S+)` \\| (Yes|No)")
                .matcher(Files.readString(Corpus.page("http-requests.md")))
                .results();

        assertThat(rows)
                .hasSize(9)
                .allSatisfy(row -> assertThat(admits(V1, row.group(1)))
                        .as(row.group(1))
                        .isEqualTo(row.group(2).equals("Yes")));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "https://api.example.com.example.org/",
                "https://api.example.community/",
                "https://my.api.example.com/",
                "https://api.example.com@example.org/",
                "https://api.example.com:443@example.org/",
                "https://@api.example.com/",
                "https://example.org/api.example.com",
                "https://example.org#@api.example.com/",
                "https://example.org?@api.example.com/",
                "https://api.example.com./",
                "https://api%2eexample.com/",
                "https://api.example.com:80/",
                "http://api.example.com:443/",
                "//api.example.com/",
                "https:api.example.com",
                "ftp://api.example.com/"
            })
    void aHostAdmitsNoOtherHostPortOrScheme(String url) {
        assertThat(admits("https://api.example.com", url)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "..",
                "../admin",
                "a/../../admin",
                "./../admin",
                "%2e%2e/admin",
                "%2E./admin",
                ".%2e/admin",
                "..%2fadmin",
                "..%5cadmin",
                "a%5c..%5c..%5cadmin",
                "%252e%252e/admin",
                "%25252e%25252e%25252fadmin",
                "%25%32%65%25%32%65/admin",
                "%2525252525252e%2525252525252e/admin",
                "..;/admin",
                "..;x=1/admin",
                "..%3b/admin",
                "..%20/admin",
                "%20../admin",
                ".%09./admin",
                "..%00/admin",
                "..%3f/admin",
                ".../admin",
                "%c0%ae%c0%ae/admin",
                "..%c0%afadmin",
                "%e0%80%ae%e0%80%ae/admin",
                "%ef%bc%8e%ef%bc%8e/admin",
                "..%ef%bc%8fadmin",
                "%e2%80%a5/admin",
                "%25u002e%25u002e/admin"
            })
    void aPathAdmitsNoWayUp(String rest) {
        assertThat(admits(V1, V1 + rest)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "a/b/",
                "a..b",
                "..a",
                "wait...",
                ".well-known/x",
                "a%2Fb",
                "100%25",
                "a+b%20c",
                "Zo%C3%AB",
                "auth0%7C12",
                "x?back=../y",
                "x#.."
            })
    void ordinaryPathsAreAdmitted(String rest) {
        assertThat(admits(V1, V1 + rest)).isTrue();
    }

    @Test
    void segmentsMatchWhole() {
        String host = "http://[::1]:9000";

        assertThat(admits(host, host)).isTrue();
        assertThat(admits(host + "/", host + "?q")).isTrue();
        assertThat(admits(host + "/v1", host + "/v1?q")).isTrue();
        assertThat(admits(host + "/v1", host + "/v1/x")).isTrue();
        assertThat(admits(host + "/v1", host + "/v1x")).isFalse();
        assertThat(admits(host + "/v1", host + "/v1%2Fx")).isFalse();
        assertThat(admits(host + "/v1", host + "/V1/x")).isFalse();
        assertThat(admits(host + "/v1/", host + "/v1")).isFalse();
        assertThat(admits(host + "/v1/", host + "//v1/")).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "*",
                "api.example.com",
                "https://",
                "https://*.example.com",
                "https://example.com/*",
                "https://a:b@example.com",
                "https://example.com/?key=1",
                "https://example.com/#a",
                "https://example.com/a/../b",
                "https://example.com:99999",
                "file:///tmp",
                "https://example.com/a b"
            })
    void anEntryMustBeAPlainUrl(String entry) {
        assertThat(UrlPrefix.parse(entry)).isNull();
    }
}
