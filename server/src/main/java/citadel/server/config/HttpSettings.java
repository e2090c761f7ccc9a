package citadel.server.config;

import citadel.engine.settings.Rule;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The {@code [http]} table.
 *
 * @param allowedHosts in lower case
 */
public record HttpSettings(
        InetSocketAddress bind,
        boolean behindTlsProxy,
        @Nullable Secret token,
        List<String> allowedHosts,
        Duration idleTimeout,
        @Nullable TlsFiles tls) {
    private static final Rule<Secret> TOKEN = Rule.matching(
                    "16 to 1024 ASCII characters with no spaces", "[!-~]{16,1024}")
            .map(Secret::new)
            .hidden();
    private static final Rule<List<String>> HOSTS = Rule.list(
            "a list of host names, with no scheme or port",
            item -> item instanceof String name && name.matches("[\\w-][\\w.-]*(?<!\\.)")
                    ? name.toLowerCase(Locale.ROOT)
                    : null);

    /** Whether other machines can reach the listener, directly or through a proxy. */
    public boolean exposed() {
        return behindTlsProxy || !bind.getAddress().isLoopbackAddress();
    }

    static HttpSettings read(TomlFile in) {
        HttpSettings http = new HttpSettings(
                in.get(
                        "http.bind",
                        "127.0.0.1:7350",
                        Addresses.RULE,
                        "Where the console, the [HTTP API](http-api.md), `/health` and `/metrics` are served."),
                in.get(
                        "http.behind_tls_proxy",
                        false,
                        Rule.BOOLEAN,
                        "Set it if a proxy ends TLS in front of the HTTP port. Every caller then counts as remote."),
                in.find(
                        "http.token",
                        TOKEN,
                        "The [bearer token](../operate/access.md#who-may-call-http) for every path but `/health`."),
                in.findOr(
                        "http.allowed_hosts",
                        List.of(),
                        HOSTS,
                        "Names that the `Host` header may hold, besides IP addresses and `localhost`."),
                in.get(
                        "http.idle_timeout_ms",
                        75_000,
                        Rule.milliseconds(1),
                        "How long a connection may [make no progress](../operate/access.md#http-limits). Keep it above"
                                + " the idle timeout of any load balancer in front."),
                TlsFiles.read(in, "http.tls", "The certificate chain for [HTTPS](../operate/access.md#tls)."));
        if (http.token != null && http.exposed() && !http.behindTlsProxy && !in.isSet("http.tls.certificate_file")) {
            in.complain(
                    "http.bind",
                    "is " + Addresses.format(http.bind) + ", so the HTTP token would cross the network in the clear;"
                            + " set http.tls or http.behind_tls_proxy, or bind to 127.0.0.1");
        }
        return http;
    }
}
