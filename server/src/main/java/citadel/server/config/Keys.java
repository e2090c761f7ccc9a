package citadel.server.config;

import citadel.engine.settings.Subnet;
import citadel.server.logging.LogFilter;
import citadel.server.logging.LogFormat;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Every key of {@code citadel.toml}, with its default and its rule. A test holds docs/reference/settings.md to this file. */
final class Keys {
    private static final List<Key<?>> DECLARED = new ArrayList<>();

    static final Key<String> NODE_ID = key("server.node_id", "dev-1", Rule.TEXT);
    static final Key<Duration> DRAIN = key("server.drain_ms", 5000L, Rule.milliseconds(0));
    static final Key<InetSocketAddress> HTTP_BIND = key("http.bind", "127.0.0.1:7350", Addresses.RULE);
    static final Key<Secret> HTTP_TOKEN = hidden("http.token", HttpSettings.TOKEN);
    static final Key<List<String>> ALLOWED_HOSTS = key("http.allowed_hosts", null, HttpSettings.HOSTS);
    static final Key<Boolean> BEHIND_TLS_PROXY = key("http.behind_tls_proxy", false, Rule.BOOLEAN);
    static final Key<Duration> HTTP_IDLE = key("http.idle_timeout_ms", 75_000L, Rule.milliseconds(1));
    static final Key<Path> HTTP_CERTIFICATE = hidden("http.tls.certificate_file", Rule.PEM_PATH);
    static final Key<Path> HTTP_PRIVATE_KEY = hidden("http.tls.private_key_file", Rule.PEM_PATH);
    static final Key<LogFilter> LOG_LEVEL = key(
            "logging.level",
            "info",
            Rule.text("off, error, warn, info, debug, trace or a filter such as citadel=trace", LogFilter::parse));
    static final Key<LogFormat> LOG_FORMAT = key("logging.format", "pretty", Rule.oneOf(LogFormat.class));

    static final Key<Boolean> RUNTIME_ENABLED = key("runtime.enabled", true, Rule.BOOLEAN);
    static final Key<Path> SCRIPTS_DIR = key("runtime.scripts_dir", "./game", Rule.PATH);
    static final Key<Path> MAPS_DIR = key("runtime.maps_dir", "./maps", Rule.PATH);
    static final Key<Path> CACHE_DIR = key("runtime.cache_dir", "./.citadel/cache", Rule.PATH);
    static final Key<Boolean> REQUIRE_SCRIPT = key("runtime.require_script", false, Rule.BOOLEAN);
    static final Key<Duration> DEADLINE = key("runtime.deadline_ms", 100L, Rule.milliseconds(1));
    static final Key<Integer> TICK_HZ = key("runtime.tick_hz", 20L, Rule.integer(0, 1000));
    static final Key<Duration> TICK_DEADLINE = key("runtime.tick_deadline_ms", null, Rule.milliseconds(1));
    static final Key<Boolean> RELOAD_MAPS = key("runtime.reload_maps", true, Rule.BOOLEAN);
    static final Key<Boolean> HOT_RELOAD = key("runtime.hot_reload", false, Rule.BOOLEAN);
    static final Key<Duration> HOT_RELOAD_POLL = key("runtime.hot_reload_poll_ms", 500L, Rule.milliseconds(1));
    static final Key<Path> STATIC_DATA_DIR = key("runtime.static_data_dir", null, Rule.PATH);
    static final Key<Integer> STATIC_DATA_BYTES =
            key("runtime.static_data_max_file_bytes", 1_048_576L, Rule.atLeast(1));

