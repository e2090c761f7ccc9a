package citadel.server.config;

import citadel.engine.settings.SettingsSource;
import citadel.server.logging.LogFilter;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gathers the settings. Flags win over the environment, which wins over the file, which wins over the defaults. */
public final class SettingsLoader {
    private static final Logger LOG = LoggerFactory.getLogger(SettingsLoader.class);
    private static final List<String> OTHER_LANGUAGES = List.of("main.py", "main.js");

    /**
     * Settings in which each key that has a problem holds its default.
     *
     * @param givenKeys those that were set, and not left at their defaults
     */
    public record Loaded(
            @Nullable Path file,
            Settings settings,
            Set<String> givenKeys,
            List<String> problems,
            List<String> warnings) {
        public Loaded orThrow() throws ConfigException {
            if (!problems.isEmpty()) {
                throw new ConfigException(problems);
            }
            return this;
        }

        /** Logs the keys that are allowed but have no effect. */
        public void logWarnings() {
            LOG.atDebug().addKeyValue("file", file == null ? "none" : file).log("settings loaded");
            if (!settings.ignoredKeys().isEmpty()) {
                LOG.atWarn()
                        .addKeyValue("file", file)
                        .addKeyValue("keys", String.join(", ", settings.ignoredKeys()))
                        .log("ignoring settings for features that this server does not have");
            }
            warnings.forEach(LOG::warn);
        }
    }

    /** What a command needs the settings for. It is not stopped by a problem in a key that it has no use for. */
    public enum Scope {
        SERVER(""),
        /** Maps and scripts, with no network. */
        GAME("logging.", "runtime.", "limits.", "transport.transform_sync."),
        STORAGE("logging.", "runtime.data_dir", "storage.", "cluster.redis_url"),
        LOGINS("logging.", "transport.auth.");

        private final Pattern keys;

        Scope(String... prefixes) {
            keys = Pattern.compile(Stream.of(prefixes).map(Pattern::quote).collect(Collectors.joining("|")));
        }

        private boolean uses(String key) {
            return keys.matcher(key).lookingAt();
        }
    }

    private SettingsLoader() {}

    /**
     * The settings file of a directory, or null if it has none. A dangling link or a folder that cannot be searched
     * counts, so that it is reported and the server does not start on its defaults.
     */
    public static @Nullable Path findFile(Path directory) {
        return Stream.of("citadel.toml", "config/citadel.toml")
                .map(directory::resolve)
                .filter(path -> !Files.notExists(path, LinkOption.NOFOLLOW_LINKS))
                // A plain file named config holds no settings.
                .filter(path -> !Files.isRegularFile(path.resolveSibling("")))
                .findFirst()
                .orElse(null);
    }

    public static Settings load(@Nullable Path path, Map<String, String> environment, Map<Shortcut, String> flags)
            throws ConfigException {
        return examine(path, environment, flags).orThrow().settings();
    }

    /**
     * Reads a file and single keys, and looks at nothing else: no environment variables and no folders.
     *
     * @param overrides by dotted key, each a String, Boolean, Number or List. They win over the file.
     */
    public static Loaded load(@Nullable Path path, Map<String, ?> overrides) throws ConfigException {
        TomlFile file = path == null ? TomlFile.empty() : TomlFile.read(path);
        overrides.forEach((key, value) -> file.replace(key, "set(" + key + ")", value));
        return finish(path, file, Settings.read(file), Map.of(), Scope.SERVER).orThrow();
    }

    /** As {@link #load(Path, Map, Map)}, but it fails only if the file cannot be read as TOML, so that a check can go on. */
    public static Loaded examine(@Nullable Path path, Map<String, String> environment, Map<Shortcut, String> flags)
            throws ConfigException {
        return examine(path, environment, flags, Scope.SERVER);
    }

    public static Loaded examine(
            @Nullable Path path, Map<String, String> environment, Map<Shortcut, String> flags, Scope scope)
            throws ConfigException {
        TomlFile file = path == null ? TomlFile.empty() : TomlFile.read(path);
        applyShortcuts(file, environment, flags);
        Settings settings = Settings.read(file);
        refuseOtherLanguages(settings.runtime(), file);
        requireDataDirectory(settings.runtime(), file);
        return finish(path, file, settings, environment, scope);
    }

    private static Loaded finish(
            @Nullable Path path, TomlFile file, Settings settings, Map<String, String> environment, Scope scope) {
        MisplacedAccessKeys.checkVariables(file, environment);
        MisplacedAccessKeys.checkConsolePassword(file, settings.http(), environment);
        file.keepProblemsOf(scope::uses);
        Set<String> given = file.declared().stream()
                .map(SettingsSource.Key::name)
                .filter(file::isSet)
                .collect(Collectors.toSet());
        return new Loaded(path, settings, given, file.problems(), ClusterSettings.warnings(file, environment));
    }

    /** The log level alone, for the commands that read no settings file. */
    public static LogFilter logLevel(Map<String, String> environment, Map<Shortcut, String> flags)
            throws ConfigException {
        TomlFile file = TomlFile.empty();
        applyShortcuts(file, environment, flags);
        LogFilter level = Settings.Logging.read(file).level();
        file.failOnProblems();
        return level;
    }

    private static void applyShortcuts(TomlFile file, Map<String, String> environment, Map<Shortcut, String> flags) {
        for (Shortcut shortcut : Shortcut.values()) {
            String variable = shortcut.variable;
            String text = variable == null ? null : environment.get(variable);
            if (variable != null && text != null && (shortcut.isGuard() || !text.isEmpty())) {
                file.replace(shortcut.key, variable, text);
            }
        }
        flags.forEach((shortcut, text) -> file.replace(shortcut.key, Objects.requireNonNull(shortcut.flag), text));
    }

    private static void requireDataDirectory(Settings.GameRuntime runtime, TomlFile file) {
        Path directory = runtime.staticDataDir();
        if (runtime.enabled() && directory != null && !Files.isDirectory(directory)) {
            String name = "runtime.static_data_dir";
            file.report(
                    name, name + " is \"" + directory + "\", but there is no such folder; create it, or unset the key");
        }
    }

    private static void refuseOtherLanguages(Settings.GameRuntime runtime, TomlFile file) {
        Path scripts = runtime.scriptsDir();
        if (!runtime.enabled() || Files.exists(scripts.resolve("main.lua"))) {
            return;
        }
        for (String name : OTHER_LANGUAGES) {
            if (Files.exists(scripts.resolve(name))) {
                file.report(
                        "runtime.scripts_dir",
                        scripts.resolve(name) + ": this server runs only Lua; port the script to main.lua,"
                                + " or set runtime.enabled = false to run without it");
            }
        }
    }
}
