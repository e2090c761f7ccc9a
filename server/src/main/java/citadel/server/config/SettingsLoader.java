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

/** Gathers the settings. Flags win over the environment, which wins over the file, which wins over the defaults. */
public final class SettingsLoader {
    private static final List<String> OTHER_LANGUAGES = List.of("main.py", "main.js");

    /** Settings in which each key that has a problem holds its default. */
    public record Examined(Settings settings, List<String> problems, List<String> warnings) {
        public void failOnProblems() throws ConfigException {
            if (!problems.isEmpty()) {
                throw new ConfigException(problems);
            }
        }
    }

    /** Settings, and the keys that were set and not left at their defaults. */
    public record Loaded(Settings settings, Set<String> givenKeys) {}

    /** What a command needs the settings for. It is not stopped by a problem in a key that it has no use for. */
    public enum Scope {
        SERVER(""),
        /** Maps and scripts, with no network. */
        GAME("logging.", "runtime.", "limits.", "transport.transform_sync."),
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
        Examined examined = examine(path, environment, flags);
        examined.failOnProblems();
        return examined.settings();
    }

    /**
     * Reads a file and single keys, and looks at nothing else: no environment variables and no folders.
     *
     * @param overrides by dotted key, each a String, Boolean, Number or List. They win over the file.
     */
    public static Loaded load(@Nullable Path path, Map<String, ?> overrides) throws ConfigException {
        TomlFile file = path == null ? TomlFile.empty() : TomlFile.read(path);
        overrides.forEach((key, value) -> file.replace(key, "set(" + key + ")", value));
        Settings settings = Settings.read(file);
        file.failOnProblems();
        return new Loaded(
                settings,
                file.declared().stream()
                        .map(SettingsSource.Key::name)
                        .filter(file::isSet)
                        .collect(Collectors.toSet()));
    }

    /** As {@link #load(Path, Map, Map)}, but it fails only if the file cannot be read as TOML, so that a check can go on. */
    public static Examined examine(@Nullable Path path, Map<String, String> environment, Map<Shortcut, String> flags)
            throws ConfigException {
        return examine(path, environment, flags, Scope.SERVER);
    }

    public static Examined examine(
            @Nullable Path path, Map<String, String> environment, Map<Shortcut, String> flags, Scope scope)
            throws ConfigException {
        TomlFile file = path == null ? TomlFile.empty() : TomlFile.read(path);
        applyShortcuts(file, environment, flags);
        Settings settings = Settings.read(file);
        refuseOtherLanguages(settings.runtime(), file);
        requireDataDirectory(settings.runtime(), file);
        MisplacedAccessKeys.checkVariables(file, environment);
        MisplacedAccessKeys.checkConsolePassword(file, settings.http(), environment);
        file.keepProblemsOf(scope::uses);
        return new Examined(settings, file.problems(), ClusterSettings.warnings(file, environment));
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