    static final Key<Duration> RESUME_GRACE = key("transport.resume_grace_ms", 30_000L, Rule.milliseconds(0));
    static final Key<Boolean> WS_ENABLED = key("transport.websocket.enabled", true, Rule.BOOLEAN);
    static final Key<InetSocketAddress> WS_BIND = key("transport.websocket.bind", "127.0.0.1:7352", Addresses.RULE);
    static final Key<Integer> WS_QUEUE = key("transport.websocket.outbound_queue_capacity", 1024L, Rule.atLeast(1));
    static final Key<Duration> HEARTBEAT_INTERVAL =
            key("transport.websocket.heartbeat_interval_ms", 15_000L, Rule.milliseconds(0));
    static final Key<Duration> HEARTBEAT_TIMEOUT =
            key("transport.websocket.heartbeat_timeout_ms", 45_000L, Rule.milliseconds(0));
    static final Key<Path> WS_CERTIFICATE = hidden("transport.tls.certificate_file", Rule.PEM_PATH);
    static final Key<Path> WS_PRIVATE_KEY = hidden("transport.tls.private_key_file", Rule.PEM_PATH);
    static final Key<Duration> HANDSHAKE_TIMEOUT =
            key("transport.auth.handshake_timeout_ms", 5000L, Rule.milliseconds(0));
    static final Key<Boolean> REQUIRE_AUTH = key("transport.auth.require_auth", false, Rule.BOOLEAN);
    static final Key<Boolean> ALLOW_GUESTS = key("transport.auth.allow_guests", true, Rule.BOOLEAN);
    static final Key<Secret> JWT_SECRET = hidden("transport.auth.jwt.secret", LoginSettings.SECRET);
    static final Key<Path> JWT_PUBLIC_KEY = hidden("transport.auth.jwt.public_key_file", Rule.PEM_PATH);
    static final Key<Path> JWKS_FILE = hidden("transport.auth.jwt.jwks_file", LoginSettings.JWKS_PATH);
    static final Key<URI> JWKS_URL = hidden("transport.auth.jwt.jwks_url", LoginSettings.JWKS_URL);
    static final Key<String> JWT_ALGORITHM = key("transport.auth.jwt.algorithm", null, LoginSettings.ALGORITHM);
    static final Key<String> JWT_ISSUER = key("transport.auth.jwt.issuer", null, Rule.TEXT);
    static final Key<List<String>> JWT_AUDIENCE = key("transport.auth.jwt.audience", null, LoginSettings.AUDIENCES);
    static final Key<String> JWT_USER_CLAIM = key("transport.auth.jwt.user_claim", "sub", Rule.TEXT);

    static final Key<Boolean> SYNC_ENABLED = key("transport.transform_sync.enabled", true, Rule.BOOLEAN);
    static final Key<Integer> SIM_HZ = key("transport.transform_sync.sim_hz", 60L, Rule.integer(0, 255));
    static final Key<Integer> SEND_RATE_HZ = key("transport.transform_sync.send_rate_hz", 20L, Rule.integer(0, 255));
    static final Key<Integer> BUDGET = key("transport.transform_sync.budget", 0L, Rule.atLeast(0));
    static final Key<Integer> PLAYER_SLOTS = key("transport.transform_sync.player_slots", 0L, Rule.integer(0, 65_535));
    static final Key<Integer> DEMO_MOVERS = key("transport.transform_sync.demo_movers", 0L, Rule.integer(0, 10_000));
    static final Key<Set<Integer>> PREDICTED_ARCHETYPES =
            key("transport.transform_sync.predicted_authoritative_archetypes", null, Rule.integers(0, 65_535));

    static final Key<RedisUrl> REDIS_URL = hidden("cluster.redis_url", RedisUrl.RULE);
    static final Key<Path> REDIS_CA = hidden("cluster.redis_tls.ca_file", Rule.PEM_PATH);
    static final Key<Path> REDIS_CERTIFICATE = hidden("cluster.redis_tls.certificate_file", Rule.PEM_PATH);
    static final Key<Path> REDIS_PRIVATE_KEY = hidden("cluster.redis_tls.private_key_file", Rule.PEM_PATH);
    static final Key<String> CLUSTER_NAME = key("cluster.name", "citadel", ClusterSettings.NAME);
    static final Key<InetSocketAddress> CLUSTER_BIND = key("cluster.bind", null, Addresses.RULE);
    static final Key<InetSocketAddress> ADVERTISE = key("cluster.advertise", null, Addresses.ADVERTISED);
    static final Key<String> PUBLIC_URL = key("cluster.public_url", null, ClusterSettings.PUBLIC_URL);
    static final Key<Duration> LEASE =
            key("cluster.lease_ms", 6000L, Rule.integer(100, 600_000).map(Duration::ofMillis));
    static final Key<Duration> CLUSTER_DRAIN = key("cluster.drain_ms", 86_400_000L, Rule.milliseconds(0));

