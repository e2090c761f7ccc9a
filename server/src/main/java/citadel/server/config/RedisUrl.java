package citadel.server.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.engine.settings.Rule;
import java.net.URLDecoder;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where Redis is. It prints without the user and the password.
 *
 * @param host an IPv6 address has no brackets
 * @param user empty for Redis's default user
 */
public record RedisUrl(
        boolean tls,
        String host,
        int port,
        int database,
        String user,
        @Nullable Secret password) {
    static final Rule<RedisUrl> RULE =
            Rule.text("redis://[user:password@]host[:port][/database], or rediss:// for TLS", RedisUrl::parse);

    // Not java.net.URI, which refuses a host with an underscore, as containers have, and many generated passwords.
    private static final Pattern FORM =
            Pattern.compile("(?i)redis(?<tls>s)?://(?:(?:(?<user>[^:]*):)?(?<password>.*)@)?" + Addresses.HOST_AND_PORT
                    + "(?:/(?<database>\\d{1,5})?)?");
    private static final int DEFAULT_PORT = 6379;

    private static @Nullable RedisUrl parse(String text) {
        Matcher parts = FORM.matcher(text.strip());
        if (!parts.matches()) {
            return null;
        }
        int port = parts.group("port") == null ? DEFAULT_PORT : Integer.parseInt(parts.group("port"));
        if (port == 0 || port > Addresses.MAX_PORT) {
            return null;
        }
        try {
            String password = decoded(parts.group("password"));
            return new RedisUrl(
                    parts.group("tls") != null,
                    Addresses.host(parts),
                    port,
                    Integer.parseInt(Objects.requireNonNullElse(parts.group("database"), "0")),
                    decoded(parts.group("user")),
                    password.isEmpty() ? null : new Secret(password));
        } catch (IllegalArgumentException badEscape) {
            return null;
        }
    }

    private static String decoded(@Nullable String text) {
        return text == null ? "" : URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    }

    @Override
    public String toString() {
        return (tls ? "rediss://" : "redis://") + (host.contains(":") ? "[" + host + "]" : host) + ":" + port
                + (database == 0 ? "" : "/" + database);
    }
}
