package citadel.server.config;

import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The {@code [http]} table.
 *
 * @param allowedHosts in lower case; addresses and localhost are allowed besides
 * @param idleTimeout how long a connection may go without a request, a piece of an answer or a mebibyte of an upload
 */
public record HttpSettings(
        InetSocketAddress bind,
        boolean behindTlsProxy,
        @Nullable Secret token,
        List<String> allowedHosts,
        Duration idleTimeout,
        @Nullable TlsFiles tls) {

    private static final Pattern HEADER_SAFE = Pattern.compile("[!-~]{16,1024}");
    private static final Pattern HOST_NAME = Pattern.compile("[\\w-][\\w.-]*(?<!\\.)");

    static final Rule<Secret> TOKEN = Rule.text(
            "16 to 1024 ASCII characters with no spaces",
            text -> HEADER_SAFE.matcher(text).matches() ? new Secret(text) : null);
    static final Rule<List<String>> HOSTS = new Rule<>("a list of host names, with no scheme or port", raw -> {
        List<String> names = Rule.NAMES.convert().apply(raw);
        return names != null && names.stream().allMatch(HOST_NAME.asMatchPredicate())
                ? names.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList()
                : null;
    });

    /** Whether other machines can reach the listener, directly or through a proxy. */
    public boolean exposed() {
        return behindTlsProxy || !bind.getAddress().isLoopbackAddress();
    }

    static HttpSettings read(TomlFile file) {
        HttpSettings http = new HttpSettings(
                file.get(Keys.HTTP_BIND),
                file.get(Keys.BEHIND_TLS_PROXY),
                file.find(Keys.HTTP_TOKEN),
                Objects.requireNonNullElse(file.find(Keys.ALLOWED_HOSTS), List.of()),
                file.get(Keys.HTTP_IDLE),
                TlsFiles.read(file, Keys.HTTP_CERTIFICATE, Keys.HTTP_PRIVATE_KEY));
        if (http.token != null && http.exposed() && !http.behindTlsProxy && !file.isSet(Keys.HTTP_CERTIFICATE)) {
            file.complain(
                    Keys.HTTP_BIND,
                    "is " + Addresses.format(http.bind) + ", so the HTTP token would cross the network in the clear;"
                            + " set http.tls or http.behind_tls_proxy, or bind to 127.0.0.1");
        }
        return http;
    }
}
