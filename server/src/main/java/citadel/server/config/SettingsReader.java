package citadel.server.config;

import citadel.engine.settings.LimitSettings;
import citadel.engine.settings.RoomSettings;
import citadel.engine.settings.SyncSettings;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Turns a parsed {@code citadel.toml} into {@link Settings}, leaving its problems with the file. */
final class SettingsReader {
    private static final Duration ONE_MILLISECOND = Duration.ofMillis(1);
    private static final long LONGEST_DERIVED_TICK_DEADLINE_MS = 50;

    private SettingsReader() {}

    static Settings read(TomlFile file) {
        List<String> foreign = Stream.concat(Keys.IGNORED.stream(), ClusterSettings.foreignKeys(file).stream())
                .toList();
        file.rejectUnknown(Stream.concat(Keys.ALL.stream().map(Key::name), foreign.stream())
                .toList());
        List<String> ignored = foreign.stream()
                .filter(file::has)
                .filter(key -> !ClusterSettings.NAMED_OTHERWISE.containsKey(key))
                .toList();
        ignored.forEach(name -> MisplacedAccessKeys.checkIgnored(file, name));
        return new Settings(
                new Settings.Server(file.get(Keys.NODE_ID)),
                HttpSettings.read(file),
                new Settings.Logging(file.get(Keys.LOG_LEVEL), file.get(Keys.LOG_FORMAT)),
                runtime(file),
                ReloadSettings.read(file),
                new Settings.Transport(websocket(file), auth(file), transformSync(file)),
                limits(file),
                rooms(file),
                ClusterSettings.read(file),
                ignored);
    }

    private static Settings.GameRuntime runtime(TomlFile file) {
        boolean enabled = file.get(Keys.RUNTIME_ENABLED);
        boolean requireScript = file.get(Keys.REQUIRE_SCRIPT);
        if (enabled) {
            Keys.SCRIPT_MODES.forEach(file::find);
        } else if (requireScript) {
            file.report(
                    Keys.REQUIRE_SCRIPT.name(),
                    "runtime.require_script is true while runtime.enabled is false; change one of them");
        }
        int tickHz = file.get(Keys.TICK_HZ);
        Duration tickDeadline = file.find(Keys.TICK_DEADLINE);
        return new Settings.GameRuntime(
                enabled,
                file.get(Keys.SCRIPTS_DIR),
                file.get(Keys.MAPS_DIR),
                file.get(Keys.CACHE_DIR),
                requireScript,
                file.get(Keys.DEADLINE),
                tickHz,
                tickDeadline != null ? tickDeadline : halfTick(tickHz),
                file.find(Keys.STATIC_DATA_DIR),
                file.get(Keys.STATIC_DATA_BYTES));
    }

    private static LimitSettings limits(TomlFile file) {
        LimitSettings limits = readLimits(file);
        if (limits.trustedProxies().stream().anyMatch(range -> range.prefixBits() == 0)) {
            file.complain(
                    Keys.TRUSTED_PROXIES,
                    "has a range of /0, so any client could choose the address that it counts as; list only the proxies");
        }
        return limits;
    }

    private static Duration halfTick(int tickHz) {
        long half = 500 / Math.max(1, tickHz);
        return Duration.ofMillis(Math.max(1, Math.min(half, LONGEST_DERIVED_TICK_DEADLINE_MS)));
    }

    private static Settings.WebSocket websocket(TomlFile file) {
        boolean enabled = file.get(Keys.WS_ENABLED);
        // As in the Rust Citadel, the other keys of a transport that is off are not examined.
        TomlFile source = enabled ? file : TomlFile.empty();
        Duration interval = source.get(Keys.HEARTBEAT_INTERVAL);
        Duration timeout = source.get(Keys.HEARTBEAT_TIMEOUT);
        if (timeout.isZero() && !interval.isZero()) {
            String name = Keys.HEARTBEAT_TIMEOUT.name();
            file.report(name, name + " is 0, but must be at least 1 unless heartbeat_interval_ms is 0");
        }
        return new Settings.WebSocket(
                enabled,
                source.get(Keys.WS_BIND),
                source.get(Keys.WS_QUEUE),
                interval,
                timeout,
                TlsFiles.read(source, Keys.WS_CERTIFICATE, Keys.WS_PRIVATE_KEY));
    }

    private static SyncSettings transformSync(TomlFile file) {
        return new SyncSettings(
                file.get(Keys.SYNC_ENABLED),
                Math.max(1, file.get(Keys.SIM_HZ)),
                Math.max(1, file.get(Keys.SEND_RATE_HZ)),
                file.get(Keys.BUDGET),
                file.get(Keys.PLAYER_SLOTS),
                file.get(Keys.DEMO_MOVERS),
                Objects.requireNonNullElse(file.find(Keys.PREDICTED_ARCHETYPES), Set.of()));
    }

    private static Settings.Auth auth(TomlFile file) {
        Duration timeout = file.get(Keys.HANDSHAKE_TIMEOUT);
        return new Settings.Auth(timeout.isZero() ? ONE_MILLISECOND : timeout, LoginSettings.read(file));
    }

    private static LimitSettings readLimits(TomlFile file) {
        long heap = Runtime.getRuntime().maxMemory();
        return new LimitSettings(
                file.get(Keys.FRAME_BYTES),
                file.get(Keys.FRAMES_PER_SECOND),
                file.get(Keys.BYTES_PER_SECOND),
                file.get(Keys.CONNECTIONS),
                file.get(Keys.CONNECTIONS_PER_ADDRESS),
                file.get(Keys.ROOMS),
                file.get(Keys.ROOMS_PER_CONNECTION),
                file.get(Keys.NAME_BYTES),
                file.get(Keys.ACTORS_PER_ROOM),
                file.get(Keys.OBSTACLES_PER_ROOM),
                file.get(Keys.SCRIPT_MEMORY_BYTES),
                file.get(Keys.STORE_BYTES),
                Objects.requireNonNullElse(file.find(Keys.TOTAL_SCRIPT_MEMORY_BYTES), heap / 3),
                file.get(Keys.SCRIPT_LOG_BYTES),
                Objects.requireNonNullElse(file.find(Keys.BUFFER_BYTES), heap / 8),
                Objects.requireNonNullElse(file.find(Keys.REPLICATION_BYTES), heap / 8),
                file.get(Keys.STALLED),
                Objects.requireNonNullElse(file.find(Keys.TRUSTED_PROXIES), List.of()));
    }

    private static RoomSettings rooms(TomlFile file) {
        return new RoomSettings(
                file.get(Keys.DRAIN),
                file.get(Keys.ROOMS_PER_MINUTE),
                file.get(Keys.ROOMS_PER_MINUTE_PER_ADDRESS),
                file.get(Keys.RESUME_GRACE),
                file.get(Keys.SUSPENDED_SESSIONS),
                file.get(Keys.REPLAY_BYTES));
    }
}
