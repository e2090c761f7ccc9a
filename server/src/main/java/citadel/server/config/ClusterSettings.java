package citadel.server.config;

import citadel.engine.settings.Rule;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The {@code [cluster]} table of a node that has a Redis.
 *
 * @param redisIdentity the client certificate, or null
 * @param bind null if unset; see {@link #bindAddress}
 * @param advertise unresolved, with port 0 if none was given; see {@link #advertisedAddress}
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
    private static final String REDIS_URL = "cluster.redis_url";
    private static final String REDIS_TLS = "cluster.redis_tls";
    private static final Rule<String> NAME =
            Rule.matching("1 to 64 letters, digits, dots, dashes or underscores", "[\\w.-]{1,64}");
    private static final Rule<String> PUBLIC_URL = Rule.matching(
            "a ws:// or wss:// URL", "wss?://" + Addresses.HOST_AND_PORT + "(?:[/?][!-~&&[^#]]{0,1024})?");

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

    /** Gives null for a single node. The other keys are checked even then, since the URL often comes from a variable. */
    static @Nullable ClusterSettings read(TomlFile in) {
        RedisUrl redis = in.find(
                REDIS_URL,
                RedisUrl.RULE.hidden(),
                "Makes the server a node of a [cluster](../operate/cluster.md). Write `%` in a password as `%25`.");
        Path ca = in.find(
                REDIS_TLS + ".ca_file",
                TlsFiles.PEM_PATH,
                "The certificate authorities to trust for a `rediss://` URL. If unset, those that Java trusts.");
        TlsFiles identity = TlsFiles.read(in, REDIS_TLS, "The client certificate that the node shows to Redis.");
        for (String key : in.declaredIn(REDIS_TLS)) {
            if (redis != null && !redis.tls() && in.isSet(key)) {
                in.complain(key, "is set, but a redis:// URL has no TLS; start cluster.redis_url with rediss://");
            }
        }
        String name =
                in.get("cluster.name", "citadel", NAME, "The prefix of every key in Redis, so games can share one.");
        InetSocketAddress bind = in.find(
                "cluster.bind",
                Addresses.RULE,
                "Where [other nodes connect](../internals/cluster-link.md). If unset, a free port on the local address"
                        + " that reaches Redis.");
        InetSocketAddress advertise = in.find(
                "cluster.advertise",
                Addresses.ADVERTISED,
                "The address that other nodes dial, for a node behind NAT. To give a port, set `cluster.bind` too.");
        String publicUrl = in.find(
                "cluster.public_url", PUBLIC_URL, "Where a client can reach this node without the load balancer.");
        Duration lease = in.get(
                "cluster.lease_ms",
                6000,
                Rule.integer(100, 600_000).map(Duration::ofMillis),
                "How long a silent node [keeps its rooms' names](../operate/cluster-failures.md#the-lease). It must be"
                        + " the same on every node.");
        Duration drain = in.get(
                "cluster.drain_ms",
                86_400_000,
                Rule.milliseconds(0),
                "How long a node waits for its last room [after SIGTERM](protocol.md#stopping).");
        if (advertise != null && advertise.getPort() != 0 && !in.isSet("cluster.bind")) {
            in.complain("cluster.advertise", "has a port, but the link takes any free one; set cluster.bind too");
        }
        return redis == null
                ? null
                : new ClusterSettings(redis, ca, identity, name, bind, advertise, publicUrl, lease, drain);
    }

    /** Describes settings that are allowed but are probably mistakes. */
    static List<String> warnings(TomlFile file, Map<String, String> environment) {
        List<String> warnings = new ArrayList<>();
        ForeignKeys.RENAMED.forEach((key, ours) -> {
            if (file.has(key)) {
                warnings.add(key + " is ignored; this server's key is " + ours);
            }
        });
        if (file.isSet(REDIS_URL)) {
            return warnings;
        }
        String variable = Shortcut.REDIS_URL.variable;
        List<String> unused =
                file.declaredIn("cluster").stream().filter(file::has).toList();
        if ("".equals(environment.get(variable))) {
            warnings.add("this server runs alone, since " + variable + " is empty; give it Redis's URL, or unset it");
        } else if (!unused.isEmpty()) {
            warnings.add("this server runs alone, in spite of " + String.join(", ", unused)
                    + "; to join a cluster, set cluster.redis_url or " + variable);
        }
        return warnings;
    }
}
