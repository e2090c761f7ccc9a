package citadel.server.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.engine.settings.Rule;
import java.net.URLDecoder;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where PostgreSQL is, from a URL of the form that {@code psql} takes. It prints without the user, the password and the
 * options.
 *
 * @param host an IPv6 address has no brackets
 * @param options from the URL's query, each among {@link #OPTIONS}
 */
public record PostgresUrl(
        String host,
        int port,
        String database,
        String user,
        @Nullable Secret password,
        Map<String, String> options) {
    /** An option that was mistyped and ignored could turn TLS off, so any other is refused. */
    static final List<String> OPTIONS = List.of(
            "sslmode",
            "sslrootcert",
            "sslcert",
            "sslkey",
            "channel_binding",
            "application_name",
            "options",
            "pgbouncer");

    static final Rule<PostgresUrl> RULE = Rule.text(
                    "postgres://user:password@host[:port]/database[?name=value&...], with no" + " options but "
                            + String.join(", ", OPTIONS),
                    PostgresUrl::parse)
            .hidden();

    // Not java.net.URI, which refuses a host with an underscore, as containers have, and many generated passwords.
    // The login is as short as it can be, so that an @ in an option does not make what follows it the host.
    private static final Pattern FORM =
            Pattern.compile("(?i)postgres(?:ql)?://(?:(?<user>[^:?]*)(?::(?<password>.*?))?@)??"
                    + Addresses.HOST_AND_PORT + "(?:/(?<database>[^/?#@]*))?(?:\\?(?<query>\\w+=[^#]*)?)?");
    private static final int DEFAULT_PORT = 5432;

    private static @Nullable PostgresUrl parse(String text) {
        Matcher parts = FORM.matcher(text.strip());
        if (!parts.matches()) {
            return null;
        }
        int port = parts.group("port") == null ? DEFAULT_PORT : Integer.parseInt(parts.group("port"));
        try {
            Map<String, String> options = new TreeMap<>();
            for (String pair :
                    Objects.requireNonNullElse(parts.group("query"), "").split("&", -1)) {
                String[] halves = pair.split("=", 2);
                if (!pair.isEmpty()) {
                    options.put(halves[0], halves.length == 1 ? "" : decoded(halves[1]));
                }
            }
            String user = Objects.requireNonNullElse(options.remove("user"), decoded(parts.group("user")));
            String password = Objects.requireNonNullElse(options.remove("password"), decoded(parts.group("password")));
            // The server's own time limit takes its place.
            options.remove("connect_timeout");
            String database = decoded(parts.group("database"));
            if (port == 0 || port > Addresses.MAX_PORT || user.isEmpty() || !OPTIONS.containsAll(options.keySet())) {
                return null;
            }
            return new PostgresUrl(
                    Addresses.host(parts),
                    port,
                    database.isEmpty() ? user : database,
                    user,
                    password.isEmpty() ? null : new Secret(password),
                    Map.copyOf(options));
        } catch (IllegalArgumentException badEscape) {
            return null;
        }
    }

    private static String decoded(@Nullable String text) {
        return text == null ? "" : URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    }

    @Override
    public String toString() {
        return "postgres://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + port + "/" + database;
    }
}
