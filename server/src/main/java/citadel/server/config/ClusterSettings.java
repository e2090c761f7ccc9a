package citadel.server.config;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The {@code [cluster]} table of a node that has a Redis.
 *
 * @param redisCa the PEM file of the authorities to trust for Redis, or null for those that Java trusts
 * @param redisIdentity what the node shows to Redis, or null
 * @param name starts every key in Redis
 * @param bind of the link between nodes, or null; see {@link #bindAddress}
 * @param advertise unresolved, with port 0 if none was given, or null; see {@link #advertisedAddress}
 * @param publicUrl where a client can reach this very node, or null
 * @param drain how long a draining node waits for its last room
 */
public record ClusterSettings(
        RedisUrl redis,
        @Nullable Path redisCa,
        @Nullable TlsFiles redisIdentity,
        String name,
        @Nullable InetSocketAddress bind,
        @Nullable InetSocketAddress advertise,
        @Nullable String publicUrl,
        Duration lease,
        Duration drain) {
    static final Rule<String> NAME = matching("1 to 64 letters, digits, dots, dashes or underscores", "[\\w.-]{1,64}");
    static final Rule<String> PUBLIC_URL =
            matching("a ws:// or wss:// URL", "wss?://" + Addresses.HOST_AND_PORT + "(?:[/?][!-~&&[^#]]{0,1024})?");

    private static final String TABLE = "cluster";

    /** Keys that are ignored, each with the one of ours that does its job. */
    static final Map<String, String> NAMED_OTHERWISE =
            Map.of("cluster.advertise_addr", "cluster.advertise", "cluster.node_id", "server.node_id");

    /** Where the link listens, given the local address by which Redis is reached. */
    public InetSocketAddress bindAddress(InetAddress towardsRedis) {
        return bind != null ? bind : new InetSocketAddress(towardsRedis, 0);
    }

    /** Where other nodes reach a link that listens at {@code bound}. The result is unresolved. */
    public InetSocketAddress advertisedAddress(InetSocketAddress bound, InetAddress towardsRedis) {
        if (advertise != null) {
            return InetSocketAddress.createUnresolved(
                    advertise.getHostString(), advertise.getPort() == 0 ? bound.getPort() : advertise.getPort());
        }
        InetAddress host = bound.getAddress().isAnyLocalAddress() ? towardsRedis : bound.getAddress();
        return InetSocketAddress.createUnresolved(host.getHostAddress(), bound.getPort());
    }

    /** Null for a single node. The other keys are examined even then, since the URL often comes from elsewhere. */
    static @Nullable ClusterSettings read(TomlFile file) {
        RedisUrl redis = file.find(Keys.REDIS_URL);
        Path ca = file.find(Keys.REDIS_CA);
        TlsFiles identity = TlsFiles.read(file, Keys.REDIS_CERTIFICATE, Keys.REDIS_PRIVATE_KEY);
        for (Key<Path> key : List.of(Keys.REDIS_CA, Keys.REDIS_CERTIFICATE, Keys.REDIS_PRIVATE_KEY)) {
            if (redis != null && !redis.tls() && file.isSet(key)) {
                file.complain(key, "is set, but a redis:// URL has no TLS; start cluster.redis_url with rediss://");
            }
        }
        String name = file.get(Keys.CLUSTER_NAME);
        InetSocketAddress bind = file.find(Keys.CLUSTER_BIND);
        InetSocketAddress advertise = file.find(Keys.ADVERTISE);
        String publicUrl = file.find(Keys.PUBLIC_URL);
        Duration lease = file.get(Keys.LEASE);
        Duration drain = file.get(Keys.CLUSTER_DRAIN);
        if (advertise != null && advertise.getPort() != 0 && !file.isSet(Keys.CLUSTER_BIND)) {
            file.complain(Keys.ADVERTISE, "has a port, but the link takes any free one; set cluster.bind too");
        }
        return redis == null
                ? null
                : new ClusterSettings(redis, ca, identity, name, bind, advertise, publicUrl, lease, drain);
    }

    /** What is allowed, but seldom meant. */
    static List<String> warnings(TomlFile file, Map<String, String> environment) {
        List<String> warnings = new ArrayList<>();
        for (String key : foreignKeys(file)) {
            String ours = NAMED_OTHERWISE.get(key);
            if (ours != null) {
                warnings.add(key + " is ignored; this server's key is " + ours);
            }
        }
        if (file.isSet(Keys.REDIS_URL)) {
            return warnings;
        }
        String variable = Shortcut.REDIS_URL.variable;
        List<String> unused = ourKeys().stream().filter(file::has).toList();
        if ("".equals(environment.get(variable))) {
            warnings.add("this server runs alone, since " + variable + " is empty; give it Redis's URL, or unset it");
        } else if (!unused.isEmpty()) {
            warnings.add("this server runs alone, in spite of " + String.join(", ", unused)
                    + "; to join a cluster, set cluster.redis_url or " + variable);
        }
        return warnings;
    }

    private static List<String> ourKeys() {
        return Keys.ALL.stream()
                .map(Key::name)
                .filter(name -> name.startsWith(TABLE + "."))
                .toList();
    }

    /**
     * The keys of the table that are taken for the Rust Citadel's. One that looks like a slip for ours is not among
     * them: a node that passed over {@code redis_uri} would run alone, and its players would never meet the others.
     */
    static List<String> foreignKeys(TomlFile file) {
        List<String> ours = ourKeys();
        return file.children(TABLE).stream()
                .filter(key -> ours.stream().noneMatch(name -> name.startsWith(key + ".") || resembles(key, name)))
                .sorted()
                .toList();
    }

    /** Whether the two differ in one stretch of at most two characters, or ours only has a word more. */
    private static boolean resembles(String key, String ours) {
        int shorter = Math.min(key.length(), ours.length());
        int same = 0;
        while (same < shorter && key.regionMatches(true, same, ours, same, 1)) {
            same++;
        }
        for (int back = 1; same < shorter && key.charAt(key.length() - back) == ours.charAt(ours.length() - back); ) {
            same++;
            back++;
        }
        return Math.max(key.length(), ours.length()) - same <= 2
                || ours.startsWith(key + "_")
                || ours.endsWith("_" + key.substring(TABLE.length() + 1));
    }

    private static Rule<String> matching(String expected, String regex) {
        Pattern pattern = Pattern.compile(regex);
        return Rule.text(expected, text -> pattern.matcher(text).matches() ? text : null);
    }
}