    static final Key<Integer> FRAME_BYTES = key("limits.frame_bytes", 8_388_608L, Rule.integer(64, 8 << 20));
    static final Key<Integer> FRAMES_PER_SECOND = key("limits.frames_per_second", 1000L, Rule.atLeast(1));
    static final Key<Integer> BYTES_PER_SECOND = key("limits.bytes_per_second", 1_048_576L, Rule.atLeast(1));
    static final Key<Integer> CONNECTIONS = key("limits.connections", 15_000L, Rule.atLeast(1));
    static final Key<Integer> CONNECTIONS_PER_ADDRESS = key("limits.connections_per_address", 200L, Rule.atLeast(1));
    static final Key<Integer> ROOMS = key("limits.rooms", 2000L, Rule.atLeast(1));
    static final Key<Integer> ROOMS_PER_CONNECTION = key("limits.rooms_per_connection", 10L, Rule.atLeast(1));
    static final Key<Integer> ROOMS_PER_MINUTE = key("limits.rooms_per_minute", 60L, Rule.atLeast(1));
    static final Key<Integer> ROOMS_PER_MINUTE_PER_ADDRESS =
            key("limits.rooms_per_minute_per_address", 300L, Rule.atLeast(1));
    static final Key<Integer> SUSPENDED_SESSIONS = key("limits.suspended_sessions", 1000L, Rule.atLeast(1));
    static final Key<Integer> REPLAY_BYTES = key("limits.replay_bytes", 262_144L, Rule.integer(1024, 8 << 20));
    static final Key<Integer> NAME_BYTES = key("limits.name_bytes", 256L, Rule.integer(32, 65_535));
    static final Key<Integer> ACTORS_PER_ROOM = key("limits.actors_per_room", 10_000L, Rule.atLeast(1));
    static final Key<Integer> OBSTACLES_PER_ROOM = key("limits.obstacles_per_room", 10_000L, Rule.atLeast(1));
    static final Key<Integer> SCRIPT_MEMORY_BYTES =
            key("limits.script_memory_bytes", 67_108_864L, Rule.integer(1 << 20, 1 << 30));
    static final Key<Integer> STORE_BYTES = key("limits.store_bytes", 67_108_864L, Rule.atLeast(1));
    static final Key<Long> TOTAL_SCRIPT_MEMORY_BYTES = key("limits.total_script_memory_bytes", null, Rule.MEMORY);
    static final Key<Integer> SCRIPT_LOG_BYTES = key("limits.script_log_bytes_per_second", 16_384L, Rule.atLeast(1));
    static final Key<Long> BUFFER_BYTES = key("limits.buffer_bytes", null, Rule.MEMORY);
    static final Key<Long> REPLICATION_BYTES = key("limits.replication_bytes", null, Rule.MEMORY);
    static final Key<Duration> STALLED = key("limits.stalled_ms", 30_000L, Rule.milliseconds(1));
    static final Key<List<Subnet>> TRUSTED_PROXIES = key("limits.trusted_proxies", null, Subnets.LIST);

    /** Keys of the Rust Citadel that ask for a script to be run in another way than ours. */
    static final List<Key<Boolean>> SCRIPT_MODES = List.of(
            key("runtime.language", "lua", Rule.only("lua", "this server runs no other language")),
            key(
                    "runtime.lua_execution_mode",
                    "sandboxed",
                    Rule.only("sandboxed", "scripts cannot reach files or processes here")),
            key("runtime.adapter", "embedded", Rule.only("embedded", "scripts run inside the server's process")),
            key("runtime.tier", "trusted", Rule.only("trusted", "the Lua sandbox is the only isolation here")));

    /** Keys and whole tables of the Rust Citadel for features that are absent here. */
    static final List<String> IGNORED = List.of(
            "server.public_addr",
            "runtime.bridge",
            "runtime.capabilities",
            "transport.quic",
            "transport.webtransport",
            "transport.network_peer",
            "transport.tls.allow_self_signed",
            "authentication.limits",
            "chat",
            "console",
            "database",
            "errors",
            "lag_diagnostics",
            "logs",
            "purchases",
            "storage",
            "telemetry");

    static final List<Key<?>> ALL = List.copyOf(DECLARED);

    private Keys() {}

    /** For a secret, and for the path of a key file, in whose place people paste the key. */
    private static <T> Key<T> hidden(String name, Rule<T> rule) {
        Key<T> key = new Key<>(name, null, rule, true);
        DECLARED.add(key);
        return key;
    }

    private static <T> Key<T> key(String name, @Nullable Object fallback, Rule<T> rule) {
        Key<T> key = new Key<>(name, fallback, rule);
        DECLARED.add(key);
        return key;
    }
}
