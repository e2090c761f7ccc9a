package citadel.server.config;

import citadel.engine.settings.EngineSettings;
import citadel.engine.settings.LimitSettings;
import citadel.engine.settings.Rule;
import citadel.server.logging.LogFilter;
import citadel.server.logging.LogFormat;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The server's settings, in records that mirror the tables of {@code citadel.toml}. Each record's {@code read} method
 * declares its keys, with their defaults, rules and help. To add a key, add a component and one call there.
 *
 * @param cluster null for a single node
 * @param ignoredKeys the keys that were set for features of the Rust Citadel that this server lacks
 */
public record Settings(
        Server server,
        HttpSettings http,
        Logging logging,
        GameRuntime runtime,
        StorageSettings storage,
        Transport transport,
        NetworkLimits network,
        EngineSettings engine,
        @Nullable ClusterSettings cluster,
        List<String> ignoredKeys) {
    static final Rule<Path> PATH = Rule.text("a path", Path::of);

    public record Server(String nodeId, Duration drain) {
        static Server read(TomlFile in) {
            return new Server(
                    in.get(
                            "server.node_id",
                            "dev-1",
                            Rule.TEXT,
                            "The server's name in `/health` and the console. Nodes of a cluster may share one."),
                    in.get(
                            "server.drain_ms",
                            5000,
                            Rule.milliseconds(0),
                            "How long rooms may go on [after SIGTERM](protocol.md#stopping). In a cluster, how long"
                                    + " forwarded players may stay once the node's own rooms have ended."));
        }
    }

    public record Logging(LogFilter level, LogFormat format) {
        static Logging read(TomlFile in) {
            Rule<LogFilter> filter = Rule.text(
                    "off, error, warn, info, debug, trace or a filter such as citadel=trace", LogFilter::parse);
            return new Logging(
                    in.get("logging.level", "info", filter, "What is written to [the log](#the-log)."),
                    in.get("logging.format", "pretty", Rule.oneOf(LogFormat.class), "The format of its lines."));
        }
    }

    /**
     * The keys of {@code [runtime]} that say where the game's files are, and which are loaded again when they change.
     *
     * @param scriptPoll null if the script is not reloaded
     */
    public record GameRuntime(
            boolean enabled,
            Path scriptsDir,
            Path mapsDir,
            Path cacheDir,
            @Nullable Path staticDataDir,
            int staticDataMaxFileBytes,
            @Nullable Duration scriptPoll,
            boolean reloadMaps) {
        static GameRuntime read(TomlFile in, EngineSettings engine) {
            boolean enabled =
                    in.get("runtime.enabled", true, Rule.BOOLEAN, "If false, no script runs and rooms only relay.");
            if (!enabled && engine.requireScript()) {
                in.complain("runtime.require_script", "is true while runtime.enabled is false; change one of them");
            }
            return new GameRuntime(
                    enabled,
                    in.get("runtime.scripts_dir", "./game", PATH, "The folder of `main.lua`."),
                    in.get(
                            "runtime.maps_dir",
                            "./maps",
                            PATH,
                            "The [folder of levels](map-settings.md#the-maps-folder). `serve` creates it if needed."),
                    in.get(
                            "runtime.cache_dir",
                            "./.citadel/cache",
                            PATH,
                            "The [navmesh cache](map-settings.md#the-navmesh-cache)."),
                    in.find(
                            "runtime.static_data_dir",
                            PATH,
                            "The folder of a script's [JSON and CSV files](static-data.md). It must exist."),
                    in.get(
                            "runtime.static_data_max_file_bytes",
                            1 << 20,
                            Rule.atLeast(1),
                            "The largest file that a script may read from that folder."),
                    scriptPoll(in),
                    in.get(
                            "runtime.reload_maps",
                            true,
                            Rule.BOOLEAN,
                            "Whether [changes to maps](../operate/reload.md#maps) take effect without a restart."));
        }

        private static @Nullable Duration scriptPoll(TomlFile in) {
            boolean reloads = in.get(
                    "runtime.hot_reload",
                    false,
                    Rule.BOOLEAN,
                    "Whether [edits of the script](../operate/reload.md#scripts) reach running rooms.");
            Duration poll = in.checkedIf(reloads)
                    .get(
                            "runtime.hot_reload_poll_ms",
                            500,
                            Rule.milliseconds(1),
                            "The time between checks of the script's files. It is read only with `hot_reload`.");
            return reloads ? poll : null;
        }
    }

    public record Transport(WebSocket websocket, Auth auth) {}

    /**
     * The {@code [transport.websocket]} table.
     *
     * @param tls from {@code [transport.tls]}; null for plain WebSocket
     */
    public record WebSocket(
            boolean enabled,
            InetSocketAddress bind,
            int outboundQueueCapacity,
            Duration heartbeatInterval,
            Duration heartbeatTimeout,
            @Nullable TlsFiles tls) {
        private static final String TABLE = "transport.websocket.";

        static WebSocket read(TomlFile file) {
            boolean enabled = file.get(
                    TABLE + "enabled", true, Rule.BOOLEAN, "If false, the other keys of this table are not checked.");
            // The Rust Citadel does not check the keys of a transport that is off either.
            TomlFile in = file.checkedIf(enabled);
            WebSocket socket = new WebSocket(
                    enabled,
                    in.get(TABLE + "bind", "127.0.0.1:7352", Addresses.RULE, "Where game clients connect."),
                    in.get(
                            TABLE + "outbound_queue_capacity",
                            1024,
                            Rule.atLeast(1),
                            "Frames that may [wait for one client](limits.md#slow-readers)."),
                    in.get(
                            TABLE + "heartbeat_interval_ms",
                            15_000,
                            Rule.milliseconds(0),
                            "The time between pings. 0 turns them off."),
                    in.get(
                            TABLE + "heartbeat_timeout_ms",
                            45_000,
                            Rule.milliseconds(0),
                            "How long a client may be silent before it is dropped. It may be 0 only with no pings."),
                    TlsFiles.read(
                            in, "transport.tls", "The certificate chain for [`wss://`](../operate/access.md#tls)."));
            if (socket.heartbeatTimeout.isZero() && !socket.heartbeatInterval.isZero()) {
                in.complain(
                        TABLE + "heartbeat_timeout_ms",
                        "is 0, but must be at least 1 unless heartbeat_interval_ms is 0");
            }
            return socket;
        }
    }

    public record Auth(Duration handshakeTimeout, LoginSettings login) {
        static Auth read(TomlFile in) {
            return new Auth(
                    in.get(
                            "transport.auth.handshake_timeout_ms",
                            5000,
                            Rule.atLeast(0).map(ms -> Duration.ofMillis(Math.max(1, ms))),
                            "How long a new client has to log in. 0 counts as 1."),
                    LoginSettings.read(in));
        }
    }

    public LimitSettings limits() {
        return engine.limits();
    }

    public static Settings defaults() {
        return read(TomlFile.empty());
    }

    /** Reads TOML text alone. It looks at no environment variables, flags or files. */
    public static Settings parse(String toml) throws ConfigException {
        TomlFile file = TomlFile.parse("citadel.toml", toml);
        Settings settings = read(file);
        file.failOnProblems();
        return settings;
    }

    /** A key with a problem gets its default, and the problem stays with the file. */
    static Settings read(TomlFile in) {
        EngineSettings engine = EngineSettings.read(in);
        GameRuntime runtime = GameRuntime.read(in, engine);
        return new Settings(
                Server.read(in),
                HttpSettings.read(in),
                Logging.read(in),
                runtime,
                StorageSettings.read(in, runtime),
                new Transport(WebSocket.read(in), Auth.read(in)),
                NetworkLimits.read(in, engine.limits()),
                engine,
                ClusterSettings.read(in),
                // This comes last, since it refuses every key that has not been declared by now.
                ForeignKeys.check(in, runtime.enabled()));
    }
}
