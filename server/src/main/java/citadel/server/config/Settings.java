package citadel.server.config;

import citadel.engine.settings.EngineSettings;
import citadel.engine.settings.LimitSettings;
import citadel.engine.settings.RoomSettings;
import citadel.engine.settings.SyncSettings;
import citadel.server.logging.LogFilter;
import citadel.server.logging.LogFormat;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The server's settings, in records that mirror the tables of {@code citadel.toml}. Every value has passed its rule in
 * {@link Keys}. A port of 0 asks the system for a free one.
 *
 * @param cluster null for a single node
 * @param ignoredKeys the keys that were set for features of the Rust Citadel that are absent here
 */
public record Settings(
        Server server,
        HttpSettings http,
        Logging logging,
        GameRuntime runtime,
        ReloadSettings reload,
        Transport transport,
        LimitSettings limits,
        RoomSettings rooms,
        @Nullable ClusterSettings cluster,
        List<String> ignoredKeys) {

    public Settings {
        ignoredKeys = List.copyOf(ignoredKeys);
    }

    public record Server(String nodeId) {}

    public record Logging(LogFilter level, LogFormat format) {}

    /**
     * The {@code [runtime]} table.
     *
     * @param enabled false to run no script, so that rooms only relay
     * @param requireScript true to refuse rooms while there is no script
     * @param deadline for one call of a hook
     * @param tickHz 0 if {@code on_tick} never runs
     * @param tickDeadline for one call of {@code on_tick}; already derived from the rate if the key is unset
     * @param staticDataDir null if scripts may read no data files
     */
    public record GameRuntime(
            boolean enabled,
            Path scriptsDir,
            Path mapsDir,
            Path cacheDir,
            boolean requireScript,
            Duration deadline,
            int tickHz,
            Duration tickDeadline,
            @Nullable Path staticDataDir,
            int staticDataMaxFileBytes) {}

    public record Transport(WebSocket websocket, Auth auth, SyncSettings transformSync) {}

    /**
     * The {@code [transport.websocket]} table.
     *
     * @param outboundQueueCapacity in frames for each connection
     * @param heartbeatInterval zero for no pings
     * @param tls from {@code [transport.tls]}; null for plain WebSocket
     */
    public record WebSocket(
            boolean enabled,
            InetSocketAddress bind,
            int outboundQueueCapacity,
            Duration heartbeatInterval,
            Duration heartbeatTimeout,
            @Nullable TlsFiles tls) {}

    public record Auth(Duration handshakeTimeout, LoginSettings login) {}

    public EngineSettings engine() {
        return new EngineSettings(limits, rooms, transport.transformSync(), runtime.requireScript());
    }

    public static Settings defaults() {
        return SettingsReader.read(TomlFile.empty());
    }

    /** Reads TOML text alone, with no environment, flags or look at the disk. */
    public static Settings parse(String toml) throws ConfigException {
        TomlFile file = TomlFile.parse("citadel.toml", toml);
        Settings settings = SettingsReader.read(file);
        file.failOnProblems();
        return settings;
    }
}
