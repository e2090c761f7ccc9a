package citadel.cli;

import static picocli.CommandLine.ScopeType.INHERIT;

import citadel.cli.logging.LogSetup;
import citadel.server.config.ConfigException;
import citadel.server.config.Settings;
import citadel.server.config.SettingsLoader;
import citadel.server.config.Shortcut;
import citadel.server.logging.LogFormat;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that every command inherits, so that they may stand before or after its name. */
final class SettingsFlags {
    @Option(
            names = "--config",
            scope = INHERIT,
            paramLabel = "FILE",
            description = "The settings file. Default: ./citadel.toml, else ./config/citadel.toml.")
    @Nullable
    Path config;

    @Option(names = "--maps-dir", scope = INHERIT, paramLabel = "DIR", description = "The folder of levels.")
    @Nullable
    String mapsDir;

    @Option(names = "--scripts-dir", scope = INHERIT, paramLabel = "DIR", description = "The folder of main.lua.")
    @Nullable
    String scriptsDir;

    @Option(names = "--bind", scope = INHERIT, paramLabel = "IP:PORT", description = "The HTTP address.")
    @Nullable
    String httpBind;

    @Option(names = "--ws-bind", scope = INHERIT, paramLabel = "IP:PORT", description = "The WebSocket address.")
    @Nullable
    String wsBind;

    @Option(names = "--node-id", scope = INHERIT, paramLabel = "ID", description = "This server's name.")
    @Nullable
    String nodeId;

    @Option(
            names = "--log-level",
            scope = INHERIT,
            paramLabel = "LEVEL",
            description = "off, error, warn, info, debug, trace, or a filter such as citadel=trace.")
    @Nullable
    String logLevel;

    /** The Rust Citadel's way to skip its wizard. No command here asks a question. */
    @Option(
            names = {"--yes", "--non-interactive"},
            scope = INHERIT,
            hidden = true)
    boolean[] nonInteractive = {};

    /** Reads the settings for maps and scripts, and sets the log up as they say. */
    Settings load() throws ConfigException {
        return load(SettingsLoader.Scope.GAME);
    }

    Settings load(SettingsLoader.Scope scope) throws ConfigException {
        return startLog(SettingsLoader.examine(file(), System.getenv(), shortcuts(), scope)
                        .orThrow())
                .settings();
    }

    /** Reads all that a server needs, and returns the problems of single keys instead of failing on them. */
    SettingsLoader.Loaded examine() throws ConfigException {
        return startLog(SettingsLoader.examine(file(), System.getenv(), shortcuts()));
    }

    private @Nullable Path file() {
        return config != null ? config : SettingsLoader.findFile(Path.of(""));
    }

    private static SettingsLoader.Loaded startLog(SettingsLoader.Loaded loaded) {
        Settings.Logging logging = loaded.settings().logging();
        LogSetup.apply(logging.level(), logging.format());
        loaded.logWarnings();
        return loaded;
    }

    /** Sets the log's level without reading a settings file. */
    void applyLogLevel() throws ConfigException {
        LogSetup.apply(SettingsLoader.logLevel(System.getenv(), shortcuts()), LogFormat.PRETTY);
    }

    private Map<Shortcut, String> shortcuts() {
        Map<Shortcut, String> given = new EnumMap<>(Shortcut.class);
        given.put(Shortcut.NODE_ID, nodeId);
        given.put(Shortcut.HTTP_BIND, httpBind);
        given.put(Shortcut.LOG_LEVEL, logLevel);
        given.put(Shortcut.WS_BIND, wsBind);
        given.put(Shortcut.MAPS_DIR, mapsDir);
        given.put(Shortcut.SCRIPTS_DIR, scriptsDir);
        given.values().removeIf(Objects::isNull);
        return given;
    }
}
