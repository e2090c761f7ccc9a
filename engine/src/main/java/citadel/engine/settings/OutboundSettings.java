package citadel.engine.settings;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What game logic may call over HTTP and how often, and where the secrets for those calls come from. */
public record OutboundSettings(
        List<UrlPrefix> allowed, int maxInFlight, int perSecond, Map<String, SecretSource> secrets) {
    public static final String ALLOW = "runtime.http_allow";
    public static final String SECRETS = "runtime.secrets";
    public static final String IN_FLIGHT = "limits.outbound_requests";
    public static final String RATE = "limits.outbound_requests_per_second";

    /** Where a secret is: the path of a file, or else the name of an environment variable. */
    public record SecretSource(boolean isFile, String place) {}

    private static final Rule<List<UrlPrefix>> PREFIXES = Rule.list(
            "a list of URLs such as \"https://api.example.com/v1/\", with no user, query or wildcard, and no _ in a host",
            item -> item instanceof String text ? UrlPrefix.parse(text) : null);
    private static final Rule<Map<String, SecretSource>> SOURCES = new Rule<>(
            "a table in which each name has {env=\"VARIABLE\"} or {file=\"PATH\"}, with any other key of [runtime] above its heading",
            OutboundSettings::sources,
            true);

    static OutboundSettings read(SettingsSource in) {
        return new OutboundSettings(
                in.findOr(
                        ALLOW,
                        List.of(),
                        PREFIXES,
                        "The URL prefixes that the game [may call](http-requests.md#allowed-urls). If unset, none."),
                in.get(
                        IN_FLIGHT,
                        128,
                        Rule.integer(1, 10_000),
                        "The game's [HTTP requests](http-requests.md#queues) that may be in flight. Further ones wait."),
                in.get(
                        RATE,
                        1000,
                        Rule.atLeast(1),
                        "The game's HTTP requests that may start in a second. Further ones wait."),
                in.findOr(
                        SECRETS,
                        Map.of(),
                        SOURCES,
                        "The [secrets](http-requests.md#secrets) that the game may read, by name."));
    }

    private static @Nullable Map<String, SecretSource> sources(Object raw) {
        if (!(raw instanceof Map<?, ?> table)) {
            return null;
        }
        Map<String, SecretSource> sources = new TreeMap<>();
        for (Map.Entry<?, ?> entry : table.entrySet()) {
            if (!(entry.getValue() instanceof Map<?, ?> source) || source.size() != 1) {
                return null;
            }
            String name = String.valueOf(entry.getKey());
            if (source.get("env") instanceof String variable && variable.matches("[A-Za-z_]\\w*")) {
                sources.put(name, new SecretSource(false, variable));
            } else if (source.get("file") instanceof String path && !path.isBlank()) {
                sources.put(name, new SecretSource(true, path));
            } else {
                return null;
            }
        }
        return Collections.unmodifiableMap(sources);
    }
}
