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
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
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
        Path file = file();
        SettingsLoader.Examined examined = SettingsLoader.examine(file, System.getenv(), shortcuts(), scope);
        examined.failOnProblems();
        startLog(examined, file);
        return examined.settings();
    }

    /** Reads all that a server needs, and returns the problems of single keys instead of failing on them. */
    SettingsLoader.Examined examine() throws ConfigException {
        Path file = file();
        SettingsLoader.Examined examined = SettingsLoader.examine(file, System.getenv(), shortcuts());
        startLog(examined, file);
        return examined;
    }

    private @Nullable Path file() {
        return config != null ? config : SettingsLoader.findFile(Path.of(""));
    }

    private static void startLog(SettingsLoader.Examined examined, @Nullable Path file) {
        Settings settings = examined.settings();
        LogSetup.apply(settings.logging().level(), settings.logging().format());
        Logger log = LoggerFactory.getLogger(SettingsFlags.class);
        log.atDebug().addKeyValue("file", file == null ? "none" : file).log("settings loaded");
        if (!settings.ignoredKeys().isEmpty()) {
            log.atWarn()
                    .addKeyValue("file", file)
                    .addKeyValue("keys", String.join(", ", settings.ignoredKeys()))
                    .log("ignoring settings for features that this server does not have");
        }
        examined.warnings().forEach(log::warn);
    }

    /** Sets the log's level without reading a settings file. */
    void applyLogLevel() throws ConfigException {
        LogSetup.apply(SettingsLoader.logLevel(System.getenv(), shortcuts()), LogFormat.PRETTY);
    }

    private Map<Shortcut, String> shortcuts() {
        Map<Shortcut, String> given = new EnumMap<>(Shortcut.class);
        for (Shortcut shortcut : Shortcut.values()) {
            String value = switch (shortcut) {
                case NODE_ID -> nodeId;
                case HTTP_BIND -> httpBind;
                case LOG_LEVEL -> logLevel;
                case WS_BIND -> wsBind;
                case MAPS_DIR -> mapsDir;
                case SCRIPTS_DIR -> scriptsDir;
                case JWT_SECRET, HTTP_TOKEN, REDIS_URL -> null;
            };
            if (value != null) {
                given.put(shortcut, value);
            }
        }
        return given;
    }
}
