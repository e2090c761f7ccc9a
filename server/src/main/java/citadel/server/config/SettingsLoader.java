package citadel.server.config;

import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers the settings. Flags win over the environment, which wins over the file, which wins over the defaults. */
public final class SettingsLoader {
    private static final List<String> OTHER_LANGUAGES = List.of("main.py", "main.js");

    private SettingsLoader() {}

    /** The settings file of a directory, or null if it has none. A dangling link counts, so that it is reported. */
    public static @Nullable Path findFile(Path directory) {
        return Stream.of("citadel.toml", "config/citadel.toml")
                .map(directory::resolve)
                .filter(path -> Files.exists(path, LinkOption.NOFOLLOW_LINKS))
                .findFirst()
                .orElse(null);
    }

    public static Settings load(@Nullable Path path, Map<String, String> environment, Map<Shortcut, String> flags)
            throws ConfigException {
        TomlFile file = path == null ? TomlFile.empty() : TomlFile.read(path);
        for (Shortcut shortcut : Shortcut.values()) {
            String flag = flags.get(shortcut);
            String variable = shortcut.variable;
            if (flag != null) {
                file.replace(shortcut.key, shortcut.flag, flag);
            } else if (variable != null
                    && !environment.getOrDefault(variable, "").isEmpty()) {
                file.replace(shortcut.key, variable, environment.getOrDefault(variable, ""));
            }
        }
        Settings settings = SettingsReader.read(file);
        checkDirectories(settings.runtime(), file);
        file.failOnProblems();
        return settings;
    }

    private static void checkDirectories(Settings.GameRuntime runtime, TomlFile file) {
        if (absolute(runtime.cacheDir()).equals(absolute(runtime.mapsDir()))) {
            file.report(
                    Keys.CACHE_DIR.name(),
                    "runtime.cache_dir is the maps folder, which the server never writes into; choose another");
        }
        Path scripts = runtime.scriptsDir();
        if (!runtime.enabled() || file.has(Keys.LANGUAGE.name()) || Files.exists(scripts.resolve("main.lua"))) {
            return;
        }
        for (String name : OTHER_LANGUAGES) {
            if (Files.exists(scripts.resolve(name))) {
                file.report(
                        Keys.LANGUAGE.name(),
                        scripts.resolve(name) + ": this server runs only Lua; port the script to main.lua,"
                                + " or set runtime.enabled = false to run without it");
            }
        }
    }

    private static Path absolute(Path path) {
        return path.toAbsolutePath().normalize();
    }
}
